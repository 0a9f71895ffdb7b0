"""Where batches run: here or on a Dask cluster, behind the same `Executor`."""

import logging
import re
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Final, NamedTuple

import loky

from stortok.arena.isolation.supervisor import dismiss
from stortok.extras import needing

_CONNECT_SECONDS: Final = 10


class Workers(NamedTuple):
    executor: Executor
    width: Callable[[], int]
    """How many batches to keep under way."""


@contextmanager
def local(job_id: str, count: int | None) -> Iterator[Workers]:
    count = count or loky.cpu_count()
    # Each thread only watches a playing process of its own.
    with ThreadPoolExecutor(count, thread_name_prefix="arena") as executor:
        try:
            yield Workers(executor, lambda: count)
        finally:
            executor.shutdown(wait=False, cancel_futures=True)
            dismiss(job_id)
    dismiss(job_id)  # A batch may have been starting just then.


@contextmanager
def cluster(job_id: str, address: str) -> Iterator[Workers]:
    with needing("dask", "dask", "distributed"):
        import distributed

    dask: Any = distributed
    try:
        dask.comm.get_address_host_port(address)  # The client would retry a misspelt one for long.
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    def threads() -> int:
        return sum(client.nthreads().values())

    with client:
        if not threads():
            logging.getLogger("stortok.arena").warning("Waiting for workers to join %s", address)
        executor = client.get_executor(pure=False)
        try:
            # Two a thread, so that none waits for the network.
            yield Workers(executor, lambda: 2 * max(1, threads()))
        except Exception as error:
            if re.search("deserialization|No module named 'stortok", str(error)):
                cause = "its scheduler and workers need this release of Stortok installed"
            elif client.status != "running" or isinstance(error, dask.comm.CommClosedError):
                cause = "its scheduler is gone"
            elif isinstance(error, CancelledError | dask.KilledWorker):
                cause = str(error) or "it cancelled a batch"
            else:
                raise
            raise ConnectionError(f"the Dask cluster at {address} failed: {cause}") from error
        finally:
            with suppress(Exception):  # The cluster may be gone; its processes end by themselves.
                executor.shutdown(wait=False)
                if client.status == "running":
                    client.run(dismiss, job_id, on_error="ignore", callback_timeout=5)
