"""A review's findings as sentences, for terminal and browser alike."""

from babel.numbers import format_percent

from stortok.coach.hints import reason
from stortok.coach.reviews import Decision
from stortok.game import Card, Move, View
from stortok.locale.wording import Wording


def percent(share: float, wording: Wording) -> str:
    return format_percent(round(share, 2) or 0, locale=wording.language)


def grade_title(decision: Decision, wording: Wording) -> str:
    grade = wording.gettext(decision.grade)
    return wording.gettext("{grade}, exact").format(grade=grade) if decision.exact else grade


def fault(decision: Decision, view: View, wording: Wording) -> str:
    _ = wording.gettext

    def named(move: Move) -> str:
        if isinstance(move, Card):
            return wording.show(move)
        return _("take {card}").format(card=wording.show(view.pile[-1]))

    sentence = _("Played: {move}, risk {risk}. Better: {best}, risk {least}.").format(
        move=named(decision.move),
        risk=percent(decision.risk[decision.move], wording),
        best=named(decision.best),
        least=percent(decision.risk[decision.best], wording),
    )
    return f"{sentence} {reason(decision.hint, view, wording)}".strip()
