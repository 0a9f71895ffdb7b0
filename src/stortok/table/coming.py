"""Commands for coming to a table, going, and coming back."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from stortok.table import lineup
from stortok.table.dealing import deal_if_full
from stortok.table.people import Person, are_namesakes
from stortok.table.refusals import Refused
from stortok.table.step import Change
from stortok.table.table import Presence

_MOST_REQUESTS: Final = 10


@dataclass(frozen=True)
class Join:
    """Takes an open seat. With `or_ask`, asks the host for a place if there is none."""

    name: str
    program: bool = False
    portrait: int | None = None
    or_ask: bool = False

    def run(self, change: Change) -> None:
        if known := change.table.people_of(change.key):
            # A second tab, a second try after a lost answer, or a program taking a person's seat.
            for person in known:
                if self.program and not person.program:
                    change.tell("program", change.put(person, program=True))
            return
        if self.or_ask and None not in change.table.lineup:
            Ask(self.name, self.program, self.portrait).run(change)
        else:
            person = lineup.new_person(change, self.name, self.portrait, program=self.program)
            _take_open_seat(change, person)


@dataclass(frozen=True)
class Ask:
    """Asks the host for a place, and watches meanwhile."""

    name: str
    program: bool = False
    portrait: int | None = None

    def run(self, change: Change) -> None:
        if not change.table.people_of(change.key):
            about = {"program": self.program, "asking": True}
            _ask(change, lineup.new_person(change, self.name, self.portrait, **about))


@dataclass(frozen=True)
class ShareDevice:
    """One more person at the caller's device."""

    name: str

    def run(self, change: Change) -> None:
        change.callers()
        if self.name.strip() in [person.name for person in change.callers(askers_too=True)]:
            return
        has_room = None in change.table.lineup
        person = lineup.new_person(change, self.name, asking=not has_room)
        (_take_open_seat if has_room else _ask)(change, person)


def _take_open_seat(change: Change, person: Person) -> None:
    if None not in change.table.lineup:
        raise Refused("full")
    lineup.line_up(change, person)
    change.tell("joined", person)
    deal_if_full(change)


def _ask(change: Change, person: Person) -> None:
    table = change.table
    if not table.members:  # Everyone has left, so there is nobody to ask.
        lineup.make_host(change, person)
    if change.table.people[change.table.acting_host].key == person.key:
        Accept(person.id).run(change)
        return
    askers = [other for other in table.people.values() if other.asking and other != person]
    if len(askers) >= _MOST_REQUESTS:
        if not (idle := [other for other in askers if not table.is_online(other)]):
            raise Refused("crowded")
        change.forget(idle[0])
    change.tell("asked", person)


@dataclass(frozen=True)
class Accept:
    """Deals someone in from the next game, or gives them at once the place of another.

    In the place of a human they are that person come back, with the tally, unless `newcomer`.
    """

    request: int
    seat: int | None = None
    replacing: int | None = None
    """The other's id, which a page gives rather than a seat."""
    newcomer: bool = False

    def run(self, change: Change) -> None:
        change.require_host()
        asker, old = change.person(self.request), self._other(change)
        if not asker.key:
            raise Refused("not_here")
        if old == asker or not (old or asker.asking or asker.id not in change.table.lineup):
            return  # It has been done.
        if old and change.table.plays_now(asker):
            raise Refused("playing")
        if old and (change.table.is_online(old) or old.key == change.key or old.asking):
            raise Refused("seat_held")
        new = change.put(asker, asking=False)
        returning = old and not (old.bot or self.newcomer)
        if old and returning and are_namesakes(old, new):
            new = change.put(new, name=old.name, portrait=old.portrait)
        if old and old.id in change.table.lineup:
            lineup.swap(change, new.id, None)
            lineup.swap(change, old.id, new.id)
        elif old and change.table.plays_now(old):
            with suppress(Refused):  # They get this game even if the next is full.
                lineup.line_up(change, new)
        else:
            lineup.line_up(change, new)
        if old and (change.table.is_in_play or (returning and new not in change.table.seated)):
            lineup.hand_over(change, old, new)
        kind = "returned" if returning else "took_over" if old else "dealt_in"
        change.tell(kind, new, old)
        if old and not old.bot:
            _part_with(change, old, new if returning else None)
        _remember_namesake(change, new)
        deal_if_full(change)

    def _other(self, change: Change) -> Person | None:
        if self.seat is None:
            return None if self.replacing is None else change.person(self.replacing)
        if not 0 <= self.seat < len(seated := change.table.seated):
            raise Refused("bad_request", problem="seat: there is no such seat")
        return seated[self.seat]


def _remember_namesake(change: Change, person: Person) -> None:
    """Someone who left, and comes again under the same name, goes on with their tally."""
    for old in change.table.people.values():
        if old.has_left and are_namesakes(old, person):
            _part_with(change, old, person)


def _part_with(change: Change, old: Person, heir: Person | None) -> None:
    if heir:
        heir = change.person(heir.id)
        heir = change.put(heir, games=heir.games + old.games, losses=heir.losses + old.losses)
        change.put(old, games=0, losses=0.0)
        if old.id == change.table.host:
            lineup.make_host(change, heir)
    lineup.sign_out(change, old)


@dataclass(frozen=True)
class Leave:
    """Everyone at the caller's device leaves, or stops asking."""

    bot_stays: bool = False

    def run(self, change: Change) -> None:
        for person in change.callers(askers_too=True):
            change.tell("withdrew" if person.asking else "left", person)
            lineup.see_off(change, person, self.bot_stays)


@dataclass(frozen=True)
class Remove:
    """A guest, a request, or a bot from the next game. A device may drop its own people too."""

    person: int

    def run(self, change: Change) -> None:
        person, own = change.person(self.person), change.callers(askers_too=True)
        if person not in own:
            change.require_host()
            if person.id == change.table.host:
                raise Refused("not_host")
        if person.has_left:
            raise Refused("not_here")
        if person.bot:
            lineup.swap(change, person.id, None)
            change.tell("sat_out", person)
        else:
            as_asker, as_member = ("withdrew", "left") if person in own else ("declined", "removed")
            change.tell(as_asker if person.asking else as_member, person)
            lineup.see_off(change, person)


@dataclass(frozen=True)
class ChangeKey:
    """Moves the caller's people to a new key, which signs out every device that has the old."""

    key: str

    def run(self, change: Change) -> None:
        if change.table.people_of(self.key):
            raise Refused("bad_request", problem="token: it is in use")
        for person in change.callers(askers_too=True):
            change.put(person, key=self.key)
        change.tell("signed_out", detail=change.key)
        seen = Presence(0, change.now, change.now)
        change.set(devices=change.table.devices | {self.key: seen})


@dataclass(frozen=True)
class Rename:
    person: int
    name: str
    portrait: int | None = None

    def run(self, change: Change) -> None:
        if (person := change.person(self.person)) not in change.callers(askers_too=True):
            raise Refused("bad_token")
        change.tell("renamed", lineup.named(change, person, self.name, self.portrait), person)


@dataclass(frozen=True)
class Delete:
    """After the event `closed`, a host deletes the table and its games. A deputy may not ask."""

    def run(self, change: Change) -> None:
        host = change.table.people[change.table.host]
        if host not in change.callers(askers_too=True):
            raise Refused("not_host")
        change.tell("closed", host)
