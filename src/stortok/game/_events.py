"""What a move brings about. Events are public: a draw does not say which card."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from stortok.game._cards import Card


class EventKind(StrEnum):
    LED = "led"
    BEAT = "beat"
    TOOK = "took"
    DREW = "drew"
    WENT_OUT = "went_out"
    ROUND_COMPLETE = "round_complete"
    STALEMATE = "stalemate"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    seat: int
    card: Card | None = None
    """The card led, played or taken."""
    beaten: Card | None = None
    from_pile: bool = False


# There are only a few thousand different events, so games share them.
event = cache(Event)
