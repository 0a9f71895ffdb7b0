from random import Random

from stortok.game import Move, View


class RandomBot:
    """A fixed baseline: uniform over the legal moves."""

    def choose(self, view: View, rng: Random) -> Move:
        return rng.choice(view.legal_moves)
