"""The files that bots learn their play from, so that a checkpoint notices when they change."""

import ast
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from stortok.bots.naming import NamedBot
from stortok.bots.registry import REGISTRY

Stamp = tuple[int, str]
"""A file's size and its hash."""

_SUFFIXES: Final = (
    *(".npy", ".npz", ".pt", ".pth", ".safetensors", ".onnx", ".h5", ".keras", ".ckpt"),
    *(".msgpack", ".pkl", ".pickle", ".joblib", ".bin"),
)


def weight_files(bot: NamedBot) -> dict[str, Path]:
    """By a name that stays the same when the project or Stortok is moved."""
    if bot.is_built_in:
        if not REGISTRY[bot.attribute].has_networks:
            return {}
        from stortok.network.networks import Networks

        networks = Networks.at(bot.parameters.get("weights"))
        return {file.name: file for file in (networks.player_file, networks.judge_file)}
    homes = [Path(), *(Path(source.path).parent for source in bot.sources.values())]
    given = [value for value in bot.parameters.values() if isinstance(value, str) and value]
    files: dict[str, Path] = {}
    for name in (*given, *_named_in_code(bot)):
        # Not `Path.exists`, which raises for text that is too long to be a file's name.
        for path in filter(os.path.exists, (home / name for home in homes)):
            if path.is_dir():
                inside = (file for file in sorted(path.iterdir()) if file.suffix in _SUFFIXES)
                files |= {f"{name}/{file.name}": file for file in inside if file.is_file()}
            elif path.is_file():
                files[name] = path
            break
    return files


class Watch:
    """A built-in bot reads its files again when they change, and would then be another bot."""

    def __init__(self, bots: Iterable[NamedBot]) -> None:
        files = (file for bot in bots if bot.is_built_in for file in weight_files(bot).values())
        self._written = {file: file.stat().st_mtime_ns for file in files}

    def check(self) -> None:
        for file, written in self._written.items():
            if not file.exists() or file.stat().st_mtime_ns != written:
                raise ValueError(f"{file} changed during the run; rate a copy of such weights")


def _named_in_code(bot: NamedBot) -> Iterator[str]:
    for source in bot.sources.values():
        with suppress(SyntaxError, ValueError):  # Importing the file will tell the user.
            for node in ast.walk(ast.parse(source.code)):
                if isinstance(node, ast.Constant) and str(node.value).endswith(_SUFFIXES):
                    yield str(node.value)


def stamp(path: Path, size: int | None = None) -> Stamp:
    """With `size`, of only so much of the file: one that has only grown is a log, not weights."""
    digest, left = hashlib.sha256(), path.stat().st_size if size is None else size
    size = left
    with path.open("rb") as file:
        while chunk := file.read(min(left, 1 << 20)):
            digest.update(chunk)
            left -= len(chunk)
    return size, digest.hexdigest()[:16]
