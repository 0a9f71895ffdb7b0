"""Mines the puzzles from two-player bot games: `python tools/mine_puzzles.py`."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count, islice
from math import log
from pathlib import Path
from random import Random

from stortok import State, bots
from stortok.coach.puzzles import Puzzle, best_play
from stortok.engine.endings import solve
from stortok.game import PRESETS

FOLDER = Path(__file__).parent.parent / "src" / "stortok" / "coach" / "data"
PUZZLES = 120
# Swedish endings are quick to mine, and few of them are hard.
GAMES = {"french": 200, "swedish": 1200}
# What a person can think through, and will not find by luck.
MOST_CARDS = 12
MOST_NODES = 30_000
MOST_DIFFICULTY = 100_000
LEAST_MOVES = 3
LINE_LENGTHS = range(4, 25)


def puzzle_at(state: State) -> Puzzle | None:
    view = state.view(state.turn)
    if state.stock or sum(view.hand_sizes) > MOST_CARDS or len(view.legal_moves) < LEAST_MOVES:
        return None
    solution = solve(view, MOST_NODES)
    if not solution or solution.unsettled or len(solution.winning) != 1:
        return None
    if bots.get("greedy").choose(view, Random(0)) in solution.winning:
        return None
    end, difficulty = state, 1.0
    while not end.is_over:
        if end.turn == state.turn and (step := solve(end.view(end.turn))):
            difficulty *= len(end.legal_moves) / len(step.winning)
        end = end.apply(best_play(end.view(end.turn)))
    if len(end.history) - len(state.history) not in LINE_LENGTHS:
        return None
    deck, moves = " ".join(state.deck), " ".join(ply.move for ply in state.history)
    name = hashlib.sha256(f"{state.rules} {deck} {moves}".encode()).hexdigest()[:8]
    return Puzzle(name, str(state.rules), deck, moves, str(solution.winning[0]), round(difficulty))


def mine(preset: str) -> Iterator[list[Puzzle]]:
    """The puzzles of each game that has any."""
    bot = bots.get("casual")
    for seed in count():
        state, rng, found = State.deal(2, preset, seed=seed), Random(seed), []
        while not state.is_over:
            if puzzle := puzzle_at(state):
                found.append(puzzle)
            state = state.apply(bot.choose(state.view(state.turn), rng))
        if found:
            yield found


def spread(games: list[list[Puzzle]]) -> Iterator[Puzzle]:
    """Even steps of difficulty, and at most one from a game, so that none gives another away."""
    left = [puzzle for game in games for puzzle in game]
    hardest = min(MOST_DIFFICULTY, max(puzzle.difficulty for puzzle in left))
    for step in reversed(range(PUZZLES)):
        wanted = log(LEAST_MOVES) + log(hardest / LEAST_MOVES) * step / (PUZZLES - 1)
        chosen = min(left, key=lambda puzzle: abs(log(puzzle.difficulty) - wanted))
        left = [puzzle for puzzle in left if puzzle.deck != chosen.deck]
        yield chosen


def main() -> None:
    for preset in PRESETS:
        chosen = sorted(
            spread(list(islice(mine(preset), GAMES[preset]))), key=lambda puzzle: puzzle.difficulty
        )
        rows = [{key: x for key, x in asdict(p).items() if key != "rules"} for p in chosen]
        path = FOLDER / f"puzzles-{preset}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        print(f"{path.name}: {len(rows)} puzzles, up to 1 in {chosen[-1].difficulty:,}")


if __name__ == "__main__":
    main()
