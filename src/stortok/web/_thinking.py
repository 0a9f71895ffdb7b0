"""Bots think off the event loop, in bounded pools, and think less when those are full."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from random import Random

from stortok.bots._live import Choice, choose_live
from stortok.bots._registry import REGISTRY
from stortok.game import View


class Thinkers:
    def __init__(self) -> None:
        self._workers = max(1, min(8, (os.cpu_count() or 2) - 1))  # One core is the event loop's.
        self._searching = ThreadPoolExecutor(self._workers, "search")
        # Bots that answer at once must not queue behind those that search.
        self._quick = ThreadPoolExecutor(1, "quick")
        self._searches = 0

    async def choose(self, bot: str, view: View) -> Choice:
        if len(view.legal_moves) == 1:
            return Choice(view.legal_moves[0], hurried=False)
        loop = asyncio.get_running_loop()
        if not REGISTRY[bot].budget:
            return await loop.run_in_executor(self._quick, choose_live, bot, view, Random())
        self._searches += 1
        try:
            return await loop.run_in_executor(self._searching, self._search, bot, view)
        finally:
            self._searches -= 1

    def _search(self, bot: str, view: View) -> Choice:
        # A short queue is hidden by the pace; beyond that, share out the time for it.
        effort = min(1.0, 4 * self._workers / max(1, self._searches))
        return choose_live(bot, view, Random(), effort)

    def close(self) -> None:
        for pool in (self._searching, self._quick):
            pool.shutdown(wait=False, cancel_futures=True)
