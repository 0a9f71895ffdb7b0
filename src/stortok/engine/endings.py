"""Solved endings, from a view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from stortok.bitboard import position as at
from stortok.bitboard.masks import PLACES, weakest
from stortok.bitboard.position import Position, position_of
from stortok.engine._compile import kernel
from stortok.engine._kernel import play
from stortok.engine._solver import LOST, UNKNOWN, WON, is_solvable, new_memory, solve_lead
from stortok.game import Move, View

NODES: Final = 10_000_000


@dataclass(frozen=True, slots=True)
class Solution:
    """Each tuple is in the order of the legal moves."""

    winning: tuple[Move, ...]
    losing: tuple[Move, ...]
    unsettled: tuple[Move, ...]
    """The moves that the budget did not cover."""
    nodes: int


def solve(view: View, nodes: int = NODES, first_of: Sequence[Move] = ()) -> Solution | None:
    """Sorts the legal moves; None unless the seat is in turn, with one opponent and no stock.

    With `first_of`, the legal moves in the order to try them, it stops at the first that wins.
    """
    if not view.legal_moves or view.stock_size:
        return None
    position = np.array(position_of(view), np.int64)
    if not _is_solvable(position):
        return None
    places = PLACES[view.trumps.high]
    results, used = dict.fromkeys(view.legal_moves, UNKNOWN), 0
    # A short look at every move first, so that one hard move cannot use up the budget.
    for each in (nodes // 64, nodes):
        if UNKNOWN not in results.values() or (first_of and WON in results.values()):
            break
        memory = new_memory(each)
        for move in first_of or view.legal_moves:
            if results[move] == UNKNOWN:
                budget = min(each, nodes - used)
                results[move], spent = _result(position, places[move], memory, budget)
                used += spent
                if first_of and results[move] == WON:
                    break
    winning, losing, unsettled = (
        tuple(move for move in results if results[move] == wanted)
        for wanted in (WON, LOST, UNKNOWN)
    )
    return Solution(winning, losing, unsettled, used)


def resistance(view: View, nodes: int = NODES) -> dict[Move, int]:
    """For each legal move in a solvable ending, the nodes that it takes to see through it.

    The losing move with the most is the most stubborn defence.
    """
    position, places = np.array(position_of(view), np.int64), PLACES[view.trumps.high]
    if not _is_solvable(position):
        raise ValueError("only endings with two holders and no stock can be solved")
    return {
        move: _result(position, places[move], new_memory(min(nodes, 1 << 18)), nodes)[1]
        for move in view.legal_moves
    }


def _result(before: Position, move: int, memory: tuple[Any, Any], budget: int) -> tuple[int, int]:
    """For the seat that makes the move: the result, and the nodes that it took."""
    seat, position = before[at.TURN], before.copy()
    result, nodes = _play_and_solve(position, move, *memory, budget)
    if position[at.PHASE] == at.OVER:
        return (LOST if position[at.HOLDERS] >> seat & 1 else WON), 0
    if position[at.PHASE] == at.BEAT_OR_TAKE:
        result, answers, nodes = LOST, int(position[at.LEGAL]), 0
        while answers and result != WON:
            outcome, spent = _result(position, weakest(answers), memory, budget - nodes)
            result = result if outcome == LOST else outcome
            answers, nodes = answers & (answers - 1), nodes + spent
    if result == UNKNOWN or position[at.TURN] == seat:
        return result, nodes
    return WON + LOST - result, nodes


@kernel
def _is_solvable(position: Position) -> bool:
    return is_solvable(position)


@kernel
def _play_and_solve(
    position: Position, move: int, table: Any, stack: Any, budget: int
) -> tuple[int, int]:
    play(position, move)
    if position[at.PHASE] in (at.OVER, at.BEAT_OR_TAKE):
        return UNKNOWN, 0
    return solve_lead(position, table, stack, budget)
