"""How much each client may ask for."""

import time
from ipaddress import IPv6Address, ip_address

from starlette.types import Scope


def client_of(scope: Scope) -> str:
    """Who is asking. uvicorn has already looked behind a trusted proxy."""
    host: str = (scope.get("client") or ("",))[0]
    try:
        address = ip_address(host) if ":" in host else None
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        # One household holds a whole /64.
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return host


class Allowance:
    """A token bucket for each client: `burst` at once, refilled at `per_second`."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._cost = 1 / per_second
        self._credit = burst / per_second
        self._paid_until: dict[str, float] = {}
        self._prune_at = 1024

    def spend(self, client: str) -> bool:
        now = time.monotonic()
        owed = max(0.0, self._paid_until.get(client, now) - now) + self._cost
        if owed > self._credit:
            return False
        self._paid_until[client] = now + owed
        if len(self._paid_until) > self._prune_at:
            self._paid_until = {key: t for key, t in self._paid_until.items() if t > now}
            self._prune_at = max(1024, 2 * len(self._paid_until))
        return True
