"""The ways people write a move, in any of the languages, reduced to the standard spelling.

Records, the terminal's prompt and `Move` all read cards here.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple


def _meanings(**spellings: str) -> dict[str, str]:
    return {word: key.lstrip("_") for key, words in spellings.items() for word in words.split()}


# All of these are as `folded` gives them.
_LETTERS: Final = {rank.lower(): rank for rank in "6789TJQKA"} | {"10": "T"}
_LOCAL_LETTERS: Final = _meanings(J="v kn", Q="d", K="r", A="e")
_RANKS: Final = (_LETTERS | _LOCAL_LETTERS) | _meanings(
    _6="six sex sexa",
    _7="seven sept sju sjua",
    _8="eight huit atta",
    _9="nine neuf nio nia",
    T="ten dix tio tia",
    J="jack knave valet knekt",
    Q="queen dame reine dam drottning",
    K="king roi kung",
    A="ace as ess",
)
_SUITS: Final = _meanings(
    c="♣ ♧ club clubs trefle trefles klover",
    d="♦ ♢ diamond diamonds carreau carreaux ruter",
    h="♥ ♡ ❤ heart hearts coeur coeurs hjarter",
    s="♠ ♤ spade spades pique piques spader",
)
_TAKE: Final = re.compile(
    r"takes?|took|pick(?:s|ed)? ?up|prend(?:s|re)?|prenez|prise?|(?:tar?|tog)(?: ?upp)?"
)
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_CARDS: Final = (
    re.compile(rf"(?P<rank>{'|'.join(_LETTERS | _LOCAL_LETTERS)}) ?(?P<suit>[cdhs])"),
    re.compile(rf"{_RANK} ?(?:of ?|de ?)?{_SUIT}"),
    re.compile(rf"{_SUIT} ?{_RANK}"),
)
_FILLERS: Final = frozenset(("", "the", "and", "then", "le", "la", "l", "et", "puis", "och"))
_MOST_WORDS: Final = 3
_MOST_PARTS: Final = 50_000

# A comment, a run of punctuation, or a word. "#3" is a move's number, and dashes count as spaces.
_PUNCTUATION: Final = r",;.:!?/|()\[\]\"'“”„«»‘’…•·*>→"
_PART: Final = re.compile(
    rf"#(?!\d)[^\n]*+|(?P<stop>[{_PUNCTUATION}]++)|(?P<word>[^\s#\-–—{_PUNCTUATION}]++)"
)


class Typed(NamedTuple):
    """One item of a list of moves."""

    move: str | None
    """In the standard spelling; None for what is no move."""
    start: int
    end: int


def typed_move(text: str) -> str | None:
    """`Tc` for `10♣`, `Qh` for `Dh` or `dame de cœur`, `take` for `Prend`; None for no move."""
    return _move(" ".join(folded(text).split()))


def standard_spelling(text: str) -> str | None:
    """As `typed_move`, but for programs: in `Ds` either letter could be meant as the suit."""
    letters = "".join(folded(text).split())
    return None if letters[:-1] in _LOCAL_LETTERS and letters[-1] in "cdhs" else typed_move(text)


def split_moves(text: str) -> list[str]:
    """A list of cards or moves in the standard spelling. What is no move stays as it was typed."""
    return [move or text[start:end] for move, start, end in typed_moves(text)]


def is_too_long(text: str) -> bool:
    """Whether a list has more in it than the longest game, numbered and in words, could have."""
    return any(islice(_PART.finditer(text), _MOST_PARTS, None))


def typed_moves(text: str) -> Iterator[Typed]:
    """The moves in a list, without its numbering, punctuation and comments."""
    parts = (part for part in _PART.finditer(text) if part.lastgroup)
    ahead: deque[tuple[str, re.Match[str]]] = deque()
    moves = number = 0
    while True:
        ahead.extend((folded(part[0]), part) for part in islice(parts, _MOST_WORDS - len(ahead)))
        if not ahead:
            return
        word, first = ahead[0]
        move, length = _longest_move([word for word, _ in ahead])
        *_, (_, last) = (ahead.popleft() for _ in range(length))
        if first["stop"] or word in _FILLERS:
            continue
        # Numbers that start at 1 and keep pace with the moves are not ranks that lack a suit.
        could_number = not move and word.isdecimal() and len(word) < 6 and (number or word == "1")
        if could_number and number <= int(word) <= moves + 1:
            number = int(word)
        else:
            moves += 1
            yield Typed(move, first.start(), last.end())


def _longest_move(words: list[str]) -> tuple[str | None, int]:
    """The move that the words begin with, and how many of them it takes."""
    for length in range(len(words), 0, -1):
        if move := _move(" ".join(words[:length])):
            return move, length
    return None, 1


def _move(words: str) -> str | None:
    for pattern in _CARDS:
        if card := pattern.fullmatch(words):
            return _RANKS[card["rank"]] + _SUITS.get(card["suit"], card["suit"])
    return "take" if _TAKE.fullmatch(words) else None


def folded(text: str) -> str:
    """Without case, accents, spaces of no width, or the mark that makes a suit an emoji."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text[:200].lower().replace("œ", "oe"))
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
