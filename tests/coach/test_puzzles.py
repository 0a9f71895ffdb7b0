from datetime import date, timedelta
from random import Random

import pytest

from stortok import bots
from stortok.coach.puzzles import attempt, best_play, daily, every_puzzle, puzzles
from stortok.game import PRESETS

pytestmark = [pytest.mark.usefixtures("warm_engine")]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_puzzle_has_one_winning_move_that_greedy_misses(preset):
    from stortok.engine.endings import solve

    assert len(puzzles(preset)) >= 100
    assert [p.difficulty for p in puzzles(preset)] == sorted(p.difficulty for p in puzzles(preset))
    for puzzle in puzzles(preset):
        view = puzzle.state().view(puzzle.state().turn)
        solution = solve(view)
        assert (solution.winning, solution.unsettled) == ((puzzle.solution,), ())
        assert bots.get("greedy").choose(view, Random(0)) != puzzle.solution


@pytest.mark.parametrize("preset", PRESETS)
def test_right_moves_win_and_a_wrong_one_is_refuted(preset):
    for puzzle in puzzles(preset)[::10]:
        state = puzzle.state()
        seat = state.turn
        right, line = attempt(state, state.legal_moves[0])
        assert (right, line[-1].losers) == (False, (seat,))
        while not state.is_over:
            right, (*_, state) = attempt(state, best_play(state.view(seat)))
            assert right
        assert state.losers == (1 - seat,)


def test_the_daily_puzzle_goes_through_them_all():
    days = [date(2027, 1, 1) + timedelta(number) for number in range(len(every_puzzle()))]
    assert {daily(day).id for day in days} == set(every_puzzle())
    assert len(every_puzzle()) == sum(len(puzzles(preset)) for preset in PRESETS)


def test_the_miner_finds_a_shipped_puzzle_again():
    from tools.mine_puzzles import puzzle_at

    puzzle = puzzles("swedish")[0]
    assert puzzle_at(puzzle.state()).id == puzzle.id
