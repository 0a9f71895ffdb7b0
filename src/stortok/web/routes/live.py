"""The WebSocket: a snapshot at once, then one for each change."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Final

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from stortok.locale.catalogue import first_known
from stortok.present.ids import key_of
from stortok.present.scene import page_wording
from stortok.table.presence import Look, Return
from stortok.table.refusals import Refused
from stortok.web.limits.rates import Allowance, client_of
from stortok.web.messages import parsed
from stortok.web.refusals import Denied, status_of
from stortok.web.rooms.host import rooms_of
from stortok.web.rooms.listener import Listener
from stortok.web.rooms.room import Room
from stortok.web.rooms.rooms import Rooms

_HELLO_SECONDS: Final = 10
# What sending on a socket that has just closed may raise.
_GONE: Final = (WebSocketDisconnect, RuntimeError, OSError)
_ROUTE: Final = re.compile("/api/tables/([^/]+)/live")


@dataclass(frozen=True)
class Hello:
    token: str | None = None
    _page: str | None = None
    """The language of the project's own page."""


class Sockets:
    """Takes sockets ahead of FastAPI, whose layers would each hold memory while one lasts."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
        elif route := _ROUTE.fullmatch(scope["path"]):
            await _serve(WebSocket(scope, receive, send), route[1])
        else:
            await send({"type": "websocket.close"})


async def _serve(socket: WebSocket, address: str) -> None:
    rooms = rooms_of(socket)
    with suppress(*_GONE):
        await socket.accept()
        try:
            with _counted(rooms, client_of(socket.scope)):
                listener = await _greet(socket)
                await _attend(socket, await rooms.room(address), listener)
        except Refused as refused:
            async with asyncio.timeout(_HELLO_SECONDS):  # A stuck socket cannot even be closed.
                await socket.close(4000 + status_of(refused), refused.reason)


@contextmanager
def _counted(rooms: Rooms, client: str) -> Iterator[None]:
    if rooms.sockets[client] >= rooms.settings.limits.sockets_per_client:
        raise Denied("too_many_sockets")
    rooms.sockets[client] += 1
    try:
        yield
    finally:
        rooms.sockets[client] -= 1
        if not rooms.sockets[client]:
            del rooms.sockets[client]


async def _greet(socket: WebSocket) -> Listener:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            hello = parsed(Hello, await _receive(socket))
    except TimeoutError:
        raise Denied("too_slow") from None
    return Listener(
        None if hello.token is None else key_of(hello.token),
        page_wording(first_known([hello._page])) if hello._page else None,
    )


async def _attend(socket: WebSocket, room: Room, listener: Listener) -> None:
    await room.change(listener.key, Look())
    # Each token has its own share, so that a crowd of spectators cannot lock a player out.
    alike = sum(other.key == listener.key for other in room.listeners)
    if alike >= rooms_of(socket).settings.limits.sockets_per_table:
        raise Denied("too_many_sockets")
    await room.enter(listener)
    tasks = [asyncio.create_task(job(socket, listener)) for job in (_write, _read)]
    try:
        with suppress(Refused):
            await room.change(listener.key, Return())
        endings: list[asyncio.Future[Any]] = [*tasks, listener.dismissed]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await room.leave(listener)
    if listener.dismissed.done():
        if room.closed:  # The last message says who deleted the table.
            async with asyncio.timeout(_HELLO_SECONDS):
                for message in listener.unsent():
                    await socket.send_text(message)
        raise listener.dismissed.result()


async def _write(socket: WebSocket, listener: Listener) -> None:
    with suppress(*_GONE):
        while True:
            await socket.send_text(await listener.next_message())


async def _read(socket: WebSocket, listener: Listener) -> None:
    """Only the page speaks again, to learn whether its connection is alive."""
    allowance = Allowance(per_second=1, burst=20)
    with suppress(*_GONE):
        while allowance.spend(""):
            await _receive(socket)
            if listener.wording:
                listener.send({})
        listener.dismiss(Denied("too_fast"))


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = message.get("text") or message.get("bytes") or ""
    return content
