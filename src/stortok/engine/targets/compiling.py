"""Running the compiler in a process of its own, which never outlives the one that started it."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Final

from stortok.engine.targets.cache import cache_folder

_COMMAND: Final = (sys.executable, "-P", "-m", __name__)


class CompilerFailed(RuntimeError):
    pass


def compile_natively(leaving: threading.Event) -> None:
    """Fills the cache, unless that fails or `leaving` is set first."""
    with suppress(OSError), _start([], {"STORTOK_CACHE": str(cache_folder().parent)}) as child:
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, 5)
        while child.poll() is None:
            if leaving.wait(0.05):
                child.kill()


def webassembly() -> bytes:
    """The kernels for a browser, compiled once for each version of their source."""
    kept = cache_folder() / "kernels.wasm"
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            made, log = Path(scratch, kept.name), Path(scratch, "log")
            # Numba must neither use this processor's instructions nor optimise for its pointers.
            generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_OPT": "0"}
            settings = {"STORTOK_CACHE": scratch, **generic}
            with log.open("wb") as errors, _start([str(made)], settings, errors.fileno()) as child:
                if child.wait():
                    raise CompilerFailed(log.read_text(errors="replace"))
            made.replace(kept)
    return kept.read_bytes()


def _start(
    arguments: list[str], settings: dict[str, str], errors: int = subprocess.DEVNULL
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [*_COMMAND, *arguments],
        env=os.environ | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=errors,
        start_new_session=True,
    )


def _end_with_parent() -> None:
    """However the parent ends, its end of the pipe is closed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main(target: str | None = None) -> None:
    # Imported first: on Windows, loading a library can wait for a thread that is reading stdin.
    import stortok.engine.targets.native  # noqa: F401
    from stortok.engine.warmup import exercise

    threading.Thread(target=_end_with_parent, daemon=True).start()
    exercise()
    if target:
        from stortok.engine.targets.webassembly import compile_kernels

        Path(target).write_bytes(compile_kernels())


if __name__ == "__main__":
    _main(*sys.argv[1:])
