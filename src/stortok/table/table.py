"""A table as it stands, and what follows from that: whose turn it is, and who may do what."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Final, NamedTuple

from stortok.game import EventKind, Record, Rules, View
from stortok.table.game import Game
from stortok.table.people import Person

# In paces. A deal and a complete round take longer to read, and nobody waits for bots alone.
_READING_TIME: Final = 1.8
_ONLY_BOTS_LEFT: Final = 0.4


@dataclass(frozen=True)
class Terms:
    """What the program that hosts a table decides for it."""

    pace: float = 0.9
    name_length: int = 40
    gone_seconds: float = 30
    stall_seconds: float = 45
    host_seconds: float = 60


class Presence(NamedTuple):
    """Of one device."""

    sockets: int = 0
    since: float = -inf
    """When it came online, or went offline."""
    seen: float = -inf
    """When it last had a socket, or made a request."""


UNSEEN: Final = Presence()


class BotTurn(NamedTuple):
    bot: str
    view: View
    seed: int | None
    due: float
    """The move should not be made before this time."""


@dataclass(frozen=True)
class Table:
    address: str
    rules: Rules
    people: dict[int, Person] = field(default_factory=dict)
    """By id, in the order of their coming."""
    lineup: tuple[int | None, ...] = ()
    """Who is in the next deal, clockwise; None for an open seat."""
    host: int = 0
    seq: int = 0
    """Rises with each deal, move and undo, so that a command can say what it answers."""
    game: Game | None = None
    chosen_pace: float | None = None
    chosen_hints: bool | None = None
    next_id: int = 0
    """No id is given twice, so a command that comes late cannot hit the wrong person."""

    # The rest holds only while a host has the table open, and is not stored.
    terms: Terms = field(default_factory=Terms, compare=False)
    turn_began: float = field(default=0, compare=False)
    devices: dict[str | None, Presence] = field(default_factory=dict, compare=False)
    """By key; those who only watch share None."""
    deputy: int | None = field(default=None, compare=False)
    """Who has the host's powers while the host is absent."""

    @property
    def acting_host(self) -> int:
        return self.host if self.deputy is None else self.deputy

    @property
    def members(self) -> list[Person]:
        return [person for person in self.people.values() if person.is_member]

    @property
    def is_in_play(self) -> bool:
        return self.game is not None and not self.game.state.is_over

    @property
    def seated(self) -> list[Person | None]:
        """By seat: those of the game on the table, or else those who wait for the first."""
        seating = self.game.seating if self.game else self.lineup
        return [None if id is None else self.people[id] for id in seating]

    @property
    def in_turn(self) -> Person | None:
        game = self.game
        seat = game.state.turn if game else None
        return self.people[game.seating[seat]] if game and seat is not None else None

    @property
    def is_solo(self) -> bool:
        """One person is alone against bots, and has been all game."""
        handed_over = self.game is not None and "handovers" in self.game.notes
        return sum(not (p and p.bot) for p in self.seated) == 1 and not handed_over

    @property
    def hints(self) -> bool:
        return self.is_solo if self.chosen_hints is None else self.chosen_hints

    @property
    def pace(self) -> float:
        return self.terms.pace if self.chosen_pace is None else self.chosen_pace

    def people_of(self, key: str | None) -> list[Person]:
        return [person for person in self.people.values() if key and person.key == key]

    def presence(self, person: Person) -> Presence:
        return self.devices.get(person.key, UNSEEN) if person.key else UNSEEN

    def is_online(self, person: Person) -> bool:
        return self.presence(person).sockets > 0

    def is_present(self, person: Person, now: float) -> bool:
        return self.is_online(person) or now < self.presence(person).seen + self.terms.host_seconds

    def plays_now(self, person: Person) -> bool:
        return self.is_in_play and person in self.seated

    def seat_of(self, key: str | None) -> int | None:
        """The seat whose cards the device may see. A shared one sees only the hand in turn."""
        seats = [seat for seat, p in enumerate(self.seated) if key and p and p.key == key]
        if len(seats) > 1 and self.game:
            return self.game.state.turn if self.game.state.turn in seats else None
        return seats[0] if seats else None

    def view(self, key: str | None) -> View | None:
        return self.game.state.view(self.seat_of(key)) if self.game else None

    def record(self) -> Record:
        assert self.game
        return self.game.record([self.people[id] for id in self.game.seating])

    def bot_turn(self) -> BotTurn | None:
        """What a bot is to think about now, and when the table needs waking with its move."""
        person, game = self.in_turn, self.game
        if not (game and person and person.played_by):
            return None
        state, paces = game.state, 1.0
        if not any(hand and p and p.key for hand, p in zip(state.hands, self.seated, strict=True)):
            paces = _ONLY_BOTS_LEFT
        elif not state.events or state.events[-1].kind is EventKind.ROUND_COMPLETE:
            paces = _READING_TIME
        due = self.turn_began + paces * self.pace
        return BotTurn(person.played_by, state.view(state.turn), game.deal.seed, due)

    def patience_ends(self) -> float | None:
        """From when the others may let a bot play for the person in turn."""
        person, terms = self.in_turn, self.terms
        if not person or person.played_by:
            return None
        # A line that drops, or has just come back, gets its grace from that moment.
        wait = terms.stall_seconds if self.is_online(person) else terms.gone_seconds
        return max(self.turn_began + wait, self.presence(person).since + terms.gone_seconds)

    def wakes_at(self) -> float | None:
        """When the table needs a `Look` from its host, to lend an absent host's powers."""
        host = self.people[self.host]
        if self.deputy is not None or self.is_online(host):
            return None
        waited_for = any(map(self.is_online, self.members))
        return self.presence(host).seen + self.terms.host_seconds if waited_for else None
