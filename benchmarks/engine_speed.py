"""The engine beside OpenSpiel's C++, on one core.

OpenSpiel has no Stortok, so the games differ: this compares card games of a similar size.
"""

import time
from collections.abc import Callable
from itertools import count
from random import Random

import pyspiel

from stortok import State, bots, engine

SECONDS, REPEATS, ITERATIONS = 1.0, 5, 10_000
Job = Callable[[int], int]


def our_moves(seed: int) -> int:
    return engine.simulate("french", players=4, games=20_000, seed=seed).moves


def their_moves(seed: int) -> int:
    game, moves = pyspiel.load_game("crazy_eights", {"players": 4}), 0
    seated = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(4)]
    for number in range(200):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, seated, 200 * seed + number)
        moves += state.move_number()  # Dealing and drawing count for them, and not for us.
    return moves


def our_simulations(seed: int) -> int:
    bot, rng, searches = bots.get("ismcts", iterations=ITERATIONS), Random(seed), 0
    state = State.deal(4, "french", seed=seed)
    while not state.is_over:
        searches += len(state.legal_moves) > 1
        state = state.apply(bot.choose(state.view(state.turn), rng))
    return searches * ITERATIONS


def their_simulations(seed: int) -> int:
    rng, searches, iterations = Random(seed), 0, ITERATIONS // 10
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(seed, evaluator, 2.0, iterations, -1, policy, False, False)
    # Their search crashes while cards are being passed.
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    while not state.is_terminal():
        legal = state.legal_actions()
        if state.is_chance_node() or len(legal) == 1:
            state.apply_action(rng.choice(legal))
        else:
            state.apply_action(bot.step(state))
            searches += 1
    return searches * iterations


def compare(unit: str, theirs_is: str, ours: Job, theirs: Job) -> None:
    """The two take turns, so that a busy machine slows both."""
    ours(0)
    done, spent, seeds = {ours: 0, theirs: 0}, {ours: 0.0, theirs: 0.0}, count(1)
    for job in (ours, theirs) * REPEATS:
        start = time.process_time()
        while time.process_time() - start < SECONDS:
            done[job] += job(next(seeds))
        spent[job] += time.process_time() - start
    our_rate, their_rate = (done[job] / spent[job] for job in (ours, theirs))
    print(
        f"{unit} a second: {our_rate:,.0f} against {their_rate:,.0f} on {theirs_is}, "
        f"{our_rate / their_rate:.1f} times as many"
    )


if __name__ == "__main__":
    compare("Random moves", "crazy_eights", our_moves, their_moves)
    compare("ISMCTS simulations", "hearts", our_simulations, their_simulations)
