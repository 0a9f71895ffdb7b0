"""One open socket's share of a room."""

import asyncio
import json
from typing import Final

from stortok.locale._wording import Wording
from stortok.web._protocol import Json

# Longer than any run of bots' moves is likely to be, and small enough to bound a stuck socket.
_BACKLOG: Final = 512


def to_json(message: object) -> str:
    return json.dumps(message, separators=(",", ":"), check_circular=False)


class Listener:
    """Messages wait here, so that a slow socket holds up nobody else."""

    def __init__(self, token_hash: str | None, wording: Wording | None) -> None:
        self.token_hash = token_hash
        self.wording = wording
        """Set for the project's own page, which is told more than other programs."""
        self.outbox: asyncio.Queue[str] = asyncio.Queue(_BACKLOG)
        self.dismissed: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        """Gets the reason when the room wants this socket closed."""

    def send(self, message: Json) -> None:
        if self.outbox.full():
            self.dismiss("too_slow")
        else:
            self.outbox.put_nowait(to_json(message))

    def dismiss(self, reason: str) -> None:
        if not self.dismissed.done():
            self.dismissed.set_result(reason)
