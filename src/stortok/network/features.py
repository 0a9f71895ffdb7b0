"""The network's inputs: a seat's knowledge, put so that it is quick to learn from.

Players who are out are left out, so that an ending looks the same however many began the game.
Changing anything here calls for new weights.
"""

from typing import Any, Final

from stortok.bitboard import position as at
from stortok.bitboard.masks import (
    ALL_CARDS,
    CARDS,
    FIRST_PLAIN_SUIT,
    HIGH_TRUMPS,
    LOW_TRUMPS,
    SECOND_PLAIN_SUIT,
    beaters,
    count,
    strongest,
    weakest,
)
from stortok.bitboard.position import Position, next_holder, waiting_seats
from stortok.bitboard.tells import PLAYS, SLOTS, STRAYS, tells_of

ONE: Final = 16
"""Features are small integers, in sixteenths."""

ROLES: Final = 4

_SET: Final = CARDS + 4  # A set of cards, and its size in each suit.
_SIZE: Final = 7
_STYLE: Final = 6
_ENDS: Final = 6
_TOP_CARDS: Final = 5

_HAND: Final = 0
_TO_BEAT: Final = _HAND + _SET
_PILE: Final = _TO_BEAT + _SET
_UNSEEN: Final = _PILE + _SET
_KNOWN: Final = _UNSEEN + _SET  # Of the next player, the previous one, and those between.
_LIKELY: Final = _KNOWN + 3 * _SET  # Of the next and the previous.
_SIZES: Final = _LIKELY + 2 * CARDS
_STYLES: Final = _SIZES + (1 + ROLES) * _SIZE
_STANDING: Final = _STYLES + ROLES * _STYLE
_OWNERS: Final = _STANDING + 2 * _ENDS
_TABLE: Final = _OWNERS + 4 * _TOP_CARDS
FEATURES: Final = _TABLE + 29


def write_features(position: Position, seat: int, out: Any) -> None:
    """Fills a row of zeros, for a seat that holds cards in a game that is not over."""
    hand, seen, holders = position[at.HANDS + seat], position[at.SEEN], position[at.HOLDERS]
    unseen = ALL_CARDS & ~seen & ~hand
    pile = position[at.PILE] if position[at.LEADS_FROM_PILE] else 0
    write_set(out, _HAND, hand, 4)
    write_set(out, _PILE, pile, 2)
    write_set(out, _UNSEEN, unseen, 2)
    write_size(out, _SIZES, count(hand))
    if position[at.PHASE] == at.BEAT_OR_TAKE:
        write_set(out, _TO_BEAT, 1 << position[at.TOP], ONE)

    waiting, opponents = waiting_seats(position), count(holders) - 1
    other = seat
    for offset in range(opponents):
        other = next_holder(holders, other)
        role = role_of(offset, opponents)
        cards = position[at.HANDS + other]
        secrets = count(cards & ~seen)
        write_set(out, _KNOWN + _SET * min(role, 2), cards & seen, 4)
        write_size(out, _SIZES + _SIZE * (role + 1), count(cards))
        tells = tells_of(other)
        if role < 2:
            for slot in range(min(secrets, SLOTS)):
                add(out, _LIKELY + CARDS * role, position[tells + slot] & unseen, 3)
        style, strays = _STYLES + _STYLE * role, position[tells + STRAYS]
        out[style] = min(4 * secrets, 2 * ONE)
        out[style + 1] = ONE * (waiting >> other & 1)
        out[style + 2] = ONE * (other == position[at.TURN])
        out[style + 3] = ONE * (strays == 0)
        out[style + 4] = 0 if strays else min(2 * position[tells + PLAYS], 2 * ONE)
        out[style + 5] = min(2 * ONE * strays // (position[tells + PLAYS] + 2), 2 * ONE)

    theirs = ALL_CARDS & ~hand & ~position[at.PILE]
    nexts = position[at.HANDS + next_holder(holders, seat)] & seen
    write_standing(out, _STANDING, hand, theirs, position[at.BY_SUIT])
    write_standing(out, _STANDING + _ENDS, nexts, hand, position[at.BY_SUIT])
    live = hand | theirs | pile
    for place in range(min(_TOP_CARDS, count(live))):
        card = 1 << strongest(live)
        live ^= card
        if not card & pile:
            owner = 0 if card & hand else 1 if card & nexts else 2 if card & seen else 3
            out[_OWNERS + 4 * place + owner] = ONE
    write_table(position, seat, waiting, out)


def role_of(offset: int, opponents: int) -> int:
    """0 for the next player, 1 for the previous one, 2 and 3 for those between."""
    return 0 if offset == 0 else 1 if offset == opponents - 1 else offset + 1


def write_table(position: Position, seat: int, waiting: int, out: Any) -> None:
    holders, stock, takes = count(position[at.HOLDERS]), position[at.STOCK_SIZE], position[at.TAKES]
    out[_TABLE + position[at.PHASE]] = ONE
    out[_TABLE + 1 + holders] = ONE
    out[_TABLE + 6 + position[at.WAITING]] = ONE
    out[_TABLE + 12] = ONE * (waiting >> seat & 1)
    out[_TABLE + 13] = ONE * (seat != position[at.TURN])
    out[_TABLE + 14] = 2 * ONE * position[at.BY_SUIT]
    out[_TABLE + 15] = 2 * ONE * position[at.LEADS_FROM_PILE]
    out[_TABLE + 16] = 2 * ONE * position[at.ALWAYS_DRAWS] * (stock > 0)
    out[_TABLE + 17] = takes
    out[_TABLE + 18] = 4 * max(takes - 42, 0)
    out[_TABLE + 19] = 4 * min(takes, 4)
    out[_TABLE + 20] = 2 * stock
    out[_TABLE + 21] = ONE * (stock & 1)
    for step in range(min(stock, 5)):
        out[_TABLE + 22 + step] = ONE
    out[_TABLE + 27] = ONE * (stock > 7)
    out[_TABLE + 28] = 4 * min(count(position[at.HANDS + seat] & position[at.SEEN]), 8)


def write_standing(out: Any, start: int, cards: int, rivals: int, by_suit: int) -> None:
    """For the weakest and the strongest of the cards, the share of the rivals that beat each."""
    low, high, total = cards, cards, max(count(rivals), 1)
    for place in range(min(_ENDS // 2, count(cards))):
        out[start + place] = ONE * count(beaters(by_suit, weakest(low)) & rivals) // total
        top = strongest(high)
        out[start + _ENDS - 1 - place] = ONE - ONE * count(beaters(by_suit, top) & rivals) // total
        low &= low - 1
        high ^= 1 << top


def write_size(out: Any, start: int, size: int) -> None:
    out[start] = 2 * size
    for step in range(1, min(size, _SIZE)):
        out[start + step] = ONE


def write_set(out: Any, start: int, cards: int, weight: int) -> None:
    add(out, start, cards, ONE)
    out[start + CARDS] += weight * count(cards & FIRST_PLAIN_SUIT)
    out[start + CARDS + 1] += weight * count(cards & SECOND_PLAIN_SUIT)
    out[start + CARDS + 2] += weight * count(cards & LOW_TRUMPS)
    out[start + CARDS + 3] += weight * count(cards & HIGH_TRUMPS)


def add(out: Any, start: int, cards: int, amount: int) -> None:
    while cards:
        out[start + weakest(cards)] += amount
        cards &= cards - 1
