"""The 36 cards and the 37 moves."""

from __future__ import annotations

from enum import IntEnum, StrEnum
from typing import Final, NoReturn, Self, TypeVar

from stortok.game._errors import UnreadableMove
from stortok.game.spelling import standard_spelling


class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["cdhs".index(self)]


class Rank(IntEnum):
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


class Move(str):
    """A card or `take`. `Move("10♣")` reads any spelling; a move equals its standard text."""

    number: int
    """0 to 35 for the cards in the order of `PACK`, 36 for `take`."""

    def __new__(cls, text: str) -> Self:
        move = None
        if isinstance(text, str):
            move = _BY_TEXT.get(text) or _BY_TEXT.get(standard_spelling(text) or "")
        if not isinstance(move, cls):
            raise UnreadableMove(text)
        return move

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a move cannot be changed")


class Card(Move):
    rank: Rank
    suit: Suit

    @property
    def label(self) -> str:
        """The card as it is printed in English: `10♣`."""
        return ("10" if self.rank is Rank.TEN else self[0]) + self.suit.symbol


_M = TypeVar("_M", bound=Move)


def _create(kind: type[_M], text: str, **attributes: object) -> _M:
    move = str.__new__(kind, text)
    vars(move).update(attributes)
    return move


PACK: Final[tuple[Card, ...]] = tuple(
    _create(Card, letter + suit, number=9 * row + rank - Rank.SIX, rank=rank, suit=suit)
    for row, suit in enumerate(Suit)
    for letter, rank in zip("6789TJQKA", Rank, strict=True)
)
TAKE: Final = _create(Move, "take", number=len(PACK))
MOVES: Final[tuple[Move, ...]] = (*PACK, TAKE)
_BY_TEXT: Final = {str(move): move for move in MOVES}
