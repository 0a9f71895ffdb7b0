"""The end of a game: the Stortok, the tally, and the offer of another."""

from collections.abc import Sequence

from babel.numbers import format_decimal

from stortok.terminal.charset import folded
from stortok.terminal.commands import Quit, Turn, find_command, means_quit, obey
from stortok.terminal.keyboard import Keyboard
from stortok.terminal.screen import Screen
from stortok.terminal.series import Series
from stortok.terminal.show.story import show_by_player, tell_ending


def show_result(screen: Screen, series: Series) -> None:
    state, names = series.state, series.names
    _ = screen.wording.gettext
    tell_ending(screen, state.view(None), names, series.you)
    if len(state.losers) == 1:
        left = screen.labels(state.hands[state.losers[0]])
        screen.say(_("Left in hand: {cards}").format(cards=left))
    losses = [player.losses for player in series.players]
    show_tally(screen, series.game.number, names, losses, series.you)


def show_tally(
    screen: Screen, games: int, names: Sequence[str], losses: Sequence[float], you: int | None
) -> None:
    wording = screen.wording
    _ = wording.gettext
    title = wording.ngettext("Losses in {count} game", "Losses in {count} games", games)
    screen.heading(screen.text(title.format(count=games), "bold"))
    names = [_("you").capitalize() if seat == you else name for seat, name in enumerate(names)]
    ranking = sorted(zip(losses, names, strict=True))
    show_by_player(
        screen, [(name, format_decimal(lost, "0.##", wording.language)) for lost, name in ranking]
    )
    screen.say()


def wants_another(screen: Screen, keyboard: Keyboard, ended: Turn | None = None) -> bool:
    """Enter is yes from a person. From a pipe only yes is, as spare moves may be left in it.

    With the game that has `ended`, its review is offered too. Without, the table is a server's.
    """
    _ = screen.wording.gettext
    if ended:
        offer = _("Type review to go through this game with the coach.")
    else:
        offer = _("Answer no to give up your seat, or quit to leave and keep it.")
    while True:
        if offer:
            screen.say(offer, "dim")
        line = keyboard.ask(_("Another game? (yes/no)") + " >")
        answer, command = folded(line), find_command(line, screen)
        if answer in ("y", "yes", _("yes"), _("yes")[0]) or (keyboard.is_person and not answer):
            return True
        if ended and command and command.after_the_game:
            obey(command, line, ended)
            offer = "" if command.word == "review" else offer
        elif answer == "q" or means_quit(line, screen):
            raise Quit
        elif answer in ("n", "no", _("no")) or not keyboard.is_person:
            return False
