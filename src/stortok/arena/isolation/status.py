"""What a playing process leaves for its supervisor, readable even after it hangs or dies."""

import mmap
import pickle
import struct
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal, NamedTuple

NOBODY: Final = -1
_HEADER: Final = struct.Struct("qqqd")
_SIZE: Final = 1 << 16  # A byte a move; the stalemate rule keeps games far shorter.

FaultKind = Literal["error", "illegal", "timeout", "crash"]


class Fault(NamedTuple):
    bot: int
    kind: FaultKind
    message: str
    traceback: str = ""


class Game(NamedTuple):
    moves: bytes
    losers: tuple[int, ...]
    """Seats."""
    fault: Fault | None
    thinking: dict[int, tuple[int, int, int]]
    """By bot: its moves, and their total and longest CPU time in nanoseconds."""


class Status(NamedTuple):
    step: int
    """Rises whenever the clock starts afresh."""
    bot: int
    """Whose code is running."""
    plies: int
    allowed: float
    """Seconds."""


class SharedStatus:
    """Shared memory for the game in progress, and a file of the games finished.

    Neither wakes the supervisor, as a pipe would at every move.
    """

    def __init__(self, folder: Path) -> None:
        with (folder / "status").open("a+b") as file:
            if not file.tell():
                file.truncate(_SIZE)
            self._memory = mmap.mmap(file.fileno(), _SIZE)
        self._games = (folder / "games").open("a+b")
        self._step = 0

    def post(self, bot: int, plies: int, allowed: float) -> None:
        self._step += 1
        # Not `pack_into`, which clears the bytes first, where the supervisor could see it.
        self._memory[: _HEADER.size] = _HEADER.pack(self._step, bot, plies, allowed)

    def status(self) -> Status:
        return Status(*_HEADER.unpack_from(self._memory))

    def note_move(self, ply: int, number: int) -> None:
        self._memory[_HEADER.size + ply] = number

    def moves(self, plies: int) -> bytes:
        return self._memory[_HEADER.size : _HEADER.size + plies]

    def add_game(self, game: Game) -> None:
        self._games.write(pickle.dumps(game))
        self._games.flush()

    def take_games(self) -> list[Game]:
        games = []
        self._games.seek(0)
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                games.append(pickle.load(self._games))
        self._games.seek(0)
        self._games.truncate()
        return games

    def close(self) -> None:
        self._memory.close()
        self._games.close()
