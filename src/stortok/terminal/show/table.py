"""The table as one seat sees it."""

from collections.abc import Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from stortok.game import Phase, Tier, Trumps, View
from stortok.table.game import takes_left
from stortok.terminal.entry import menu
from stortok.terminal.screen import Screen, ink
from stortok.terminal.show.cards import TIER_STYLES, card_box, show_cards


def show_table(screen: Screen, view: View, names: Sequence[str]) -> None:
    _ = screen.wording.gettext
    screen.heading(trumps_line(screen, view.trumps))
    middle = Table.grid(padding=(0, 3))
    middle.add_column(no_wrap=True)
    facts = Group(_others(screen, view, names), _counts(screen, view))
    if view.to_beat:
        box = card_box(screen, view.to_beat, view.trumps)
        middle.add_row(Group(screen.text(_("To beat"), "bold"), *box), facts)
    else:
        middle.add_row(facts)
    screen.show(middle)
    if left := takes_left(view):
        warning = screen.wording.ngettext(
            "Stalemate after {count} more take.", "Stalemate after {count} more takes.", left
        )
        screen.say(warning.format(count=left), "yellow")
    if view.phase is Phase.LEAD_FROM_PILE:
        screen.say(_("Your hand: {cards}").format(cards=screen.labels(view.hand)))
        screen.say()
        screen.say(_("The pile"), "bold")
        show_cards(screen, view.pile, view.trumps, menu(view.legal_moves))
    else:
        screen.say()
        screen.say(_("Your hand"), "bold")
        show_cards(screen, view.hand, view.trumps, menu(view.legal_moves))


def trumps_line(screen: Screen, trumps: Trumps) -> Text:
    wording, parts = screen.wording, []
    for tier, suit in ((Tier.HIGH_TRUMP, trumps.high), (Tier.LOW_TRUMP, trumps.low)):
        name = wording.suit(suit)
        name = f"{suit.symbol} {name}" if screen.has_symbols else f"{name} ({suit})"
        title = screen.text(wording.tier(tier), TIER_STYLES[tier])
        parts.append(Text.assemble(title, " ", screen.text(name, ink(suit))))
    return screen.text(" · ").join(parts)


def card_count(screen: Screen, cards: int) -> str:
    return screen.wording.ngettext("{count} card", "{count} cards", cards).format(count=cards)


def _others(screen: Screen, view: View, names: Sequence[str]) -> Table:
    """The other players in playing order, with the cards that they are known to hold."""
    _ = screen.wording.gettext
    assert view.seat is not None
    rows = Table.grid(padding=(0, 2))
    for wraps in (False, False, True):
        rows.add_column(no_wrap=not wraps, overflow="fold")
    for seat in (*range(view.seat + 1, view.players), *range(view.seat)):
        size, known = view.hand_sizes[seat], view.known[seat]
        rows.add_row(
            screen.text(names[seat], "" if size else "dim"),
            screen.text(card_count(screen, size)) if size else screen.text(_("is out"), "dim"),
            screen.text(_("holds {cards}").format(cards=screen.labels(known)) if known else ""),
        )
    return rows


def _counts(screen: Screen, view: View) -> Text:
    _ = screen.wording.gettext
    counts = _("stock {stock} · pile {pile} · your hand {hand}")
    return screen.text(
        counts.format(stock=view.stock_size, pile=len(view.pile), hand=len(view.hand)), "dim"
    )
