"""A game whose deck is not fixed in advance: chance names each card as it is dealt or drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from stortok.game import HAND_SIZE, PACK, Card, EventKind, Move, Ply, Rules, State, View


class Step(NamedTuple):
    by_chance: bool
    seat: int | None
    """Who moves or gets the card; None for the turned card."""
    move: Move | None
    """None for a card that the observer did not see."""


@dataclass(frozen=True, slots=True)
class ChanceGame:
    players: int
    rules: Rules
    steps: tuple[Step, ...] = ()
    state: State | None = None
    """None during the deal. The order of its stock means nothing."""
    drawing: Move | None = None
    """A move that is not in `state` yet, as it waits for the card it draws."""

    @property
    def is_chance(self) -> bool:
        return self.state is None or self.drawing is not None

    @property
    def undealt(self) -> tuple[Card, ...]:
        if self.state:
            return self.state.stock
        dealt = {step.move for step in self.steps}
        return tuple(card for card in PACK if card not in dealt)

    def after_move(self, move: Move) -> ChanceGame:
        assert self.state
        steps = (*self.steps, Step(False, self.state.turn, move))
        after = self.state.apply(move)
        if _draws(after.history[-1]):
            return ChanceGame(self.players, self.rules, steps, self.state, move)
        return ChanceGame(self.players, self.rules, steps, after)

    def after_chance(self, card: Move) -> ChanceGame:
        undealt = self.undealt
        if card not in undealt:
            raise ValueError(f"chance cannot give {card}, which is not among the cards left")
        place = undealt.index(card)
        stock = (undealt[place], *undealt[:place], *undealt[place + 1 :])
        if self.state and self.drawing:
            deck = (*self.state.deck[: -len(stock)], *stock)
            state = replace(self.state, deck=deck, stock=stock).apply(self.drawing)
            step = Step(True, self.state.turn, card)
            return ChanceGame(self.players, self.rules, (*self.steps, step), state)
        seat = _dealt_to(len(self.steps), self.players)
        steps = (*self.steps, Step(True, seat, card))
        if seat is not None:
            return ChanceGame(self.players, self.rules, steps)
        cards = [*(str(step.move) for step in self.steps), *stock]
        return ChanceGame(
            self.players, self.rules, steps, State.deal(self.players, self.rules, deck=cards)
        )

    def seen_by(self, seat: int | None) -> list[Step]:
        return [
            Step(True, step.seat, None)
            if step.by_chance and step.seat not in (seat, None)
            else step
            for step in self.steps
        ]

    def __deepcopy__(self, memo: object) -> ChanceGame:
        return self  # It never changes, and OpenSpiel's clone() would copy it card by card.


def steps_in(view: View) -> list[Step]:
    """What `ChanceGame.seen_by` would give."""
    received = iter(view.received)

    def gets(seat: int | None) -> Step:
        if seat is None:
            return Step(True, None, view.turned)
        return Step(True, seat, next(received) if seat == view.seat else None)

    steps = [gets(_dealt_to(place, view.players)) for place in range(HAND_SIZE * view.players + 1)]
    for ply in view.history:
        steps.append(Step(False, ply.seat, ply.move))
        if _draws(ply):
            steps.append(gets(ply.seat))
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


def _dealt_to(place: int, players: int) -> int | None:
    return place % players if place < HAND_SIZE * players else None


def _draws(ply: Ply) -> bool:
    return any(event.kind is EventKind.DREW for event in ply.events)
