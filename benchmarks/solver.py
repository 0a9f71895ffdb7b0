"""The solver on the first position without a stock in two-player games between bots."""

import time
from random import Random

import numpy as np

from stortok import State, View, bots
from stortok.engine.endings import solve

GAMES = 200


def ending(name: str, rules: str, seed: int) -> View:
    bot, rng, state = bots.get(name), Random(seed), State.deal(2, rules, seed=seed)
    while state.stock:
        state = state.apply(bot.choose(state.view(state.turn), rng))
    return state.view(state.turn)


def main() -> None:
    solve(ending("greedy", "french", 0))
    print("Every legal move solved: median, 90th percentile and worst")
    for rules in ("french", "swedish"):
        for name in ("expert", "casual", "greedy"):
            nodes, milliseconds, unsettled = [], [], 0
            for seed in range(GAMES):
                view, start = ending(name, rules, seed), time.process_time()
                solution = solve(view)
                milliseconds.append(1000 * (time.process_time() - start))
                assert solution
                nodes.append(solution.nodes)
                unsettled += bool(solution.unsettled)
            print(
                f"{rules:8} {name:7}",
                *(f"{ms:7.2f}" for ms in np.quantile(milliseconds, [0.5, 0.9, 1])),
                "ms",
                *(f"{count:10,.0f}" for count in np.quantile(nodes, [0.5, 0.9, 1])),
                f"nodes, {unsettled} of {GAMES} over budget",
            )


if __name__ == "__main__":
    main()
