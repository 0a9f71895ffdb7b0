"""A network in training: new weights, and the passes forwards and backwards through them.

The passes are written out, and not left to a library, so that they can skip zeros. Tests hold
them equal to `stortok.network.networks` and to its slopes.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numba
import numpy as np

from stortok.bitboard.masks import CARDS
from stortok.network.features import FEATURES, ONE, ROLES
from stortok.network.networks import PLAYER_HEADS, Weights
from training.sparse import BLOCK, add_product

WIDE, NARROW = 320, 160
TRUNK = {"first": (FEATURES, WIDE), "second": (WIDE, NARROW), "third": (NARROW, NARROW)}
CHUNK = 256
"""So many positions go through at once, which keeps their activations in the cache."""


class Model(NamedTuple):
    """The last row of each matrix is the bias. The heads lie side by side, padded with zeros."""

    first: Any
    second: Any
    third: Any
    heads: Any


def _layer(name: str, matrix: Any) -> dict[str, Any]:
    return {name: matrix.astype(np.float32), f"{name}_bias": np.zeros(matrix.shape[1], np.float32)}


def new_player(rng: np.random.Generator) -> dict[str, Any]:
    weights: dict[str, Any] = {}
    for name, shape in TRUNK.items():
        weights |= _layer(name, rng.normal(0, np.sqrt(2 / shape[0]), shape))
    for name, outputs in PLAYER_HEADS.items():
        weights |= _layer(name, rng.normal(0, 0.01, (NARROW, outputs)))
    return weights


def new_judge(player: Weights) -> dict[str, Any]:
    """Starts from what the player knows."""
    kept = {name: player[name] for name in player if not name.startswith(("moves", "tastes"))}
    return kept | _layer("whereabouts", np.zeros((len(player["risk"]), ROLES * CARDS)))


def model_of(weights: Weights, heads: Mapping[str, int]) -> Model:
    """A layer that does not fill its last block gets more units, which are 0 and stay so."""

    def matrix(*names: str) -> Any:
        body = np.hstack([weights[name] for name in names])
        bias = np.hstack([weights[f"{name}_bias"] for name in names])
        body = np.pad(body, ((0, 0 if names == ("first",) else -len(body) % BLOCK), (0, 0)))
        return np.pad(np.vstack([body, bias]), ((0, 0), (0, -len(bias) % BLOCK)))

    return Model(matrix("first"), matrix("second"), matrix("third"), matrix(*heads))


def weights_of(model: Model, heads: Mapping[str, int]) -> dict[str, Any]:
    parts = [*model[:-1], *np.hsplit(model.heads, np.cumsum(list(heads.values())))[:-1]]
    weights: dict[str, Any] = {}
    for name, matrix in zip([*TRUNK, *heads], parts, strict=True):
        weights |= {name: matrix[:-1].copy(), f"{name}_bias": matrix[-1].copy()}
    return weights


def outputs_of(model: Model, features: Any) -> Any:
    starts = range(0, len(features), CHUNK)
    return np.vstack([_forwards(model, features[start : start + CHUNK])[-1] for start in starts])


def slopes_of(model: Model, features: Any, picks: Any, loss: Callable[[Any, Any], Any]) -> Model:
    """Of the picked rows' total loss. `loss(outputs, picks)` gives its slopes at the outputs."""
    slopes = Model(*map(np.zeros_like, model))
    back = tuple(np.ascontiguousarray(matrix[:-1].T) for matrix in model[1:])
    for start in range(0, len(picks), CHUNK):
        chunk = picks[start : start + CHUNK]
        values = _forwards(model, features[chunk])
        _backwards(back, values, loss(values[-1], chunk), slopes)
    return slopes


@numba.njit(nogil=True)
def _forwards(model: Model, features: Any) -> tuple[Any, Any, Any, Any, Any]:
    """What each layer reads, with a last column of ones for its bias, and then the outputs."""
    inputs = np.ones((len(features), FEATURES + 1), np.float32)
    for row in range(len(features)):
        for column in range(FEATURES):
            inputs[row, column] = features[row, column] * np.float32(1 / ONE)
    first = _activations(inputs, model.first)
    second = _activations(first, model.second)
    hidden = _activations(second, model.third)
    for row in range(len(features)):
        for column in range(model.third.shape[1]):
            hidden[row, column] += second[row, column]
    return inputs, first, second, hidden, _product(hidden, model.heads)


@numba.njit(nogil=True)
def _backwards(back: Any, values: Any, errors: Any, slopes: Model) -> None:
    """Adds to the slopes. `back` has the later matrices transposed, without their biases."""
    inputs, first, second, hidden, _ = values
    from_second, from_third, from_heads = back
    add_product(hidden.T, errors, slopes.heads)
    at_second = _product(errors, from_heads)
    at_third = _where_active(hidden - second, at_second.copy())
    add_product(second.T, at_third, slopes.third)
    add_product(at_third, from_third, at_second)
    _where_active(second, at_second)
    add_product(first.T, at_second, slopes.second)
    at_first = _where_active(first, _product(at_second, from_second))
    add_product(inputs.T, at_first, slopes.first)


@numba.njit
def _product(left: Any, right: Any) -> Any:
    out = np.zeros((len(left), right.shape[1]), np.float32)
    add_product(left, right, out)
    return out


@numba.njit
def _activations(inputs: Any, matrix: Any) -> Any:
    out = np.zeros((len(inputs), matrix.shape[1] + 1), np.float32)
    add_product(inputs, matrix, out)
    for row in range(len(out)):
        for column in range(matrix.shape[1]):
            out[row, column] = max(out[row, column], np.float32(0))
        out[row, -1] = 1
    return out


@numba.njit
def _where_active(values: Any, errors: Any) -> Any:
    """Clears the errors of the units that were not active."""
    for row in range(len(errors)):
        for column in range(errors.shape[1]):
            errors[row, column] *= np.float32(values[row, column] > 0)
    return errors
