"""Moves a second through `view` + `apply`, in random games on one core.

Each figure is the best of ten runs, as other work on the machine only ever slows one down.
"""

import random
import time

from stortok import State


def moves_a_second(players: int, rules: str, games: int = 200) -> float:
    rng, moves = random.Random(1), 0
    start = time.process_time()
    for seed in range(games):
        state = State.deal(players, rules, seed=seed)
        while not state.is_over:
            state = state.apply(rng.choice(state.view(state.turn).legal_moves))
        moves += len(state.history)
    return moves / (time.process_time() - start)


if __name__ == "__main__":
    for rules in ("french", "swedish"):
        for players in range(2, 6):
            best = max(moves_a_second(players, rules) for _ in range(10))
            print(f"{rules:8} {players} players {best:9,.0f} moves/s")
