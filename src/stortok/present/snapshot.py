"""What those at a table are told, as in docs/api.md. Cards come from a `View` alone."""

from collections.abc import Sequence
from functools import cached_property

from stortok.game import OPTIONS
from stortok.locale.wording import Wording
from stortok.present.scene import Json, animal, event_json, log, position, scene
from stortok.table.people import Person, shown_names
from stortok.table.step import Event
from stortok.table.table import Table


class Snapshot:
    """A table after a step. What is the same for everyone is worked out once."""

    def __init__(self, table: Table, events: Sequence[Event], now: float) -> None:
        self.table, self.now = table, now
        self.events = {event.kind: event for event in events}

    def for_program(self, key: str | None) -> Json:
        view = self.table.view(key)
        events = view.history[-1].events if view and "moved" in self.events else ()
        return self._public | {
            "seat": self.table.seat_of(key),
            "view": view and {**position(view), "history": [ply[:2] for ply in view.history]},
            "events": [event_json(event) for event in events],
        }

    def for_page(self, key: str | None, wording: Wording, first: bool = False) -> Json:
        """A scene in place of the bare view. The `first` that a page gets has the whole log."""
        view, names = self.table.view(key), self._page["names"]
        whole = first or "dealt" in self.events or "undone" in self.events
        own = {
            "scene": view and scene(view, names, wording, "moved" in self.events),
            "log": log(view, names, wording) if view and whole else None,
        }
        return self._public | {"seat": self.table.seat_of(key), "_page": self._page | own}

    @cached_property
    def _public(self) -> Json:
        table, game = self.table, self.table.game
        return {
            "table": table.address,
            "seq": table.seq,
            "rules": {option: getattr(table.rules, option) for option in OPTIONS},
            "players": [self._player(person) for person in table.seated],
            "hints": table.hints,
            "game": game and game.number,
            "seal": game and game.seal,
        }

    def _player(self, seated: Person | None) -> Json:
        person = seated or Person(-1, "")
        return {
            **{field: getattr(person, field) for field in ("name", "bot", "away", "losses")},
            "open": seated is None,
            "host": person.id == self.table.host,
            "online": self.table.is_online(person),
        }

    @cached_property
    def _page(self) -> Json:
        table, game, patience = self.table, self.table.game, self.table.patience_ends()
        people, reaction = table.people, self.events.get("reaction")
        names = dict(zip(people, shown_names([p.name for p in people.values()]), strict=True))
        return {
            "names": [names[person.id] if person else "" for person in table.seated],
            "animals": [person and animal(person.name, person.bot) for person in table.seated],
            "ids": [person and person.id for person in table.seated],
            "solo": table.is_solo,
            "address": game.deal.address if game and game.state.is_over else None,
            "pace": table.pace,
            "patience": patience and max(0.0, patience - self.now),
            "hurried": "moved" in self.events and self.events["moved"].detail,
            "reaction": reaction
            and {"seat": table.seated.index(reaction.person), "name": reaction.detail},
            "trouble": "trouble" in self.events,
        }
