"""`stortok play`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from stortok.cli.options import BadInput, LanguageOption, RulesOption, read_language, read_rules
from stortok.cli.records import load_record
from stortok.game import BadRecord

if TYPE_CHECKING:
    from stortok.bots.local import LocalBots
    from stortok.terminal.series import Series

_SLOWEST_PACE: Final = 60


def play(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", readable=False, help="With --resume: the game's record."),
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="2 to 5, bots included. Default: 3.")
    ] = None,
    rules: RulesOption = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="A level, such as easy, casual (the default), expert or master, or any name that "
            "stortok arena takes. Repeat it to give each seat its own.",
        ),
    ] = None,
    humans: Annotated[
        int | None, typer.Option(metavar="N", help="People who pass the keyboard. Default: 1.")
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A person's name; repeat it for each."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fix the deal and the bots' choices.")
    ] = None,
    lang: LanguageOption = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Keep the game's record in this file."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with FILE, or your last unfinished game.")
    ] = False,
    pace: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time a bot takes; none when piped.")
    ] = 1.0,
    hints: Annotated[
        bool, typer.Option("--hints", help="Allow hints although several people play.")
    ] = False,
) -> None:
    """Play in the terminal, against bots or each other.

    The game is saved after every move. Piped input is one move a line.
    """
    from stortok.bots.local import BotFailed, LocalBots
    from stortok.table.refusals import Refused
    from stortok.table.table import Table
    from stortok.terminal.autosave import Autosave
    from stortok.terminal.host import Host
    from stortok.terminal.screen import Screen
    from stortok.terminal.seating import seat_players
    from stortok.terminal.series import Series

    if not 0 <= pace <= _SLOWEST_PACE:
        raise BadInput(f"--pace must be from 0 to {_SLOWEST_PACE} seconds, not {pace:g}")
    if file and bot and not resume and not file.exists():
        raise BadInput(f"if {file} is a bot, give --bot before each bot's name")
    if file and not resume:
        raise BadInput(f"add --resume to go on with {file}, or --save to start a new game in it")
    screen, own_file = Screen(read_language(lang)), None
    try:
        bots = LocalBots(bot or ())
        if resume:
            series, own_file = _resumed(file or save, save, bots, screen.wording.language)
            _check_agreement(series, players, rules, humans, names, seed)
        else:
            series = Series(Table("", read_rules(rules)), seed, bots)
            seat_players(series, players, humans, names or (), screen.wording)
    except ValueError as error:
        raise BadInput(str(error)) from None
    except Refused as refused:
        raise BadInput(refused.sentence(screen.wording)) from None
    autosave = Autosave(screen, save, own_file)
    if not own_file:
        try:
            autosave.open(series)
        except OSError as error:
            raise BadInput(f"cannot save to {save}: {error.strerror}") from None
        except BadRecord as error:
            raise BadInput(f"will not overwrite {save}, which is no game record: {error}") from None
    try:
        Host(screen, series, autosave, pace, hints).run()
    except BotFailed as error:
        raise BadInput(str(error)) from None
    if save and autosave.failure:
        raise BadInput(f"cannot save to {save}: {autosave.failure.strerror}")


def _resumed(
    path: Path | None, save: Path | None, bots: LocalBots, language: str
) -> tuple[Series, Path | None]:
    """The game, and its file if play should go on in that."""
    from stortok.locale.wording import Wording
    from stortok.terminal.saves import latest
    from stortok.terminal.series import Series

    if not (path := path or latest(over=False)):
        raise BadInput("there is no unfinished game to resume; start one with stortok play")
    record = load_record(path, language)
    try:
        series = Series.from_record(record, bots)
    except BadRecord as error:
        raise BadInput(f"{path}: {Wording(language).explain(error)}") from None
    # A typed record may hold comments, which saving would drop.
    ours = "terminal" in record.extra and path.is_file()
    return series, path if ours and (save or path).resolve() == path.resolve() else None


def _check_agreement(
    series: Series,
    players: int | None,
    rules: str | None,
    humans: int | None,
    names: list[str] | None,
    seed: int | None,
) -> None:
    """The options that began a game may be repeated on resuming it, but not changed."""
    people, game = [player.name for player in series.players if not player.bot], series.game
    seated = {player.bot for player in series.players if player.bot}
    agrees = {
        "--players": players in (None, series.state.players),
        "--rules": rules is None or read_rules(rules) == series.state.rules,
        "--bot": not seated or seated.issuperset(series.bots.names),
        "--humans": humans in (None, len(people)),
        "--name": set(people).issuperset(names or ()),
        # Each game of a series has the seed after that of the one before.
        "--seed": seed is None or game.deal.seed in (seed, seed + game.number - 1),
    }
    for option in (option for option, agreed in agrees.items() if not agreed):
        raise BadInput(f"{option} differs from the saved game; leave it out to resume")
