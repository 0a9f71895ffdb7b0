"""The application: its routes, and how a refusal becomes an answer."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from stortok.game import IllegalMove, UnreadableMove
from stortok.locale.wording import Wording
from stortok.web.limits.guard import Guard
from stortok.web.refusals import Refused
from stortok.web.rooms.rooms import Rooms
from stortok.web.routes import api, coach_routes, game_routes, live, pages, table_routes
from stortok.web.routes.requests import answer, language_of
from stortok.web.settings import Settings
from stortok.web.storage.database import Database
from stortok.web.storage.store import Store

mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which modules refuse.


def create_app(settings: Settings, database: Database) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        rooms = app.state.rooms = Rooms(settings, Store(database))
        await rooms.tidy()
        tidying = asyncio.create_task(rooms.keep_tidy())
        yield
        tidying.cancel()
        rooms.close()

    # FastAPI's own documentation pages load from another host.
    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    for routes in (api, table_routes, game_routes, coach_routes, pages):
        app.include_router(routes.router)
    app.add_api_route("/healthz", _health, methods=["GET", "HEAD"])
    app.mount("/static", StaticFiles(packages=[("stortok.present", "static")]))
    for failure in (Refused, IllegalMove, RequestValidationError, 404):
        app.add_exception_handler(failure, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=2500, compresslevel=6)
    app.add_middleware(live.Sockets)
    app.add_middleware(Guard, settings=settings)
    return app


async def _health() -> Response:
    return answer({"ok": True})


async def _refuse(request: Request, error: Exception) -> Response:
    wording = Wording(language_of(request))
    if isinstance(error, UnreadableMove):
        refused = Refused("unreadable")  # The library's sentence names cards, as examples.
    elif isinstance(error, IllegalMove):
        return answer({"reason": error.reason, "detail": f"{wording.refusal(error)}."}, 422)
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        refused = Refused("bad_request", problem=f"{first['loc'][-1]}: {first['msg']}")
    else:
        refused = error if isinstance(error, Refused) else Refused("not_found")
    body = refused.body(wording)
    if request.scope["path"].startswith(("/api/", "/_/", "/static/")):
        return answer(body, refused.status)
    return pages.page(request, "refused", refused.status, detail=body["detail"])
