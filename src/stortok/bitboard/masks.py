"""Sets of cards as the bits of an integer, numbered by strength so that the trump suit drops out.

Places 0 to 17 are the two plain suits, interleaved by rank; 18 to 26 the low trumps; 27 to 35 the
high trumps; 36 is `take`. The engine replaces the four small functions by machine instructions.
"""

from collections.abc import Iterable
from typing import Final

from stortok.game import (
    OPTIONS,
    PACK,
    TAKE as TAKE_MOVE,
    Move,
    Suit,
    Trumps,
    beaters as beaters_by_card,
)

CARDS: Final = len(PACK)
TAKE: Final = CARDS
MOVES: Final = CARDS + 1
ALL_CARDS: Final = (1 << CARDS) - 1

FIRST_LOW_TRUMP: Final = 18
FIRST_HIGH_TRUMP: Final = 27
PLAIN: Final = (1 << FIRST_LOW_TRUMP) - 1
FIRST_PLAIN_SUIT: Final = PLAIN // 3  # Every other bit: 0b01...0101.
SECOND_PLAIN_SUIT: Final = FIRST_PLAIN_SUIT << 1
HIGH_TRUMPS: Final = ALL_CARDS >> FIRST_HIGH_TRUMP << FIRST_HIGH_TRUMP
LOW_TRUMPS: Final = ALL_CARDS - PLAIN - HIGH_TRUMPS

BY_STRENGTH: Final[dict[Suit, tuple[Move, ...]]] = {
    high: (*Trumps(high).sorted(PACK), TAKE_MOVE) for high in Suit
}
PLACES: Final = {
    high: {move: place for place, move in enumerate(moves)} for high, moves in BY_STRENGTH.items()
}


def mask_of(moves: Iterable[Move], high: Suit) -> int:
    places = PLACES[high]
    return sum([1 << places[move] for move in moves])


BEATERS: Final = tuple(
    tuple(
        mask_of(beaters_by_card(Suit.SPADES, beat)[card], Suit.SPADES)
        for card in Trumps(Suit.SPADES).sorted(PACK)
    )
    for beat in OPTIONS["beat"]
)


def beaters(by_suit: int, card: int) -> int:
    return BEATERS[by_suit][card]


def count(cards: int) -> int:
    return cards.bit_count()


def weakest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def strongest(cards: int) -> int:
    return cards.bit_length() - 1


def suit_of(card: int) -> int:
    if card < FIRST_LOW_TRUMP:
        return FIRST_PLAIN_SUIT << (card & 1)
    return LOW_TRUMPS if card < FIRST_HIGH_TRUMP else HIGH_TRUMPS
