"""New weights, and how both networks are moved."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import optax

from stortok.bitboard.masks import CARDS
from stortok.network.features import FEATURES, ROLES
from stortok.network.networks import PLAYER_HEADS

WIDE, NARROW = 320, 160
TRUNK = {"first": (FEATURES, WIDE), "second": (WIDE, NARROW), "third": (NARROW, NARROW)}

STEPS = 64
"""Of every table in a round."""
MINIBATCHES = 16


def _layer(name: str, matrix: Any) -> dict[str, Any]:
    return {name: matrix.astype(np.float32), f"{name}_bias": np.zeros(matrix.shape[1], np.float32)}


def new_player(rng: np.random.Generator) -> dict[str, Any]:
    weights: dict[str, Any] = {}
    for name, shape in TRUNK.items():
        weights |= _layer(name, rng.normal(0, np.sqrt(2 / shape[0]), shape))
    for name, outputs in PLAYER_HEADS.items():
        weights |= _layer(name, rng.normal(0, 0.01, (NARROW, outputs)))
    return weights


def new_judge(player: Any) -> dict[str, Any]:
    """Starts from what the player knows."""
    kept = {name: player[name] for name in player if not name.startswith(("moves", "tastes"))}
    return kept | _layer("whereabouts", np.zeros((len(player["risk"]), ROLES * CARDS)))


def optimiser() -> Any:
    """With a learning rate of 1: `descend` scales its steps."""
    return optax.chain(optax.clip_by_global_norm(1.0), optax.adamw(1.0, weight_decay=0.01))


def descend(weights: Any, state: Any, gradients: Any, rate: Any) -> tuple[Any, Any]:
    steps, state = optimiser().update(gradients, state, weights)
    return {name: weights[name] + rate * steps[name] for name in weights}, state


def minibatches(parts: Sequence[Any], usable: Any, rng: np.random.Generator) -> Iterator[list[Any]]:
    """One shuffled pass over arrays of steps by tables; of one size, so that JAX compiles once."""
    flat = [part.reshape(usable.size, *part.shape[2:]) for part in parts]
    order = rng.permutation(np.flatnonzero(usable))
    for picks in np.resize(order, (MINIBATCHES, usable.size * 15 // 16 // MINIBATCHES)):
        yield [part[picks] for part in flat]
