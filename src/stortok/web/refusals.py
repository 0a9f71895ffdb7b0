"""The server's own ways of saying no, and the HTTP status of every refusal."""

import logging
from typing import Final

from stortok.game import IllegalMove
from stortok.game.text import N_
from stortok.table.refusals import Refused

log: Final = logging.getLogger("stortok")
_warned: set[object] = set()

_STATUSES: Final = {
    401: ("bad_token",),
    403: ("not_your_turn", "not_host", "no_undo", "nothing_to_undo", "no_hints", "foreign_origin"),
    404: ("no_table", "no_game", "not_found", "not_here"),
    408: ("too_slow",),
    413: ("too_large", "too_long"),
    422: ("bad_request", "bad_name", "bad_record", "unreadable"),
    426: ("no_websocket",),
    429: ("too_fast", "too_many_tables", "too_much_stored", "too_many_sockets", "busy", "crowded"),
    500: ("damaged_database", "damaged_table", "damaged_game"),
    501: ("no_engine",),
    507: ("not_stored",),
}


class Denied(Refused):
    SENTENCES = {  # noqa: RUF012
        "foreign_origin": N_("Requests from another site are refused."),
        "too_slow": N_("The request took too long to arrive."),
        "too_large": N_("The request is larger than {limit} bytes."),
        "too_long": N_("This server opens games of up to {limit} moves."),
        "too_fast": N_("Too many requests. Wait a moment."),
        "too_many_tables": N_("Too many tables have been started. Try again later."),
        "too_many_sockets": N_("Too many connections are open."),
        "busy": N_("The coach is busy. Try again in a moment."),
        "no_engine": N_("This needs the Numba library, which the server does not have."),
        "not_stored": N_("The server could not store that, so nothing changed. Is its disk full?"),
        "too_much_stored": N_("You have stored a lot on this server. Try again tomorrow."),
        "damaged_database": N_("The server's database is damaged. Tell whoever runs the server."),
        "damaged_table": N_("This table is damaged in the server's database, and cannot go on."),
        "damaged_game": N_("This game is damaged in the server's database, and cannot be shown."),
        "no_websocket": N_("This address takes a WebSocket. A proxy may be blocking it."),
        "no_network": N_("This computer is not connected to a network."),
        "cannot_listen": N_("The network could not be let in: {problem}"),
    }


def warn_once(message: str, *values: object, about: str = "") -> None:
    """Names a cause to the operator, without filling the log at every request."""
    if (message, about) not in _warned:
        _warned.add((message, about))
        log.warning(message, *values)


def status_of(error: Refused | IllegalMove) -> int:
    """Any other refusal says that the table is not at that stage."""
    if isinstance(error, IllegalMove):
        return 422
    return next((status for status, reasons in _STATUSES.items() if error.reason in reasons), 409)
