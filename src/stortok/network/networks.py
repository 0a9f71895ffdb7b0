"""A small multi-layer perceptron, and the file that holds its weights."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from stortok.bitboard.masks import CARDS, MOVES
from stortok.game.records.files import write_atomically
from stortok.network.features import ONE, ROLES
from stortok.network.traits import IS_LEGAL, TRAITS

Weights = Mapping[str, Any]
Array = Any
"""NumPy's here, and JAX's in training: the functions below serve both."""

WEIGHTS: Final = Path(__file__).with_name("weights")
ILLEGAL: Final = -1e9


def layer(weights: Weights, name: str, inputs: Array) -> Array:
    return inputs @ weights[name] + weights[f"{name}_bias"]


def trunk(weights: Weights, features: Array, xp: Any = np) -> Array:
    first = xp.maximum(layer(weights, "first", features.astype(xp.float32) * (1 / ONE)), 0)
    second = xp.maximum(layer(weights, "second", first), 0)
    return second + xp.maximum(layer(weights, "third", second), 0)


def preferences(weights: Weights, hidden: Array, traits: Array, xp: Any = np) -> Array:
    """The policy's logits: a score for the move itself, and one for its traits."""
    traits = traits.reshape(-1, MOVES, TRAITS)
    for_moves, tastes = layer(weights, "moves", hidden), layer(weights, "tastes", hidden) / ONE
    for_traits = (traits.astype(xp.float32) @ tastes[:, :, None])[:, :, 0]
    return xp.where(traits[:, :, IS_LEGAL] > 0, for_moves + for_traits, ILLEGAL)


def best_moves(weights: Weights, features: Array, traits: Array) -> Array:
    return preferences(weights, trunk(weights, features), traits).argmax(axis=1)


def whereabouts(weights: Weights, hidden: Array) -> Array:
    """By opponent's role and card, the log of how much likelier it is there than in the stock."""
    return layer(weights, "whereabouts", hidden).reshape(-1, ROLES, CARDS)


def risk_logit(weights: Weights, hidden: Array) -> Array:
    return layer(weights, "risk", hidden)[:, 0]


def risk(weights: Weights, hidden: Array, xp: Any = np) -> Array:
    """The seat's expected loss."""
    return 0.5 + 0.5 * xp.tanh(0.5 * risk_logit(weights, hidden))


def save(weights: Weights, path: Path) -> None:
    halves: dict[str, Any] = {name: np.asarray(part, np.float16) for name, part in weights.items()}
    content = BytesIO()
    np.savez_compressed(content, **halves)
    write_atomically(path, content.getvalue())


def load(path: Path) -> dict[str, NDArray[np.float32]]:
    with np.load(path, allow_pickle=False) as parts:
        return {name: parts[name].astype(np.float32) for name in parts.files}


@cache
def player() -> Weights:
    """Chooses moves; its risk is against the mix of opponents that it was trained with."""
    return load(WEIGHTS / "player.npz")


@cache
def judge() -> Weights:
    """Tells risks, and where the unseen cards are, in games between `expert`s."""
    return load(WEIGHTS / "judge.npz")
