"""What is true of each legal card. The network weighs these, so a lesson carries to every card."""

from typing import Any, Final

from stortok.bitboard import position as at
from stortok.bitboard.masks import (
    ALL_CARDS,
    FIRST_LOW_TRUMP,
    MOVES,
    PLAIN,
    TAKE,
    beaters,
    count,
    suit_of,
    weakest,
)
from stortok.bitboard.position import Position, next_holder
from stortok.bitboard.tells import SLOTS, tells_of
from stortok.network.features import ONE

TRAITS: Final = 16
"""Trait 0 says that the move is legal."""
TRAITS_SIZE: Final = TRAITS * MOVES


def write_traits(position: Position, out: Any) -> None:
    """Fills a row of zeros, move by move, for the seat in turn."""
    seat, seen, by_suit = position[at.TURN], position[at.SEEN], position[at.BY_SUIT]
    hand, legal = position[at.HANDS + seat], position[at.LEGAL] & ALL_CARDS
    unseen = ALL_CARDS & ~seen & ~hand
    theirs = ALL_CARDS & ~hand & ~position[at.PILE]
    following = next_holder(position[at.HOLDERS], seat)
    known = position[at.HANDS + following] & seen
    secrets = count(position[at.HANDS + following] & ~seen)
    likely = position[tells_of(following) + min(secrets, SLOTS) // 2] & unseen
    out[TRAITS * TAKE] = ONE * (position[at.LEGAL] >> TAKE)
    left = legal
    while left:
        card = weakest(left)
        left &= left - 1
        start, weaker = TRAITS * card, legal & ((1 << card) - 1)
        answers, suit = beaters(by_suit, card), suit_of(card)
        cheap = answers & (PLAIN if card < FIRST_LOW_TRUMP else suit)
        out[start] = ONE
        out[start + 1] = ONE * (weaker == 0)
        out[start + 2] = ONE * (weaker & suit == 0)
        out[start + 3] = ONE * (left == 0)
        out[start + 4] = card
        out[start + 5] = 4 * min(count(hand & suit), 6)
        out[start + 6] = ONE * (seen >> card & 1)
        out[start + 7] = 4 * min(count(answers & hand), 4)
        out[start + 8] = 2 * ONE * count(answers & theirs) // max(count(theirs), 1)
        if answers & known:
            answer = weakest(answers & known)
            out[start + 9] = ONE
            out[start + 10] = answer
            out[start + 11] = ONE * (cheap & known != 0)
            out[start + 12] = ONE * (beaters(by_suit, answer) & hand & ~(1 << card) != 0)
        if secrets:
            out[start + 13] = chance(secrets, answers, likely)
            out[start + 14] = chance(secrets, cheap, likely)
            out[start + 15] = chance(secrets, cheap, unseen)


def chance(secrets: int, wanted: int, among: int) -> int:
    """Roughly, that one of so many secret cards is a wanted one."""
    hits = secrets * count(wanted & among)
    return 2 * ONE * hits // max(hits + count(among & ~wanted), 1)
