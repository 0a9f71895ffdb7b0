"""Teaches the judge network from games between `expert`s: who loses, and who holds which card."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numba
import numpy as np
import optax

from stortok.bitboard import position as at
from stortok.bitboard.masks import CARDS, count
from stortok.engine.chance import any_of, chance_from
from stortok.network.features import ROLES, role_of
from stortok.network.networks import best_moves, load, risk, risk_logit, trunk, whereabouts
from training.model import STEPS, descend, minibatches, new_judge, optimiser
from training.returns import lambda_returns
from training.stages import run_stage
from training.tables import Practice, mixed_tables

RATE = 1e-3
TRACE = 0.9
WHEREABOUTS_WEIGHT = 0.05
SEEN = -1


@jax.jit
def _risks(weights: Any, features: Any) -> Any:
    return risk(weights, trunk(weights, features, jnp), jnp)


def _loss(weights: Any, batch: list[Any]) -> Any:
    features, returns, places, room = batch
    hidden = trunk(weights, features, jnp)
    misjudged = optax.sigmoid_binary_cross_entropy(risk_logit(weights, hidden), returns)
    # The head gives only how much likelier than by chance each place is; the stock is the last.
    leanings = jnp.pad(whereabouts(weights, hidden), ((0, 0), (0, 1), (0, 0)))
    odds = jax.nn.log_softmax(leanings + jnp.log(room + 1e-9)[:, :, None], axis=1)
    right = places[:, None, :] == jnp.arange(ROLES + 1)[:, None]
    return (misjudged - WHEREABOUTS_WEIGHT * (odds * right).sum(axis=(1, 2))).mean()


@jax.jit
def _learn(weights: Any, state: Any, batch: Any, rate: Any) -> tuple[Any, Any]:
    return descend(weights, state, jax.grad(_loss)(weights, batch), rate)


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


def train_judge(
    player: Any, weights: Any, first: int, rounds: int, size: int, seed: int
) -> Iterator[Any]:
    """Yields the weights after each round of `STEPS` moves at `size` tables."""
    rng = np.random.default_rng([seed, first, 1])
    state, chance = optimiser().init(weights), chance_from(int(rng.integers(1 << 62)))
    env = Practice(mixed_tables(size, rng, 0), int(rng.integers(1 << 62)), every_move=True)
    now = env.reset()
    for done in range(first, rounds):
        played = []
        for _ in range(STEPS):
            seats, places, room = _look_on(env.positions, chance)
            features, _ = env.describe(np.arange(size), seats)
            now = env.step(best_moves(player, now.observations, now.masks))
            risks, losses = _risks(weights, features), env.par - now.rewards
            played.append((features, places, room, risks, seats, losses, now.dones))
        features, places, room, *course = map(np.stack, zip(*played, strict=True))
        returns, usable = lambda_returns(*course, TRACE)
        rate = RATE * min(1 - done / rounds, (done - first + 1) / 5)
        for batch in minibatches((features, returns, places, room), usable, rng):
            weights, state = _learn(weights, state, batch, rate)
        yield weights
