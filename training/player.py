"""Teaches the player network by proximal policy optimisation, one pass over each batch of play."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from stortok.network.networks import preferences, risk, risk_logit, trunk
from training.exploration import Explorer
from training.model import STEPS, descend, minibatches, optimiser
from training.returns import lambda_returns
from training.tables import Practice, mixed_tables

SPARRING = 0.3
TRACE = 0.8
CLIP = 0.2
RATE = 1e-3
FIRST_ENTROPY, LAST_ENTROPY = 0.01, 0.001
RISK_WEIGHT = 0.5
SEATING_ROUNDS = 200
"""The tables are drawn anew this often."""


class Schedule(NamedTuple):
    rate: float
    horizon: int
    """The rate and the entropy fall steadily, the rate to 0, over so many rounds."""


def self_play(size: int, rng: np.random.Generator) -> Practice:
    return Practice(mixed_tables(size, rng, SPARRING), seed=int(rng.integers(1 << 62)))


@jax.jit
def _think(weights: Any, features: Any, traits: Any) -> tuple[Any, Any]:
    hidden = trunk(weights, features, jnp)
    return jax.nn.log_softmax(preferences(weights, hidden, traits, jnp)), risk(weights, hidden, jnp)


def _loss(weights: Any, batch: list[Any], entropy_weight: Any) -> Any:
    features, traits, moves, old_odds, gains, returns = batch
    hidden = trunk(weights, features, jnp)
    odds = jax.nn.log_softmax(preferences(weights, hidden, traits, jnp))
    ratio = jnp.exp(jnp.take_along_axis(odds, moves[:, None], axis=1)[:, 0] - old_odds)
    gain = jnp.minimum(ratio * gains, jnp.clip(ratio, 1 - CLIP, 1 + CLIP) * gains)
    entropy = -(jnp.exp(odds) * odds).sum(axis=1)
    misjudged = optax.sigmoid_binary_cross_entropy(risk_logit(weights, hidden), returns)
    return (RISK_WEIGHT * misjudged - gain - entropy_weight * entropy).mean()


@jax.jit
def _learn(weights: Any, state: Any, batch: Any, rate: Any, entropy: Any) -> tuple[Any, Any]:
    return descend(weights, state, jax.grad(_loss)(weights, batch, entropy), rate)


def _sample(odds: Any, rng: np.random.Generator) -> Any:
    sums = np.cumsum(np.exp(odds), axis=1, dtype=np.float64)
    return (sums > rng.random((len(sums), 1)) * sums[:, -1:]).argmax(axis=1)


def train_player(
    weights: Any,
    first: int,
    rounds: int,
    size: int,
    seed: int,
    schedule: Schedule | None = None,
    seating: Callable[[int, np.random.Generator], Practice] = self_play,
    exploration: float = 0,
) -> Iterator[Any]:
    """Yields the weights after each round of `STEPS` decisions at `size` tables.

    `exploration` is the chance that a decision begins a stretch of exploring.
    """
    rng, schedule = np.random.default_rng([seed, first]), schedule or Schedule(RATE, rounds)
    state, rows = optimiser().init(weights), np.arange(size)
    for done in range(first, rounds):
        if (done - first) % SEATING_ROUNDS == 0:
            env, explorer = seating(size, rng), Explorer(size, exploration, rng)
            now = env.reset()
        played = []
        for _ in range(STEPS):
            odds, risks = map(np.asarray, _think(weights, now.observations, now.masks))
            moves, explored = explorer.divert(now, _sample(odds, rng))
            before, now = now, env.step(moves)
            course = (risks, before.seats, env.par - now.rewards, now.dones, explored)
            played.append((before.observations, before.masks, moves, odds[rows, moves], *course))
        features, traits, moves, odds, risks, *rest, explored = map(
            np.stack, zip(*played, strict=True)
        )
        returns, usable = lambda_returns(risks, *rest, TRACE, explored)
        left = 1 - done / schedule.horizon
        rate = schedule.rate * min(left, (done - first + 1) / 5)
        entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left
        lessons = (features, traits, moves, odds, risks - returns, returns)
        for batch in minibatches(lessons, usable, rng):
            weights, state = _learn(weights, state, batch, rate, entropy)
        yield weights
