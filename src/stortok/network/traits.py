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
IS_LEGAL, IS_WEAKEST_LEGAL, IS_WEAKEST_OF_SUIT, IS_STRONGEST_LEGAL, STRENGTH = range(5)
SUIT_LENGTH, IS_KNOWN, OWN_ANSWERS, SHARE_OF_ANSWERS = range(5, 9)
# What the next player can answer with. A cheap answer is one of the card's own tier.
HAS_ANSWER, WEAKEST_ANSWER, HAS_CHEAP_ANSWER, CAN_BEAT_ANSWER = range(9, 13)
LIKELY_ANSWER, LIKELY_CHEAP_ANSWER, POSSIBLE_CHEAP_ANSWER = range(13, TRAITS)
TRAITS_SIZE: Final = TRAITS * MOVES
TAKES_TOO_MANY: Final = 25


def write_traits(position: Position, out: Any) -> None:
    """Fills a row of zeros, move by move, for the seat in turn."""
    seat, seen, by_suit = position[at.TURN], position[at.SEEN], position[at.BY_SUIT]
    hand, legal = position[at.HANDS + seat], position[at.LEGAL] & ALL_CARDS
    unseen = ALL_CARDS & ~seen & ~hand
    theirs = ALL_CARDS & ~hand & ~position[at.PILE]
    following = next_holder(position[at.HOLDERS], seat)
    known = position[at.HANDS + following] & seen
    secrets = count(position[at.HANDS + following] & ~seen)
    # The tell of their middle secret card stands for all of them.
    likely = position[tells_of(following) + min(secrets, SLOTS) // 2] & unseen
    out[TRAITS * TAKE + IS_LEGAL] = ONE * (position[at.LEGAL] >> TAKE)
    left = legal
    while left:
        card = weakest(left)
        left &= left - 1
        start, weaker = TRAITS * card, legal & ((1 << card) - 1)
        answers, suit = beaters(by_suit, card), suit_of(card)
        cheap = answers & (PLAIN if card < FIRST_LOW_TRUMP else suit)
        out[start + IS_LEGAL] = ONE
        out[start + IS_WEAKEST_LEGAL] = ONE * (weaker == 0)
        out[start + IS_WEAKEST_OF_SUIT] = ONE * (weaker & suit == 0)
        out[start + IS_STRONGEST_LEGAL] = ONE * (left == 0)
        out[start + STRENGTH] = card
        out[start + SUIT_LENGTH] = 4 * min(count(hand & suit), 6)
        out[start + IS_KNOWN] = ONE * (seen >> card & 1)
        out[start + OWN_ANSWERS] = 4 * min(count(answers & hand), 4)
        out[start + SHARE_OF_ANSWERS] = 2 * ONE * count(answers & theirs) // max(count(theirs), 1)
        if answers & known:  # Among the cards that they were seen to take.
            answer, kept = weakest(answers & known), hand & ~(1 << card)
            out[start + HAS_ANSWER] = ONE
            out[start + WEAKEST_ANSWER] = answer
            out[start + HAS_CHEAP_ANSWER] = ONE * (cheap & known != 0)
            out[start + CAN_BEAT_ANSWER] = ONE * (beaters(by_suit, answer) & kept != 0)
        if secrets:  # Among their secret cards.
            out[start + LIKELY_ANSWER] = chance_to_hold(secrets, answers, likely)
            out[start + LIKELY_CHEAP_ANSWER] = chance_to_hold(secrets, cheap, likely)
            out[start + POSSIBLE_CHEAP_ANSWER] = chance_to_hold(secrets, cheap, unseen)


def should_beat(position: Position) -> bool:
    """Two cases that training leaves open, in which the seat in turn takes only if it must.

    Sure of not losing, the network may keep its last card. And it has seldom been near stalemate,
    which only the largest hand should play for.
    """
    size, as_large = count(position[at.HANDS + position[at.TURN]]), 0
    for seat in range(position[at.PLAYERS]):
        as_large += count(position[at.HANDS + seat]) >= size
    return size == 1 or (as_large > 1 and bool(position[at.TAKES] >= TAKES_TOO_MANY))


def chance_to_hold(secrets: int, wanted: int, among: int) -> int:
    """Roughly, that one of so many secret cards is a wanted one."""
    hits = secrets * count(wanted & among)
    return 2 * ONE * hits // max(hits + count(among & ~wanted), 1)
