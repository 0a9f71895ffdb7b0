"""What those at a table are told, as in docs/api.md. Cards come from a `View` alone."""

from collections.abc import Sequence
from functools import cached_property

from stortok.game import OPTIONS, View
from stortok.locale.rules_text import rules_summary, rules_title
from stortok.locale.wording import Wording
from stortok.present.home import finishing_order
from stortok.present.news import news
from stortok.present.scene import Json, animal, event_json, position, scene, told
from stortok.table.people import STAND_IN, Person, shown_names
from stortok.table.step import PASSING, Event
from stortok.table.table import Table


class Snapshot:
    """A table after a step. What is the same for several listeners is worked out once."""

    def __init__(self, table: Table, events: Sequence[Event], now: float) -> None:
        self.table, self.events, self.now = table, events, now
        self._kinds = {event.kind: event for event in events}
        self._scenes: dict[tuple[object, ...], Json] = {}

    @property
    def concerns_programs(self) -> bool:
        return bool(self._kinds.keys() - {"presence", "reaction", "trouble"})

    def for_program(self, key: str | None) -> Json:
        view = self.table.view(key)
        events = view.history[-1].events if view and "moved" in self._kinds else ()
        return self._public | {
            "seat": self.table.seat_of(key),
            "view": view and {**position(view), "history": [ply[:2] for ply in view.history]},
            "events": [event_json(event) for event in events],
        }

    def for_page(self, key: str | None, wording: Wording, first: bool = False) -> Json:
        """The `first` message has everything; a later one, only the parts that may have changed."""
        patience = self.table.patience_ends()
        page: Json = {"patience": patience and max(0.0, patience - self.now)}
        if first or self._kinds.keys() - PASSING:
            page |= self._game(key, wording, first)
        if first or self._kinds.keys() != {"moved"}:
            page |= self._company | self._own(key, wording)
        return {"seq": self.table.seq, "seat": self.table.seat_of(key), "_page": page}

    @cached_property
    def _public(self) -> Json:
        table, game = self.table, self.table.game
        return {
            "table": table.address,
            "seq": table.seq,
            "rules": {option: getattr(table.rules, option) for option in OPTIONS},
            "players": [self._player(person) for person in table.seated],
            "requests": [
                {"request": str(person.id), "name": person.name}
                for person in table.people.values()
                if person.asking
            ],
            "hints": table.hints,
            "game": game and game.number,
            "seal": game and game.seal,
        }

    def _player(self, seated: Person | None) -> Json:
        person = seated or Person(-1, "")
        return {
            "name": person.name,
            "bot": STAND_IN if seated and seated.has_left else person.bot,
            "program": person.program,
            "open": seated is None,
            "host": person.id == self.table.acting_host,
            "online": self.table.is_online(person),
            "away": person.away,
            "games": person.games,
            "losses": person.losses,
        }

    @cached_property
    def _names(self) -> dict[int, str]:
        """By id. Those who have left come last, so that a namesake who is here needs no number."""
        people = sorted(self.table.people.values(), key=lambda person: person.has_left)
        return dict(zip([p.id for p in people], shown_names([p.name for p in people]), strict=True))

    def _game(self, key: str | None, wording: Wording, first: bool) -> Json:
        table, seat, moved = self.table, self.table.seat_of(key), self._kinds.get("moved")
        if not table.game:
            return {"scene": None}
        # On a shared device, the log cannot call anyone "you".
        you = seat if sum(bool(p and p.key == key) for p in table.seated) == 1 else None
        if (alike := (seat, you, wording.language)) not in self._scenes:
            view, names = (
                table.game.state.view(seat),
                [self._names[id] for id in table.game.seating],
            )
            drawn = scene(view, names, wording, bool(moved))
            if moved and you != seat:
                drawn["told"] = told(view.history[-1].events, names, you, wording)
            part = self._scenes[alike] = {"scene": drawn}
            if moved and moved.detail:
                part["hurried"] = True
            if first or "dealt" in self._kinds:
                part["log"] = _log(view, names, you, table.game.notes.get("handovers", ()), wording)
        return self._scenes[alike]

    @cached_property
    def _company(self) -> Json:
        table, game, reaction = self.table, self.table.game, self._kinds.get("reaction")
        keys = {person.key for person in table.people.values() if person.key}
        return {
            "people": [
                self._player(person)
                | {"id": id, "name": self._names[id], "bot": person.bot, "left": person.has_left}
                | {"animal": animal(person.name, person.bot), "portrait": person.portrait}
                | {"asking": person.asking}
                for id, person in table.people.items()
            ],
            "seating": game.seating if game else table.lineup,
            "lineup": table.lineup,
            "owner": table.host,
            "watchers": sum(d.sockets for key, d in table.devices.items() if key not in keys),
            "solo": table.is_solo,
            "hints": table.hints,
            "pace": table.pace,
            "paceChosen": table.chosen_pace is not None,
            "game": game and game.number,
            "seal": game and game.seal,
            "start": game.notes.get("retry", 0) if game else 0,
            "notes": list(game.notes) if game else [],
            "address": game.deal.address if game and game.state.is_over else None,
            "order": finishing_order(game.state) if game and game.state.is_over else [],
            "reaction": reaction
            and reaction.person
            and {"person": reaction.person.id, "name": reaction.detail},
            "closed": "closed" in self._kinds,
            "trouble": "trouble" in self._kinds,
        }

    def _own(self, key: str | None, wording: Wording) -> Json:
        table, rules, dealt = self.table, self.table.rules, self._kinds.get("dealt")
        sentences = (news(event, table, self._names, key, wording) for event in self.events)
        return {
            "me": [person.id for person in table.people_of(key)],
            "news": list(filter(None, sentences)),
            "ownDeal": bool(dealt and key and dealt.detail == key),
            "rules": {
                "name": str(rules),
                "options": self._public["rules"],
                "title": rules_title(rules, wording),
                "summary": rules_summary(rules, wording),
            },
        }


def _log(
    view: View, names: list[str], you: int | None, handovers: Sequence[Json], wording: Wording
) -> list[Json]:
    """Each move under the name of whoever had the seat then."""
    lines = []
    for number, ply in enumerate(view.history):
        then, listener = list(names), you
        for handover in reversed(handovers):
            if number < handover["ply"] and handover["from"] != handover["to"]:
                then[handover["seat"]] = handover["from"]
                listener = None if listener == handover["seat"] else listener
        lines.append(told(ply.events, then, listener, wording))
    return lines
