"""The two ways to name a move: by its number in the menu, or by typing the card."""

from collections.abc import Sequence
from typing import Final

from stortok.game import PACK, TAKE, Move, Rank
from stortok.game.spelling import typed_move
from stortok.locale.wording import Wording

# 6 to 10 are ranks, so the menu leaves them out: a card that lacks its suit never plays another.
_NUMBERS: Final = (*range(1, Rank.SIX), *range(Rank.JACK, Rank.JACK + len(PACK)))


def menu(legal_moves: Sequence[Move]) -> dict[Move, str]:
    """The number of each move. Taking is always 0."""
    numbers = iter(_NUMBERS)
    return {move: "0" if move is TAKE else str(next(numbers)) for move in legal_moves}


def read_move(line: str, legal_moves: Sequence[Move]) -> Move:
    """The move that a line names, legal or not. Raises `UnreadableMove`."""
    numbered = {number: move for move, number in menu(legal_moves).items()}
    numbered.setdefault("0", TAKE)  # So that a leader who tries it is told why not.
    numbered.setdefault("1", TAKE)  # With nothing else to choose, it is the first choice too.
    return numbered.get(line) or Move(typed_move(line) or line)


def lone_rank(line: str, wording: Wording) -> Rank | None:
    """The rank, if the line is a card without its suit."""
    for card in PACK:
        if line.lower() in (card[0].lower(), wording.letter(card.rank).lower()):
            return card.rank
    return None
