"""Why a move is good. Each reason is a fact of the position; where none applies, none is given."""

from typing import Final

from stortok.game import PACK, Card, Move, Phase, Tier, View
from stortok.game.text import N_

ONLY_MOVE: Final = N_("It is your only move.")
GOES_OUT: Final = N_("It is your last card, so you are out.")
ONLY_WIN: Final = N_("It is the only move that wins against the best defence.")
WINS: Final = N_("It wins against the best defence.")
GAINS_UNBEATABLE_TRUMP: Final = N_("Taking it gains you a trump that no other hand can beat.")
GAINS_HIGH_TRUMP: Final = N_("Taking it gains you a high trump.")
GAINS_LOW_TRUMP: Final = N_("Taking it gains you a low trump.")
SAVES_TRUMP: Final = N_("Beating it would cost you a trump.")
FORCES_TAKE: Final = N_("The next player cannot beat it, and must take it.")
WEAKEST_IN_PILE: Final = N_("It is the weakest card in the pile, so it gives away the least.")
COSTS_TRUMP: Final = N_("The next player must spend a trump on it, or take it.")
WINS_LEAD: Final = N_("It completes the round, so you lead next.")
CHEAPEST: Final = N_("It is the cheapest card that will do.")
SHEDS_WEAKEST: Final = N_("It gets rid of your weakest card.")
KEEPS_TRUMPS: Final = N_("It keeps your trumps for later.")


def reason_for(view: View, move: Move, winning: tuple[Move, ...] = ()) -> str | None:
    """An untranslated sentence. `winning` lists every winning move, if the ending is solved."""
    if view.hand == (move,) and not view.stock_size:
        return GOES_OUT
    if len(view.legal_moves) == 1:
        return ONLY_MOVE
    if move in winning:
        return ONLY_WIN if len(winning) == 1 else WINS
    return _for_playing(view, move) if isinstance(move, Card) else _for_taking(view)


def _for_taking(view: View) -> str | None:
    card, trumps = view.pile[-1], view.trumps
    if trumps.tier(card) is Tier.PLAIN:
        return SAVES_TRUMP if all(trumps.tier(c) for c in _legal_cards(view)) else None
    others = set(PACK).difference(view.pile, view.hand)
    if not any(trumps.beats(other, card, view.rules) for other in others):
        return GAINS_UNBEATABLE_TRUMP
    return GAINS_HIGH_TRUMP if trumps.tier(card) is Tier.HIGH_TRUMP else GAINS_LOW_TRUMP


def _for_playing(view: View, card: Card) -> str | None:
    trumps, legal = view.trumps, _legal_cards(view)
    answers = _possible_answers(view, card)
    if answers == []:
        return FORCES_TAKE
    if card == legal[0] and len(legal) > 1:
        if view.phase is Phase.LEAD_FROM_PILE:
            return WEAKEST_IN_PILE
        return SHEDS_WEAKEST if card == view.hand[0] else CHEAPEST
    if answers is None:
        return WINS_LEAD
    if trumps.tier(card) is Tier.PLAIN:
        if all(trumps.tier(answer) for answer in answers):
            return COSTS_TRUMP
        if view.phase is not Phase.LEAD_FROM_PILE and trumps.tier(legal[-1]):
            return KEEPS_TRUMPS
    return None


def _possible_answers(view: View, card: Card) -> list[Card] | None:
    """The cards that the next player in the round may hold and beat it with; None if no one is."""
    if len(view.waiting) < 2:
        return None
    seat = view.waiting[1]
    known = view.known[seat]
    possible = known + view.unseen if view.hand_sizes[seat] > len(known) else known
    return [other for other in possible if view.trumps.beats(other, card, view.rules)]


def _legal_cards(view: View) -> list[Card]:
    return [move for move in view.legal_moves if isinstance(move, Card)]
