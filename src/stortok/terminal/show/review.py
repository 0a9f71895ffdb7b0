"""A review as text: each player's risk over the game, and their costliest decisions."""

from collections.abc import Sequence
from typing import Final

from stortok.coach.review_text import fault, grade_title, percent
from stortok.coach.reviews import Review
from stortok.game import Record
from stortok.terminal.screen import Screen
from stortok.terminal.show.story import short_names, show_by_player

_BARS: Final = "▁▂▃▄▅▆▇█"
_PLAIN_BARS: Final = "_.:-=+*#"
_CHART_WIDTH: Final = 34


def show_review(screen: Screen, record: Record, review: Review) -> None:
    wording = screen.wording
    _ = wording.gettext
    names, states = short_names(record.players), list(record.states())
    screen.heading(screen.text(_("Risk of ending as the Stortok"), "bold"))
    charts = [_chart(screen, risks) for risks in zip(*review.risks, strict=True)]
    show_by_player(screen, list(zip(names, charts, strict=True)))
    for seat, name in enumerate(names):
        screen.heading(screen.text(name, "bold"))
        _show_share(screen, review, seat, name)
        screen.say()
        for decision in review.costliest(seat):
            grade = grade_title(decision, wording)
            screen.say(_("Move {number}: {grade}").format(number=decision.ply + 1, grade=grade))
            screen.say(fault(decision, states[decision.ply].view(seat), wording), margin="  ")
        if not review.costliest(seat):
            screen.say(_("No clear mistakes."))
    screen.say()
    assumptions = _(
        "Each decision is judged on what that player knew then. The figures assume that everyone "
        "plays like the Expert bot from there on; exact ones assume perfect play."
    )
    screen.say(assumptions, "dim")


def _chart(screen: Screen, risks: Sequence[float]) -> str:
    bars = _BARS if screen.fit(_BARS) == _BARS else _PLAIN_BARS
    width = min(len(risks), _CHART_WIDTH)
    shown = (risks[step * (len(risks) - 1) // max(1, width - 1)] for step in range(width))
    return "".join(bars[round(risk * (len(bars) - 1))] for risk in shown)


def _show_share(screen: Screen, review: Review, seat: int, name: str) -> None:
    _, share = screen.wording.gettext, review.share(seat)

    def signed(change: float) -> str:
        return "+" * (change > 0.004) + percent(change, screen.wording)

    # From the rounded figures, so that the column adds up.
    par, own, result = (round(x, 2) for x in (share.par, share.decisions, share.result))
    rows = [
        (_("Risk before the deal"), percent(par, screen.wording)),
        (_("Decisions by {name}").format(name=name), signed(own)),
        (_("The deal, the draws, the others' play"), signed(result - par - own)),
        (_("Result"), percent(result, screen.wording)),
    ]
    show_by_player(screen, rows)
