from random import Random
from typing import Final

from stortok.bots._bot import only_move
from stortok.game import TAKE, Card, Move, Tier, View

# Under the French rules it is mostly hoarding that loses, and under the Swedish ones, overpaying.
HOARDS: Final = 0.45
OVERPAYS: Final = 0.5


class BeginnerBot:
    """Plays its cheapest card, but often hoards a trump or beats with too good a card."""

    def choose(self, view: View, rng: Random) -> Move:
        if move := only_move(view):
            return move
        cheapest, *dearer = (move for move in view.legal_moves if isinstance(move, Card))
        if not view.to_beat:
            return cheapest
        tier = view.trumps.tier
        trumps_a_plain_card = tier(view.to_beat) is Tier.PLAIN and tier(cheapest) is not Tier.PLAIN
        if trumps_a_plain_card and len(view.hand) > 1 and rng.random() < HOARDS:
            return TAKE
        near = [card for card in dearer[:2] if tier(card) <= tier(cheapest) + 1]
        return rng.choice(near) if near and rng.random() < OVERPAYS else cheapest
