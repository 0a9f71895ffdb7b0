"""Reviews: each is made once, off the event loop, and then stored."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Final

from stortok.coach.reviews import Review, review
from stortok.game import Record
from stortok.web.refusals import Denied
from stortok.web.rooms.thinking import engine_ready
from stortok.web.storage.store import Store

_QUEUE: Final = 20
_POLL_SECONDS: Final = 0.4


@dataclass
class _Job:
    task: asyncio.Task[None] | None = None
    done: float = 0.0


class Reviews:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._jobs: dict[str, _Job] = {}
        self._pool = ThreadPoolExecutor(1, "review")
        self._closed = False

    async def get(self, address: str) -> Review | float:
        """The review, or how far it has come. The first request starts it."""
        if address not in self._jobs:
            stored = await self._store.game(address)
            if stored.review:
                return Review.from_dict(json.loads(stored.review))
            if not await engine_ready():
                return 0.0
            self._start(address, stored.record)
        job = self._jobs[address]
        assert job.task
        await asyncio.wait([job.task], timeout=_POLL_SECONDS)
        if not job.task.done():
            return job.done
        job.task.result()
        return await self.get(address)

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _start(self, address: str, record: str) -> None:
        if address in self._jobs:  # Another request came first.
            return
        if len(self._jobs) >= _QUEUE:
            raise Denied("busy")
        job = self._jobs[address] = _Job()
        job.task = asyncio.create_task(self._make(address, record, job))

    async def _make(self, address: str, record: str, job: _Job) -> None:
        def progress(done: float) -> None:
            if self._closed:  # Or the server could not stop before the review did.
                raise asyncio.CancelledError
            job.done = done

        def work() -> str:
            return json.dumps(review(Record.loads(record), progress).as_dict())

        try:
            made = await asyncio.get_running_loop().run_in_executor(self._pool, work)
            await self._store.save_review(address, made)
        finally:
            del self._jobs[address]
