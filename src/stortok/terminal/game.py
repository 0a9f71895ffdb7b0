"""The game on the table: who plays it, and how the series stands. It is stored as a record."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from stortok.game import BadRecord, Record, Rules, State
from stortok.game.series import loss, next_seating
from stortok.terminal.show.story import shown_names


@dataclass(frozen=True)
class Player:
    name: str
    bot: str = ""
    """Empty for a person."""
    losses: float = 0.0
    """In the earlier games of the series."""


@dataclass
class Game:
    state: State
    players: tuple[Player, ...]
    seed: int | None = None
    number: int = 1
    extra: dict[str, Any] = field(default_factory=dict)
    """Further keys for the record, such as `undo` and `hints`."""

    @staticmethod
    def deal(players: Sequence[Player], rules: Rules, seed: int | None, number: int = 1) -> Game:
        state = State.deal(len(players), rules, seed=seed)
        date = datetime.now().astimezone().replace(microsecond=0)
        return Game(state, tuple(players), seed, number, {"date": date})

    @staticmethod
    def from_record(record: Record) -> Game:
        """Any record will do. Seats that it gives to no bot are played by people."""
        seats = len(record.players)
        bots = record.extra.get("bots", [""] * seats)
        if not _is_by_seat(bots, seats, str):
            raise BadRecord('bots must list, for each player, a bot\'s name or ""')
        try:
            series = record.extra.get("terminal", {})
            seed = int(series["seed"]) if "seed" in series else None
            number, losses = series.get("game", 1), series.get("losses", [0.0] * seats)
            if not (
                type(number) is int and 0 < number < 2**31 and _is_by_seat(losses, seats, float)
            ):
                raise ValueError
        except (AttributeError, OverflowError, TypeError, ValueError):
            raise BadRecord("its [terminal] table is damaged; remove it to play on") from None
        players = tuple(map(Player, record.players, bots, losses))
        return Game(record.replay(), players, seed, number, dict(record.extra))

    def record(self) -> Record:
        series = self.extra.get("terminal", {}) | {
            "game": self.number,
            "losses": [player.losses for player in self.players],
        }
        if self.seed is not None:
            series["seed"] = str(self.seed)  # A TOML integer has only 64 bits.
        extra = self.extra | {"bots": [player.bot for player in self.players], "terminal": series}
        return Record.from_state(self.state, (player.name for player in self.players), extra)

    @property
    def names(self) -> list[str]:
        return shown_names([player.name for player in self.players])

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.bot]

    @property
    def you(self) -> int | None:
        """The seat of the one person at the table; None if there are several."""
        return self.people[0] if len(self.people) == 1 else None

    def tallied(self) -> list[Player]:
        """The players with this game's loss counted."""
        return [
            replace(player, losses=player.losses + loss(seat, self.state.losers))
            for seat, player in enumerate(self.players)
        ]

    def next(self) -> Game:
        players = next_seating(self.tallied(), self.state.losers)
        seed = None if self.seed is None else self.seed + 1
        return Game.deal(players, self.state.rules, seed, self.number + 1)

    def undo(self, seat: int) -> bool:
        """Goes back to before the seat's last move, if it has made one."""
        own = [number for number, ply in enumerate(self.state.history) if ply.seat == seat]
        if own:
            self.state = list(self.record().states())[own[-1]]
            self.extra["undo"] = True
        return bool(own)


def _is_by_seat(value: object, seats: int, kind: type) -> bool:
    return isinstance(value, list) and [type(item) for item in value] == [kind] * seats
