"""A matrix product that skips zeros. Three in four of the network's inputs and activations are."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8
BLOCK = 4 * LANES
"""So many columns are summed at once: few enough to stay in registers, and their rows in cache."""


@intrinsic
def _add_rows(
    _: Any, rows: Any, picks: Any, factors: Any, first: Any, last: Any, out: Any, at: Any
) -> Any:
    """Adds `factors[n] * rows[picks[n]]` to a block of `out`, for n from `first` up to `last`.

    Written as plain loops, the sums would go through memory and take twice as long.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        rows, picks, factors, out = (
            context.make_array(signature.args[n])(context, builder, arguments[n]).data
            for n in (0, 1, 2, 5)
        )
        vector, whole = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)

        def vectors(array: Any, start: Any) -> list[Any]:
            begin = builder.bitcast(builder.gep(array, [start]), vector.as_pointer())
            return [builder.gep(begin, [whole(n)]) for n in range(BLOCK // LANES)]

        targets = vectors(out, arguments[6])
        variable: Any = cgutils.alloca_once_value
        sums = [variable(builder, builder.load(target, align=4)) for target in targets]
        with cgutils.for_range(builder, arguments[4], start=arguments[3]) as loop:
            pick, factor = (builder.load(builder.gep(p, [loop.index])) for p in (picks, factors))
            factor = builder.insert_element(vector(None), factor, whole(0))
            factor = builder.shuffle_vector(factor, factor, ir.VectorType(whole, LANES)(None))
            for total, source in zip(sums, vectors(rows, pick), strict=True):
                term = builder.fmul(builder.load(source, align=4), factor, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        for total, target in zip(sums, targets, strict=True):
            builder.store(builder.load(total), target, align=4)

    return numba.void(rows, picks, factors, first, last, out, at), generate


@numba.njit(nogil=True)
def add_product(left: Any, right: Any, out: Any) -> None:
    """`out += left @ right`. The width of `right` is in whole blocks, and `out` may be wider."""
    (height, depth), width = left.shape, right.shape[1]
    # 1. List what is not 0 in each row, without a branch that the processor would have to guess.
    picks, factors = np.empty(left.size + 1, np.int32), np.empty(left.size + 1, np.float32)
    starts, found = np.zeros(height + 1, np.int64), np.uint64(0)
    for row in range(height):
        for index in range(depth):
            value = left[row, index]
            picks[found], factors[found] = index * BLOCK, value
            found += np.uint64(value != 0)
        starts[row + 1] = found
    # 2. Go through that list once for each block of columns.
    block = np.empty((depth, BLOCK), np.float32)
    for number in range(width // BLOCK):
        for index in range(depth):
            for column in range(BLOCK):
                block[index, column] = right[index, np.uint64(number * BLOCK + column)]
        for row in range(height):
            at = row * out.shape[1] + number * BLOCK
            _add_rows(block, picks, factors, starts[row], starts[row + 1], out, at)  # type: ignore[call-arg]
