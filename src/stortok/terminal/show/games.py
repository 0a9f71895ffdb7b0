"""The list of saved games."""

from datetime import datetime
from itertools import islice

from stortok.game import Record
from stortok.locale.rules_text import rules_title
from stortok.terminal.saves import saved
from stortok.terminal.screen import Screen
from stortok.terminal.show.story import short_names


def show_games(screen: Screen, most: int | None) -> None:
    _, games, shown = screen.wording.gettext, saved(), 0
    for path, record in islice(games, most):
        played = datetime.fromtimestamp(path.stat().st_mtime)
        screen.say(f"{played:%Y-%m-%d %H:%M} · {rules_title(record.rules, screen.wording)}", "bold")
        screen.say(
            f"{', '.join(short_names(record.players))}. {_state(screen, record)}", margin="  "
        )
        screen.verbatim(f"  {path}")
        screen.say()
        shown += 1
    if not shown:
        screen.say(_("No game has been saved yet. Start one with: stortok play"))
        return
    if next(games, None):
        screen.say(_("Older games are listed by: stortok games --all"))
    screen.say(_("To go on with a game, to see it again, or to go through it with the coach:"))
    file = _("FILE")
    for command in ("play --resume", "replay", "review"):
        screen.verbatim(f"  stortok {command} {file}")


def _state(screen: Screen, record: Record) -> str:
    _, state = screen.wording.gettext, record.replay()
    if not state.is_over:
        form = screen.wording.ngettext(
            "Not finished, after {count} move.",
            "Not finished, after {count} moves.",
            len(record.moves),
        )
        return form.format(count=len(record.moves))
    if len(state.losers) > 1:
        return _("Stalemate: 50 takes in a row.")
    return _("{name} ended as the Stortok.").format(
        name=short_names(record.players)[state.losers[0]]
    )
