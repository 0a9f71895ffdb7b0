"""Hands deals out in batches, a few at a time, so that memory does not grow with the run."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from math import inf
from time import monotonic
from typing import Final

from stortok.arena._workers import Workers
from stortok.arena.isolation.supervisor import Batch, Job, play_batch

BATCH_SECONDS: Final = 0.4
"""Long beside the 7 ms that Dask spends on a task, and little to lose at an interruption."""


def batches(workers: Workers, job: Job, wanted: Iterable[range], seconds: float) -> Iterator[Batch]:
    """Plays the wanted deals in order, as far as they fit in `seconds` after the warm-up."""
    left = list(wanted)
    running: set[Future[Batch]] = set()
    size, latest, deadline = 1, 0.0, inf
    width, counted = 0, -inf
    while left or running:
        if monotonic() > counted + 1:  # A cluster can grow and shrink.
            width, counted = workers.width(), monotonic()
        while left and len(running) < width:
            # Smaller towards the end, so that the workers finish together.
            share = max(1, min(size, sum(map(len, left)) // width))
            running.add(workers.executor.submit(play_batch, job, left[0][:share]))
            left = [rest for rest in (left[0][share:], *left[1:]) if rest]
        finished, running = wait(running, timeout=1, return_when=FIRST_COMPLETED)
        for future in finished:
            batch = future.result()
            yield batch
            fitting = int(BATCH_SECONDS * len(batch.deals) / batch.seconds)
            size = max(1, min(4 * len(batch.deals), fitting))
            latest = batch.seconds
            deadline = min(deadline, monotonic() - latest + seconds)
        if monotonic() + latest > deadline:
            left = []
