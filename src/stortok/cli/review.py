"""`stortok review`"""

import json
from typing import Annotated

import typer

from stortok.cli.options import BadInput, LanguageOption, read_language
from stortok.cli.records import RecordArgument, load_record


def review(
    file: RecordArgument = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every decision as JSON.")] = False,
    lang: LanguageOption = None,
) -> None:
    """Go through a game record with the coach."""
    from rich.console import Console
    from rich.progress import Progress

    from stortok.coach import reviews
    from stortok.engine.availability import NoEngine
    from stortok.terminal.screen import Screen
    from stortok.terminal.show.review import show_review

    screen, record = Screen(read_language(lang)), load_record(file)
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task(screen.fit(screen.wording.gettext("Reviewing")), total=1)
        try:
            made = reviews.review(record, lambda done: progress.update(task, completed=done))
        except NoEngine as error:
            raise BadInput(str(error)) from None
    if as_json:
        print(json.dumps(made.as_dict()))
    else:
        show_review(screen, record, made)
