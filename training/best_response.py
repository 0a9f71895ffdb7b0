"""Trains an opponent against one frozen network, and reports how often it beats that network.

Run it again to resume.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from stortok import arena
from stortok.game import Rules
from stortok.network.networks import Networks, Weights
from training.matches import against_rival
from training.player import Method, train_player
from training.stages import add_sizes, claim, positive, run_stage, working_in
from training.tables import Practice, duels

MATCH_SEED = 2032
"""Nothing is trained or tuned on these deals."""


# The second keeps a high rate and much entropy for longer, and so can wander further.
SCHEDULES = {
    "patient": (400, Method(rate=7e-4)),
    "hoarder": (550, Method(rate=7e-4, falls=(0, 550 / 1400))),
}
"""The rounds and the method of each. They are a yardstick, so they stay as they are."""


def train_exploiter(
    path: Path, target: Weights, rules: Rules, method: Method, rounds: int, size: int, seed: int
) -> None:
    """Begins as a copy of the target, and learns at tables for two against it as `expert`."""

    def seating(size: int, rng: np.random.Generator) -> Practice:
        return Practice(duels(size, rules), int(rng.integers(1 << 62)), rivals=[target])

    train = partial(train_player, size=size, seed=seed, method=method, seating=seating)
    describe = partial(against_rival, rival=target, rules=rules, games=size)
    run_stage(path, target, rounds, train, describe)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.best_response", description=__doc__)
    parser.add_argument("--weights", help="a player's file, or a run's folder; default: shipped")
    parser.add_argument("--schedule", choices=SCHEDULES, action="append", help="default: both")
    parser.add_argument("--rules", default="french")
    parser.add_argument("--out", type=Path, default=Path("training/runs/best-response"))
    parser.add_argument("--rounds", type=positive, help="shortens or lengthens each schedule")
    parser.add_argument(
        "--deals", type=positive, default=200, help="for master; expert gets 5 times as many"
    )
    parser.add_argument("--workers", type=positive, help="for those matches")
    add_sizes(parser)
    options = parser.parse_args(arguments)
    with working_in(options.out, parser):
        target, rules = Networks.at(options.weights), Rules.parse(options.rules)
        same = {name: vars(options)[name] for name in ("rounds", "tables", "seed")}
        claim(options.out, target.player_file, rules=str(rules), **same)
        for name in options.schedule or SCHEDULES:
            path, (rounds, method) = options.out / f"{name}.npz", SCHEDULES[name]
            sizes = options.rounds or rounds, options.tables, options.seed
            train_exploiter(path, target.player, rules, method, *sizes)
            for bot, deals in ("expert", 5 * options.deals), ("master", options.deals):
                victim = f"{bot},weights={options.weights}" if options.weights else bot
                result = arena.run(
                    [victim, f"expert,weights={path}"],
                    rules=rules,
                    deals=deals,
                    seed=MATCH_SEED,
                    workers=options.workers,
                    time_limit=float("inf"),
                ).bots[0]
                low, high = result.interval
                print(
                    f"{bot} lost {result.stortok_rate:.1%} ({low:.1%} to {high:.1%}) of "
                    f"{result.games:,} {rules} games to the {name} best response",
                    flush=True,
                )


if __name__ == "__main__":
    main()
