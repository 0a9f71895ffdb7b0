"""A game whose deck is not fixed in advance: chance names each card as it is dealt or drawn."""

from __future__ import annotations

from dataclasses import dataclass, replace

from stortok.game import HAND_SIZE, PACK, Card, Move, Rules, State
from stortok.game.sampling import Step, draws


@dataclass(frozen=True, slots=True)
class ChanceGame:
    players: int
    rules: Rules
    steps: tuple[Step, ...] = ()
    state: State | None = None
    """None during the deal. The order of its stock means nothing."""
    drawing: Move | None = None
    """A move that is not in `state` yet, as it waits for the card it draws."""

    @property
    def is_chance(self) -> bool:
        return self.state is None or self.drawing is not None

    @property
    def undealt(self) -> tuple[Card, ...]:
        if self.state:
            return self.state.stock
        dealt = {step.move for step in self.steps}
        return tuple(card for card in PACK if card not in dealt)

    def after_move(self, move: Move) -> ChanceGame:
        assert self.state
        steps = (*self.steps, Step(False, self.state.turn, move))
        after = self.state.apply(move)
        if draws(after.history[-1]):
            return ChanceGame(self.players, self.rules, steps, self.state, move)
        return ChanceGame(self.players, self.rules, steps, after)

    def after_chance(self, card: Move) -> ChanceGame:
        undealt = self.undealt
        if card not in undealt:
            raise ValueError(f"chance cannot give {card}, which is not among the cards left")
        place = undealt.index(card)
        stock = (undealt[place], *undealt[:place], *undealt[place + 1 :])
        if self.state and self.drawing:
            deck = (*self.state.deck[: -len(stock)], *stock)
            state = replace(self.state, deck=deck, stock=stock).apply(self.drawing)
            step = Step(True, self.state.turn, card)
            return ChanceGame(self.players, self.rules, (*self.steps, step), state)
        seat = _dealt_to(len(self.steps), self.players)
        steps = (*self.steps, Step(True, seat, card))
        if seat is not None:
            return ChanceGame(self.players, self.rules, steps)
        cards = [*(str(step.move) for step in self.steps), *stock]
        return ChanceGame(
            self.players, self.rules, steps, State.deal(self.players, self.rules, deck=cards)
        )

    def seen_by(self, seat: int | None) -> list[Step]:
        return [
            Step(True, step.seat, None)
            if step.by_chance and step.seat not in (seat, None)
            else step
            for step in self.steps
        ]

    def __deepcopy__(self, memo: object) -> ChanceGame:
        return self  # It never changes, and OpenSpiel's clone() would copy it card by card.


def _dealt_to(place: int, players: int) -> int | None:
    return place % players if place < HAND_SIZE * players else None
