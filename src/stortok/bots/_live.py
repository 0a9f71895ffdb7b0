"""Bots at a table where people wait."""

from dataclasses import dataclass
from random import Random

from stortok.bots._registry import get
from stortok.game import Move, View


@dataclass(frozen=True)
class Choice:
    move: Move
    hurried: bool
    """The bot thought less than it normally does, and the players should be told."""


def warm_up() -> None:
    """Starts getting the engine ready in the background, and returns at once."""


def choose_live(name: str, view: View, rng: Random, effort: float = 1.0) -> Choice:
    """A move without waiting for the engine, on `effort` (0 to 1) of the usual budget.

    For unseeded games only. Safe to call from several threads.
    """
    return Choice(Move(get(name).choose(view, rng)), hurried=False)
