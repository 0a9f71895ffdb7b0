"""Stortok, the Swedish card game with two trump suits and one great fool.

What users may rely on is in the `__all__` of each package.
"""

from importlib import import_module

from stortok import bots
from stortok.game import (
    PACK,
    TAKE,
    BadRecord,
    Card,
    Event,
    EventKind,
    History,
    IllegalMove,
    Move,
    Phase,
    Ply,
    Rank,
    Reason,
    Record,
    Rules,
    State,
    Suit,
    Tier,
    Trumps,
    UnreadableMove,
    View,
)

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
    "bots",
]


def __getattr__(name: str) -> object:
    """`stortok.coach` is loaded when it is first used, so that `import stortok` stays quick."""
    if name == "coach":
        return import_module("stortok.coach")
    raise AttributeError(f"module 'stortok' has no attribute {name!r}")
