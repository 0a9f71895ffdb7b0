"""Getting the engine ready without making anyone wait. Importing this does not import Numba."""

import atexit
import logging
import threading
from contextlib import suppress
from pathlib import Path

from stortok.engine.availability import IN_BROWSER, is_available

_lock = threading.Lock()
_thread: threading.Thread | None = None
_warm = threading.Event()
_leaving = threading.Event()


def is_warm() -> bool:
    """Whether search and the solver would start at once.

    True only after `warm_up`, except in a browser, which is given the engine compiled.
    """
    return is_available() if IN_BROWSER else _warm.is_set()


def warm_up() -> None:
    """Starts getting ready in the background, if that has not been done, and returns at once."""
    global _thread
    with _lock:
        if _thread is None and is_available() and not IN_BROWSER:
            _thread = threading.Thread(target=_get_ready, name="stortok-engine", daemon=True)
            _thread.start()
            atexit.register(_leave, _thread)


def wait_until_warm(timeout: float | None = None) -> bool:
    """False if the time ran out, or the engine cannot run here."""
    warm_up()
    if _thread is not None:
        _thread.join(timeout)
    return is_warm()


def _get_ready() -> None:
    from stortok.engine.targets.compiling import compile_natively

    try:
        if not _stamp().exists():
            # The compiler holds the GIL, so it gets a process. If that fails, `exercise` compiles.
            compile_natively(_leaving)
        if not _leaving.is_set():
            exercise()
            with suppress(OSError):
                _stamp().touch()
            _warm.set()
    except Exception as error:
        if not _leaving.is_set():
            logging.getLogger("stortok").warning("The engine cannot start: %s", error)


def _leave(thread: threading.Thread) -> None:
    """Python can crash if it shuts down while LLVM is at work in another thread."""
    _leaving.set()
    thread.join(5)


def exercise() -> None:
    """Calls each kernel that a bot or the coach needs, which compiles it or loads it from disk."""
    from stortok.bitboard.tells import position_with_tells
    from stortok.engine.ismcts import visits
    from stortok.engine.risks import assess
    from stortok.engine.tree import risks_of
    from stortok.game import State
    from stortok.network.networks import SHIPPED

    state = State.deal(2, "swedish", seed=0)
    visits(state.view(0), iterations=1, seed=0)
    assess(state.view(0), work=1)
    view = state.view(0)
    risks_of(position_with_tells(view), greedy=0, work=1, seed=0, networks=SHIPPED)
    while state.stock:
        state = state.apply(state.legal_moves[0])
    assess(state.view(state.turn), work=1)


def _stamp() -> Path:
    from stortok.engine.targets.cache import cache_folder

    return cache_folder() / "ready"
