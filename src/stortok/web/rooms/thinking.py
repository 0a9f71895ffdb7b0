"""Thinking goes on off the event loop, in bounded pools. Bots think less when theirs is full."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from loky import cpu_count

from stortok.bots.live import Choice, choose_live
from stortok.bots.registry import REGISTRY
from stortok.engine.availability import is_available
from stortok.engine.warmup import is_warm
from stortok.table.table import BotTurn
from stortok.web.refusals import Denied

_COACH_QUEUE: Final = 20
_Result = TypeVar("_Result")


async def engine_ready() -> bool:
    """Waits a moment if it is not, so that a page may simply ask again."""
    if not is_available():
        raise Denied("no_engine")
    if not is_warm():
        await asyncio.sleep(0.5)
    return is_warm()


class Thinkers:
    def __init__(self) -> None:
        self._workers = max(1, min(8, cpu_count() - 1))  # One core is the event loop's.
        self._searching = ThreadPoolExecutor(self._workers, "search")
        # Bots that answer at once must not queue behind those that search.
        self._quick = ThreadPoolExecutor(1, "quick")
        self._coaching = ThreadPoolExecutor(1, "coach")
        self._searches = self._questions = 0

    async def choose(self, turn: BotTurn) -> Choice:
        bot, view, seed, _ = turn
        if len(view.legal_moves) == 1:
            return Choice(view.legal_moves[0], hurried=False)
        loop = asyncio.get_running_loop()
        if not REGISTRY[bot].budget:
            return await loop.run_in_executor(self._quick, choose_live, bot, view, seed)
        self._searches += 1
        try:
            return await loop.run_in_executor(self._searching, self._search, turn)
        finally:
            self._searches -= 1

    async def coach(self, question: Callable[[], _Result]) -> _Result:
        """For a hint or a puzzle, where a person is waiting."""
        if self._questions >= _COACH_QUEUE:
            raise Denied("busy")
        self._questions += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._coaching, question)
        finally:
            self._questions -= 1

    def _search(self, turn: BotTurn) -> Choice:
        # A short queue is hidden by the pace; beyond that, share out the time for it.
        effort = min(1.0, 4 * self._workers / max(1, self._searches))
        return choose_live(turn.bot, turn.view, turn.seed, effort)

    def close(self) -> None:
        for pool in (self._searching, self._quick, self._coaching):
            pool.shutdown(wait=False, cancel_futures=True)
