"""All that one seat may know, and nothing else."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from stortok.game._cards import PACK, Card, Move
from stortok.game._errors import IllegalMove, Reason
from stortok.game._history import History
from stortok.game._rules import Rules
from stortok.game._trumps import Trumps
from stortok.game._turn import Phase, refusal

if TYPE_CHECKING:
    from random import Random

    from stortok.game._state import State


@dataclass(frozen=True)
class View:
    """Made by `State.view`. Tuples that are by seat start with seat 0."""

    seat: int | None
    """None for a spectator."""
    hand: tuple[Card, ...]
    """Weakest first."""
    received: tuple[Card, ...]
    """The cards dealt to this seat and drawn by it, in the order they came."""
    legal_moves: tuple[Move, ...]
    """Weakest first and `take` last; empty off turn."""
    rules: Rules
    turned: Card
    trumps: Trumps
    phase: Phase
    waiting: tuple[int, ...]
    """The seats still to play in this round, beginning with the one in turn."""
    pile: tuple[Card, ...]
    """Bottom first."""
    hand_sizes: tuple[int, ...]
    known: tuple[tuple[Card, ...], ...]
    """By seat, the cards that everyone saw it take and that it still holds."""
    stock_size: int
    takes: int
    """Takes since a card was last beaten; the 50th is stalemate."""
    history: History
    losers: tuple[int, ...]

    @staticmethod
    def from_snapshot(snapshot: Mapping[str, Any]) -> View:
        """The view in a whole snapshot of a server's table. Raises `ValueError` if it has none."""
        from stortok.game._snapshot import view_in

        return view_in(snapshot)

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def to_beat(self) -> Card | None:
        return self.pile[-1] if self.phase is Phase.BEAT_OR_TAKE else None

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat cannot place: in the stock, or secret in other hands."""
        return self.trumps.sorted(set(PACK).difference(self.hand, self.pile, *self.known))

    def sample(self, rng: Random) -> State:
        """A state in which this seat would have this view; all such states are equally likely."""
        from stortok.game.sampling import sample

        return sample(self, rng)

    def refusal(self, move: str) -> IllegalMove | None:
        """Why this seat may not make the move now, or None if it may."""
        if not self.is_over and self.turn != self.seat:
            return IllegalMove(Reason.NOT_YOUR_TURN)
        return refusal(self, self.hand, Move(move))
