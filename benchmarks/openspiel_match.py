"""`master` against OpenSpiel's Python `ISMCTSBot`, two players, each deal from both seats."""

import argparse
from collections.abc import Sequence
from random import Random

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from stortok import Move, View, arena
from stortok.envs import openspiel
from stortok.network import actions

EXPLORATION = 0.7  # Returns span 1, as they do for the `ismcts` baseline.


class QuickChoice:
    """All that the rollouts ask of a `RandomState`, whose own `choice` would take half the time."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choice(self, options: Sequence[int], p: Sequence[float] | None = None) -> int:
        return self._rng.choices(options, p)[0]


class OpenSpielISMCTS:
    def __init__(self, simulations: int) -> None:
        self._simulations = simulations

    def choose(self, view: View, rng: Random) -> Move:
        state = openspiel.sample_state(view, rng)
        bot = ismcts.ISMCTSBot(
            state.get_game(),
            mcts.RandomRolloutEvaluator(1, QuickChoice(rng)),
            EXPLORATION,
            self._simulations,
            random_state=np.random.RandomState(rng.getrandbits(32)),
        )
        # Its own sampler takes no seed.
        bot.set_resampler(lambda root, player: root.resample_from_infostate(player, rng.random))
        return actions(view)[int(bot.step(state))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="master")
    parser.add_argument("--rules", default="french")
    parser.add_argument("--simulations", type=int, default=100)
    parser.add_argument("--deals", type=int, default=8)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--checkpoint")
    options = parser.parse_args()
    report = arena.run(
        [options.bot, f"{__file__}:OpenSpielISMCTS,simulations={options.simulations}"],
        rules=options.rules,
        deals=options.deals,
        seed=2026,
        workers=options.workers,
        time_limit=600,
        checkpoint=options.checkpoint,
    )
    if report.forfeits:
        raise SystemExit(f"{report.forfeits[0].name} {report.forfeits[0].message}")
    ours, theirs = report.bots
    print(
        f"{report.rules}: {ours.name} lost {ours.stortok_rate:.1%} "
        f"({ours.interval[0]:.1%} to {ours.interval[1]:.1%}) of {ours.games} games "
        f"to ISMCTSBot with {options.simulations} simulations; CPU a move "
        f"{1000 * ours.thinking.mean:.0f} ms against {1000 * theirs.thinking.mean:.0f} ms"
    )


if __name__ == "__main__":
    main()
