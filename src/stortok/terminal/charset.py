"""Text for outputs that cannot show every character."""

import unicodedata
from typing import Final

_PLAIN: Final = str.maketrans(
    dict(zip("’«»\u00a0·─æøß", ("'", '"', '"', " ", "-", "-", "ae", "o", "ss"), strict=True))
    | {"œ": "oe", "Œ": "OE", "Æ": "AE", "Ø": "O"}
    | dict(zip("♣♦♥♠", "cdhs", strict=True))
)


def can_show(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


def fitted(text: str, encoding: str) -> str:
    """The text with the nearest ASCII for whatever the encoding lacks: `cœur` as `coeur`."""
    if can_show(text, encoding):
        return text
    return "".join(
        character if can_show(character, encoding) else _nearest(character)
        for character in unicodedata.normalize("NFC", text)
    )


def folded(text: str) -> str:
    """What is compared of typed text: neither case, accents nor spaces."""
    return "".join(fitted(text.lower(), "ascii").split())


def _nearest(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character.translate(_PLAIN))
    return parts.encode("ascii", "ignore").decode() or "?"
