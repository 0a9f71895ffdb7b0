from stortok.game import Move, View


def only_move(view: View) -> Move | None:
    """The move, if there is no choice."""
    if not view.legal_moves:
        raise ValueError("this seat has no move to make")
    return view.legal_moves[0] if len(view.legal_moves) == 1 else None
