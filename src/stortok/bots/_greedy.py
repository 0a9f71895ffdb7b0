from random import Random

from stortok.game import Move, View


class GreedyBot:
    """A fixed baseline: its weakest legal card, and `take` only when it must."""

    def choose(self, view: View, rng: Random) -> Move:
        return view.legal_moves[0]  # They come weakest first, with `take` last.
