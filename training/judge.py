"""Teaches the judge network from games between `expert`s: who loses, and who holds which card."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numba
import numpy as np

from stortok.bitboard import position as at
from stortok.bitboard.masks import CARDS, count
from stortok.engine.chance import any_of, chance_from
from stortok.network.features import ROLES, role_of
from stortok.network.networks import JUDGE_HEADS, PLAYER_HEADS, Weights, load
from training.model import Model, model_of, new_judge, outputs_of, weights_of
from training.optimiser import Optimiser, minibatches, warming_up
from training.policy import favourites
from training.returns import lambda_returns
from training.stages import run_stage
from training.tables import STEPS, Practice, mixed_tables
from training.threads import shares_of, side_by_side

RATE = 1e-3
MINIBATCHES = 8
TRACE = 0.9
WHEREABOUTS_WEIGHT = 0.05
UNUSUAL_STARTS = 0.2
"""People reach positions that `expert`s never do, and ask the coach about them."""
RISK = ROLES * CARDS
"""Where that head is, in the order of `JUDGE_HEADS`."""
SEEN = -1


@numba.njit(nogil=True)
def slopes(returns: Any, places: Any, room: Any, outputs: Any, picks: Any) -> Any:
    """Of the cross-entropy of the risk, and of that of each unseen card's place."""
    errors, odds = np.zeros_like(outputs), np.empty(ROLES)
    for row, pick in enumerate(picks):
        errors[row, RISK] = 1 / (1 + np.exp(-outputs[row, RISK])) - returns[pick]
        for card in range(CARDS):
            if places[pick, card] == SEEN:
                continue
            # The head gives only how much likelier than by chance each place is than the stock.
            for role in range(ROLES):
                odds[role] = room[pick, role] * np.exp(
                    np.float64(outputs[row, CARDS * role + card])
                )
            total = odds.sum() + room[pick, ROLES]
            for role in range(ROLES):
                error = odds[role] / total - (places[pick, card] == role)
                errors[row, CARDS * role + card] = WHEREABOUTS_WEIGHT * error
    return errors


@numba.njit
def _look_on(positions: Any, chance: Any) -> tuple[Any, Any, Any]:
    """Picks a seat at each table; gives the place of each card it has not seen, and the totals."""
    seats = np.zeros(len(positions), np.int64)
    places = np.full((len(positions), CARDS), SEEN, np.int8)
    room = np.zeros((len(positions), ROLES + 1), np.float32)
    for row, position in enumerate(positions):
        holders = position[at.HOLDERS]
        seats[row] = other = any_of(chance, holders)
        for offset in range(count(holders) - 1):
            other, role = at.next_holder(holders, other), role_of(offset, count(holders) - 1)
            for card in range(CARDS):
                if (position[at.HANDS + other] & ~position[at.SEEN]) >> card & 1:
                    places[row, card] = role
                    room[row, role] += 1
        for depth in range(position[at.STOCK_SIZE]):
            places[row, position[at.STOCK + depth]] = ROLES
            room[row, ROLES] += 1
    return seats, places, room


def judge_for(player: Path, judge: Path, rounds: int, size: int, seed: int) -> None:
    weights = load(player)
    train = partial(train_judge, weights, size=size, seed=seed)
    run_stage(judge, new_judge(weights), rounds, train)


class _Room:
    """One thread's share of the tables."""

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        tables, seed = mixed_tables(size, rng, 0), int(rng.integers(1 << 62))
        self._env = Practice(tables, seed, every_move=True, unusual=UNUSUAL_STARTS)
        self._now, self._chance = self._env.reset(), chance_from(int(rng.integers(1 << 62)))

    def watch(self, player: Model, judge: Model) -> list[Any]:
        env, played = self._env, []
        for _ in range(STEPS):
            seats, places, room = _look_on(env.positions, self._chance)
            features, _ = env.describe(np.arange(env.size), seats)
            moves = favourites(outputs_of(player, self._now.observations), self._now.masks)
            self._now = now = env.step(moves)
            risks = 1 / (1 + np.exp(-outputs_of(judge, features)[:, RISK]))
            played.append((features, places, room, risks, seats, env.par - now.rewards, now.dones))
        features, places, room, risks, seats, losses, dones = map(
            np.stack, zip(*played, strict=True)
        )
        returns, usable = lambda_returns(risks, seats, losses, dones, TRACE)
        return [np.concatenate(part) for part in (usable, features, returns, places, room)]


def train_judge(
    player: Weights, weights: Weights, first: int, rounds: int, size: int, seed: int
) -> Iterator[Weights]:
    """Yields the weights after each round of `STEPS` moves at `size` tables."""
    rng = np.random.default_rng([seed, first, 1])
    expert, model = model_of(player, PLAYER_HEADS), model_of(weights, JUDGE_HEADS)
    optimiser = Optimiser(model, turned=True)
    rooms = [_Room(*share) for share in shares_of(size, rng)]
    for done in range(first, rounds):
        watched = side_by_side(lambda room: room.watch(expert, model), rooms)
        usable, features, *lessons = map(np.concatenate, zip(*watched, strict=True))
        rate = RATE * min(1 - done / rounds, warming_up(done - first))
        for picks in minibatches(usable, MINIBATCHES, rng):
            optimiser.descend(features, picks, partial(slopes, *lessons), rate)
        yield weights_of(model, JUDGE_HEADS)
