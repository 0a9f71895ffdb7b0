"""Quick matches that show whether training is getting anywhere."""

import numpy as np

from stortok.game import Rules
from stortok.network.networks import Weights, best_moves
from stortok.network.traits import TRAITS
from training.tables import NETWORK, Practice, Table


def stortok_rate(
    weights: Weights, rival: Weights | None, players: int, rules: Rules, games: int
) -> float:
    """The network's mean loss at a table of the rival, or else of `greedy`, in every seat."""
    mine = np.arange(games) % players
    other = 0 if rival is None else NETWORK
    env = Practice(
        [Table(rules, [NETWORK if s == seat else other for s in range(players)]) for seat in mine],
        seed=0,
    )
    now, losses = env.reset(), np.full(games, np.nan)
    while (going := np.isnan(losses)).any():
        moves = now.masks[:, ::TRAITS].argmax(axis=1)  # Any legal move, for finished games.
        for who, rows in ((weights, now.seats == mine), (rival, now.seats != mine)):
            if who is not None:
                rows &= going
                moves[rows] = best_moves(who, now.observations[rows], now.masks[rows])
        now = env.step(moves)
        ended = now.dones & going
        losses[ended] = (env.par - now.rewards)[ended, mine[ended]]
    return float(losses.mean())
