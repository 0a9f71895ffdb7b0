"""Who sits down to a new game."""

from collections.abc import Sequence
from typing import Final

from stortok.bots.registry import REGISTRY, checked, levels
from stortok.game import check_players
from stortok.game.text import printable, quoted
from stortok.locale.wording import Wording
from stortok.terminal.game import Player
from stortok.terminal.show.story import LONGEST_NAME

_BOT_NAMES: Final = ("Astrid", "Bosse", "Cilla", "Dag", "Ebba")
_USUAL_PLAYERS: Final = 3
DEFAULT_BOT: Final = "casual"


def find_bot(level: str) -> str:
    """A bot's name, given that or its level's English title."""
    for name, entry in REGISTRY.items():
        if entry.level and level.strip().lower() in (name, entry.level.lower()):
            return checked(name)
    known = ", ".join(title.lower() for title in levels().values())
    raise ValueError(f"unknown bot level {quoted(level)}; the levels here are {known}")


def seat_players(
    players: int | None, humans: int | None, names: Sequence[str], bot: str | None, wording: Wording
) -> list[Player]:
    """The bots first, so that a person deals and sees them play. Raises `ValueError`."""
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
    people = _named(humans, names, wording)
    level = DEFAULT_BOT if bot is None else find_bot(bot)
    free = [name for name in _BOT_NAMES if name not in people]
    return [*(Player(name, level) for name in free[: players - humans]), *map(Player, people)]


def _named(humans: int, names: Sequence[str], wording: Wording) -> list[str]:
    _ = wording.gettext
    people = [name.strip() for name in names]
    for name in people:
        if not 0 < len(name) <= LONGEST_NAME or printable(name) != name:
            raise ValueError(f"a name is 1 to {LONGEST_NAME} printable characters: {quoted(name)}")
        if people.count(name) > 1:
            raise ValueError(f"two players are named {quoted(name)}")
    unnamed = _("Player") if humans == 1 else _("Player {number}")
    return people + [unnamed.format(number=place + 1) for place in range(len(people), humans)]
