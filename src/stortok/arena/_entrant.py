"""A bot as it is named: `ismcts,iterations=500`, `module:Class` or `file.py:Class`."""

import ast
import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial, reduce
from importlib import import_module
from typing import Any

from stortok import bots
from stortok.arena._sources import Source, digest, file_sources, module_sources
from stortok.game.text import quoted


@dataclass(frozen=True)
class Entrant:
    name: str
    module: str | None
    """None for a built-in bot."""
    attribute: str
    parameters: dict[str, Any]
    sources: dict[str, Source]

    @staticmethod
    def parse(name: str) -> "Entrant":
        if not isinstance(name, str):
            raise TypeError(f'bots go by name, like "greedy" or "file.py:Class", not {name!r}')
        target, *settings = re.split(r",\s*(?=[^\W\d]\w*=)", name)
        parameters = _parameters(settings)
        if target in bots.names():
            return Entrant(name, None, target, parameters, {})
        where, _, attribute = target.rpartition(":")
        if not where or not _is_dotted_name(attribute):
            raise ValueError(
                f"unknown bot {quoted(name, 200)}; name one of {', '.join(bots.names())}, or your "
                "own as file.py:Class or module:Class, with parameters like ismcts,iterations=500"
            )
        if where == "__main__":
            raise ValueError(
                f"workers cannot import {target}; name its file, as file.py:{attribute}"
            )
        if where.endswith(".py") or not _is_dotted_name(where):
            module, sources = file_sources(where)
        else:
            module, sources = where, module_sources(where)
        return Entrant(name, module, attribute, parameters, sources)

    @property
    def is_built_in(self) -> bool:
        return self.module is None

    @property
    def fingerprint(self) -> str:
        """Changes when the bot's own code does."""
        return digest(self.sources) if self.sources else ""

    def load(self) -> Callable[[], bots.Bot]:
        """Imports the bot, once its sources are installed, and gives what makes fresh ones."""
        make: Any = partial(bots.get, self.attribute)
        if self.module is not None:
            module = import_module(self.module)
            try:
                make = reduce(getattr, self.attribute.split("."), module)
            except AttributeError:
                raise ValueError(f"there is no {self.attribute} in {module.__file__}") from None
        # Copied, so that a list among the parameters cannot carry anything between games.
        return lambda: make(**deepcopy(self.parameters))


def _is_dotted_name(text: str) -> bool:
    return all(part.isidentifier() for part in text.split("."))


def _parameters(settings: list[str]) -> dict[str, Any]:
    parameters = {}
    for setting in settings:
        key, _, text = setting.partition("=")
        if key in parameters:
            raise ValueError(f"the parameter {key} is given twice")
        parameters[key] = _value(text)
    return parameters


def _value(text: str) -> Any:
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return text
