"""The rules of Stortok, written to be read. Everything else is checked against them."""

from stortok.game._cards import MOVES as MOVES, PACK, TAKE, Card, Move, Rank, Suit
from stortok.game._errors import (
    SENTENCES as SENTENCES,
    BadRecord,
    Explained as Explained,
    IllegalMove,
    Reason,
    UnreadableMove,
)
from stortok.game._events import Event, EventKind
from stortok.game._history import History, Ply
from stortok.game._record import Record
from stortok.game._rules import (
    ALL_RULES as ALL_RULES,
    HAND_SIZE as HAND_SIZE,
    OPTIONS as OPTIONS,
    PLAYERS as PLAYERS,
    PRESETS as PRESETS,
    STALEMATE_TAKES as STALEMATE_TAKES,
    Rules,
    check_players as check_players,
)
from stortok.game._state import State
from stortok.game._trumps import Tier, Trumps, beaters as beaters, why_not_beaten as why_not_beaten
from stortok.game._turn import Phase
from stortok.game._view import View

# Users may rely on these. The other names above are for the project's own folders.
__all__ = [
    "PACK",
    "TAKE",
    "BadRecord",
    "Card",
    "Event",
    "EventKind",
    "History",
    "IllegalMove",
    "Move",
    "Phase",
    "Ply",
    "Rank",
    "Reason",
    "Record",
    "Rules",
    "State",
    "Suit",
    "Tier",
    "Trumps",
    "UnreadableMove",
    "View",
]
