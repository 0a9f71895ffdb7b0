"""What phones, word processors and pasting do to a record, undone. No line changes its number."""

import re
from typing import Final

STRING: Final = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|'
    r"'''.*?(?:'{3,5}|\Z)|"
    r'"(?:[^"\\\n]|\\.)*+"|'
    r"'[^'\n]*+'"
)
"""A string as TOML has them."""

_DOUBLE, _SINGLE = '"“”„‟«»″', "'‘’‚‹›′"
# Every branch that starts to scan also matches, so no stretch of text is scanned twice.
_PART: Final = re.compile(
    rf"""
      (?P<kept>{STRING} | \#[^\n]*+ | \\.)
    | (?P<key>^[ \t]*+(?:rules|deck|moves)[^\S\n]*+=[^\S\n]*+)
      (?P<bare>[^\s\[{{\#{_DOUBLE}{_SINGLE}][^\n\#{_DOUBLE}]*+)
    | [{_DOUBLE}]{{3}} (?P<triple>(?:[^\\{_DOUBLE}]|\\.)*+) [{_DOUBLE}]{{0,3}}
    | [{_DOUBLE}] (?P<double>(?:[^\\{_DOUBLE}]|\\.)*+) [{_DOUBLE}]?
    | [{_SINGLE}] (?P<single>(?:[^\\{_SINGLE}]|\\.|[{_SINGLE}](?=\w))*+) [{_SINGLE}]?
    | (?P<space>^```\w*+$ | [^\S\n\t ] | [\u200b\u2060\ufeff])
    """,
    re.DOTALL | re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)


def mended(text: str) -> str:
    """With straight quotes around all text, plain spaces, and no chat message's code fence."""
    return _PART.sub(_mended_part, text)


def _mended_part(part: re.Match[str]) -> str:
    kind = part.lastgroup or "kept"
    if kind in ("kept", "space"):
        return part["kept"] or " "
    words = part[kind]
    if kind == "bare":
        return f'{" ".join(part["key"].split())} "{words.strip()}"'
    if part.end(kind) == part.end():  # It was never closed.
        return part[0]
    if "\n" not in words:
        return f'"{words.strip()}"'
    # Only a key's whole value runs over several lines. Anything else has lost its closing quote.
    is_value = part.string[max(0, part.start() - 20) : part.start()].rstrip().endswith("=")
    return f'"""{words}"""' if is_value and "=" not in words else part[0]
