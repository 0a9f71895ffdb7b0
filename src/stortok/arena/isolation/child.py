"""A playing process: it takes orders on standard input, and answers on standard output."""

import os
import pickle
import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Final, NoReturn

from stortok.arena.isolation.referee import Referee
from stortok.arena.isolation.status import SharedStatus
from stortok.bots.naming import all_sources
from stortok.bots.sources import Importer

IDLE_SECONDS: Final = 60.0
"""On a cluster, nobody may be left to say that the run is over."""


def main(folder: Path) -> NoReturn:
    incoming, answers = _private_pipes()
    orders: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, orders, folder), daemon=True).start()

    def answer(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    job, excused = orders.get()
    match, shared = job.match, SharedStatus(folder)
    with suppress(OSError):
        os.chdir(job.folder)
    sys.meta_path.insert(0, Importer(all_sources(match.entrants)))
    sys.path += job.import_path
    referee = Referee(match, shared)
    answer(referee.load())
    orders.get()
    referee.practise(excused)
    answer(None)
    with suppress(Empty, BrokenPipeError):
        while True:
            for game in orders.get(timeout=IDLE_SECONDS):
                shared.add_game(referee.play(*divmod(game, match.players)))
            answer(None)
    _leave(folder)


def _private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the pipes out of the bots' way: they read nothing, and print to standard error."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def _listen(incoming: IO[bytes], orders: SimpleQueue[Any], folder: Path) -> NoReturn:
    try:
        while True:
            orders.put(pickle.load(incoming))
    finally:  # The supervisor is gone, and a bot may be looping.
        _leave(folder)


def _leave(folder: Path) -> NoReturn:
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
