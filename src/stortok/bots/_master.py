from dataclasses import dataclass
from os import PathLike
from random import Random
from typing import Final, NamedTuple

import numpy as np

from stortok.bitboard.masks import PLACES
from stortok.bitboard.tells import greedy_seats, position_with_tells
from stortok.bots._bot import check_budget, only_move
from stortok.engine.endings import solve
from stortok.engine.rollouts import Plan
from stortok.engine.search import compare, player_layers
from stortok.engine.tree import risks_of
from stortok.game import Move, View
from stortok.network.evaluate import rank_moves
from stortok.network.networks import Networks

NODES_A_WORK: Final = 100
CANDIDATES: Final = 4
SHORT_STOCK: Final = 8
PLAN: Final = Plan(trace=0.2, ending_trace=0.7, nodes=2000, greedy_seats=0)


class Stage(NamedTuple):
    share: float
    """Of the work."""
    trust: float
    """The risk that a move must save for each unit of log-probability that it trails by."""


OPENING: Final = Stage(share=1 / 6, trust=0.004)
SHOWDOWN: Final = Stage(share=1, trust=0.002)
ENDING: Final = Stage(share=1, trust=0.0015)


def stage_of(view: View) -> Stage | None:
    if not view.stock_size:
        return ENDING
    if view.players == 2:
        # Earlier, the network's choice of move is surer than its estimates of the risk.
        return SHOWDOWN if view.stock_size <= SHORT_STOCK else None
    # With leads from hand, early search plays no better than the network alone, however deep.
    return OPENING if view.rules.lead == "pile" else None


@dataclass(frozen=True)
class MasterBot:
    """The network's best moves, tried on sampled deals; endings are solved."""

    work: int = 12_000
    """The most runs of the network for a move."""
    weights: str | PathLike[str] | None = None
    """Other networks than the shipped ones; see `Networks.at`."""

    def __post_init__(self) -> None:
        check_budget("work", self.work, most=100_000_000)
        Networks.at(self.weights)

    def choose(self, view: View, rng: Random) -> Move:
        if move := only_move(view):
            return move
        position, networks = position_with_tells(view), Networks.at(self.weights)
        odds = rank_moves(view, position, networks)
        moves, stage = list(odds), stage_of(view)
        if not stage:
            return moves[0]
        plan, greedy = PLAN, greedy_seats(position)
        if solution := solve(view, NODES_A_WORK * self.work, first_of=moves):
            if solution.winning:
                return solution.winning[0]
            if solution.unsettled:
                moves = [move for move in moves if move in solution.unsettled]
            else:  # Lost against the best play, but this opponent may go wrong.
                plan = plan._replace(nodes=0, greedy_seats=greedy)
        moves = moves if stage is SHOWDOWN else moves[:CANDIDATES]
        places = [PLACES[view.trumps.high][move] for move in moves]
        handicaps = np.array([stage.trust * (odds[moves[0]] - odds[move]) for move in moves])
        work, seed = int(stage.share * self.work), rng.getrandbits(64)
        if stage is SHOWDOWN:
            risks = risks_of(position, greedy, work, seed, networks)[places]
        else:
            valuer = player_layers(networks)
            risks = compare(position, places, plan, valuer, work, seed, handicaps, networks).risks()
        return moves[int((risks + handicaps).argmin())]
