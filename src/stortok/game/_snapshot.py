"""The `View` that a server's snapshot describes."""

from collections.abc import Iterator, Mapping
from typing import Any

from stortok.game._cards import PACK, TAKE, Card, Move
from stortok.game._rules import HAND_SIZE, Rules
from stortok.game._state import State
from stortok.game._view import View
from stortok.game.sampling import filled_in, steps_seen


def view_in(snapshot: Mapping[str, Any]) -> View:
    """Replays the moves on a deck that agrees with them, since a snapshot leaves out the events."""
    try:
        if "view" not in snapshot and "hand_sizes" in snapshot:
            raise ValueError('give the whole snapshot, and not only its "view"')
        seen, rules = snapshot["view"], Rules.parse(snapshot["rules"])
        if seen is None:
            raise ValueError("no cards have been dealt yet")
        players, turned = len(seen["hand_sizes"]), Card(seen["turned"])
        plies = [(seat, Move(move)) for seat, move in seen["history"]]
        plays = _with_draws(plies, players, rules, turned)
        steps = steps_seen(players, turned, seen["seat"], map(Card, seen["received"]), plays)
        moves = filled_in(steps, lambda: 0.0)
        dealt = [move for move, step in zip(moves, steps, strict=True) if step.by_chance]
        state = State.deal(players, rules, deck=dict.fromkeys([*dealt, *PACK]))
        for _, move in plies:
            state = state.apply(move)
        view = state.view(seen["seat"])
        if list(view.hand) != list(seen["hand"]):
            raise ValueError("its hand does not follow from its history")
    except (LookupError, StopIteration, TypeError, ValueError) as error:
        cause = error if isinstance(error, ValueError) else repr(error)
        raise ValueError(f"the snapshot describes no view: {cause}") from None
    return view


def _with_draws(
    plies: list[tuple[int, Move]], players: int, rules: Rules, turned: Card
) -> Iterator[tuple[int, Move, bool]]:
    """Rule 5, which needs only the numbers of cards, before there is a deck to replay."""
    sizes, stock = [HAND_SIZE] * players, len(PACK) - HAND_SIZE * players - 1
    pile: set[Move] = {turned}
    top: Move = turned
    for seat, move in plies:
        drew = False
        if move is TAKE:
            pile.remove(top)
            sizes[seat] += 1
        elif move not in pile:
            pile.add(move)
            drew = stock > 0 and (rules.draw == "always" or sizes[seat] <= HAND_SIZE)
            sizes[seat], stock = sizes[seat] - 1 + drew, stock - drew
        top = move
        yield seat, move, drew
