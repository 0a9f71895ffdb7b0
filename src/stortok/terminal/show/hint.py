"""The coach's advice at the prompt."""

from stortok.coach.hints import basis, hint_now, recommendation
from stortok.engine.warmup import is_warm, wait_until_warm
from stortok.game import Card, View
from stortok.terminal.screen import Screen
from stortok.terminal.show.story import show_by_player


def show_hint(screen: Screen, view: View) -> None:
    wording = screen.wording
    _ = wording.gettext
    if not is_warm():
        with screen.busy(_("The engine is warming up…")):
            # A person gets the move at once and the risks next time; a script can wait for both.
            wait_until_warm(timeout=0.8 if screen.is_terminal else None)
    advice = hint_now(view)
    screen.say(recommendation(advice, view, wording), "bold")
    if advice.lost:
        return
    screen.say(basis(advice, wording), "dim")
    rows = [
        (screen.label(move) if isinstance(move, Card) else _("take"), wording.percent(risk))
        for move, risk in sorted(advice.risks.items(), key=lambda x: (x[0] != advice.best, x[1]))
    ]
    if rows:
        show_by_player(screen, rows)
