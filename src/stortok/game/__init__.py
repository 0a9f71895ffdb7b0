"""The rules of Stortok, written to be read. Everything else is checked against them."""

from stortok.game._cards import PACK, TAKE, Card, Move, Rank, Suit
from stortok.game._errors import BadRecord, IllegalMove, Reason, UnreadableMove
from stortok.game._events import Event, EventKind
from stortok.game._history import History, Ply
from stortok.game._record import Record
from stortok.game._rules import Rules
from stortok.game._state import State
from stortok.game._trumps import Tier, Trumps
from stortok.game._turn import Phase
from stortok.game._view import View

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
