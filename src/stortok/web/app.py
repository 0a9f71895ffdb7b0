"""The application: its routes, and how a refusal becomes an answer."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from stortok.game import IllegalMove
from stortok.table.refusals import Refused
from stortok.web.limits.guard import Guard
from stortok.web.messages import answer, refusal, refuse
from stortok.web.refusals import status_of
from stortok.web.rooms.rooms import Rooms
from stortok.web.routes import api, live, pages, questions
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
    for routes in (api, questions, pages):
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
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = Refused("bad_request", problem=f"{first['loc'][-1]}: {first['msg']}")
    if not isinstance(error, Refused | IllegalMove):
        error = Refused("not_found")
    if request.scope["path"].startswith(("/api/", "/_/", "/static/")):
        return refuse(error, request)
    return pages.page(request, "refused", status_of(error), **refusal(error, request))
