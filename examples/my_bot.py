from random import Random

from stortok import Move, Phase, View


class MyBot:
    def choose(self, view: View, rng: Random) -> Move:
        moves = view.legal_moves  # Weakest first, and take last.
        if view.phase == Phase.LEAD_FROM_PILE:
            return moves[-1]  # It costs no card from hand, so make it hard to beat.
        return moves[0]
