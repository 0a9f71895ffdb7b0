"""Writing TOML whose size stays in proportion to what it holds.

Left to itself, tomli-w repeats a table's name in the header of every table inside it, and indents
each item of a list by its depth. So only what is flat is laid out by it, and the rest goes inline.
"""

from collections.abc import Mapping
from typing import Any, Final

import tomli_w

_MOST_LINES: Final = 5
"""A list with an item for each seat gets a line for each."""


def write_toml(fields: Mapping[str, Any]) -> str:
    tables = {key: value for key, value in fields.items() if isinstance(value, Mapping)}
    text = _lines({key: value for key, value in fields.items() if key not in tables})
    return text + "".join(f"\n[{_key(key)}]\n{_lines(table)}" for key, table in tables.items())


def _lines(table: Mapping[str, Any]) -> str:
    return "".join(
        tomli_w.dumps({key: value}) if _is_short_list(value) else f"{_pair(key, value)}\n"
        for key, value in table.items()
    )


def _is_short_list(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) > _MOST_LINES:
        return False
    return not any(isinstance(item, list | tuple | Mapping) for item in value)


def _pair(key: str, value: object) -> str:
    return f"{_key(key)} = {_inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(_pair(key, item) for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
