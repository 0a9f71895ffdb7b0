"""Random games, as fast as the kernel goes."""

from typing import Any

import numpy as np

from stortok.bitboard import position as at
from stortok.bitboard.position import Position
from stortok.engine._compile import kernel
from stortok.engine._kernel import deal, play
from stortok.engine.chance import Chance, any_of, chance_from
from stortok.game import Rules


def random_games(rules: Rules, players: int, games: int, seed: int | None) -> tuple[int, Any]:
    """The number of moves, and for each set of seats (as bits) the games that it lost."""
    position, chance = np.array(at.empty_table(players, rules), np.int64), chance_from(seed)
    endings = np.zeros(1 << players, np.int64)
    # In parts, so that Ctrl-C is heard.
    parts = (min(100_000, games - done) for done in range(0, games, 100_000))
    return sum(_play_at_random(position, part, chance, endings) for part in parts), endings


@kernel
def _play_at_random(position: Position, games: int, chance: Chance, endings: Any) -> int:
    moves = 0
    for _ in range(games):
        deal(position, chance)
        while position[at.LEGAL]:
            play(position, any_of(chance, position[at.LEGAL]))
            moves += 1
        endings[position[at.HOLDERS]] += 1
    return moves
