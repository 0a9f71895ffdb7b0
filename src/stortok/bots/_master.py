from dataclasses import dataclass
from random import Random
from typing import Final

import numpy as np

from stortok.bots._budget import check_budget
from stortok.engine._endings import solve
from stortok.engine._rollouts import Plan
from stortok.engine._search import compare, player_layers
from stortok.game import Move, View
from stortok.network._glance import instinct
from stortok.network._masks import PLACES
from stortok.network._tells import greedy_seats, position_with_tells

NODES_A_WORK: Final = 100
CANDIDATES: Final = 4
TRUST: Final = 0.004
"""The risk that a move must save for each unit of log-probability that it trails by."""
MOST_TRUST: Final = 0.03
PLAN: Final = Plan(horizon=6, ending_horizon=40, nodes=2000, greedy_seats=0)


@dataclass(frozen=True)
class MasterBot:
    """The network's best moves, tried on sampled deals; endings are solved."""

    work: int = 12_000
    """The most runs of the network for a move."""

    def __post_init__(self) -> None:
        check_budget("work", self.work, most=100_000_000)

    def choose(self, view: View, rng: Random) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        position = position_with_tells(view)
        odds = instinct(view, position)
        moves = list(odds)
        if solution := solve(view, NODES_A_WORK * self.work, first_of=moves):
            if solution.winning:
                return solution.winning[0]
            # If every move loses, the rollouts look for one that the opponent may answer badly.
            moves = [move for move in moves if move in solution.unsettled] or moves
        plan = PLAN._replace(
            nodes=0 if solution else PLAN.nodes, greedy_seats=greedy_seats(position)
        )
        moves = moves[:CANDIDATES]
        handicaps = np.minimum(
            [TRUST * (odds[moves[0]] - odds[move]) for move in moves], MOST_TRUST
        )
        places = [PLACES[view.trumps.high][move] for move in moves]
        seed = rng.getrandbits(64)
        samples = compare(position, places, plan, player_layers(), self.work, seed, handicaps)
        return moves[int((samples.risks() + handicaps).argmin())]
