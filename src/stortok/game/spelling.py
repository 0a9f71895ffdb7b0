"""The ways people write a move, reduced to the standard spelling."""

import re

_RANKS = {rank.lower(): rank for rank in "6789TJQKA"} | {"10": "T"}
# Beside a suit letter these would be ambiguous ("Ds": which is the suit?), so they need a symbol.
_RANKS_BESIDE_A_SYMBOL = _RANKS | {
    **dict.fromkeys(("jack", "v", "valet", "kn", "knekt"), "J"),
    **dict.fromkeys(("queen", "d", "dame", "dam"), "Q"),
    **dict.fromkeys(("king", "r", "roi", "kung"), "K"),
    **dict.fromkeys(("ace", "as", "e", "ess"), "A"),
}
_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤", "cdhs" * 2, strict=True))
_TAKE = ("take", "prendre", "ta", "ta upp")
# Phones follow a suit symbol with a selector that picks its emoji or text form, and pasted text
# brings spaces of no width.
_INVISIBLE = dict.fromkeys((0xFE0E, 0xFE0F, 0x200B, 0x2060, 0xFEFF))
_SYMBOL, _RANK = f"[{''.join(_SYMBOLS)}]", f"(?:{'|'.join(_RANKS_BESIDE_A_SYMBOL)})"
# A space parts two words, except in "ta upp" and between a lone symbol and its rank.
_WORD = re.compile(
    rf"(?:ta ++upp|{_SYMBOL} ++{_RANK}|{_RANK} ++{_SYMBOL})(?![^\s,;])|[^\s,;]+", re.IGNORECASE
)


def standard_spelling(text: str) -> str | None:
    """`Tc` for `10♣`, `take` for `Prendre`, None for what is no move."""
    text = text.translate(_INVISIBLE).strip().lower()
    if text in _TAKE:
        return "take"
    if not text:
        return None
    if text[0] in _SYMBOLS:
        rank, suit = _RANKS_BESIDE_A_SYMBOL.get(text[1:].strip()), _SYMBOLS[text[0]]
    elif text[-1] in _SYMBOLS:
        rank, suit = _RANKS_BESIDE_A_SYMBOL.get(text[:-1].strip()), _SYMBOLS[text[-1]]
    else:
        rank, suit = _RANKS.get(text[:-1]), text[-1]
    return rank + suit if rank and suit in "cdhs" else None


def split_moves(text: str) -> list[str]:
    """The words of a list of cards or moves, parted by spaces, commas or line breaks."""
    return _WORD.findall(text.translate(_INVISIBLE))
