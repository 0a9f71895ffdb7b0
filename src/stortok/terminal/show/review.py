"""A review as text: each player's risk over the game, and their costliest decisions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from rich.console import Console
from rich.progress import Progress

from stortok.coach import review_text
from stortok.coach.habits import Fault, commonest
from stortok.coach.reviews import Review
from stortok.game import Phase, Record, View
from stortok.terminal.screen import Screen
from stortok.terminal.show.story import short_names, show_by_player
from stortok.terminal.show.table import trumps_line

_BARS: Final = "▁▂▃▄▅▆▇█"
_PLAIN_BARS: Final = "_.:-=+*#"
_CHART_WIDTH: Final = 34
_KINDS_SHOWN: Final = 5


@contextmanager
def progress_bar(screen: Screen, label: str = "") -> Iterator[Callable[[float], None]]:
    """On standard error, and only where it can be wiped again."""
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        title = screen.fit(screen.wording.gettext("Reviewing") + f" {label}".rstrip())
        task = progress.add_task(title, total=1)
        yield lambda done: progress.update(task, completed=done)


def people_in(record: Record) -> list[int]:
    """The seats that no bot played; all of them, if that leaves none."""
    bots, seats = record.extra.get("bots"), range(len(record.players))
    by_seat = bots if isinstance(bots, list) and len(bots) == len(seats) else []
    return [seat for seat, bot in enumerate(by_seat) if not bot] or list(seats)


def show_review(screen: Screen, record: Record, review: Review, seats: Iterable[int]) -> None:
    wording = screen.wording
    _ = wording.gettext
    names, states = short_names(record.players), list(record.states())
    screen.heading(screen.text(_("Risk of ending as the Stortok"), "bold"))
    charts = [_chart(screen, risks) for risks in zip(*review.risks, strict=True)]
    show_by_player(screen, list(zip(names, charts, strict=True)))
    screen.show(trumps_line(screen, states[0].trumps))
    for seat in seats:
        own = review.for_holder(record, seat)
        screen.heading(screen.text(names[seat], "bold"))
        screen.say(review_text.summary(own, seat, names[seat], states[-1], wording))
        for decision in review_text.listed(own, seat):
            view = states[decision.ply].view(seat)
            screen.say()
            screen.say(review_text.title(decision, wording), "bold")
            _show_position(screen, view)
            screen.say(review_text.fault(decision, view, wording), margin="  ")


def show_habits(screen: Screen, name: str, games: int, faults: Iterable[Fault]) -> None:
    """One player's commonest mistakes over several games."""
    _, ngettext = screen.wording.gettext, screen.wording.ngettext
    title = ngettext(
        "{name}: the commonest mistakes in {count} game",
        "{name}: the commonest mistakes in {count} games",
        games,
    )
    screen.heading(screen.text(title.format(name=name, count=games), "bold"))
    kinds = commonest(faults)
    for kind, (worst, *others) in list(kinds.items())[:_KINDS_SHOWN]:
        screen.say(_(kind), "bold", margin=f"{len(others) + 1:3} x ")
        example = _("The costliest was move {number} in {game}.")
        screen.say(example.format(number=worst.decision.ply + 1, game=worst.game), margin=" " * 6)
    if not kinds:
        screen.say(_("No clear mistake was made."))


def show_assumptions(screen: Screen) -> None:
    _ = screen.wording.gettext
    assumptions = _(
        "Each decision is judged on what that player knew then. The figures assume that everyone "
        "plays like the Expert bot from there on; exact ones assume perfect play."
    )
    screen.say()
    screen.say(assumptions, "dim")


def _show_position(screen: Screen, view: View) -> None:
    _ = screen.wording.gettext
    if view.to_beat:
        task = _("The card to beat was {card}.").format(card=screen.label(view.to_beat))
    elif view.phase is Phase.LEAD_FROM_PILE:
        task = _("The lead came from the pile: {cards}.")
        task = task.format(cards=screen.labels(view.trumps.sorted(view.pile)))
    else:
        task = _("The lead came from hand.")
    hand = _("Hand: {cards}. Cards in the stock: {count}.")
    screen.say(hand.format(cards=screen.labels(view.hand), count=view.stock_size), margin="  ")
    screen.say(task, margin="  ")


def _chart(screen: Screen, risks: Sequence[float]) -> str:
    bars = _BARS if screen.fit(_BARS) == _BARS else _PLAIN_BARS
    width = min(len(risks), _CHART_WIDTH)
    shown = (risks[step * (len(risks) - 1) // max(1, width - 1)] for step in range(width))
    return "".join(bars[round(risk * (len(bars) - 1))] for risk in shown)
