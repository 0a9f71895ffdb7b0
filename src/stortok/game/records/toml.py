"""Reading TOML as people type it."""

import re
import tomllib
from typing import Any, Final

from stortok.game._errors import BadRecord
from stortok.game.text import printable

MAX_BYTES: Final = 1 << 20
MAX_DEPTH: Final = 32
_TOO_DEEP: Final = f"it is nested more than {MAX_DEPTH} levels deep"
_ENCODINGS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_MAX_PARTS: Final = 100_000
_MAX_BITS: Final = 512
_TOO_LONG: Final = "it holds a number too long to read"

# A string or comment, to be skipped whole. One left open runs to the end, so nothing is rescanned.
_STRING: Final = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|'
    r"'''.*?(?:'{3,5}|\Z)|"
    r'"(?:[^"\\\n]|\\.)*+"|'
    r"'[^'\n]*+'"
)
_SKIPPED: Final = re.compile(rf"{_STRING}|#[^\n]*+|[\"'][^\n]*+", re.DOTALL)
_DOTTED_KEY: Final = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}")
# A list of cards that runs over several lines inside one pair of quotes.
_BROKEN_LINES: Final = re.compile(r'(?im)^([ \t]*+(?:deck|moves)\s*+=[^\S\n]*+)"([^"=]++)"')
# What comes with pasted text: a chat message's code fence, a French keyboard's no-break space.
_PASTED: Final = re.compile(
    rf"(?P<kept>{_SKIPPED.pattern})|^```\w*+$|[\u00a0\u202f]", re.DOTALL | re.MULTILINE
)


def read_toml(content: str | bytes) -> dict[str, Any]:
    size = len(content.encode(errors="replace") if isinstance(content, str) else content)
    if size > MAX_BYTES:
        raise BadRecord("it is larger than 1 MiB, which no game record is")
    text = content if isinstance(content, str) else _decode(content)
    text = re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))
    if not text.strip():
        raise BadRecord("it is empty")
    try:
        return _parse_or_mend(text)
    except tomllib.TOMLDecodeError as error:
        hint = '; text needs straight quotes (")' if re.search("[“”«»]", text) else ""
        raise BadRecord(f"it is not valid TOML: {printable(str(error)[:200])}{hint}") from None


def _parse_or_mend(text: str) -> dict[str, Any]:
    try:
        return _parse(text)
    except tomllib.TOMLDecodeError:
        mended = _BROKEN_LINES.sub(r'\1"""\2"""', text)
        mended = _PASTED.sub(lambda found: found["kept"] or " ", mended)
        if mended == text:
            raise
    return _parse(mended)


def _decode(content: bytes) -> str:
    from charset_normalizer import from_bytes  # Here, as `import stortok` should stay quick.

    # A deck of cards does not look like prose, so nothing may be turned away as noise.
    if (found := from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()) is None:
        raise BadRecord("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(found)


def _parse(text: str) -> dict[str, Any]:
    # tomllib takes quadratic time over the parts of a dotted key, so look before it does.
    structure = _SKIPPED.sub("", text)
    if _DOTTED_KEY.search(structure):
        raise BadRecord(_TOO_DEEP)
    if sum(map(structure.count, ".,=[")) > _MAX_PARTS:
        raise BadRecord("it is nested too deep, or has too many keys and values, for a game record")
    try:
        fields = tomllib.loads(text)
    except RecursionError:
        raise BadRecord(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:
        raise BadRecord(_TOO_LONG) from None
    level: list[Any] = [fields]
    for _ in range(MAX_DEPTH):
        if any(isinstance(item, int) and item.bit_length() > _MAX_BITS for item in level):
            raise BadRecord(_TOO_LONG)
        nests = [item for item in level if isinstance(item, dict | list)]
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    if level:
        raise BadRecord(_TOO_DEEP)
    return fields
