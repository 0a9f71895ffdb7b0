"""Reviews: each is made once, a slice at a time while someone asks for it, and then stored."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Final

from stortok.coach.reviews import Review, review_steps
from stortok.game import Record
from stortok.table.refusals import Refused
from stortok.web.limits.rates import Allowance
from stortok.web.refusals import Denied
from stortok.web.rooms.thinking import Thinkers, engine_ready
from stortok.web.storage.store import DAMAGE, Store

_MOST_JOBS: Final = 6
"""For each client."""
_POLL_SECONDS: Final = 0.4
_PAUSE_SECONDS: Final = 3
_FORGET_SECONDS: Final = 300


@dataclass
class _Job:
    client: str
    steps: Iterator[float | Review]
    asked: float
    done: float = 0.0
    task: asyncio.Task[Review | None] | None = None
    """It ends with None when nobody asks any more, and the next to ask starts another."""

    @property
    def is_paused(self) -> bool:
        return self.task is not None and self.task.done()


class Reviews:
    def __init__(self, store: Store, thinkers: Thinkers, quota: Allowance) -> None:
        self._store, self._thinkers, self._quota = store, thinkers, quota
        self._jobs: dict[str, _Job] = {}

    async def get(self, address: str, client: str) -> Review | float:
        """The review, or how far it has come. The first request starts it."""
        if address not in self._jobs:
            stored = await self._store.game(address)
            reading = self._thinkers.reading
            if stored.review and (made := await reading.run(client, partial(_read, stored.review))):
                return made
            if not await engine_ready():
                return 0.0
            if address not in self._jobs:  # Another request may have come first.
                self._make_room(client)
                self._jobs[address] = _Job(client, _steps(stored.record), time.monotonic())
        job = self._jobs[address]
        job.asked = time.monotonic()
        if not job.task or job.is_paused:
            job.client, job.task = client, asyncio.create_task(self._make(address, job))
        done, _ = await asyncio.wait([job.task], timeout=_POLL_SECONDS)
        return (done.pop().result() if done else None) or job.done

    def tidy(self) -> None:
        since = time.monotonic() - _FORGET_SECONDS
        self._jobs = {at: job for at, job in self._jobs.items() if job.asked > since}

    def _make_room(self, client: str) -> None:
        own = [address for address, job in self._jobs.items() if job.client == client]
        if len(own) >= _MOST_JOBS:
            if not (paused := [address for address in own if self._jobs[address].is_paused]):
                raise Denied("busy")
            del self._jobs[paused[0]]

    async def _make(self, address: str, job: _Job) -> Review | None:
        try:
            while time.monotonic() < job.asked + _PAUSE_SECONDS:
                # In a lane of their own, a household's reviews do not hold up its hints.
                step = await self._thinkers.coaching.run(
                    (job.client, "reviews"), job.steps.__next__
                )
                if isinstance(step, Review):
                    await self._keep(address, step, job.client)
                    self._jobs.pop(address, None)
                    return step
                job.done = step
        except Exception:
            self._jobs.pop(address, None)
            raise
        return None

    async def _keep(self, address: str, review: Review, client: str) -> None:
        """One that cannot be stored is still shown."""
        lane = (client, "reviews")
        text = await self._thinkers.coaching.run(lane, lambda: json.dumps(review.as_dict()))
        if self._quota.spend(client, len(text)):
            with suppress(Refused):
                await self._store.save_review(address, text)


def _steps(record: str) -> Iterator[float | Review]:
    yield from review_steps(Record.loads(record))


def _read(stored: str) -> Review | None:
    try:
        return Review.from_dict(json.loads(stored))
    except DAMAGE:  # It can be made again.
        return None
