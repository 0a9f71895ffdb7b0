"""Trains an exploiter against a player, and then the player against all the exploiters so far.

It does that for several generations, and then trains a judge. Run it again to resume.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stortok.game import PRESETS, Rules
from stortok.network.networks import Networks, Weights, load, save
from training.best_response import RECIPES, train_exploiter
from training.judge import judge_for
from training.matches import against_greedy, against_rival
from training.player import SPARRING, Schedule, train_player
from training.stages import add_sizes, checkpoint_of, claim, positive, run_stage, working_in
from training.tables import Practice, duels, mixed_tables

RATE = 5e-4
DUELS = 0.4
"""The share of tables with a rival. The rest are the usual mix, so that nothing is forgotten."""
UNUSUAL_STARTS = 0.2
EXPLORATION = 0.004
EXPLOITERS = (
    ("hoarder", "french"),
    ("patient", "french"),
    ("hoarder", "french"),
    ("patient", "swedish"),
)
"""The generations take these in turn. `french` leaves far more to exploit."""


class Rival(NamedTuple):
    weights: Weights
    rules: Rules


def league_tables(rivals: Sequence[Rival], size: int, rng: np.random.Generator) -> Practice:
    """The newest rival gets a third of the duels, and all of them share the rest."""
    pairs = round(DUELS * size / 2)
    numbers = [
        len(rivals) - 1 if n % 3 == 0 else int(rng.integers(len(rivals))) for n in range(pairs)
    ]
    tables = [table for n in numbers for table in duels(2, rivals[n].rules, n)]
    return Practice(
        tables + mixed_tables(size - len(tables), rng, SPARRING),
        seed=int(rng.integers(1 << 62)),
        rivals=[rival.weights for rival in rivals],
        unusual=UNUSUAL_STARTS,
    )


def train_generation(
    path: Path, player: Weights, rivals: Sequence[Rival], rounds: int, size: int, seed: int
) -> None:
    train = partial(
        train_player,
        size=size,
        seed=seed,
        schedule=Schedule(RATE, rounds),
        seating=partial(league_tables, rivals),
        exploration=EXPLORATION,
    )

    def describe(weights: Weights) -> str:
        return against_rival(weights, *rivals[-1], games=size) + against_greedy(weights, size)

    run_stage(path, player, rounds, train, describe)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.league", description=__doc__)
    parser.add_argument("--weights", help="the player to begin from; default: the shipped one")
    parser.add_argument("--out", type=Path, default=Path("training/runs/league"), help="folder")
    parser.add_argument("--generations", type=positive, default=8, help="may be raised later")
    parser.add_argument("--rounds", type=positive, default=600, help="the player's, a generation")
    parser.add_argument("--exploiter-rounds", type=positive, help="default: as its schedule says")
    parser.add_argument("--judge-rounds", type=positive, default=150)
    add_sizes(parser)
    options = parser.parse_args(arguments)
    final, judge, size = options.out / "player.npz", options.out / "judge.npz", options.tables
    with working_in(options.out, parser):
        start = Networks.at(options.weights)
        same = ("rounds", "exploiter_rounds", "tables", "seed")
        claim(options.out, start.player_file, **{name: vars(options)[name] for name in same})
        player, rivals = start.player, [Rival(start.player, rules) for rules in PRESETS.values()]
        for number, (name, preset) in zip(range(1, options.generations + 1), cycle(EXPLOITERS)):
            seed, path = options.seed * 1000 + number, options.out / f"exploiter-{number}.npz"
            recipe = RECIPES[name].lasting(options.exploiter_rounds)
            train_exploiter(path, player, PRESETS[preset], recipe, size, seed)
            rivals.append(Rival(load(path), PRESETS[preset]))
            path = options.out / f"player-{number}.npz"
            train_generation(path, player, rivals, options.rounds, size, seed)
            player = load(path)
        if not final.exists() or any((load(final)[n] != player[n]).any() for n in player):
            checkpoint_of(judge).unlink(missing_ok=True)  # It judged another generation.
        save(player, final)
        judge_for(final, judge, options.judge_rounds, size, options.seed)
    print(f"Wrote {final} and {judge}")


if __name__ == "__main__":
    main()
