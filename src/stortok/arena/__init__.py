"""Rates bots against each other, on every core or on a Dask cluster. See docs/arena.md."""

from stortok.arena._report import Forfeit, Report, SeatResult, Standing, Thinking
from stortok.arena._run import run

__all__ = ["Forfeit", "Report", "SeatResult", "Standing", "Thinking", "run"]
