from random import Random

from stortok.bots._bot import only_move
from stortok.game import Move, View
from stortok.network.evaluate import rank_moves


class ExpertBot:
    """The network's favourite move, without search."""

    def choose(self, view: View, rng: Random) -> Move:
        if move := only_move(view):
            return move
        return next(iter(rank_moves(view)))
