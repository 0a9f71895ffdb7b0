"""Commands that seat people and deal."""

from dataclasses import dataclass, replace
from typing import Final

from stortok.bots.registry import checked
from stortok.game import PLAYERS, State
from stortok.game.series import next_seating
from stortok.game.text import is_control
from stortok.table.game import Game
from stortok.table.people import BOT_NAMES, STAND_IN, Person
from stortok.table.refusals import Refused, checking
from stortok.table.step import Change

OPEN: Final = "open"


@dataclass(frozen=True)
class Lay:
    """Lays an empty table. The caller's people sit last, so that one of them deals."""

    names: list[str]
    others: list[str]
    """Each is `OPEN` or a bot's name."""
    position: State | None = None
    """An earlier game's, to be played on from the seat in turn."""

    def run(self, change: Change) -> None:
        if len(self.names) + len(self.others) not in PLAYERS:
            raise Refused("bad_request", problem="others: a table has 2 to 5 players")
        own = [new_person(change, name).id for name in self.names]
        others = [None if bot == OPEN else new_bot(change, bot).id for bot in self.others]
        state = self.position
        seat = state.turn if state else len(others)
        change.set(lineup=(*others[:seat], *own, *others[seat:]), host=own[0])
        change.tell("laid")
        if state:
            change.deal = change.deal._replace(deck=state.deck)
        deal_if_full(change)
        if state and (game := change.table.game):
            change.set(game=replace(game, state=state).noting(retry=len(state.history)))


@dataclass(frozen=True)
class Join:
    name: str

    def run(self, change: Change) -> None:
        person = new_person(change, self.name)
        if None not in change.table.lineup:
            raise Refused("full")
        _swap(change, None, person.id)
        change.tell("joined", person)
        deal_if_full(change)


@dataclass(frozen=True)
class FillWithBots:
    bot: str

    def run(self, change: Change) -> None:
        change.require_host()
        while None in change.table.lineup:
            _swap(change, None, new_bot(change, self.bot).id)
        deal_if_full(change)


@dataclass(frozen=True)
class Rematch:
    seq: int

    def run(self, change: Change) -> None:
        change.callers()
        game = change.game_at(self.seq)
        if not game.state.is_over:
            raise Refused("not_over")
        _deal(change, game.number + 1, next_seating(game.seating, game.state.losers))


@dataclass(frozen=True)
class Leave:
    def run(self, change: Change) -> None:
        for person in change.callers():
            _unseat(change, person, "left")


@dataclass(frozen=True)
class Remove:
    person: int

    def run(self, change: Change) -> None:
        change.require_host()
        person = change.table.people.get(self.person)
        if not (person and person.key) or person.id == change.table.host:
            raise Refused("bad_request", problem="person: no such guest is here")
        _unseat(change, person, "removed")


@dataclass(frozen=True)
class Delete:
    """After the event `closed`, a host deletes the table and its games."""

    def run(self, change: Change) -> None:
        change.require_host()
        change.tell("closed", change.callers()[0])


def new_person(change: Change, name: str) -> Person:
    name, limit = name.strip(), change.table.terms.name_length
    if not 0 < len(name) <= limit or any(map(is_control, name)):
        raise Refused("bad_name", limit=limit)
    return change.put(Person(_new_id(change), name, key=change.key))


def new_bot(change: Change, bot: str) -> Person:
    taken = [person.name for person in change.table.people.values()]
    with checking():
        return change.put(Person(_new_id(change), min(BOT_NAMES, key=taken.count), checked(bot)))


def deal_if_full(change: Change) -> None:
    seating = tuple(id for id in change.table.lineup if id is not None)
    if not change.table.game and seating == change.table.lineup:
        _deal(change, 1, seating)


def _deal(change: Change, number: int, seating: tuple[int, ...]) -> None:
    state = State.deal(len(seating), change.table.rules, deck=change.deal.deck)
    change.begin_turn(Game(number, change.deal, state, seating, change.now))
    change.tell("dealt")


def _unseat(change: Change, person: Person, how: str) -> None:
    """Before the deal the seat opens again; after it a bot takes over."""
    change.tell(how, change.put(person, key=None, away=False))
    game = change.table.game
    bot = new_bot(change, STAND_IN).id if game else None
    _swap(change, person.id, bot)
    if game and bot is not None:
        seating = tuple(bot if id == person.id else id for id in game.seating)
        handover = {"seat": seating.index(bot), "ply": len(game.state.history), "from": person.name}
        game = game.noting(handovers=[*game.notes.get("handovers", ()), handover])
        change.set(game=replace(game, seating=seating))
    remaining = [other for other in change.table.people.values() if other.key]
    if person.id == change.table.host and remaining:
        change.set(host=remaining[0].id)
    if not (game or remaining):
        change.tell("closed")


def _swap(change: Change, old: int | None, new: int | None) -> None:
    lineup = list(change.table.lineup)
    lineup[lineup.index(old)] = new
    change.set(lineup=tuple(lineup))


def _new_id(change: Change) -> int:
    return max(change.table.people, default=-1) + 1
