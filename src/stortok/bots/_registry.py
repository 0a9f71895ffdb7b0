"""The built-in bots by name. Each is imported when asked for, as some need heavy libraries."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from stortok.bots._bot import Bot
from stortok.game._text import N_, quoted


@dataclass(frozen=True)
class Entry:
    class_name: str
    level: str | None = None
    """What people see it called; None for a bot that is not offered to them."""


REGISTRY = {
    "random": Entry("RandomBot"),
    "greedy": Entry("GreedyBot", level=N_("Easy")),
}


def names() -> tuple[str, ...]:
    return tuple(REGISTRY)


def get(name: str, **parameters: Any) -> Bot:
    """A new built-in bot. Raises `ValueError` for an unknown name or one that cannot run here."""
    if name not in REGISTRY:
        raise ValueError(f"unknown bot {quoted(name)}; the bots are {', '.join(REGISTRY)}")
    bot: Bot = getattr(import_module(f"stortok.bots._{name}"), REGISTRY[name].class_name)(
        **parameters
    )
    return bot


def levels() -> dict[str, str]:
    """The bots that people can play here, weakest first, each with its untranslated title."""
    return {name: entry.level for name, entry in REGISTRY.items() if entry.level}
