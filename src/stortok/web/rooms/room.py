"""A table in memory: it stores each change, then tells everyone, and lets the bots play."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import Final

from stortok.game import EventKind
from stortok.web.page_protocol import about_for_page, page_snapshot
from stortok.web.protocol import Json, about, snapshot, view_of
from stortok.web.refusals import Refused
from stortok.web.rooms.listener import Listener
from stortok.web.rooms.thinking import Thinkers
from stortok.web.settings import Settings
from stortok.web.storage.store import Store
from stortok.web.table import Table

Step = Callable[[Table], Table]

_RETRY_SECONDS: Final = 2
# In paces: a deal and a complete round take longer to read than a move.
_READING_TIME: Final = 1.8


class Room:
    def __init__(self, table: Table, settings: Settings, store: Store, thinkers: Thinkers) -> None:
        self.table = table
        self.listeners: set[Listener] = set()
        self.used = self._turn_began = time.monotonic()
        self.closed = False
        self._settings, self._store, self._thinkers = settings, store, thinkers
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._wake_bots()

    @property
    def is_busy(self) -> bool:
        return bool(self.listeners or self._lock.locked() or (self._bots and not self._bots.done()))

    @property
    def pace(self) -> float:
        return self._settings.pace if self.table.pace is None else self.table.pace

    async def change(self, step: Step, **notices: object) -> None:
        """Nobody sees the step's table before it is on disk."""
        async with self._lock:
            if self.closed:
                raise Refused("no_table")
            before, after = self.table, step(self.table)
            if after is before:
                return
            await self._store.save(after)
            self.table = after
            if after.seq != before.seq or after.bot_in_turn != before.bot_in_turn:
                self._turn_began = time.monotonic()
            moved = _plies(after) == _plies(before) + 1 and _number(after) == _number(before)
            self._tell(self.listeners, notices, moved, afresh=after.seq != before.seq and not moved)
        self._wake_bots()

    async def delete(self) -> None:
        async with self._lock:
            await self._store.delete(self.table.address)
            self.close()
            for listener in self.listeners:
                listener.dismiss("no_table")

    def close(self) -> None:
        self.closed = True
        if self._bots:
            self._bots.cancel()

    def enter(self, listener: Listener) -> None:
        self.listeners.add(listener)
        self._tell([listener], {}, afresh=True)
        if listener.token_hash:
            self.notify(besides=listener)

    def leave(self, listener: Listener) -> None:
        self.listeners.discard(listener)
        self.used = time.monotonic()
        if listener.token_hash:
            self.notify()

    def notify(self, besides: Listener | None = None, **notices: object) -> None:
        """Tells the pages of something that is not a change to the table."""
        self._tell(
            [page for page in self.listeners if page.wording and page is not besides], notices
        )

    def snapshot(self, chair: int | None) -> Json:
        return about(self.table, self._online()) | snapshot(self.table, chair)

    def patience_left(self) -> float | None:
        """Seconds until the others may let a bot play for the person in turn."""
        chair, limits = self.table.chair_in_turn, self._settings.limits
        if chair is None or self.table.bot_in_turn:
            return None
        patience = limits.stall_seconds if chair in self._online() else limits.gone_seconds
        return max(0.0, self._turn_began + patience - time.monotonic())

    def _online(self) -> set[int]:
        hashes = {listener.token_hash for listener in self.listeners if listener.token_hash}
        return {place for place, c in enumerate(self.table.chairs) if c.token_hash in hashes}

    def _tell(
        self,
        listeners: Iterable[Listener],
        notices: Json,
        moved: bool = False,
        afresh: bool = False,
    ) -> None:
        table = self.table
        shared = about(table, self._online())
        for_page = about_for_page(table) | {"pace": self.pace, "patience": self.patience_left()}
        for listener in listeners:
            chair = table.find(listener.token_hash)
            if listener.wording:
                own = page_snapshot(
                    table, chair, for_page | notices, listener.wording, moved, afresh
                )
            else:
                own = snapshot(table, chair, moved)
            listener.send(shared | own)

    def _wake_bots(self) -> None:
        if self.table.bot_in_turn and not self.closed and (not self._bots or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while (bot := self.table.bot_in_turn) and (chair := self.table.chair_in_turn) is not None:
            try:
                await self._play_bot(bot, chair)
            except Refused as refused:  # The disk is full, and may not stay so.
                self.notify(trouble=refused.reason)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _play_bot(self, bot: str, chair: int) -> None:
        seq, view = self.table.seq, view_of(self.table, chair)
        assert view
        events = view.history[-1].events if view.history else ()
        slow = not events or events[-1].kind is EventKind.ROUND_COMPLETE
        due = time.monotonic() + self.pace * (_READING_TIME if slow else 1)
        choice = await self._thinkers.choose(bot, view)
        await asyncio.sleep(due - time.monotonic())

        def move(table: Table) -> Table:
            # Meanwhile the move may have been undone, or the person come back.
            if table.seq != seq or not table.bot_in_turn:
                return table
            return table.after_move(chair, seq, choice.move, by_bot=True)

        await self.change(move, hurried=choice.hurried)


def _plies(table: Table) -> int:
    return len(table.game.state.history) if table.game else 0


def _number(table: Table) -> int:
    return table.game.number if table.game else 0
