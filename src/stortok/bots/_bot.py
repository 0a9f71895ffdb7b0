"""What a bot is, and what the built-in ones share."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from stortok.game import Move, State, View


class Bot(Protocol):
    def choose(self, view: View, rng: Random, /) -> str:
        """One of `view.legal_moves`, or its text. All chance should come from `rng`."""
        ...


def play(state: State, bots: Sequence[Bot], rng: Random) -> State:
    """Plays on to the end, with one bot a seat."""
    if len(bots) != state.players:
        raise ValueError(f"{len(bots)} bots for {state.players} seats")
    while (seat := state.turn) is not None:
        state = state.apply(bots[seat].choose(state.view(seat), rng))
    return state


def only_move(view: View) -> Move | None:
    """The move, if there is no choice."""
    if not view.legal_moves:
        raise ValueError("this seat has no move to make")
    return view.legal_moves[0] if len(view.legal_moves) == 1 else None


def check_budget(name: str, amount: int, most: int) -> None:
    if not isinstance(amount, int) or isinstance(amount, bool) or not 1 <= amount <= most:
        raise ValueError(f"{name} is a whole number from 1 to {most:,}, not {amount!r}")
