"""Text for outputs that cannot show every character."""

import unicodedata
from typing import Final

from anyascii import anyascii

# As they are typed, where the library would spell them out or widen them.
_PLAIN: Final = dict(zip("♣♦♥♠«»·", 'cdhs""-', strict=True))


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
        character if can_show(character, encoding) else _PLAIN.get(character) or anyascii(character)
        for character in unicodedata.normalize("NFC", text)
    )


def folded(text: str) -> str:
    """What is compared of typed text: neither case, accents nor spaces."""
    return "".join(fitted(text.lower(), "ascii").split())
