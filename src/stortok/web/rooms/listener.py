"""One open socket's share of a room."""

import asyncio
from typing import Final

from stortok.locale.wording import Wording
from stortok.present.scene import Json
from stortok.present.snapshot import Snapshot
from stortok.table.refusals import Refused
from stortok.web.messages import to_json
from stortok.web.refusals import Denied

# Longer than any run of bots' moves is likely to be, and small enough to bound a stuck socket.
_BACKLOG: Final = 512


class Listener:
    """Messages wait here, so that a slow socket holds up nobody else."""

    def __init__(self, key: str | None, wording: Wording | None) -> None:
        self.key = key
        self.wording = wording
        """Set for the project's own page, which is told more than other programs."""
        # Not an asyncio.Queue, which weighs 3 KB when empty.
        self._outbox: list[str] = []
        self._arrival: asyncio.Future[None] | None = None
        self.dismissed: asyncio.Future[Refused] = asyncio.get_running_loop().create_future()
        """Gets the reason when the room wants this socket closed."""

    def tell(self, snapshot: Snapshot, first: bool = False) -> None:
        if self.wording:
            self.send(snapshot.for_page(self.key, self.wording, first))
        else:
            self.send(snapshot.for_program(self.key))

    def send(self, message: Json) -> None:
        if len(self._outbox) >= _BACKLOG:
            self.dismiss(Denied("too_slow"))
            return
        self._outbox.append(to_json(message))
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def next_message(self) -> str:
        if not self._outbox:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._outbox.pop(0)

    def unsent(self) -> list[str]:
        return self._outbox

    def dismiss(self, reason: Refused) -> None:
        if not self.dismissed.done():
            self.dismissed.set_result(reason)
