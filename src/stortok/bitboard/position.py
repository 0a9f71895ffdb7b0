"""A position as a row of integers: what the engine plays on and the network's inputs come from.

The functions that read such a row are plain Python, and the engine compiles those same functions.
So a network sees the same numbers in training, in search and where there is no compiler.
"""

from typing import Any, Final

from stortok.bitboard.masks import ALL_CARDS, PLACES, mask_of, weakest
from stortok.game import Phase, Rules, Suit, View

Position = Any
"""A list of ints in Python, an int64 array in the engine."""

SEATS: Final = 5

HANDS: Final = 0  # A mask for each seat.
PILE: Final = 5
TOP: Final = 6  # The card to beat, if there is one.
PHASE: Final = 7
TURN: Final = 8
WAITING: Final = 9  # How many are still to play in this round.
HOLDERS: Final = 10  # The seats that hold cards, as bits.
LEGAL: Final = 11
SEEN: Final = 12  # The cards that have been on the table.
TAKES: Final = 13
STOCK_SIZE: Final = 14
BY_SUIT: Final = 15
LEADS_FROM_PILE: Final = 16
ALWAYS_DRAWS: Final = 17
PLAYERS: Final = 18
HIGH_SUIT: Final = 19
TURNED: Final = 20
STOCK: Final = 21  # A card in each field, bottom first.
TELLS: Final = STOCK + 25  # After the longest stock, that of two players. See tells.py.
TELLS_A_SEAT: Final = 7
FIELDS: Final = TELLS + SEATS * TELLS_A_SEAT

BEAT_OR_TAKE, LEAD_FROM_HAND, LEAD_FROM_PILE, OVER = range(4)

_PHASES: Final = {phase: number for number, phase in enumerate(Phase)}
_SUITS: Final = {suit: number for number, suit in enumerate(Suit)}


def empty_table(players: int, rules: Rules) -> list[int]:
    position = [0] * FIELDS
    position[PLAYERS] = players
    position[BY_SUIT] = int(rules.beat == "suit")
    position[LEADS_FROM_PILE] = int(rules.lead == "pile")
    position[ALWAYS_DRAWS] = int(rules.draw == "always")
    return position


def position_of(view: View) -> list[int]:
    """A position that agrees with the view, with the unseen cards handed out weakest first."""
    high = view.trumps.high
    position = empty_table(view.players, view.rules)
    position[PILE] = seen = mask_of(view.pile, high)
    for seat, known in enumerate(view.known):
        position[HANDS + seat] = mask_of(known, high)
        seen |= position[HANDS + seat]
    hand = mask_of(view.hand, high)
    unseen = ALL_CARDS & ~seen & ~hand
    for seat, size in enumerate(view.hand_sizes):
        position[HOLDERS] |= (size > 0) << seat
        if seat == view.seat:
            position[HANDS + seat] = hand
            continue
        for _ in range(size - len(view.known[seat])):
            position[HANDS + seat] |= 1 << weakest(unseen)
            unseen &= unseen - 1
    for depth in range(view.stock_size):
        position[STOCK + depth] = weakest(unseen)
        unseen &= unseen - 1
    position[SEEN] = seen
    position[TOP] = PLACES[high][view.to_beat] if view.to_beat else 0
    position[PHASE] = _PHASES[view.phase]
    position[TURN] = view.turn or 0
    position[WAITING] = len(view.waiting)
    position[LEGAL] = mask_of(view.legal_moves, high)
    position[TAKES] = view.takes
    position[STOCK_SIZE] = view.stock_size
    position[HIGH_SUIT] = _SUITS[high]
    position[TURNED] = PLACES[high][view.turned]
    return position


def next_holder(holders: int, seat: int) -> int:
    later = holders & (-2 << seat)  # The bits above the seat's.
    return weakest(later if later else holders)


def waiting_seats(position: Position) -> int:
    seats, seat = 0, position[TURN]
    for _ in range(position[WAITING]):
        seats |= 1 << seat
        seat = next_holder(position[HOLDERS], seat)
    return seats
