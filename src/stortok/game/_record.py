"""A game as its deck and its moves: record format 1, described in docs/records.md."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Final

import tomli_w

from stortok.game._cards import Card, Move
from stortok.game._errors import BadRecord, IllegalMove
from stortok.game._rules import Rules, check_players
from stortok.game._state import State
from stortok.game.deck import read_deck, seal
from stortok.game.records.files import write_atomically
from stortok.game.records.toml import MAX_BYTES, read_toml
from stortok.game.spelling import split_moves
from stortok.game.text import printable, quoted

FORMAT: Final = 1
_KEYS: Final = ("format", "rules", "players", "deck", "moves")


@dataclass(frozen=True, kw_only=True)
class Record:
    rules: Rules
    players: tuple[str, ...]
    """Names, from seat 0."""
    deck: tuple[Card, ...]
    moves: tuple[Move, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Every further key, known to this release or not."""

    def __post_init__(self) -> None:
        for key in (key for key in self.extra if key.lower() in _KEYS):
            raise BadRecord(f"{key} is a key of the format and cannot be an extra one")

    @staticmethod
    def from_state(
        state: State, players: Iterable[str], extra: Mapping[str, Any] | None = None
    ) -> Record:
        names = tuple(players)
        if len(names) != state.players:
            raise BadRecord(f"{len(names)} names for {state.players} players")
        moves = tuple(ply.move for ply in state.history)
        return Record(
            rules=state.rules, players=names, deck=state.deck, moves=moves, extra=dict(extra or {})
        )

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Record:
        """Raises `BadRecord` for what is in the file, and `OSError` if it cannot be opened."""
        with Path(path).open("rb") as file:
            return Record.loads(file.read(MAX_BYTES + 1))

    @staticmethod
    def loads(content: str | bytes) -> Record:
        """Reads a record and checks its deck, its seal and every move."""
        fields = read_toml(content)
        try:
            record = _from_fields(fields)
        except ValueError as error:
            raise BadRecord(str(error)) from None
        record.replay()
        _check_seal(record)
        return record

    def dumps(self) -> str:
        options = ", ".join(f'{key} = "{value}"' for key, value in asdict(self.rules).items())
        rest = {"players": self.players, "deck": " ".join(self.deck), "moves": " ".join(self.moves)}
        return (
            f"format = {FORMAT}\nrules = {{ {options} }}\n{tomli_w.dumps({**rest, **self.extra})}"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces the file in one step, so that a failure leaves the old one whole."""
        write_atomically(Path(path), self.dumps().encode())

    def states(self) -> Iterator[State]:
        """The state at the deal and after each move."""
        state = State.deal(len(self.players), self.rules, deck=self.deck)
        yield state
        for number, move in enumerate(self.moves, 1):
            try:
                state = state.apply(move)
            except IllegalMove as error:
                by = "" if state.turn is None else f" by {printable(self.players[state.turn][:40])}"
                raise BadRecord(f"move {number} ({move}{by}) is illegal: {error}") from error
            yield state

    def replay(self) -> State:
        """The state after the last move."""
        *_, state = self.states()
        return state


def _from_fields(fields: dict[str, Any]) -> Record:
    # People capitalise the format's own keys. Unknown ones are kept as they are.
    own: dict[str, Any] = {}
    for key in [key for key in fields if key.lower() in _KEYS]:
        if key.lower() in own:
            raise ValueError(f"{key.lower()} is given twice")
        own[key.lower()] = fields.pop(key)
    if "format" not in own:
        raise ValueError("format is missing; a record begins with format = 1")
    version = own["format"]
    if isinstance(version, str) and version.isdecimal() and len(version) < 10:
        version = int(version)
    if type(version) is not int or version < 1:
        raise ValueError(f"format must be a whole number from 1, not {quoted(version)}")
    if version > FORMAT:
        raise ValueError(
            f"format {version} is newer than this release, which reads format {FORMAT}; "
            "upgrade Stortok to open it"
        )
    for key in _KEYS:
        if key not in own:
            hint = '; before the first move, write moves = ""' if key == "moves" else ""
            raise ValueError(f"{key} is missing{hint}")
    players = own["players"]
    if not _is_list_of_text(players):
        raise ValueError('players must be a list of names, like ["Åsa", "Bo"]')
    check_players(len(players))
    return Record(
        rules=Rules.parse(own["rules"]),
        players=tuple(players),
        deck=read_deck(_words("deck", own["deck"])),
        moves=tuple(_read_moves(_words("moves", own["moves"]))),
        extra=fields,
    )


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _words(key: str, value: Any) -> list[str]:
    if isinstance(value, str):
        return split_moves(value)
    if _is_list_of_text(value):
        return list(value)
    raise ValueError(f'{key} must be text in quotes, like "6c Th As"')


def _read_moves(words: list[str]) -> Iterator[Move]:
    for number, word in enumerate(words, 1):
        try:
            yield Move(word)
        except IllegalMove as error:
            raise ValueError(f"move {number} is unknown: {error}") from None


def _check_seal(record: Record) -> None:
    if "seal" in record.extra and "salt" in record.extra:
        claimed = str(record.extra["seal"]).strip().lower()
        if claimed != seal(record.deck, str(record.extra["salt"])):
            raise BadRecord("the deck does not match its seal: the deck, salt or seal was changed")
