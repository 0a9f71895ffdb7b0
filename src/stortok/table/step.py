"""One step of a table: a command goes in, and the next table and its events come out."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Final, NamedTuple, Protocol

from stortok.table.game import Deal, Game
from stortok.table.people import Person
from stortok.table.refusals import Refused
from stortok.table.table import Table

PASSING: Final = frozenset({"presence", "reaction"})
"""The kinds of event that change nothing lasting. After any other, a host stores the table."""


class Event(NamedTuple):
    kind: str
    person: Person | None = None
    detail: Any = None


class Command(Protocol):
    def run(self, change: Change) -> None: ...


def step(
    table: Table, key: str | None, command: Command, now: float, deal: Deal
) -> tuple[Table, list[Event]]:
    """`key` is the device that asks, and `deal` is used only if a `dealt` event says so.

    Raises `Refused` or `IllegalMove`, and nothing has then happened.
    """
    change = Change(table, key, now, deal)
    command.run(change)
    return change.table, change.events


class Change:
    """A step being taken: it starts as the table before, and ends as the table after."""

    def __init__(self, table: Table, key: str | None, now: float, deal: Deal) -> None:
        self.table, self.key, self.now, self.deal = table, key, now, deal
        self.events: list[Event] = []

    def callers(self) -> list[Person]:
        """The people at the device that asks."""
        if not (people := self.table.people_of(self.key)):
            raise Refused("bad_token")
        return people

    def require_host(self) -> None:
        if self.table.people[self.table.host] not in self.callers():
            raise Refused("not_host")

    def game_at(self, seq: int) -> Game:
        if seq != self.table.seq:
            raise Refused("stale")
        if not self.table.game:
            raise Refused("not_dealt")
        return self.table.game

    def set(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def put(self, person: Person, **fields: Any) -> Person:
        """Adds the person to the table, or changes them there."""
        person = replace(self.table.people.get(person.id, person), **fields)
        self.set(people=self.table.people | {person.id: person})
        return person

    def begin_turn(self, game: Game) -> None:
        self.set(game=game, seq=self.table.seq + 1, turn_began=self.now)

    def tell(self, kind: str, person: Person | None = None, detail: Any = None) -> None:
        self.events.append(Event(kind, person, detail))
