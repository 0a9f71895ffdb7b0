"""`stortok replay`"""

import json
from typing import Annotated

import typer

from stortok.cli.options import LanguageOption, read_language
from stortok.cli.records import RecordArgument, load_record


def replay(
    file: RecordArgument = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the position after the last move as JSON.")
    ] = False,
    lang: LanguageOption = None,
) -> None:
    """Check a game record and tell it move by move."""
    from stortok.terminal.screen import Screen
    from stortok.terminal.show.replay import seal_status, show_replay

    language = read_language(lang)
    record = load_record(file, language)
    if not as_json:
        show_replay(Screen(language), record)
        return
    state = record.replay()
    position = {
        "over": state.is_over,
        "losers": state.losers,
        "turn": state.turn,
        "legal": state.legal_moves,
        "hands": state.hands,
        "seal": seal_status(record),
    }
    print(json.dumps(position))
