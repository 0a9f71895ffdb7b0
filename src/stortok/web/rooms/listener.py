"""One open socket's share of a room."""

import asyncio
from typing import Final

from stortok.locale.wording import Wording
from stortok.web.protocol import Json, to_json

# Longer than any run of bots' moves is likely to be, and small enough to bound a stuck socket.
_BACKLOG: Final = 512


class Listener:
    """Messages wait here, so that a slow socket holds up nobody else."""

    def __init__(self, token_hash: str | None, wording: Wording | None) -> None:
        self.token_hash = token_hash
        self.wording = wording
        """Set for the project's own page, which is told more than other programs."""
        # Not an asyncio.Queue, which weighs 3 KB when empty.
        self._outbox: list[str] = []
        self._arrival: asyncio.Future[None] | None = None
        self.dismissed: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        """Gets the reason when the room wants this socket closed."""

    def send(self, message: Json) -> None:
        if len(self._outbox) >= _BACKLOG:
            self.dismiss("too_slow")
            return
        self._outbox.append(to_json(message))
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def next_message(self) -> str:
        if not self._outbox:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._outbox.pop(0)

    def dismiss(self, reason: str) -> None:
        if not self.dismissed.done():
            self.dismissed.set_result(reason)
