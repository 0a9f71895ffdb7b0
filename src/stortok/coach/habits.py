"""The kinds of mistake, for summing up many games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final, NamedTuple

from stortok.coach.decisions import Decision
from stortok.coach.reasons import strength
from stortok.game import Card, Phase, View
from stortok.game.text import N_

TOOK: Final = N_("Taking a card that was better beaten")
BEAT_TRUMP: Final = N_("Beating a trump that was better taken")
BEAT_PLAIN: Final = N_("Beating a plain card that was better taken")
WRONG_SUIT: Final = N_("Choosing the wrong one of two equal cards")
# By phase: for a card that was too weak, and for one that was too strong.
_WRONG_STRENGTH: Final = {
    Phase.BEAT_OR_TAKE: (N_("Beating with too weak a card"), N_("Beating with too strong a card")),
    Phase.LEAD_FROM_HAND: (N_("Leading too weak a card"), N_("Leading too strong a card")),
    Phase.LEAD_FROM_PILE: (
        N_("Leading too weak a card from the pile"),
        N_("Leading too strong a card from the pile"),
    ),
}


class Fault(NamedTuple):
    game: str
    """Whatever the caller knows the game by."""
    decision: Decision
    view: View


def kind_of(decision: Decision, view: View) -> str:
    """An untranslated phrase."""
    move, best = decision.move, decision.best
    if not isinstance(move, Card):
        return TOOK
    if not isinstance(best, Card):
        return BEAT_TRUMP if view.trumps.tier(view.pile[-1]) else BEAT_PLAIN
    if strength(view, move) == strength(view, best):
        return WRONG_SUIT
    return _WRONG_STRENGTH[view.phase][strength(view, move) > strength(view, best)]


def commonest(faults: Iterable[Fault]) -> dict[str, list[Fault]]:
    """The sure faults by kind: the commonest kind first, and its costliest fault first."""
    kinds = defaultdict(list)
    for fault in sorted(faults, key=lambda fault: -fault.decision.cost):
        if not fault.decision.uncertain:
            kinds[kind_of(fault.decision, fault.view)].append(fault)
    return dict(sorted(kinds.items(), key=lambda kind: -len(kind[1])))
