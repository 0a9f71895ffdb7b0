"""What a player of `python_stortok` observes, as a string and as a tensor."""

from typing import Any

import numpy as np
import pyspiel

from stortok.envs._chance_game import ChanceGame
from stortok.envs._conventions import as_text, spaced
from stortok.game import HAND_SIZE
from stortok.network import LAYOUT, OBSERVATION_SIZE, observe


class Observer:
    """With perfect recall it gives the information state, which is a string only."""

    def __init__(self, kind: Any, params: Any) -> None:
        if params:
            raise ValueError(f"python_stortok takes no observation parameters, not {params}")
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("python_stortok shows public information, with one hand or with none")
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._recall = kind.perfect_recall
        tensor = np.zeros(OBSERVATION_SIZE, np.float32)
        self.tensor = None if self._recall else tensor
        self.dict = {} if self._recall else {name: tensor[part] for name, part in LAYOUT.items()}

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is not None:
            dealt = state._now.state
            self.tensor[:] = observe(dealt.view(self._seat(player))) if dealt else 0

    def string_from(self, state: Any, player: int) -> str:
        now, seat = state._now, self._seat(player)
        if self._recall or now.state is None:
            return _information_state(now, seat)
        drawing = f"\nplays {now.drawing} and draws" if now.drawing else ""
        return as_text(now.state.view(seat)) + drawing

    def _seat(self, player: int) -> int | None:
        return player if self._private else None


def _information_state(now: ChanceGame, seat: int | None) -> str:
    """Like `seat 1; dealt 6c 9h Jh Qd Ts; turned Jc; 0:Kc+? 1:take 0:7d+? 1:9h+Ad`."""
    steps, size = now.seen_by(seat), HAND_SIZE * now.players
    # Sorted: hands that differ only in the order they were dealt are the same hand.
    hand = spaced(sorted(step.move for step in steps[:size] if step.move))
    opening = f"seat {'-' if seat is None else seat}; dealt {hand}"
    if now.state is None:
        return f"{opening}; {len(steps)} of {size} cards out"
    play = "".join(
        f"+{step.move or '?'}" if step.by_chance else f" {step.seat}:{step.move}"
        for step in steps[size + 1 :]
    )
    return f"{opening}; turned {steps[size].move};{play}"
