from random import Random

from stortok.game import Move, View
from stortok.network._glance import instinct


class ExpertBot:
    """The network's favourite move, without search."""

    def choose(self, view: View, rng: Random) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        return next(iter(instinct(view)))
