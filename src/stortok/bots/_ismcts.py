from dataclasses import dataclass
from random import Random

from stortok.bots._bot import check_budget, only_move
from stortok.engine.ismcts import visits
from stortok.game import Move, View


@dataclass(frozen=True)
class IsmctsBot:
    """A fixed baseline: information-set Monte Carlo tree search, with mostly `greedy` rollouts."""

    iterations: int = 10_000

    def __post_init__(self) -> None:
        check_budget("iterations", self.iterations, most=10_000_000)

    def choose(self, view: View, rng: Random) -> Move:
        if move := only_move(view):
            return move
        counts = visits(view, self.iterations, rng.getrandbits(64))
        return max(counts, key=counts.__getitem__)
