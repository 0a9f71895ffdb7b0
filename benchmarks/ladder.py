"""How often a simulated novice is the Stortok at a table of three, against each level."""

import argparse
from math import sqrt
from random import Random
from statistics import fmean, stdev

from stortok import TAKE, State, View, bots
from stortok.bots.registry import levels
from stortok.game import PRESETS
from stortok.game.series import loss

PLAYERS = 3
FIRST_SEED = 2_000_000
"""Nothing was tuned on the deals from here on."""


class Novice:
    """Its weakest card three times in four, or else any card, and no take by choice."""

    def choose(self, view: View, rng: Random) -> str:
        cards = [move for move in view.legal_moves if move != TAKE] or [TAKE]
        return cards[0] if rng.random() < 0.75 else rng.choice(cards)


def losses(level: str, rules: str, games: int) -> list[float]:
    """The novice takes the seats in turn, and each game has a deal of its own."""
    opponent, lost = bots.get(level), []
    for game in range(games):
        seat, seed = game % PLAYERS, FIRST_SEED + game
        seated = [Novice() if place == seat else opponent for place in range(PLAYERS)]
        end = bots.play(State.deal(PLAYERS, rules, seed=seed), seated, Random(seed))
        lost.append(loss(seat, end.losers))
    return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=list(levels()))
    parser.add_argument("--games", type=int, default=3000)
    options = parser.parse_args()
    for level in options.levels:
        for rules in PRESETS:
            lost = losses(level, rules, options.games)
            margin = 1.96 * stdev(lost) / sqrt(len(lost))
            seats = ", ".join(f"{fmean(lost[seat::PLAYERS]):.1%}" for seat in range(PLAYERS))
            print(
                f"{level} {rules}: {fmean(lost):.1%} ± {margin:.1%} of {len(lost)} games; "
                f"by seat, the dealer last: {seats}",
                flush=True,
            )


if __name__ == "__main__":
    main()
