"""The SQLite file: opened by one server, and used by one thread that commits in groups."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Final, TypeVar

from stortok.web.refusals import Denied
from stortok.web.storage.schema import APPLICATION_ID, FUNCTIONS, MIGRATIONS

FILE_NAME: Final = "stortok.db"
_Result = TypeVar("_Result")
_Job = tuple[Callable[[sqlite3.Connection], Any], Future[Any], bool]
_log = logging.getLogger(__name__)


class UnusableData(Exception):
    """The data folder cannot be used; the message says why."""


class DataInUse(UnusableData):
    pass


class Database:
    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        with ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.callback(_lock(folder).close)
                version = _version(path)
                self._connection = opened.enter_context(closing(_connect(path)))
                _migrate(self._connection, path, version)
            except (OSError, sqlite3.Error) as error:
                raise UnusableData(f"cannot use {path}: {error}") from None
            self._opened = opened.pop_all()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="database", daemon=True)
        self._thread.start()

    async def read(self, job: Callable[[sqlite3.Connection], _Result]) -> _Result:
        return await self._run(job, writes=False)

    async def write(self, job: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Returns once the change is on disk. If it is refused, none of it was made."""
        return await self._run(job, writes=True)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._opened.close()

    async def _run(self, job: Callable[[sqlite3.Connection], _Result], writes: bool) -> _Result:
        future: Future[_Result] = Future()
        future.set_running_or_notify_cancel()
        self._jobs.put((job, future, writes))
        return await asyncio.wrap_future(future)

    def _work(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            waiting += [self._jobs.get() for _ in range(self._jobs.qsize())]
            jobs = [job for job in waiting if job]
            # Reads go apart, so that tables can still be seen when the disk is full.
            for writes in (True, False):
                if group := [job for job in jobs if job[2] == writes]:
                    self._transact(group)
            if None in waiting:
                return

    def _transact(self, jobs: list[_Job]) -> None:
        """One transaction, and so one wait for the disk, for all the jobs."""
        try:
            self._connection.execute("BEGIN")
            results = [job(self._connection) for job, _, _ in jobs]
            self._connection.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):  # Some failures roll back by themselves.
                self._connection.execute("ROLLBACK")
            if len(jobs) > 1:  # One job's fault must not be the others'.
                for job in jobs:
                    self._transact([job])
            elif isinstance(error, sqlite3.Error):
                _log.error("The database failed: %s", error)
                jobs[0][1].set_exception(Denied("not_stored"))
            else:
                jobs[0][1].set_exception(error)
        else:
            for (_, future, _), result in zip(jobs, results, strict=True):
                future.set_result(result)


def _lock(folder: Path) -> sqlite3.Connection:
    # SQLite's locks work on every platform and die with the process. Locking an empty file of
    # its own leaves the real one open to backups.
    lock = sqlite3.connect(folder / "server.lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise DataInUse(
            f"another Stortok server has {folder} open; stop it, or choose a folder with --data"
        ) from None
    return lock


def _version(path: Path) -> int:
    """Looks without writing a byte, and refuses a database that this release must not touch."""
    if not path.exists():
        return 0
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as look:
        version: int = look.execute("PRAGMA user_version").fetchone()[0]
        owner = look.execute("PRAGMA application_id").fetchone()[0]
        in_use = look.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    if version > len(MIGRATIONS):
        raise UnusableData(
            f"{path} is from a newer release (version {version}; this one reads up to "
            f"{len(MIGRATIONS)}); upgrade Stortok to open it"
        )
    if in_use and owner != APPLICATION_ID:
        raise UnusableData(f"{path} is not a Stortok database")
    return version


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # It will hold the decks of live games.
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _migrate(connection: sqlite3.Connection, path: Path, version: int) -> None:
    if version == len(MIGRATIONS):
        return
    if version:
        with closing(_connect(path.with_name(f"{path.name}.version-{version}"))) as copy:
            connection.backup(copy)
    for function in FUNCTIONS:
        connection.create_function(function.__name__, -1, function)
    connection.execute("PRAGMA foreign_keys = OFF")  # Or dropping a table deletes its games.
    connection.executescript(
        f"BEGIN; {';'.join(MIGRATIONS[version:])};"
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)};"
        "COMMIT; PRAGMA foreign_keys = ON"
    )
