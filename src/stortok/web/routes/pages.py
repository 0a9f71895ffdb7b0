"""The HTML pages."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from stortok.game import Rules
from stortok.present.pages import PLAIN_PAGES, render
from stortok.table.refusals import checking
from stortok.web.messages import language_of
from stortok.web.rooms.host import rooms_of

router = APIRouter()


def page(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    root = "../" * (request.scope["path"].count("/") - 1) or "./"
    name_length = rooms_of(request).settings.limits.name_length
    html = render(template, language_of(request), root, name_length, **context)
    return HTMLResponse(html, status, {"vary": "Accept-Language, Cookie"})


async def plain(request: Request) -> Response:
    return page(request, request.scope["path"][1:] or "home")


for _name in ("", *PLAIN_PAGES):
    router.add_route(f"/{_name}", plain)


@router.get("/t/{address}")
async def table(request: Request, address: str) -> Response:
    return page(request, "table", rules=(await rooms_of(request).room(address)).table.rules)


@router.get("/g/{address}")
async def game(request: Request, address: str) -> Response:
    await rooms_of(request).store.game(address)
    return page(request, "game")


@router.get("/rules")
async def rules_page(request: Request, rules: str = "french") -> Response:
    with checking():
        chosen = Rules.parse(rules)
    return page(request, "rules", rules=chosen)
