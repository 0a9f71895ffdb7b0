"""Hints, game review, puzzles and the tutorial. The engine is loaded when it is first needed."""

from stortok.coach.decisions import Decision
from stortok.coach.hints import Hint, hint
from stortok.coach.reviews import Review, review

__all__ = ["Decision", "Hint", "Review", "hint", "review"]
