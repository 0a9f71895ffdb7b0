"""Where games are kept. Each has a file of its own, so that none replaces another."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from stortok.game import BadRecord, Record
from stortok.game.records.files import write_atomically


def folder() -> Path:
    return user_data_path("stortok", appauthor=False) / "games"


def latest(*, over: bool) -> Path | None:
    """The most recently played game that is over, or that is not."""
    return next((path for path, record in saved() if record.replay().is_over == over), None)


def saved() -> Iterator[tuple[Path, Record]]:
    """The games that can still be opened, the most recently played first."""
    for path in sorted(set(_kept()), key=_modified, reverse=True):
        try:
            record = Record.load(path) if path.is_file() else None
        except (OSError, BadRecord):
            continue
        if record:
            yield path, record


def _kept() -> Iterator[Path]:
    yield from folder().glob("*.toml")
    for link in folder().glob("*.link"):
        with suppress(OSError):
            yield Path(os.fsdecode(link.read_bytes()))


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return 0


class Save:
    """The file of one game."""

    def __init__(self, path: Path | None = None) -> None:
        """Takes over the file and what it holds. With none, one is made in `folder()`."""
        self.path = path
        self._content = _content(path) if path else b""
        self.is_linked = False

    def write(self, record: Record) -> None:
        if self.path is None:
            folder().mkdir(parents=True, exist_ok=True)
            self.path = _reserve(folder() / f"{datetime.now():%Y-%m-%d}.toml")
        elif _content(self.path) not in (self._content, b""):
            # Another program, or a second terminal, has written there since.
            self.path, self.is_linked = _reserve(self.path), False
        content = record.dumps().encode()
        write_atomically(self.path, content)
        self._content = content
        self.is_linked = self.is_linked or _link(self.path)


def _link(path: Path) -> bool:
    """Lets `latest` find a file, if it can."""
    path = path.resolve()
    try:
        if not (path.parent == folder().resolve() and path.suffix == ".toml"):
            folder().mkdir(parents=True, exist_ok=True)
            name = hashlib.sha256(bytes(path)).hexdigest()[:16]
            write_atomically(folder() / f"{name}.link", bytes(path))
    except OSError:
        return False
    return True


def make_room(path: Path) -> Path | None:
    """Copies the game in a file to a new one beside it, and returns that; None if it is empty.

    Raises `BadRecord` if it holds anything else.
    """
    if path.exists() and not path.is_file():
        raise BadRecord("it is not an ordinary file")
    if not path.exists() or not path.stat().st_size:
        return None
    Record.load(path)
    aside = _reserve(path)
    write_atomically(aside, path.read_bytes())
    played = path.stat()
    os.utime(aside, ns=(played.st_atime_ns, played.st_mtime_ns))
    _link(aside)
    return aside


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _reserve(like: Path) -> Path:
    """Creates `game-1.toml` for `game.toml`, or else the first of that series that is free."""
    numbers = count(1)
    while True:
        path = like.with_stem(f"{like.stem}-{next(numbers)}")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
