"""Work on two cores. The number is fixed, so that a seed gives the same games on any machine."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

THREADS = 2
_POOL = ThreadPoolExecutor(THREADS)
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def side_by_side(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    return list(_POOL.map(work, items))


def shares_of(tables: int, rng: np.random.Generator) -> list[tuple[int, np.random.Generator]]:
    """For each thread, its number of tables and random numbers of its own."""
    return [(-(-tables // THREADS), own) for own in rng.spawn(THREADS)]
