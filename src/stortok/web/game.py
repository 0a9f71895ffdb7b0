"""One game at a table: its state, who sits where, and what its record will say."""

from __future__ import annotations

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import reduce
from typing import Any

from stortok.game import Record, State
from stortok.game.deck import seal
from stortok.web.secrets import new_address


@dataclass(frozen=True)
class Game:
    number: int
    """From 1 at each table."""
    state: State
    seating: tuple[int, ...]
    """By seat, the chair. Chairs stay put while the deal moves round."""
    notes: dict[str, Any] = field(default_factory=dict)
    """Keys for the record, such as `undo`."""
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    address: str = field(default_factory=new_address)
    """Where the game can be seen once it is over."""
    started: float = field(default_factory=time.time)

    @property
    def seal(self) -> str:
        return seal(self.state.deck, self.salt)

    def noting(self, **notes: Any) -> Game:
        return replace(self, notes=self.notes | notes)

    def before_last_move_of(self, seat: int) -> Game | None:
        plies = list(self.state.history)
        own = [number for number, ply in enumerate(plies) if ply.seat == seat]
        if not own:
            return None
        deal = State.deal(self.state.players, self.state.rules, deck=self.state.deck)
        return replace(self, state=reduce(State.apply, (p.move for p in plies[: own[-1]]), deal))

    def record(self, names: Sequence[str], bots: Sequence[str]) -> Record:
        date = datetime.fromtimestamp(int(self.started), UTC)
        extra = {"date": date, "bots": list(bots), "seal": self.seal, "salt": self.salt}
        return Record.from_state(self.state, names, extra | self.notes)
