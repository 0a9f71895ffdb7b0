from random import Random
from typing import Protocol

from stortok.game import View


class Bot(Protocol):
    def choose(self, view: View, rng: Random, /) -> str:
        """One of `view.legal_moves`, or its text. All chance should come from `rng`."""
        ...
