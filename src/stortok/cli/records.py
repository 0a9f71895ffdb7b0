"""A record named on the command line."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from stortok.cli.options import BadInput
from stortok.game import BadRecord, Record
from stortok.game.records.toml import MAX_BYTES

RecordArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]",
        readable=False,
        help="A game record, or - for standard input. Default: your last finished terminal game.",
    ),
]


def load_record(path: Path | None, language: str = "en") -> Record:
    """The record that a `RecordArgument` names. Its faults are explained in the language."""
    if path is None:
        from stortok.terminal.saves import latest

        if (path := latest(over=True)) is None:
            raise BadInput("name a record's FILE; you have finished no game in the terminal yet")
    piped = str(path) == "-"
    try:
        return Record.loads(sys.stdin.buffer.read(MAX_BYTES + 1)) if piped else Record.load(path)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except BadRecord as error:
        name = "standard input" if piped else path
        raise BadInput(f"{name}: {_explained(error, language)}") from None


def _explained(error: BadRecord, language: str) -> str:
    from stortok.locale.wording import Wording

    wording = Wording(language)
    if not error.excerpt:
        return wording.explain(error)
    return wording.gettext("{problem}. Line {number}: {line}").format(
        problem=wording.explain(error), number=error.line, line="".join(error.excerpt).strip()
    )
