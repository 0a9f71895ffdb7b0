"""What the adapters agree on: actions, rewards, and a view as text."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

from stortok.game import Move, State, View
from stortok.game.series import loss


def move_at(action: Any, moves: Sequence[Move]) -> Move:
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(moves):
        raise ValueError(f"an action is a whole number from 0 to {len(moves) - 1}, not {action!r}")
    return moves[number]


def rewards(state: State) -> list[float]:
    """Par less the seat's loss: they add up to 0, and are all 0 until the end."""
    par = 1 / state.players if state.is_over else 0.0
    return [par - loss(seat, state.losers) for seat in range(state.players)]


def spaced(words: Iterable[object]) -> str:
    return " ".join(map(str, words)) or "-"


def as_text(view: View) -> str:
    lines = [
        f"rules {view.rules}, turned {view.turned}, stock {view.stock_size}, takes {view.takes}",
        f"pile: {spaced(view.pile)}",
    ]
    for seat, size in enumerate(view.hand_sizes):
        own = f", hand {spaced(view.hand)}" if seat == view.seat else ""
        lines.append(f"seat {seat}: holds {size}, took {spaced(view.known[seat])}{own}")
    if view.is_over:
        lines.append(f"over, lost by seat {spaced(view.losers)}")
    else:
        task = f"beat or take {view.to_beat}" if view.to_beat else view.phase.replace("_", " ")
        lines.append(f"seat {view.turn} to {task}, then {spaced(view.waiting[1:])}")
    return "\n".join(lines)
