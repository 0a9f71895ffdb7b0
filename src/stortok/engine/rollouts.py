"""Playing each candidate move on, with the network in every seat, over the same sampled deals."""

from typing import Any, Final, NamedTuple

from stortok.bitboard import position as at
from stortok.bitboard.masks import weakest
from stortok.bitboard.position import Position
from stortok.engine._compile import compiled, kernel
from stortok.engine._inference import Layers, Scratch, best_move, risk, think
from stortok.engine._kernel import copy, loss
from stortok.engine._sampling import Places, deal_again
from stortok.engine._solver import UNKNOWN, WON, is_solvable, solve_lead
from stortok.engine.batch import advance
from stortok.engine.chance import Chance

NODES_A_THOUGHT: Final = 40
"""Work is counted in runs of the network; so many solver nodes take as long as one."""
NEGLIGIBLE: Final = 0.12


class Plan(NamedTuple):
    trace: float
    """At each of the seat's own choices, the share of the result that is left to what follows.

    The rest is the valuer's estimate there, which is less exact but far less noisy.
    """
    ending_trace: float
    """The same once the stock is gone."""
    nodes: int
    """The solver's budget in each rollout; with 0, endings are left to the network."""
    greedy_seats: int
    """As bits, the seats that are taken to play like `greedy`."""


@kernel
def roll_out(
    root: Position,
    position: Position,
    moves: Any,
    losses: Any,
    plan: Plan,
    places: Places,
    policy: Layers,
    valuer: Layers,
    scratch: Scratch,
    memory: tuple[Any, Any],
    chance: Chance,
) -> int:
    """Fills `losses`, deals by moves, and returns the work done."""
    work = 0
    for deal in range(len(losses)):
        deal_again(root, places, chance)
        for index in range(len(moves)):
            copy(root, position, at.FIELDS)
            losses[deal, index], spent = _play_on(
                position, moves[index], plan, policy, valuer, scratch, memory
            )
            work += spent
    return work


@compiled
def _play_on(
    position: Position,
    move: int,
    plan: Plan,
    policy: Layers,
    valuer: Layers,
    scratch: Scratch,
    memory: tuple[Any, Any],
) -> tuple[float, int]:
    seat, nodes, work = position[at.TURN], plan.nodes, 1
    settled, share = 0.0, 1.0
    while True:
        advance(position, move)
        legal, turn = position[at.LEGAL], position[at.TURN]
        if not legal or not position[at.HANDS + seat]:
            return settled + share * loss(position, seat), work
        if nodes > 0 and position[at.PHASE] != at.BEAT_OR_TAKE and is_solvable(position):
            result, spent = solve_lead(position, memory[0], memory[1], nodes)
            nodes, work = nodes - spent, work + spent // NODES_A_THOUGHT
            if result != UNKNOWN:
                return settled + share * ((result == WON) != (turn == seat)), work
        if legal & (legal - 1) == 0 or plan.greedy_seats >> turn & 1:
            move = weakest(legal)
            continue
        if turn == seat:
            think(valuer, position, scratch)
            left = share * (plan.trace if position[at.STOCK_SIZE] else plan.ending_trace)
            if left < NEGLIGIBLE:
                return settled + share * risk(scratch), work
            settled, share, work = settled + (share - left) * risk(scratch), left, work + 1
        if turn != seat or valuer.first is not policy.first:
            think(policy, position, scratch)
            work += 1
        move = best_move(position, scratch)
