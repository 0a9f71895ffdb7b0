"""Advice on one decision, from the player's view alone."""

from dataclasses import dataclass

from stortok.coach.reasons import reason_for
from stortok.engine.warmup import is_warm, warm_up
from stortok.game import Card, Move, View
from stortok.locale.wording import Wording
from stortok.network.evaluate import rank_moves


@dataclass(frozen=True)
class Hint:
    best: Move
    risks: dict[Move, float]
    """The risk of ending as the Stortok after each legal move; empty without the engine."""
    exact: bool = False


def hint(view: View) -> Hint:
    """Never waits for the compiler: until the engine is warm, there is only the network's move."""
    if not is_warm():
        warm_up()
        return Hint(next(iter(rank_moves(view))), {})
    from stortok.engine.risks import assess

    assessment = assess(view)
    return Hint(assessment.best, assessment.risks, assessment.exact)


def reason(hint: Hint, view: View, wording: Wording) -> str:
    """Empty where no true reason applies."""
    winning = tuple(move for move, risk in hint.risks.items() if hint.exact and risk == 0)
    sentence = reason_for(view, hint.best, winning)
    return wording.gettext(sentence) if sentence else ""


def recommendation(hint: Hint, view: View, wording: Wording) -> str:
    _ = wording.gettext
    if isinstance(hint.best, Card):
        advice = _("Play {card}.").format(card=wording.show(hint.best))
    else:
        advice = _("Take {card}.").format(card=wording.show(view.pile[-1]))
    return f"{advice} {reason(hint, view, wording)}".strip()


def basis(hint: Hint, wording: Wording) -> str:
    """What the percentages mean."""
    _ = wording.gettext
    if not hint.risks:
        return _("The risks need the engine, which is still warming up or is not installed.")
    if hint.exact:
        return _("Your risk of being the Stortok: exact, with perfect play.")
    return _("Your risk of being the Stortok, if all play on like the Expert bot.")
