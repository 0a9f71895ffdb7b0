"""A game between bots."""

from collections.abc import Sequence
from random import Random

from stortok.bots._bot import Bot
from stortok.game import State


def play(state: State, bots: Sequence[Bot], rng: Random) -> State:
    """Plays on to the end, with one bot a seat."""
    if len(bots) != state.players:
        raise ValueError(f"{len(bots)} bots for {state.players} seats")
    while (seat := state.turn) is not None:
        state = state.apply(bots[seat].choose(state.view(seat), rng))
    return state
