"""Times a bot's code, less what Numba spends compiling or loading on its behalf."""

import sys
from math import inf
from time import perf_counter, process_time_ns
from typing import Any

from stortok.arena.isolation.status import NOBODY, SharedStatus


class Stopwatch:
    def __init__(self, shared: SharedStatus) -> None:
        self._shared = shared
        self._running = (NOBODY, 0, inf)
        self._seconds, self._cpu = 0.0, 0
        self._depth = 0
        self._listening = False
        sys.meta_path.insert(0, self)

    def find_spec(self, *_: object) -> None:
        """Finds nothing. Python asks at every import, which tells when Numba has arrived."""
        event = sys.modules.get("numba.core.event")
        if not self._listening and hasattr(event, "Listener") and hasattr(event, "register"):
            self._listen(event)

    def start(self, bot: int, plies: int, allowed: float) -> None:
        self._running = (bot, plies, allowed)
        self._seconds, self._cpu = 0.0, 0
        self._resume()

    def read(self) -> tuple[float, int]:
        """Seconds by the clock, and nanoseconds of CPU."""
        return self._seconds + perf_counter(), self._cpu + process_time_ns()

    def rest(self) -> None:
        self.start(NOBODY, 0, inf)

    def _resume(self) -> None:
        bot, plies, allowed = self._running
        self._shared.post(bot, plies, allowed - self._seconds)
        self._seconds -= perf_counter()
        self._cpu -= process_time_ns()

    def _pause(self) -> None:
        self._seconds, self._cpu = self.read()
        self._shared.post(*self._running[:2], inf)

    def _listen(self, event: Any) -> None:
        watch = self

        class Listener(event.Listener):  # type: ignore[misc]
            def on_start(self, _: object) -> None:
                watch._depth += 1
                if watch._depth == 1:
                    watch._pause()

            def on_end(self, _: object) -> None:
                watch._depth -= 1
                if watch._depth == 0:
                    watch._resume()

        event.register("numba:compiler_lock", Listener())
        self._listening = True
