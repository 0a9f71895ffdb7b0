"""Who sits down to a new game."""

from collections.abc import Sequence
from typing import Final

from stortok.bots.registry import REGISTRY, checked, levels
from stortok.game import check_players
from stortok.game.text import quoted
from stortok.locale.wording import Wording
from stortok.table.people import STAND_IN
from stortok.table.seating import Lay

_USUAL_PLAYERS: Final = 3


def find_bot(level: str) -> str:
    """A bot's name, given that or its level's English title."""
    for name, entry in REGISTRY.items():
        if entry.level and level.strip().lower() in (name, entry.level.lower()):
            return checked(name)
    known = ", ".join(title.lower() for title in levels().values())
    raise ValueError(f"unknown bot level {quoted(level)}; the levels here are {known}")


def seat_players(
    players: int | None, humans: int | None, names: Sequence[str], bot: str | None, wording: Wording
) -> Lay:
    """Raises `ValueError`."""
    humans = max(1, len(names)) if humans is None else humans
    if humans < 1:
        raise ValueError("--humans must be at least 1; stortok arena plays bots against each other")
    if players is None:
        players = _USUAL_PLAYERS if humans == 1 else humans
    check_players(players)
    if humans > players:
        raise ValueError(f"{humans} people do not fit at a table for {players} players")
    if len(names) > humans:
        raise ValueError(f"there are more names ({len(names)}) than --humans ({humans})")
    level = STAND_IN if bot is None else find_bot(bot)
    return Lay(_named(humans, names, wording), [level] * (players - humans))


def _named(humans: int, names: Sequence[str], wording: Wording) -> list[str]:
    _ = wording.gettext
    people = [name.strip() for name in names]
    for name in people:
        if people.count(name) > 1:
            raise ValueError(f"two players are named {quoted(name)}")
    unnamed = _("Player") if humans == 1 else _("Player {number}")
    return people + [unnamed.format(number=place + 1) for place in range(len(people), humans)]
