"""A record told move by move, with every card face up."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import pairwise

from stortok.game import Card, Record, State
from stortok.game.records.notes import players_at
from stortok.locale import record_text
from stortok.locale.rules_text import rules_summary, rules_title
from stortok.terminal.screen import Screen
from stortok.terminal.show.story import (
    short_names,
    show_by_player,
    tell_deal,
    tell_ending,
    tell_move,
)


def seal_status(record: Record) -> str | None:
    """Of a loaded record, whose seal has been checked if it can be."""
    if "seal" not in record.extra:
        return None
    return "matches" if "salt" in record.extra else "unchecked"


def show_replay(screen: Screen, record: Record) -> None:
    wording = screen.wording
    _ = wording.gettext
    names, states = short_names(record.players), list(record.states())
    title = f"Stortok · {rules_title(record.rules, wording)}"
    if isinstance(played := record.extra.get("date"), date):
        title += f" · {played.astimezone().date() if isinstance(played, datetime) else played}"
    screen.heading(screen.text(title, "bold"))
    screen.say(rules_summary(record.rules, wording))
    screen.say()
    first = short_names(players_at(record, -1))
    tell_deal(screen, states[0].view(None), first)
    _show_hands(screen, states[0], first)
    screen.say()
    digits = len(str(len(record.moves)))
    for number, (before, state) in enumerate(pairwise(states), 1):
        drawn = before.stock[0] if before.stock else None
        then = short_names(players_at(record, number - 1))
        tell_move(screen, state.history[-1], then, drawn=drawn, margin=f"{number:{digits}}. ")
    _show_outcome(screen, states[-1], names)
    for note in _notes(screen, record):
        screen.say()
        screen.say(note)


def _show_hands(screen: Screen, state: State, names: Sequence[str]) -> None:
    hands = zip(names, state.hands, strict=True)
    show_by_player(screen, [(name, screen.labels(hand)) for name, hand in hands if hand])


def _show_outcome(screen: Screen, state: State, names: Sequence[str]) -> None:
    _ = screen.wording.gettext
    if state.turn is None:
        tell_ending(screen, state.view(None), names)
    else:
        moves = (screen.label(m) if isinstance(m, Card) else _("take") for m in state.legal_moves)
        sentence = _("The game is not over. {name} is to play: {moves}.")
        screen.say()
        screen.say(sentence.format(name=names[state.turn], moves=", ".join(moves)))
    _show_hands(screen, state, names)


def _notes(screen: Screen, record: Record) -> list[str]:
    _ = screen.wording.gettext
    notes = record_text.notes(record, screen.wording)
    if seal_status(record) == "matches":
        note = _(
            "The deck matches the seal {seal}. If that is the seal that was shown at the deal, "
            "the deck did not change during play. It does not prove that the shuffle was fair."
        )
        notes.append(note.format(seal=record.extra["seal"].strip().lower()))
    elif seal_status(record):
        notes.append(_("The record has a seal but no salt, so the seal cannot be checked."))
    return notes
