"""Commands about who is there, and about someone who keeps the table waiting."""

from dataclasses import dataclass
from typing import Literal

from stortok.table.refusals import Refused
from stortok.table.step import Change
from stortok.table.table import UNSEEN, Presence


@dataclass(frozen=True)
class Connect:
    """A host says that the device has opened a socket, or with -1 closed one."""

    sockets: int = 1

    def run(self, change: Change) -> None:
        devices = change.table.devices
        before = devices.get(change.key, UNSEEN)
        sockets = before.sockets + self.sockets
        since = before.since if sockets and before.sockets else change.now
        change.set(devices=devices | {change.key: Presence(sockets, since, change.now)})
        change.tell("presence")


@dataclass(frozen=True)
class Look:
    """Asks for nothing, but shows that the caller is there and that time has passed."""

    def run(self, change: Change) -> None:
        if change.key:
            change.callers(askers_too=True)


@dataclass(frozen=True)
class StandIn:
    """Lets a bot play for the person in turn, until they return."""

    seq: int

    def run(self, change: Change) -> None:
        change.callers()
        change.game_at(self.seq)
        person, patience = change.table.in_turn, change.table.patience_ends()
        if not person or patience is None or change.now < patience:
            raise Refused("not_stalled")
        change.set(turn_began=change.now)
        change.tell("away", change.put(person, away=True))


@dataclass(frozen=True)
class Return:
    def run(self, change: Change) -> None:
        bring_back(change)


def bring_back(change: Change) -> None:
    for person in change.callers(askers_too=True):
        if person.away:
            if person == change.table.in_turn:
                change.set(turn_began=change.now)
            change.tell("back", change.put(person, away=False))


@dataclass(frozen=True)
class React:
    reaction: Literal["hello", "well_played", "oops", "thinking", "good_game"]

    def run(self, change: Change) -> None:
        change.tell("reaction", change.callers()[0], self.reaction)
