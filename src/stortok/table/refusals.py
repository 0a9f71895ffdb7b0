"""The ways in which a table says no: a code for programs, and a sentence for people."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from stortok.game import OPTIONS, Explained
from stortok.game.text import N_
from stortok.locale.wording import Wording


class Refused(Exception):
    SENTENCES: ClassVar[dict[str, str]] = {
        "bad_token": N_("That seat is not yours, or no longer is."),
        "not_your_turn": N_("It is not your turn."),
        "not_host": N_("Only the host can do that."),
        "no_undo": N_("Moves can be taken back only when you play alone against bots."),
        "nothing_to_undo": N_("You have made no move to take back."),
        "no_hints": N_("Hints are off at this table."),
        "no_table": N_("There is no such table. It may have been deleted, or have expired."),
        "no_game": N_("There is no such finished game."),
        "not_found": N_("There is nothing at this address."),
        "stale": N_("The game has moved on."),
        "full": N_("Every seat is taken."),
        "seat_held": N_("That seat's player is here, so it cannot be given away."),
        "playing": N_("They are in this game already."),
        "too_few": N_("A game needs at least two players."),
        "crowded": N_("Too many people are at this table already."),
        "not_here": N_("They are no longer at the table."),
        "not_dealt": N_("The cards have not been dealt yet."),
        "not_over": N_("The game is not over yet."),
        "not_stalled": N_("Give them a little more time."),
        "bad_request": N_("The request is not valid: {problem}"),
        "bad_name": N_("A name has 1 to {limit} characters, and no control characters."),
        "bad_record": N_("That record cannot be opened: {problem}"),
        "unreadable": N_("That is neither a card nor a move."),
    }

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason, self._sentence, self._details = reason, self.SENTENCES[reason], details

    def sentence(self, wording: Wording) -> str:
        details = {
            name: wording.explain(detail) if isinstance(detail, Exception) else detail
            for name, detail in self._details.items()
        }
        return wording.gettext(self._sentence).format(**details)

    def body(self, wording: Wording) -> dict[str, Any]:
        return {"reason": self.reason, "detail": self.sentence(wording)}


class _RefusedChoice(Refused):
    """The library's complaint is written for players, so it needs no preamble."""

    def __init__(self, error: Explained) -> None:
        super().__init__("bad_request")
        self._error = error

    def sentence(self, wording: Wording) -> str:
        text = wording.explain(self._error)
        # An option keeps the spelling that a program must use.
        return f"{text}." if text.split()[0] in OPTIONS else f"{text[:1].upper()}{text[1:]}."


@contextmanager
def checking() -> Iterator[None]:
    """Turns the library's complaint about a value into a refusal."""
    try:
        yield
    except Explained as error:
        raise _RefusedChoice(error) from None
    except ValueError as error:
        raise Refused("bad_request", problem=error) from None
