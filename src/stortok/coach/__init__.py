"""Hints, game review, puzzles and the tutorial. The engine is loaded when it is first needed."""

from stortok.coach.hints import Hint, hint
from stortok.coach.reviews import review

__all__ = ["Hint", "hint", "review"]
