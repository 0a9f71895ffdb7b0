"""The two trump suits, and which card beats which (rule 1)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from stortok.game._cards import PACK, Card, Suit
from stortok.game._errors import Reason
from stortok.game._rules import Rules


class Tier(IntEnum):
    PLAIN = 0
    LOW_TRUMP = 1
    HIGH_TRUMP = 2


_SAME_COLOUR = {
    Suit.CLUBS: Suit.SPADES,
    Suit.SPADES: Suit.CLUBS,
    Suit.DIAMONDS: Suit.HEARTS,
    Suit.HEARTS: Suit.DIAMONDS,
}
_OUTRANKED = {
    (Tier.PLAIN, Tier.LOW_TRUMP): Reason.PLAIN_ON_LOW_TRUMP,
    (Tier.PLAIN, Tier.HIGH_TRUMP): Reason.PLAIN_ON_HIGH_TRUMP,
    (Tier.LOW_TRUMP, Tier.HIGH_TRUMP): Reason.LOW_TRUMP_ON_HIGH_TRUMP,
}


@dataclass(frozen=True, slots=True)
class Trumps:
    high: Suit

    @property
    def low(self) -> Suit:
        return _SAME_COLOUR[self.high]

    def tier(self, card: Card) -> Tier:
        if card.suit == self.high:
            return Tier.HIGH_TRUMP
        return Tier.LOW_TRUMP if card.suit == self.low else Tier.PLAIN

    def beats(self, card: Card, to_beat: Card, rules: Rules) -> bool:
        return card in beaters(self.high, rules.beat)[to_beat]

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Weakest first: by tier, then rank, then suit in the order c d h s."""
        return tuple(sorted(cards, key=_strengths(self.high).__getitem__))


@cache
def why_not_beaten(high: Suit, beat: str, card: Card, to_beat: Card) -> Reason | None:
    """What keeps `card` from beating `to_beat`, or None if it does beat it."""
    tier, other_tier = Trumps(high).tier(card), Trumps(high).tier(to_beat)
    if tier != other_tier:
        return _OUTRANKED.get((tier, other_tier))
    if beat == "suit" and card.suit != to_beat.suit:
        return Reason.WRONG_SUIT
    return None if card.rank > to_beat.rank else Reason.RANK_TOO_LOW


@cache
def beaters(high: Suit, beat: str) -> dict[Card, frozenset[Card]]:
    """For each card, the cards that beat it."""
    return {
        to_beat: frozenset(card for card in PACK if not why_not_beaten(high, beat, card, to_beat))
        for to_beat in PACK
    }


@cache
def _strengths(high: Suit) -> dict[Card, int]:
    order = sorted(PACK, key=lambda card: (Trumps(high).tier(card), card.rank, card.suit))
    return {card: strength for strength, card in enumerate(order)}
