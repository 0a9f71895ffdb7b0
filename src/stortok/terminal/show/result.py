"""The end of a game: the Stortok, the tally, and the offer of another."""

from stortok.terminal.charset import folded
from stortok.terminal.commands import means_quit
from stortok.terminal.game import Game
from stortok.terminal.keyboard import Keyboard
from stortok.terminal.screen import Screen
from stortok.terminal.show.story import show_by_player, tell_ending


def show_result(screen: Screen, game: Game) -> None:
    wording, state, names = screen.wording, game.state, game.names
    _ = wording.gettext
    tell_ending(screen, state.view(None), names, game.you)
    if len(state.losers) == 1:
        left = screen.labels(state.hands[state.losers[0]])
        screen.say(_("Left in hand: {cards}").format(cards=left))
    title = wording.ngettext("Losses in {count} game", "Losses in {count} games", game.number)
    screen.heading(screen.text(title.format(count=game.number), "bold"))
    if game.you is not None:
        names[game.you] = _("you").capitalize()
    losses = [player.losses for player in game.tallied()]
    ranking = sorted(zip(losses, names, strict=True))
    show_by_player(screen, [(name, _number(lost, wording.language)) for lost, name in ranking])
    screen.say()


def wants_another(screen: Screen, keyboard: Keyboard) -> bool:
    """Enter is yes from a person. From a pipe only yes is, as spare moves may be left in it."""
    _ = screen.wording.gettext
    while True:
        answer = folded(keyboard.ask(_("Another game? (yes/no)") + " >"))
        if answer in ("y", "yes", _("yes"), _("yes")[0]) or (keyboard.is_person and not answer):
            return True
        leaves = answer in ("n", "q", "no", _("no")) or means_quit(answer, screen)
        if leaves or not keyboard.is_person:
            return False


def _number(value: float, language: str) -> str:
    text = f"{round(value, 2):g}"
    return text if language == "en" else text.replace(".", ",")
