"""What every request must pass first: rate, origin and size. It also adds the safety headers."""

import asyncio
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stortok.game.records.toml import MAX_BYTES
from stortok.web.limits.rates import Allowance, client_of
from stortok.web.messages import refuse
from stortok.web.refusals import Denied, status_of
from stortok.web.settings import Settings

_UPLOADS: Final = "/_/games"
_BURST_SECONDS: Final = 10
_BODY_SECONDS: Final = 30
_HEADERS: Final = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        rate = settings.limits.requests_per_second
        self._requests = Allowance(rate, rate * _BURST_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [*message.get("headers", ()), *_HEADERS]
                if not any(name == b"cache-control" for name, _ in headers):
                    # No stale script after upgrades.
                    headers.append((b"cache-control", b"no-cache"))
                message["headers"] = headers
            await send(message)

        try:
            headers = Headers(scope=scope)
            if not self._requests.spend(client_of(scope)):
                raise Denied("too_fast")
            if scope.get("method") not in ("GET", "HEAD") and self._is_foreign(headers):
                raise Denied("foreign_origin")
            if scope["type"] == "http":
                receive = await self._whole_body(scope, headers, receive)
        except Denied as refused:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})  # Before accepting, this is a 403.
            response = refuse(refused, HTTPConnection(scope))
            if status_of(refused) == 429:
                response.headers["retry-after"] = "1"
            return await response(scope, receive, send_safely)
        return await self._app(scope, receive, send_safely)

    def _is_foreign(self, headers: Headers) -> bool:
        if (origin := headers.get("origin")) is None:
            return False  # Not a browser, so not another site acting through one.
        ours = {
            headers.get("host"),
            headers.get("x-forwarded-host"),
            urlsplit(self._settings.public_url or "").netloc or None,
        }
        return origin.partition("://")[2].lower() not in {host.lower() for host in ours if host}

    async def _whole_body(self, scope: Scope, headers: Headers, receive: Receive) -> Receive:
        limit = self._settings.limits.body_bytes
        if scope["path"] == _UPLOADS:
            limit = MAX_BYTES + 1  # The record reader has its own words for one byte too many.
        if int(headers.get("content-length", 0)) > limit:
            raise Denied("too_large", limit=limit)
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise Denied("too_slow")
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
                    if len(body) > limit:
                        raise Denied("too_large", limit=limit)
        except TimeoutError:
            raise Denied("too_slow") from None
        unread = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay
