"""A game as its deck and its moves: record format 1, described in docs/records.md."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from stortok.game._cards import TAKE, Card, Move
from stortok.game._errors import BadRecord, IllegalMove, Reason
from stortok.game._rules import Rules
from stortok.game._state import State
from stortok.game.deck import seal
from stortok.game.records.blame import blaming
from stortok.game.records.fields import FORMAT, KEYS, read_fields
from stortok.game.records.files import write_atomically
from stortok.game.records.toml import MAX_BYTES, as_text
from stortok.game.records.writing import write_toml
from stortok.game.text import N_, printable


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
        for key in (key for key in self.extra if key.lower() in KEYS):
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
        text = as_text(content)
        record = Record(**read_fields(text))
        with blaming(text, "moves"):
            record.replay()
        with blaming(text, "seal"):
            _check_seal(record)
        return record

    def dumps(self) -> str:
        options = ", ".join(f'{key} = "{value}"' for key, value in asdict(self.rules).items())
        rest = {"players": self.players, "deck": " ".join(self.deck), "moves": " ".join(self.moves)}
        return f"format = {FORMAT}\nrules = {{ {options} }}\n{write_toml({**rest, **self.extra})}"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces the file in one step, so that a failure leaves the old one whole."""
        write_atomically(Path(path), self.dumps().encode())

    def states(self) -> Iterator[State]:
        """The state at the deal and after each move."""
        state = State.deal(len(self.players), self.rules, deck=self.deck)
        yield state
        for move in self.moves:
            try:
                state = state.apply(move)
            except IllegalMove as error:
                raise _illegal(self, state, error) from error
            yield state

    def replay(self) -> State:
        """The state after the last move."""
        *_, state = self.states()
        return state


def _illegal(record: Record, state: State, error: IllegalMove) -> BadRecord:
    number = len(state.history) + 1
    move, name = record.moves[number - 1], printable(record.players[state.turn or 0][:40])
    if state.is_over:
        sentence = N_("move {number} ({move}) is illegal: {cause}")
    elif state.history and state.history[-1].move == TAKE and state.events[0].card == move:
        sentence = N_(
            "move {number} ({move}) names the card that was just taken; "
            "write only take, and then the next player's lead"
        )
    elif error.reason is Reason.NOT_IN_HAND:
        sentence = N_("move {number} ({move}) is illegal: {name} does not have that card")
    else:
        sentence = N_("move {number} ({move} by {name}) is illegal: {cause}")
    return BadRecord(sentence, number=number, move=move, name=name, cause=error)


def _check_seal(record: Record) -> None:
    if "seal" in record.extra and "salt" in record.extra:
        claimed = str(record.extra["seal"]).strip().lower()
        if claimed != seal(record.deck, str(record.extra["salt"])):
            raise BadRecord(
                N_("the deck does not match its seal: the deck, salt or seal was changed")
            )
