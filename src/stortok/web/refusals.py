"""Every way in which the server says no: a status, a code for programs, a sentence for people."""

from typing import Any, Final

from stortok.game.text import N_
from stortok.locale.wording import Wording

_REFUSALS: Final = {
    "bad_token": (401, N_("That seat is not yours, or no longer is.")),
    "not_your_turn": (403, N_("It is not your turn.")),
    "not_host": (403, N_("Only the host can do that.")),
    "foreign_origin": (403, N_("Requests from another site are refused.")),
    "no_undo": (403, N_("Undo is for your own moves, alone against bots, while the game lasts.")),
    "no_hints": (403, N_("Hints are off at this table.")),
    "no_table": (404, N_("There is no such table. It may have been deleted, or have expired.")),
    "no_game": (404, N_("There is no such finished game.")),
    "not_found": (404, N_("There is nothing at this address.")),
    "too_slow": (408, N_("The request took too long to arrive.")),
    "stale": (409, N_("The game has moved on.")),
    "full": (409, N_("Every seat is taken.")),
    "not_dealt": (409, N_("The cards have not been dealt yet.")),
    "not_over": (409, N_("The game is not over yet.")),
    "not_stalled": (409, N_("Give them a little more time.")),
    "too_large": (413, N_("The request is larger than {limit} bytes.")),
    "bad_request": (422, N_("The request is not valid: {problem}")),
    "bad_name": (422, N_("A name has 1 to {limit} characters, and no control characters.")),
    "bad_record": (422, N_("That record cannot be opened: {problem}")),
    "unreadable": (422, N_("That is neither a card nor a move.")),
    "too_fast": (429, N_("Too many requests. Wait a moment.")),
    "too_many_tables": (429, N_("Too many tables have been started. Try again later.")),
    "too_many_sockets": (429, N_("Too many connections are open.")),
    "busy": (429, N_("The coach is busy. Try again in a moment.")),
    "no_engine": (501, N_("This needs the Numba library, which the server does not have.")),
    "not_stored": (
        507,
        N_("The server could not store that, so nothing changed. Is its disk full?"),
    ),
}


class Refused(Exception):
    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.status, self._sentence = _REFUSALS[reason]
        self._details = details

    def body(self, wording: Wording) -> dict[str, Any]:
        sentence = wording.gettext(self._sentence).format(**self._details)
        return {"reason": self.reason, "detail": sentence}
