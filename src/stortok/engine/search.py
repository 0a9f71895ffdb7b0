"""Compares moves by rollouts, spending the work on those that may still be best."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Final

import numpy as np

from stortok.bitboard import position as at
from stortok.engine._inference import Layers, layers_of, new_scratch
from stortok.engine._sampling import Places, places_of
from stortok.engine._solver import new_memory
from stortok.engine.chance import chance_from
from stortok.engine.rollouts import Plan, roll_out
from stortok.network.evaluate import features_of
from stortok.network.networks import SHIPPED, Networks, Weights, trunk, whereabouts

FIRST_DEALS: Final = 4
SETTLING_DEALS: Final = 4  # Sampled and thrown away, while the cards find likely places.
DEALS_TO_DROP: Final = 24
ERRORS_TO_DROP: Final = 2.5


@lru_cache(maxsize=8)
def player_layers(networks: Networks) -> Layers:
    return layers_of(networks.player)


@cache
def judge_layers() -> Layers:
    return layers_of(SHIPPED.judge)


@lru_cache(maxsize=8)
def _precise_judge(networks: Networks) -> Weights:
    """In single precision, processors would differ enough to sample another deal now and then."""
    return {name: part.astype(np.float64) for name, part in networks.judge.items()}


def likely_places(position: list[int], greedy_seats: int, networks: Networks) -> Places:
    """For deals that fit how the others have played, in the judge's opinion."""
    judge = _precise_judge(networks)
    hidden = trunk(judge, features_of(position, position[at.TURN]))
    return places_of(position, whereabouts(judge, hidden)[0], greedy_seats)


@dataclass(frozen=True)
class Samples:
    losses: Any
    """Deals by moves; NaN once a move was dropped. The first move is played on every deal."""
    work: int

    def risks(self) -> Any:
        """Each move is measured against the first, so that the luck of the deals cancels."""
        return np.clip(self.losses[:, 0].mean() + self.gaps(0)[0], 0, 1)

    def gaps(self, move: int) -> tuple[Any, Any]:
        """How much more each move lost than the given one, and the standard error of that."""
        differences = self.losses - self.losses[:, move, None]
        deals = np.isfinite(differences).sum(axis=0)
        means = np.nansum(differences, axis=0) / deals
        squares = np.nansum((differences - means) ** 2, axis=0)
        return means, np.sqrt(squares / np.maximum(deals - 1, 1) / deals)


def compare(
    position: list[int],
    moves: list[int],
    plan: Plan,
    valuer: Layers,
    work: int,
    seed: int,
    handicaps: Any = None,
    networks: Networks = SHIPPED,
) -> Samples:
    """Rolls the moves out until the work is spent.

    With `handicaps` to add to the risks, only the choice matters, and it stops once that is clear.
    """
    places = likely_places(position, plan.greedy_seats, networks)
    root, policy = np.array(position, np.int64), player_layers(networks)
    tried = np.array(moves, np.int64)
    tools = (policy, valuer, new_scratch(policy), new_memory(8 * plan.nodes), chance_from(seed))

    def sample(deals: int, chosen: Any) -> tuple[Any, int]:
        some, every = np.empty((deals, chosen.sum())), np.full((deals, len(moves)), np.nan)
        spent = roll_out(root, root.copy(), tried[chosen], some, plan, places, *tools)
        every[:, chosen] = some
        return every, spent

    racing = np.ones(len(moves), np.bool_)
    if not position[at.STOCK_SIZE] and len(set(places.seats)) <= 1:  # There is only one deal.
        return Samples(*sample(1, racing))
    sample(SETTLING_DEALS, ~racing)
    samples, deals = Samples(np.empty((0, len(moves))), 0), FIRST_DEALS
    first = np.arange(len(moves)) == 0
    while deals > 0:
        losses, spent = sample(deals, racing | first)
        samples = Samples(np.vstack([samples.losses, losses]), samples.work + spent)
        if len(samples.losses) >= DEALS_TO_DROP:
            racing &= _may_be_best(samples, racing, 0 if handicaps is None else handicaps)
            if handicaps is not None and racing.sum() == 1:
                break
        deals = min(len(samples.losses), (work - samples.work) * deals // spent)
    return samples


def _may_be_best(samples: Samples, racing: Any, handicaps: Any) -> Any:
    scores = samples.gaps(0)[0] + handicaps
    best = int(np.where(racing, scores, np.inf).argmin())
    return scores - scores[best] <= ERRORS_TO_DROP * samples.gaps(best)[1]
