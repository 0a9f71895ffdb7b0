"""What the server says about a table, as in docs/api.md. Cards come from a `View` alone."""

from collections.abc import Collection
from typing import Any

import orjson

from stortok.game import OPTIONS, Event, View
from stortok.web.table import Table

Json = dict[str, Any]


def to_json(content: object) -> str:
    return orjson.dumps(content, option=orjson.OPT_NON_STR_KEYS).decode()  # Moves are keys too.


def view_of(table: Table, chair: int | None) -> View | None:
    return table.game.state.view(table.seat_of(chair)) if table.game else None


def about(table: Table, online: Collection[int]) -> Json:
    """The part of a snapshot that is the same for everyone."""
    game = table.game
    return {
        "table": table.address,
        "seq": table.seq,
        "rules": {option: getattr(table.rules, option) for option in OPTIONS},
        "players": [
            {
                "name": table.chairs[place].name,
                "bot": table.chairs[place].bot,
                "open": table.chairs[place].is_open,
                "host": place == table.host,
                "online": place in online,
                "away": table.chairs[place].away,
                "losses": table.chairs[place].losses,
            }
            for place in table.seating
        ],
        "hints": table.hints,
        "game": game and game.number,
        "seal": game and game.seal,
    }


def snapshot(table: Table, chair: int | None, moved: bool = False) -> Json:
    """The part that is the chair's own. With `moved`, the last move is news."""
    view = view_of(table, chair)
    events = view.history[-1].events if view and moved else ()
    return {
        "seat": table.seat_of(chair),
        "view": view and {**position(view), "history": [ply[:2] for ply in view.history]},
        "events": [event_json(event) for event in events],
    }


def position(view: View) -> Json:
    return {
        "seat": view.seat,
        "turn": view.turn,
        "hand": view.hand,
        "legal": view.legal_moves,
        "over": view.is_over,
        "losers": view.losers,
        "phase": view.phase,
        "turned": view.turned,
        "trumps": {"high": view.trumps.high, "low": view.trumps.low},
        "to_beat": view.to_beat,
        "waiting": view.waiting,
        "pile": view.pile,
        "hand_sizes": view.hand_sizes,
        "known": view.known,
        "stock_size": view.stock_size,
        "takes": view.takes,
        "received": view.received,
    }


def event_json(event: Event) -> Json:
    return {
        "kind": event.kind,
        "seat": event.seat,
        "card": event.card,
        "beaten": event.beaten,
        "from_pile": event.from_pile,
    }
