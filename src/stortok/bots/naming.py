"""A bot as it is named: `ismcts,iterations=500`, `module:Class` or `file.py:Class`.

A name can run any code and read any file, so the server never comes here: it uses the registry.
"""

import ast
import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial, reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from stortok import bots
from stortok.bots.faults import describe
from stortok.bots.registry import built_in, levels
from stortok.bots.sources import Source, digest, file_sources, module_sources
from stortok.engine.availability import NoEngine
from stortok.game.text import quoted


@dataclass(frozen=True)
class NamedBot:
    name: str
    module: str | None
    """None for a built-in bot."""
    attribute: str
    parameters: dict[str, Any]
    sources: dict[str, Source]

    @staticmethod
    def parse(name: str) -> "NamedBot":
        if not isinstance(name, str):
            raise TypeError(f'bots go by name, like "greedy" or "file.py:Class", not {name!r}')
        target, *settings = re.split(r",\s*(?=[^\W\d]\w*=)", name)
        parameters = _parameters(settings)
        if plain := built_in(target):
            return NamedBot(name, None, plain, parameters, {})
        where, _, attribute = target.rpartition(":")
        if not where or not _is_dotted_name(attribute):
            titles = ", ".join(title.lower() for title in levels().values())
            raise ValueError(
                f"unknown bot {quoted(name, 200)}; name one of {', '.join(bots.names())}, a level "
                f"({titles}), or your own as file.py:Class or module:Class, with parameters like "
                "ismcts,iterations=500"
            )
        if where == "__main__":
            raise ValueError(f"{target} cannot be imported; name its file, as file.py:{attribute}")
        if where.endswith(".py") or not _is_dotted_name(where):
            module, sources = file_sources(where)
        else:
            module, sources = where, module_sources(where)
        return NamedBot(name, module, attribute, parameters, sources)

    @property
    def is_built_in(self) -> bool:
        return self.module is None

    @property
    def fingerprint(self) -> str:
        """Changes when the bot's own code does."""
        return digest(self.sources) if self.sources else ""

    @property
    def is_plain(self) -> bool:
        """Built in and without parameters, as a server would take it."""
        return self.is_built_in and not self.parameters

    @property
    def folder(self) -> str | None:
        """Where to look for imports that cannot be seen in the source."""
        return (
            str(Path(self.sources[self.module].path).parent)
            if self.module in self.sources
            else None
        )

    def load(self) -> Callable[[], bots.Bot]:
        """Imports the bot, once its sources are installed, and gives what makes fresh ones.

        It makes one on trial, and raises `ValueError` if that cannot play.
        """
        try:
            make = self._maker()
            if not callable(getattr(make(), "choose", None)):
                raise ValueError("it has no method choose(view, rng)")
        except NoEngine:
            raise
        except (Exception, SystemExit) as error:
            reason = describe(error, with_place=not self.is_built_in).removeprefix("ValueError: ")
            raise ValueError(f"cannot load {self.name}: {reason}") from None
        return make

    def _maker(self) -> Callable[[], bots.Bot]:
        make: Any = partial(bots.get, self.attribute)
        if self.module is not None:
            module = import_module(self.module)
            try:
                make = reduce(getattr, self.attribute.split("."), module)
            except AttributeError:
                raise ValueError(f"there is no {self.attribute} in {module.__file__}") from None
        # Copied, so that a list among the parameters cannot carry anything between games.
        return lambda: make(**deepcopy(self.parameters))


def all_sources(named: Iterable[NamedBot]) -> dict[str, Source]:
    """All the users' code. The bots of a game share a process, and so its modules."""
    merged: dict[str, Source] = {}
    for bot in named:
        for module, source in bot.sources.items():
            if (other := merged.setdefault(module, source)).code != source.code:
                raise ValueError(
                    f"two bots import different modules called {module} "
                    f"({other.path} and {source.path}); rename one"
                )
    return merged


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
