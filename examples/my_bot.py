from stortok import Phase


class MyBot:
    def choose(self, view, rng):
        moves = view.legal_moves  # Weakest first, and take last.
        if view.phase == Phase.LEAD_FROM_PILE:
            return moves[-1]  # It costs no card from hand, so make it hard to beat.
        return moves[0]
