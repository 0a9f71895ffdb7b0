"""A table as JSON, for any host's storage. A game is kept as its deck and its moves.

The server stores a plain move by changing `seq` and `game.moves` in place, so keep those two.
"""

from functools import reduce
from typing import Any, Final

from stortok.game import Rules, State
from stortok.table.game import Deal, Game
from stortok.table.people import Person
from stortok.table.table import Presence, Table, Terms

VERSION: Final = 1
_PLAIN: Final = ("address", "host", "seq", "chosen_pace", "chosen_hints", "next_id")


def to_stored(table: Table) -> dict[str, Any]:
    game = table.game
    return {name: getattr(table, name) for name in _PLAIN} | {
        "version": VERSION,
        "rules": str(table.rules),
        "people": [vars(person) for person in table.people.values()],
        "lineup": table.lineup,
        "game": game
        and {
            **game.deal._asdict(),
            **{name: getattr(game, name) for name in ("number", "seating", "started", "notes")},
            "rules": str(game.state.rules),
            "deck": " ".join(game.deal.deck),
            "moves": " ".join([ply.move for ply in game.state.history]),
            "over": game.state.is_over,
        },
    }


def from_stored(stored: dict[str, Any], terms: Terms, now: float) -> Table:
    if stored["version"] > VERSION:
        raise ValueError("this table was stored by a newer release")
    game = None
    if kept := stored["game"]:
        start = State.deal(len(kept["seating"]), kept["rules"], deck=kept["deck"])
        deal = Deal(start.deck, kept["address"], kept["salt"], kept["seed"])
        state, seating = reduce(State.apply, kept["moves"].split(), start), tuple(kept["seating"])
        game = Game(kept["number"], deal, state, seating, kept["started"], kept["notes"])
    people = {person["id"]: Person(**person) for person in stored["people"]}
    host = people[stored["host"]].key  # Nobody knows how long they have been absent.
    return Table(
        **{name: stored[name] for name in _PLAIN},
        rules=Rules.parse(stored["rules"]),
        people=people,
        devices={host: Presence(seen=now)} if host else {},
        lineup=tuple(stored["lineup"]),
        game=game,
        terms=terms,
        turn_began=now,
    )
