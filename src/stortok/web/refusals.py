"""The server's own ways of saying no, and the HTTP status of every refusal."""

from typing import Final

from stortok.game import IllegalMove
from stortok.game.text import N_
from stortok.table.refusals import Refused

_STATUSES: Final = {
    401: ("bad_token",),
    403: ("not_your_turn", "not_host", "no_undo", "nothing_to_undo", "no_hints", "foreign_origin"),
    404: ("no_table", "no_game", "not_found", "not_here"),
    408: ("too_slow",),
    413: ("too_large",),
    422: ("bad_request", "bad_name", "bad_record", "unreadable"),
    429: ("too_fast", "too_many_tables", "too_many_sockets", "busy", "crowded"),
    501: ("no_engine",),
    507: ("not_stored",),
}


class Denied(Refused):
    SENTENCES = {  # noqa: RUF012
        "foreign_origin": N_("Requests from another site are refused."),
        "too_slow": N_("The request took too long to arrive."),
        "too_large": N_("The request is larger than {limit} bytes."),
        "too_fast": N_("Too many requests. Wait a moment."),
        "too_many_tables": N_("Too many tables have been started. Try again later."),
        "too_many_sockets": N_("Too many connections are open."),
        "busy": N_("The coach is busy. Try again in a moment."),
        "no_engine": N_("This needs the Numba library, which the server does not have."),
        "not_stored": N_("The server could not store that, so nothing changed. Is its disk full?"),
    }


def status_of(error: Refused | IllegalMove) -> int:
    """Any other refusal says that the table is not at that stage."""
    if isinstance(error, IllegalMove):
        return 422
    return next((status for status, reasons in _STATUSES.items() if error.reason in reasons), 409)
