"""Several games at one table: who deals next, and how losses count."""

from collections.abc import Sequence
from typing import TypeVar

_Player = TypeVar("_Player")


def next_seating(seating: Sequence[_Player], losers: Sequence[int]) -> tuple[_Player, ...]:
    """The players from seat 0 in the next game.

    The Stortok deals, and so takes the last seat; after a stalemate the deal moves one seat on.
    """
    dealer = losers[0] if len(losers) == 1 else 0
    return (*seating[dealer + 1 :], *seating[: dealer + 1])


def loss(seat: int, losers: Sequence[int]) -> float:
    return 1 / len(losers) if seat in losers else 0.0
