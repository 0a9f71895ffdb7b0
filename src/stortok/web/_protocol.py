"""What the server says about a table, as in docs/api.md. Cards come from a `View` alone."""

from collections.abc import Collection, Sequence
from typing import Any

from stortok.game import Event, View
from stortok.game._rules import OPTIONS
from stortok.web._table import Table

Json = dict[str, Any]


def view_of(table: Table, chair: int | None) -> View | None:
    seat = None if chair is None else table.seating.index(chair)
    return table.game.state.view(seat) if table.game else None


def snapshot(
    table: Table, chair: int | None, online: Collection[int], events: Sequence[Event] = ()
) -> Json:
    game, view = table.game, view_of(table, chair)
    return {
        "table": table.address,
        "seq": table.seq,
        "rules": {option: getattr(table.rules, option) for option in OPTIONS},
        "seat": None if chair is None else table.seating.index(chair),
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
