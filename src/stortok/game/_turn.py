"""What the player in turn may do, and why anything else is refused."""

from enum import StrEnum
from typing import Protocol

from stortok.game._cards import TAKE, Card, Move
from stortok.game._errors import IllegalMove, Reason
from stortok.game._rules import Rules
from stortok.game._trumps import Trumps, beaters, why_not_beaten


class Phase(StrEnum):
    BEAT_OR_TAKE = "beat_or_take"
    LEAD_FROM_HAND = "lead_from_hand"
    LEAD_FROM_PILE = "lead_from_pile"
    OVER = "over"


# Plain names read better in the rules, and Python 3.11 is slow to look up an enum's members.
BEAT_OR_TAKE, LEAD_FROM_HAND, LEAD_FROM_PILE, OVER = Phase


class Table(Protocol):
    """The public facts that decide, with a hand, what is legal. States and views have them."""

    @property
    def rules(self) -> Rules: ...
    @property
    def trumps(self) -> Trumps: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def pile(self) -> tuple[Card, ...]: ...


def legal_moves(table: Table, hand: tuple[Card, ...]) -> tuple[Move, ...]:
    phase = table.phase
    if phase is BEAT_OR_TAKE:
        stronger = beaters(table.trumps.high, table.rules.beat)[table.pile[-1]]
        return (*filter(stronger.__contains__, hand), TAKE)
    if phase is LEAD_FROM_HAND:
        return hand
    if phase is LEAD_FROM_PILE:
        return table.trumps.sorted(table.pile)
    return ()


def refusal(table: Table, hand: tuple[Card, ...], move: Move) -> IllegalMove | None:
    phase = table.phase
    if phase is OVER:
        return IllegalMove(Reason.GAME_OVER)
    if not isinstance(move, Card):
        return None if phase is BEAT_OR_TAKE else IllegalMove(Reason.LEADER_CANNOT_TAKE)
    if phase is LEAD_FROM_PILE:
        return None if move in table.pile else IllegalMove(Reason.NOT_IN_PILE, move)
    if move not in hand:
        return IllegalMove(Reason.NOT_IN_HAND, move)
    if phase is LEAD_FROM_HAND:
        return None
    to_beat = table.pile[-1]
    reason = why_not_beaten(table.trumps.high, table.rules.beat, move, to_beat)
    return IllegalMove(reason, move, to_beat) if reason else None
