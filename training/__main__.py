"""Trains the player network and then the judge. Run it again to resume."""

import argparse
import ctypes
import platform
import time
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from stortok.game import PRESETS
from stortok.game.records.files import write_atomically
from stortok.network.networks import load, save
from training.judge import train_judge
from training.matches import stortok_rate
from training.model import new_judge, new_player
from training.player import train_player

CHECKPOINT_ROUNDS = 50


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("training/runs/default"), help="folder")
    parser.add_argument("--rounds", type=_positive, default=1800, help="for the player")
    parser.add_argument("--judge-rounds", type=_positive, default=150)
    parser.add_argument("--tables", type=_positive, default=1024, help="games side by side")
    parser.add_argument("--seed", type=_positive, default=1)
    options = parser.parse_args(arguments)
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot write to {options.out}: {error.strerror}")
    _keep_freed_memory()

    scale = {"size": options.tables, "seed": options.seed}
    player, judge = options.out / "player.npz", options.out / "judge.npz"
    try:
        start = new_player(np.random.default_rng(options.seed))
        describe = partial(_against_greedy, games=options.tables)
        if _run(player, start, options.rounds, partial(train_player, **scale), describe):
            _checkpoint(judge).unlink(missing_ok=True)  # It judged another player.
        final = load(player)
        _run(judge, new_judge(final), options.judge_rounds, partial(train_judge, final, **scale))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command resumes from the last checkpoint.\n")
    print(f"Wrote {player} and {judge}")


def _run(
    path: Path,
    weights: Any,
    rounds: int,
    train: Callable[[Any, int, int], Iterator[Any]],
    describe: Callable[[Any], str] = lambda weights: "",
) -> bool:
    """Whether there were rounds left to do."""
    first = 0
    if _checkpoint(path).exists():
        weights = load(_checkpoint(path))
        first = int(weights.pop("rounds"))
        print(f"{path.stem}: resuming after round {first}")
    began = time.monotonic()
    for done, latest in enumerate(train(weights, first, rounds), first + 1):
        if done % CHECKPOINT_ROUNDS and done < rounds:
            continue
        weights = {name: np.asarray(part) for name, part in latest.items()}
        save(weights, path)
        content = BytesIO()
        np.savez(content, rounds=done, **weights)
        write_atomically(_checkpoint(path), content.getvalue())
        minutes = (time.monotonic() - began) / (done - first) * (rounds - done) / 60
        print(f"{path.stem} {done}/{rounds}, {minutes:.0f} min left{describe(weights)}", flush=True)
    save(weights, path)
    return first < rounds


def _checkpoint(path: Path) -> Path:
    return path.with_suffix(".checkpoint.npz")


def _against_greedy(weights: Any, games: int) -> str:
    return "; lost to greedy: " + ", ".join(
        f"{name} {players}p {stortok_rate(weights, None, players, rules, games):.1%}"
        for players in (2, 4)
        for name, rules in PRESETS.items()
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _keep_freed_memory() -> None:
    """Otherwise glibc hands each large array back to the system, at a sixth of the running time."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max, arena_max = -1, -4, -8
        for setting, value in ((trim_threshold, 1 << 30), (mmap_max, 0), (arena_max, 1)):
            ctypes.CDLL(None).mallopt(setting, value)


if __name__ == "__main__":
    main()
