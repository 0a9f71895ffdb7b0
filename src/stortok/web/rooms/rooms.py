"""All the rooms: they are loaded when asked for, and put away when idle."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from stortok.table.refusals import Refused
from stortok.table.table import Table
from stortok.web.limits.rates import Allowance
from stortok.web.refusals import Denied
from stortok.web.rooms.reviews import Reviews
from stortok.web.rooms.room import Room
from stortok.web.rooms.thinking import Thinkers
from stortok.web.settings import Settings
from stortok.web.storage.store import Store


class Rooms:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store, self.terms = store, settings.terms
        self.rooms: dict[str, Room] = {}
        self.sockets: Counter[str] = Counter()
        """By client."""
        self.reactions = Allowance(per_second=0.5, burst=5)
        self.thinkers = Thinkers()
        self.reviews = Reviews(store)
        hourly = settings.limits.new_tables_per_hour
        self._new_tables = Allowance(hourly / 3600, hourly)
        self._stored = 0

    async def room(self, address: str) -> Room:
        if address not in self.rooms:
            table = await self.store.load(address, self.terms)
            if address not in self.rooms:  # Another request may have loaded it meanwhile.
                self._open(table)
        room = self.rooms[address]
        if room.closed:
            raise Refused("no_table")
        room.used = time.monotonic()
        return room

    def admit(self, client: str) -> None:
        """Counts one more table or upload, if the limits allow it."""
        if self._stored >= self.settings.limits.tables or not self._new_tables.spend(client):
            raise Denied("too_many_tables")
        self._stored += 1

    async def add(self, table: Table, client: str) -> None:
        self.admit(client)
        await self.store.save(table)
        self._open(table)

    async def tidy(self) -> None:
        limits, days = self.settings.limits, self.settings.keep_days
        idle_since = time.monotonic() - min(limits.idle_seconds, limits.unstarted_seconds)
        for address, room in list(self.rooms.items()):
            if room.used < idle_since and not room.is_busy:
                del self.rooms[address]
        now = time.time()
        with suppress(Refused):  # The disk is full; the next round will try again.
            await self.store.expire(
                now - limits.unstarted_seconds,
                None if days is None else now - days * 86_400,
                spare=list(self.rooms),
            )
            self._stored = await self.store.count()

    async def keep_tidy(self) -> None:
        limits = self.settings.limits
        while True:
            await asyncio.sleep(min(60, limits.idle_seconds, limits.unstarted_seconds))
            await self.tidy()

    def close(self) -> None:
        self.thinkers.close()
        self.reviews.close()

    def _open(self, table: Table) -> None:
        self.rooms[table.address] = Room(table, self.store, self.thinkers)
