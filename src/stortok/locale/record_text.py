"""What a record says of how its game was played, in a player's language."""

from typing import Final

from stortok.game import Record
from stortok.game.records.notes import handovers, retry_start, used
from stortok.game.text import N_, printable
from stortok.locale.wording import Wording

_NOTES: Final = {
    "undo": N_("Moves were taken back in this game."),
    "hints": N_("Hints were used in this game."),
    "stand_ins": N_("A bot stood in for a player."),
}


def notes(record: Record, wording: Wording) -> list[str]:
    _ = wording.gettext
    told = [_(note) for key, note in _NOTES.items() if used(record, key)]
    if (start := retry_start(record)) is not None:
        note = _("This was a second try at an earlier game, from move {number}.")
        told.append(note.format(number=start + 1))
    for handover in handovers(record):
        if handover.before == handover.after:
            note = _("{name} came back on another device at move {number}.")
        else:
            note = _("{name} took over the seat of {other} at move {number}.")
        other, name = (printable(name[:40]) for name in (handover.before, handover.after))
        told.append(note.format(name=name, other=other, number=handover.ply + 1))
    return told
