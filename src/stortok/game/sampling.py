"""A game as one seat saw it, card by card, and the games that it could have been."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from stortok.game._cards import PACK, Card, Move
from stortok.game._events import EventKind
from stortok.game._history import Ply
from stortok.game._rules import HAND_SIZE
from stortok.game._state import State
from stortok.game._view import View


class Step(NamedTuple):
    """A move, or a card that is dealt or drawn."""

    by_chance: bool
    seat: int | None
    """Who moves or gets the card; None for the turned card."""
    move: Move | None
    """None for a card that the observer did not see."""


def sample(view: View, rng: Random) -> State:
    """Put together and not replayed, as a search asks for hundreds of these for one move."""
    steps = steps_in(view)
    deck: list[Card] = []
    received: list[list[Card]] = [[] for _ in range(view.players)]
    for step, move in zip(steps, filled_in(steps, rng.random), strict=True):
        if step.by_chance:
            deck.append(PACK[move.number])
            if step.seat is not None:
                received[step.seat].append(deck[-1])
    dealt, shown = set(deck), {ply.move for ply in view.history}
    stock = sorted((card for card in PACK if card not in dealt), key=lambda card: rng.random())
    hands = (
        view.trumps.sorted([*known, *(card for card in cards if card not in shown)])
        for known, cards in zip(view.known, received, strict=True)
    )
    return State(
        rules=view.rules,
        deck=(*deck, *stock),
        trumps=view.trumps,
        history=view.history,
        phase=view.phase,
        waiting=view.waiting,
        hands=tuple(hands),
        pile=view.pile,
        stock=tuple(stock),
        takes=view.takes,
        _known=view.known,
        _received=tuple(map(tuple, received)),
    )


def steps_in(view: View) -> list[Step]:
    plays = ((ply.seat, ply.move, draws(ply)) for ply in view.history)
    return steps_seen(view.players, view.turned, view.seat, view.received, plays)


def steps_seen(
    players: int,
    turned: Card,
    observer: int | None,
    received: Iterable[Card],
    plays: Iterable[tuple[int, Move, bool]],
) -> list[Step]:
    """Each play is a seat, its move, and whether it then drew."""
    own = iter(received)

    def gets(seat: int) -> Step:
        return Step(True, seat, next(own) if seat == observer else None)

    steps = [gets(seat) for _ in range(HAND_SIZE) for seat in range(players)]
    steps.append(Step(True, None, turned))
    for seat, move, drew in plays:
        steps.append(Step(False, seat, move))
        if drew:
            steps.append(gets(seat))
    return steps


def filled_in(steps: Iterable[Step], uniform: Callable[[], float]) -> list[Move]:
    """One of the histories that agree with these steps, all equally likely.

    Even a card that was later played is placed afresh: nobody else saw when it reached the hand.
    """

    def pop_any(options: list[int]) -> int:
        return options.pop(min(int(uniform() * len(options)), len(options) - 1))

    history: dict[int, Move] = {}
    blanks: dict[int | None, list[int]] = {}
    unseen: set[Move] = set(PACK)
    for place, step in enumerate(steps):
        if step.move is None:
            blanks.setdefault(step.seat, []).append(place)
            continue
        history[place] = step.move
        if step.move in unseen and not step.by_chance:
            history[pop_any(blanks[step.seat])] = step.move
        unseen.discard(step.move)
    numbers = sorted(card.number for card in unseen)
    for places in blanks.values():
        history.update((place, PACK[pop_any(numbers)]) for place in places)
    return [history[place] for place in range(len(history))]


def draws(ply: Ply) -> bool:
    return any(event.kind is EventKind.DREW for event in ply.events)
