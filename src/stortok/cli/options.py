"""What several commands share: options, and the error for bad input."""

import os
import sys
from typing import Annotated

import typer

from stortok.game import Rules
from stortok.game.text import quoted

LanguageOption = Annotated[
    str | None,
    typer.Option("--lang", metavar="en|fr|sv", help="Default: the language of your system."),
]
RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="NAME",
        help="french (the default), swedish, or options like beat=suit,draw=always.",
    ),
]


class BadInput(Exception):
    """Ends the program with this one message on standard error, and exit status 2."""


def read_rules(option: str | None) -> Rules:
    try:
        return Rules() if option is None else Rules.parse(option)
    except ValueError as error:
        raise BadInput(str(error)) from None


def read_language(option: str | None) -> str:
    from stortok.locale.catalogue import LANGUAGES, first_known

    if option is None:
        return first_known(_system_languages())
    language = first_known([option])
    if not option.strip().lower().startswith(language):
        raise BadInput(f"unknown language {quoted(option)}; choose from {', '.join(LANGUAGES)}")
    return language


def _system_languages() -> list[str]:
    """In gettext's order: the wishes in LANGUAGE, then the locale of messages."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    tag = next(filter(None, variables), "")
    if sys.platform == "win32" and not tag:
        import ctypes
        import locale

        tag = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return [*os.environ.get("LANGUAGE", "").split(":"), tag]
