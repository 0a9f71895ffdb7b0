"""Random numbers inside kernels (SplitMix64), the same on every machine."""

from typing import Any, Final

import numpy as np
from numpy.random.bit_generator import SeedSequence
from numpy.typing import NDArray

from stortok.bitboard.masks import count
from stortok.engine._compile import compiled, nth

Chance = NDArray[np.uint64]
"""One element, the generator's state."""

_STEP: Final = np.uint64(0x9E3779B97F4A7C15)
_FIRST: Final = np.uint64(0xBF58476D1CE4E5B9)
_SECOND: Final = np.uint64(0x94D049BB133111EB)


def chance_from(seed: int | None) -> Chance:
    if seed is not None and not isinstance(seed, int | np.integer):
        raise ValueError(f"a seed is a whole number, not {seed!r}")
    entropy = None if seed is None else int(seed) % 2**128
    return SeedSequence(entropy).generate_state(1, np.uint64).astype(np.uint64)


@compiled
def mixed(number: Any) -> int:
    """Scrambles 64 bits, as a hash does."""
    bits = np.uint64(number)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST
    return int(np.int64((bits ^ bits >> np.uint64(27)) * _SECOND))


@compiled
def below(chance: Chance, limit: int) -> int:
    chance[0] += _STEP
    return (mixed(chance[0]) >> 32 & 0xFFFFFFFF) * limit >> 32


@compiled
def any_of(chance: Chance, moves: int) -> int:
    move: int = nth(moves, below(chance, count(moves)))
    return move
