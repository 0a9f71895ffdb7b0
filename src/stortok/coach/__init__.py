"""Hints, game review, puzzles and the tutorial."""
