"""A game told in sentences, as it is played or replayed."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len, chop_cells

from stortok.game import Card, EventKind, Ply, View
from stortok.game.text import printable
from stortok.table.people import shown_names
from stortok.terminal.screen import Screen
from stortok.terminal.show.table import trumps_line

_LONGEST_NAME: Final = 20
_ENDINGS: Final = (EventKind.STALEMATE, EventKind.LOST)


def short_names(players: Sequence[str]) -> list[str]:
    """Names that fit on a line, whatever a record calls them."""
    names = (printable(" ".join(name[:200].split())) for name in players)
    return shown_names([name and chop_cells(name, _LONGEST_NAME)[0] for name in names])


def show_by_player(screen: Screen, rows: Sequence[tuple[str, str]]) -> None:
    """A column of names, and something about each."""
    names = [screen.fit(name) for name, _about in rows]
    width = max(map(cell_len, names))
    for name, (_name, about) in zip(names, rows, strict=True):
        screen.say(about, margin=f"  {name}{' ' * (width - cell_len(name))}  ")


def tell_deal(screen: Screen, view: View, names: Sequence[str], you: int | None = None) -> None:
    _ = screen.wording.gettext
    if you == view.players - 1:
        deal = _("You deal, and turn up {card}.")
    else:
        deal = _("{name} deals, and turns up {card}.")
    screen.say(deal.format(name=names[-1], card=screen.label(view.turned)))
    screen.show(trumps_line(screen, view.trumps))


def tell_move(
    screen: Screen,
    ply: Ply,
    names: Sequence[str],
    you: int | None = None,
    *,
    drawn: Card | None = None,
    remark: str = "",
    margin: str = "  ",
) -> None:
    """One paragraph. A draw is told only if the listener may know the card, given as `drawn`."""
    _ = screen.wording.gettext
    sentences = []
    for event, sentence in _told(screen, ply, names, you):
        if event is EventKind.DREW:
            if drawn:
                form = _("You draw {card}.") if ply.seat == you else _("{name} draws {card}.")
                sentences.append(form.format(name=names[ply.seat], card=screen.label(drawn)))
        elif event not in _ENDINGS:
            sentences.append(sentence)
    screen.say(" ".join([*sentences, remark]), margin=margin)


def tell_latest(
    screen: Screen, view: View, names: Sequence[str], count: int, you: int | None
) -> None:
    for ply in view.history[-count:]:
        tell_move(screen, ply, names, you)


def tell_ending(screen: Screen, view: View, names: Sequence[str], you: int | None = None) -> None:
    screen.say()
    for event, sentence in _told(screen, view.history[-1], names, you):
        if event in _ENDINGS:
            screen.say(sentence, "bold magenta")


def _told(
    screen: Screen, ply: Ply, names: Sequence[str], you: int | None
) -> list[tuple[EventKind, str]]:
    sentences = screen.wording.events(ply.events, names, you)
    return [(event.kind, text) for event, text in zip(ply.events, sentences, strict=True)]
