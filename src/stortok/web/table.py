"""A table and all that can happen to it. Each step gives a new table, or is refused."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from stortok.game import Record, Rules, State
from stortok.game.series import loss, next_seating
from stortok.web.game import Game
from stortok.web.refusals import Refused
from stortok.web.secrets import new_address

OPEN: Final = "open"
STAND_IN: Final = "casual"
# The fox, the elk, the owl, the hare and the lynx: one for each chair.
BOT_NAMES: Final = ("Räven", "Älgen", "Ugglan", "Haren", "Lodjuret")


@dataclass(frozen=True)
class Chair:
    name: str = ""
    bot: str | None = None
    token_hash: str | None = None
    away: bool = False
    """A bot plays until its person returns."""
    vacated: bool = False
    """A person sat here and handed the chair to a bot for good."""
    losses: float = 0.0

    @property
    def is_open(self) -> bool:
        return not (self.bot or self.token_hash)

    @property
    def played_by(self) -> str | None:
        return STAND_IN if self.away else self.bot


@dataclass(frozen=True)
class Table:
    address: str
    rules: Rules
    chairs: tuple[Chair, ...]
    """Clockwise, in the order of the first game's seats."""
    host: int
    seq: int = 0
    game: Game | None = None
    pace: float | None = None
    """None for the server's default."""
    hints: bool = False

    @staticmethod
    def laid(host: Chair, rules: Rules, others: Sequence[str]) -> Table:
        """The host takes the last chair and deals first, since seat 0 usually opens with a take."""
        chairs = [Chair() if bot == OPEN else _bot(place, bot) for place, bot in enumerate(others)]
        table = Table(new_address(), rules, (*chairs, host), host=len(others))
        return replace(table, hints=OPEN not in others)._dealt_if_full()

    @staticmethod
    def retrying(host: Chair, state: State, seat: int, bot: str) -> Table:
        """A position from an earlier game, with bots in all the other seats."""
        seats = tuple(range(state.players))
        chairs = tuple(host if place == seat else _bot(place, bot) for place in seats)
        game = Game(1, state, seats, notes={"retry": len(state.history)})
        return Table(new_address(), state.rules, chairs, seat, seq=1, game=game, hints=True)

    @property
    def seating(self) -> tuple[int, ...]:
        return self.game.seating if self.game else tuple(range(len(self.chairs)))

    @property
    def chair_in_turn(self) -> int | None:
        seat = self.game.state.turn if self.game else None
        return None if seat is None else self.seating[seat]

    @property
    def bot_in_turn(self) -> str | None:
        chair = self.chair_in_turn
        return None if chair is None else self.chairs[chair].played_by

    @property
    def is_solo(self) -> bool:
        return sum(not chair.bot or chair.vacated for chair in self.chairs) == 1

    def seat_of(self, chair: int | None) -> int | None:
        return None if chair is None else self.seating.index(chair)

    def find(self, token_hash: str | None) -> int | None:
        hashes = [chair.token_hash for chair in self.chairs]
        return hashes.index(token_hash) if token_hash and token_hash in hashes else None

    def chair_of(self, token_hash: str | None) -> int:
        if (chair := self.find(token_hash)) is None:
            raise Refused("bad_token")
        return chair

    def hosted_by(self, token_hash: str | None) -> Table:
        if self.chair_of(token_hash) != self.host:
            raise Refused("not_host")
        return self

    def game_at(self, seq: int) -> Game:
        if seq != self.seq:
            raise Refused("stale")
        if not self.game:
            raise Refused("not_dealt")
        return self.game

    def record(self) -> Record | None:
        """The current game's record, once there is nothing left to hide."""
        if not (self.game and self.game.state.is_over):
            return None
        chairs = [self.chairs[chair] for chair in self.seating]
        return self.game.record([c.name for c in chairs], [c.bot or "" for c in chairs])

    def joined_by(self, person: Chair) -> Table:
        for place, chair in enumerate(self.chairs):
            if chair.is_open:
                return self._seating(place, person)._dealt_if_full()
        raise Refused("full")

    def filled_with(self, bot: str) -> Table:
        chairs = (_bot(place, bot) if c.is_open else c for place, c in enumerate(self.chairs))
        table = replace(self, chairs=tuple(chairs))
        return replace(table, hints=table.hints or table.is_solo)._dealt_if_full()

    def left_by(self, chair: int) -> Table:
        """Before the deal the chair opens again; after it a bot takes over."""
        if self.game:
            table = self._changing(chair, bot=STAND_IN, token_hash=None, away=False, vacated=True)
        else:
            table = self._seating(chair, Chair())
        people = [place for place, other in enumerate(table.chairs) if other.token_hash]
        return replace(table, host=people[0]) if chair == self.host and people else table

    def with_away(self, chair: int, away: bool) -> Table:
        return self if self.chairs[chair].away == away else self._changing(chair, away=away)

    def after_move(self, chair: int, seq: int, move: str, by_bot: bool = False) -> Table:
        game = self.game_at(seq)
        if self.chair_in_turn not in (chair, None):
            raise Refused("not_your_turn")
        state = game.state.apply(move)
        table = self if by_bot else self.with_away(chair, False)
        if table.chairs[chair].away:
            seats = {*game.notes.get("stand_ins", ()), game.seating.index(chair)}
            game = game.noting(stand_ins=sorted(seats))
        for seat in state.losers:
            loser = game.seating[seat]
            losses = table.chairs[loser].losses + loss(seat, state.losers)
            table = table._changing(loser, losses=losses)
        return table._playing(replace(game, state=state))

    def undone(self, chair: int, seq: int) -> Table:
        game = self.game_at(seq)
        earlier = game.before_last_move_of(game.seating.index(chair))
        if not (earlier and self.is_solo) or game.state.is_over:
            raise Refused("no_undo")
        return self._playing(earlier.noting(undo=True))

    def hinted(self, chair: int, seq: int) -> Table:
        game = self.game_at(seq)
        if not self.hints:
            raise Refused("no_hints")
        if self.chair_in_turn != chair:
            raise Refused("not_your_turn")
        return self if "hints" in game.notes else replace(self, game=game.noting(hints=True))

    def rematched(self, seq: int) -> Table:
        game = self.game_at(seq)
        if not game.state.is_over:
            raise Refused("not_over")
        return self._dealt(game.number + 1, next_seating(game.seating, game.state.losers))

    def _dealt_if_full(self) -> Table:
        if self.game or any(chair.is_open for chair in self.chairs):
            return self
        return self._dealt(1, self.seating)

    def _dealt(self, number: int, seating: tuple[int, ...]) -> Table:
        return self._playing(Game(number, State.deal(len(seating), self.rules), seating))

    def _playing(self, game: Game) -> Table:
        return replace(self, game=game, seq=self.seq + 1)

    def _changing(self, place: int, **changes: Any) -> Table:
        return self._seating(place, replace(self.chairs[place], **changes))

    def _seating(self, place: int, chair: Chair) -> Table:
        return replace(self, chairs=(*self.chairs[:place], chair, *self.chairs[place + 1 :]))


def _bot(place: int, bot: str) -> Chair:
    return Chair(BOT_NAMES[place], bot)
