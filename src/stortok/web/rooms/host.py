"""The server as a host of the page's questions, for one client."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from starlette.requests import HTTPConnection, Request

from stortok.coach.reviews import Review
from stortok.game import Record
from stortok.present.questions import Ask
from stortok.present.scene import page_wording
from stortok.table.step import Command
from stortok.table.table import Table
from stortok.web.limits.rates import client_of
from stortok.web.messages import caller_key, language_of
from stortok.web.rooms.rooms import Rooms
from stortok.web.rooms.thinking import engine_ready

_Result = TypeVar("_Result")


def rooms_of(connection: HTTPConnection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


def ask_of(request: Request) -> Ask:
    host = ServerHost(rooms_of(request), client_of(request.scope))
    address = request.path_params.get("address", "")
    return Ask(host, address, caller_key(request), page_wording(language_of(request)))


class ServerHost:
    def __init__(self, rooms: Rooms, client: str) -> None:
        self._rooms, self._client, self.terms = rooms, client, rooms.terms

    async def add(self, table: Table) -> None:
        await self._rooms.add(table, self._client)

    async def change(self, address: str, key: str | None, command: Command) -> Table:
        return await (await self._rooms.room(address)).change(key, command)

    async def record(self, address: str) -> str:
        return (await self._rooms.store.game(address)).record

    async def upload(self, content: bytes) -> str:
        self._rooms.admit(self._client)
        # Written out afresh, a record can grow past the limit, and would then never open again.
        record = await self.aside(lambda: Record.loads(Record.loads(content).dumps()))
        return await self._rooms.store.upload(record)

    async def stored(self, addresses: Collection[str]) -> tuple[list[Any], list[Any]]:
        return await self._rooms.store.listed(addresses)

    async def review(self, address: str) -> Review | float:
        return await self._rooms.reviews.get(address)

    async def engine_ready(self) -> bool:
        return await engine_ready()

    async def think(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        return await self._rooms.thinkers.coach(lambda: work(*arguments))

    async def aside(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        return await asyncio.to_thread(work, *arguments)
