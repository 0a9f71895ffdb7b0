"""Bots: anything with `choose(view, rng)`. They see a `View` and nothing else."""

from stortok.bots._bot import Bot
from stortok.bots._game import play
from stortok.bots._registry import get, names

__all__ = ["Bot", "get", "names", "play"]
