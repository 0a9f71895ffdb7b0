"""Which deals are done and what they add up to; on disk, a checkpoint of format 1.

The file is a line of settings and then a line a batch, all JSON. Lines are only ever added,
so a write that is cut short spoils one batch, which is then played again.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Final

from stortok.arena._match import Match
from stortok.arena._tally import Tally
from stortok.arena._weights import Stamp, stamp, weight_files
from stortok.game.records.files import write_atomically

FORMAT: Final = 1
_OPENING: Final = b'{"stortok arena checkpoint": '


class Checkpoint:
    def __init__(self, match: Match, path: Path | None) -> None:
        self.tally = Tally.empty(match.players)
        self._done: list[range] = []
        self._match, self._path = match, path
        if path is None:
            return
        if stored := stored_settings(path):
            _check_same(path, stored, match.settings())
            _check_weights(path, stored.get("weights", ()), match)  # Release 1.0 kept none.
            self._read(path)
        else:
            header = {
                "stortok arena checkpoint": FORMAT,
                **match.settings(),
                "weights": self.weights,
            }
            write_atomically(path, json.dumps(header).encode())

    @cached_property
    def weights(self) -> list[dict[str, Stamp]]:
        """By bot, and then by file."""
        files = map(weight_files, self._match.entrants)
        return [{name: stamp(file) for name, file in named.items()} for named in files]

    @property
    def reach(self) -> int:
        """One more than the highest deal played."""
        return self._done[-1].stop if self._done else 0

    def missing(self, deals: int) -> Iterator[range]:
        starts = [0, *(done.stop for done in self._done)]
        stops = [*(done.start for done in self._done), deals]
        return filter(None, map(range, starts, stops))

    def add(self, deals: range, tally: Tally) -> None:
        if self._path:
            line = json.dumps({"from": deals.start, "tally": vars(tally)}, separators=(",", ":"))
            with self._path.open("ab") as file:
                # The line break comes first, to part this line from a torn one.
                file.write(f"\n{line}".encode())
                file.flush()
                os.fsync(file.fileno())
        self._count(deals, tally)

    def _read(self, path: Path) -> None:
        with path.open("rb") as file:
            file.readline()
            for line in file:
                with suppress(ValueError, KeyError, TypeError):
                    fields = json.loads(line)
                    tally = Tally.from_fields(fields["tally"])
                    self._count(range(fields["from"], fields["from"] + tally.deals), tally)

    def _count(self, deals: range, tally: Tally) -> None:
        if any(done.start < deals.stop and deals.start < done.stop for done in self._done):
            return  # Two runs shared the file.
        self.tally += tally
        merged: list[range] = []
        for done in sorted([*self._done, deals], key=lambda done: done.start):
            joins = merged and merged[-1].stop == done.start
            merged.append(range(merged.pop().start, done.stop) if joins else done)
        self._done = merged


def stored_settings(path: Path) -> dict[str, Any] | None:
    """None if there is nothing to resume, as after a run whose bot would not load."""
    if not path.exists():
        return None
    with path.open("rb") as file:
        line, more = file.readline(1 << 20), file.read(1)
    if line[: len(_OPENING)] != _OPENING[: len(line)]:
        raise ValueError(f"{path} is not an arena checkpoint, and was left as it is")
    if not more:
        return None
    try:
        settings: dict[str, Any] = json.loads(line)
    except ValueError:
        raise ValueError(f"the first line of the checkpoint {path} is damaged") from None
    if (version := settings.pop("stortok arena checkpoint")) != FORMAT:
        raise ValueError(
            f"{path} is a checkpoint of format {version}; upgrade Stortok to resume it"
        )
    return settings


def _check_same(path: Path, stored: dict[str, Any], wanted: dict[str, Any]) -> None:
    for key, value in wanted.items():
        if (before := stored.get(key)) != value:
            change = f"{key} {_shown(before)}, not {_shown(value)}"
            if key == "code":
                edited = [
                    name
                    for name, old, new in zip(wanted["bots"], before or (), value, strict=False)
                    if old != new
                ]
                change = f"other code for {_shown(edited)}"
            raise _made_with(path, change)


def _check_weights(path: Path, stored: list[dict[str, Stamp]], match: Match) -> None:
    for bot, stamps in zip(match.entrants, stored, strict=False):
        files = weight_files(bot)
        for name, (size, digest) in stamps.items():
            if name not in files or stamp(files[name], size) != (size, digest):
                raise _made_with(path, f"other weights for {bot.name}, in {name}")


def _made_with(path: Path, change: str) -> ValueError:
    return ValueError(
        f"the checkpoint {path} was made with {change}; "
        "go back to that to resume it, or name another file"
    )


def _shown(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
