from collections import Counter
from random import Random

from stortok import Move, State, View


class SearchBot:
    """Tries each move on several possible deals, and makes the one that loses least."""

    def __init__(self, deals: int = 10) -> None:
        self.deals = deals

    def choose(self, view: View, rng: Random) -> Move:
        losses: Counter[Move] = Counter()
        for _ in range(self.deals if len(view.legal_moves) > 1 else 0):
            state = view.sample(rng)
            for move in view.legal_moves:
                losses[move] += view.seat in play_out(state.apply(move)).losers
        return min(view.legal_moves, key=lambda move: losses[move])


def play_out(state: State) -> State:
    """Everybody plays their weakest legal card until the end."""
    while not state.is_over:
        state = state.apply(state.legal_moves[0])
    return state
