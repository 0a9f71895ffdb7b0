from dataclasses import dataclass
from random import Random
from typing import Final

import numpy as np

from stortok.bots._budget import check_budget
from stortok.bots._obvious import only_move
from stortok.engine._endings import solve
from stortok.engine._rollouts import Plan
from stortok.engine._search import compare, player_layers
from stortok.game import Move, View
from stortok.network._glance import instinct
from stortok.network._masks import PLACES
from stortok.network._tells import greedy_seats, position_with_tells

NODES_A_WORK: Final = 100
CANDIDATES: Final = 4
PLAN: Final = Plan(trace=0.2, ending_trace=0.7, nodes=2000, greedy_seats=0)
TRUST, ENDING_TRUST = 0.004, 0.0015
"""The risk that a move must save for each unit of log-probability that it trails by."""
SHARE_WITH_STOCK: Final = 1 / 6
"""Of the work. Search gains far less before the stock is gone than after."""


@dataclass(frozen=True)
class MasterBot:
    """The network's best moves, tried on sampled deals; endings are solved."""

    work: int = 12_000
    """The most runs of the network for a move."""

    def __post_init__(self) -> None:
        check_budget("work", self.work, most=100_000_000)

    def choose(self, view: View, rng: Random) -> Move:
        if move := only_move(view):
            return move
        position = position_with_tells(view)
        odds = instinct(view, position)
        moves, plan = list(odds), PLAN
        if solution := solve(view, NODES_A_WORK * self.work, first_of=moves):
            if solution.winning:
                return solution.winning[0]
            if solution.unsettled:
                moves = [move for move in moves if move in solution.unsettled]
            else:  # Lost against the best play, but this opponent may go wrong.
                plan = PLAN._replace(nodes=0, greedy_seats=greedy_seats(position))
        moves = moves[:CANDIDATES]
        trust, share = (TRUST, SHARE_WITH_STOCK) if view.stock_size else (ENDING_TRUST, 1)
        handicaps = np.array([trust * (odds[moves[0]] - odds[move]) for move in moves])
        places, work = [PLACES[view.trumps.high][move] for move in moves], int(share * self.work)
        samples = compare(
            position, places, plan, player_layers(), work, rng.getrandbits(64), handicaps
        )
        return moves[int((samples.risks() + handicaps).argmin())]
