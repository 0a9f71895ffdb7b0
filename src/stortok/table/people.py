"""Those who play at a table, and what they are called."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Final

from stortok.game.text import printable

STAND_IN: Final = "casual"
# The fox, the elk, the owl, the hare and the lynx.
BOT_NAMES: Final = ("Räven", "Älgen", "Ugglan", "Haren", "Lodjuret")


@dataclass(frozen=True)
class Person:
    """A human or a bot. They keep their id and their tally, whichever seat a game gives them."""

    id: int
    name: str
    bot: str | None = None
    key: str | None = None
    """Stands for the device that they play on; None for a bot, and for someone who has left."""
    away: bool = False
    """A bot stands in until they return."""
    games: int = 0
    losses: float = 0.0
    asking: bool = False
    """They watch, and have asked the host to let them play."""
    program: bool = False
    """Their moves come from a program of their own."""
    portrait: int | None = None

    @property
    def is_member(self) -> bool:
        return bool(self.key) and not self.asking

    @property
    def has_left(self) -> bool:
        return not (self.key or self.bot)

    @property
    def played_by(self) -> str | None:
        return self.bot or (STAND_IN if self.away or self.has_left else None)


def are_namesakes(one: Person, other: Person) -> bool:
    """Whatever the case and the accents, which another phone's keyboard may not give."""

    def bare(name: str) -> list[str]:
        parts = unicodedata.normalize("NFKD", name.casefold())
        return [part for part in parts if not unicodedata.combining(part)]

    return bare(one.name) == bare(other.name)


def shown_names(names: Sequence[str]) -> list[str]:
    """Names that are safe to show and tell people apart: a second Bo is `Bo 2`."""
    given = [printable(" ".join(name[:80].split())) for name in names]
    shown: list[str] = []
    for place, name in enumerate(given):
        if not name or name in shown:
            numbered = (f"{name} {number}".strip() for number in count(2 if name else place + 1))
            name = next(free for free in numbered if free not in given + shown)
        shown.append(name)
    return shown
