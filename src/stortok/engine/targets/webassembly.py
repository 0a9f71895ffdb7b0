"""The kernels as one WebAssembly module, for `browser.py` to call.

Numba turns each kernel into LLVM's code as it always does, for the types that `warmup.exercise`
calls it with. That code is then optimised and emitted for another target, with no linker.
"""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, Final

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import extending
from numba.np import arrayobj
from numba.np.numpy_support import as_dtype

from stortok.engine.targets.native import KERNELS, OPTIONS
from stortok.engine.targets.objects import loadable

# Numba's own annotations do not describe these.
types: Final[Any] = numba.types
intrinsic: Final[Any] = extending.intrinsic
populate_array: Final[Any] = arrayobj.populate_array

_FEATURES: Final = "-reference-types,+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
"""Nothing that Safari 16.4 lacks."""
_WORD: Final = ir.IntType(64)


def compile_kernels() -> bytes:
    """Those that have been called, in a process set up by `compiling.webassembly`."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("wasm32-unknown-emscripten").create_target_machine(
        features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    entries = {
        _name(kernel, compiled.signature): _entry(kernel, compiled.signature)
        for kernel in KERNELS
        for compiled in kernel.overloads.values()
    }
    module = _parse("", machine)
    for number, (name, entry) in enumerate(entries.items()):
        module.link_in(_exported(entry, name, f"entry{number}", machine))
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return loadable(machine.emit_object(module))


def _name(kernel: Any, signature: Any) -> str:
    function, arguments = kernel.py_func, types.Tuple(signature.args)
    result = _kind(signature.return_type)
    return f"{function.__module__}.{function.__name__}{_kind(arguments)}->{result}"


def _kind(kind: Any) -> str:
    if isinstance(kind, types.BaseTuple):
        return f"({','.join(map(_kind, kind))})"
    if isinstance(kind, types.Array):
        return f"{as_dtype(kind.dtype).name}[{kind.ndim}]"
    letters = {types.Boolean: "b", types.Integer: "i", types.Float: "f", types.NoneType: ""}
    return next(letter for family, letter in letters.items() if isinstance(kind, family))


def _entry(kernel: Any, signature: Any) -> Any:
    """A function of one address, that of the words that `browser.py` writes and reads."""
    arguments = types.Tuple(signature.args)

    def places(builder: Any, words: Any) -> Iterator[Any]:
        return (builder.gep(words, [_WORD(index)]) for index in count())

    @intrinsic  # type: ignore[untyped-decorator]
    def read(typing_context: Any, words: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
            return _read(context, builder, arguments, places(builder, given[0]))

        return arguments(words), generate

    @intrinsic  # type: ignore[untyped-decorator]
    def write(typing_context: Any, words: Any, result: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
            _write(context, builder, result, given[1], places(builder, given[0]))
            return context.get_dummy_value()

        return types.none(words, result), generate

    def entry(words: Any) -> None:
        write(words, kernel(*read(words)))

    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, **OPTIONS}
    compiled = numba.njit(types.none(types.CPointer(types.int64)), **options)(entry)
    return next(iter(compiled.overloads.values()))


def _word_for(kind: Any) -> Any:
    return types.float64 if isinstance(kind, types.Float) else types.int64


def _read(context: Any, builder: Any, kind: Any, places: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        parts = [_read(context, builder, part, places) for part in kind]
        return context.make_tuple(builder, kind, parts)
    if not isinstance(kind, types.Array):
        pointer = context.get_value_type(_word_for(kind)).as_pointer()
        word = builder.load(builder.bitcast(next(places), pointer))
        return context.cast(builder, word, _word_for(kind), kind)
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(builder.load(next(places)), array.data.type)
    shape = [builder.load(next(places)) for _ in range(kind.ndim)]
    strides = [_WORD(as_dtype(kind.dtype).itemsize)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()


def _write(context: Any, builder: Any, kind: Any, value: Any, places: Iterator[Any]) -> None:
    if isinstance(kind, types.BaseTuple):
        for index, part in enumerate(kind):
            _write(context, builder, part, builder.extract_value(value, index), places)
    elif kind != types.none:
        word = context.cast(builder, value, kind, _word_for(kind))
        builder.store(word, builder.bitcast(next(places), word.type.as_pointer()))


def _exported(entry: Any, name: str, symbol: str, machine: Any) -> Any:
    """The entry's code, with nothing else visible, so that the optimiser drops what is unused."""
    # Numba's functions take two more addresses, for a result and an exception, and return a status.
    caller = f"""
        define i32 @{symbol}(ptr %words) "wasm-export-name"="{name}" {{
          %unread = alloca i64
          %status = call i32 @{entry.fndesc.mangled_name}(ptr %unread, ptr %unread, ptr %words)
          ret i32 %status
        }}"""
    module = _parse(entry.library.get_llvm_str() + caller, machine)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    return module


def _parse(code: str, machine: Any) -> Any:
    # At this level of optimisation Numba marks its functions as not to be touched.
    module = llvm.parse_assembly(re.sub(r"\b(optnone|noinline)\b", "", code))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module
