"""Compiling with Numba, and the machine instructions behind the bit operations."""

from collections.abc import Callable
from inspect import isfunction
from threading import Lock
from types import ModuleType
from typing import Any, Final, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload, register_jitable

from stortok.bitboard import masks, position, tells
from stortok.engine.targets.cache import cache_folder
from stortok.network import features, observation, traits

_F = TypeVar("_F", bound=Callable[..., Any])
OPTIONS: Final[Any] = {"_nrt": False, "error_model": "numpy"}
"""Without Numba's runtime, which would count references and is not there in a browser."""
KERNELS: Final[list[Any]] = []
_configuring = Lock()


def kernel(function: _F) -> _F:
    """For what Python calls: kept on disk, and run without the GIL."""
    config = cast(Any, numba.config)
    with _configuring:  # The setting is the whole process's, so it is put back at once.
        theirs, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder())
        try:
            KERNELS.append(numba.njit(cache=True, nogil=True, **OPTIONS)(function))
            return cast(_F, KERNELS[-1])
        finally:
            config.CACHE_DIR = theirs


def compiled(function: _F) -> _F:
    """For what only kernels call."""
    return register_jitable(forceinline=True, no_cfunc_wrapper=True, **OPTIONS)(function)


def outlined(function: _F) -> _F:
    """For a long function with several callers, which would be slow to compile into each."""
    return register_jitable(no_cfunc_wrapper=True, **OPTIONS)(function)


def _instruction(function: Callable[[int], int], emit: Callable[[Any, Any, Any], Any]) -> None:
    def typed(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, True))

        return numba.int64(numba.int64), generate

    instruction: Any = intrinsic(typed)
    overload(function, jit_options=OPTIONS)(lambda cards: lambda cards: instruction(cards))


_instruction(masks.count, lambda builder, bits, never_zero: builder.ctpop(bits))
_instruction(masks.weakest, lambda builder, bits, never_zero: builder.cttz(bits, never_zero))
_instruction(
    masks.strongest,
    lambda builder, bits, never_zero: builder.sub(bits.type(63), builder.ctlz(bits, never_zero)),
)


def _nth_by_counting(cards: int, skipped: int) -> int:
    for _ in range(skipped):
        cards &= cards - 1
    return masks.weakest(cards)


def _nth(typing_context: Any, cards: Any, skipped: Any) -> Any:
    """The weakest of the cards once so many are skipped: one instruction on recent x86."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if "+bmi2" not in context.codegen().magic_tuple()[2].split(","):
            return context.compile_internal(builder, _nth_by_counting, signature, arguments)
        bits, word = arguments[0], arguments[0].type
        kind = ir.FunctionType(word, [word, word])
        deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=kind)
        chosen = builder.call(deposit, [builder.shl(word(1), arguments[1]), bits])
        return builder.cttz(chosen, ir.IntType(1)(1))

    return numba.int64(numba.int64, numba.int64), generate


nth: Final[Any] = intrinsic(_nth)

_BEATERS: Final = np.array(masks.BEATERS, np.int64)
overload(masks.beaters, jit_options=OPTIONS)(
    lambda by_suit, card: lambda by_suit, card: _BEATERS[np.uint64(by_suit), np.uint64(card)]
)


def _share(module: ModuleType) -> None:
    for function in vars(module).values():
        if isfunction(function) and function.__module__ == module.__name__:
            compiled(function)


compiled(masks.suit_of)
for _module in (position, observation, tells, features, traits):
    _share(_module)
