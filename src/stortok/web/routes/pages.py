"""The HTML pages. Every address in them is relative, so they work under any sub-path."""

from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from stortok.bots.registry import levels
from stortok.coach.review_text import percent
from stortok.coach.strategy import measurements
from stortok.game import OPTIONS, PRESETS, Rank, Rules
from stortok.locale import rules_text
from stortok.locale.catalogue import LANGUAGES, catalogue, first_known, translations
from stortok.locale.wording import Wording
from stortok.web.examples import examples
from stortok.web.routes.requests import answer, checked_rules, language_of, rooms_of

router = APIRouter()


def page(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    language = language_of(request)
    html = (
        _environment(language)
        .get_template(f"{template}.html")
        .render(
            root="../" * (request.scope["path"].count("/") - 1) or "./",
            language=language,
            name_length=rooms_of(request).settings.limits.name_length,
            **context,
        )
    )
    return HTMLResponse(html, status, {"vary": "Accept-Language, Cookie"})


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("stortok.present"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        _=translations(language).gettext,
        wording=Wording(language),
        languages=LANGUAGES,
        levels=levels(),
        presets=PRESETS,
        options=OPTIONS,
        rules_text=rules_text,
    )
    return environment


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    return page(request, "home")


@router.get("/t/{address}")
async def table(request: Request, address: str) -> Response:
    room = await rooms_of(request).room(address)
    return page(request, "table", rules=room.table.rules)


@router.get("/g/{address}")
async def game(request: Request, address: str) -> Response:
    await rooms_of(request).store.game(address)
    return page(request, "game")


@router.get("/rules")
async def rules_page(request: Request, rules: str = "french") -> Response:
    chosen: Rules = checked_rules(rules)
    return page(request, "rules", rules=chosen, examples=examples(chosen, language_of(request)))


@router.get("/learn")
async def learn(request: Request) -> Response:
    return page(request, "learn")


@router.get("/puzzles")
async def puzzles(request: Request) -> Response:
    return page(request, "puzzles")


@router.get("/strategy")
async def strategy(request: Request) -> Response:
    return page(request, "strategy", figures=measurements(), percent=percent)


@router.get("/_/words/{language}")
async def words(language: str) -> Response:
    """The catalogue, for the page's scripts."""
    language = first_known([language])
    messages = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalogue(language)
        if message.id
    }
    letters = [Wording(language).letter(rank) for rank in Rank]
    return answer({"messages": messages, "letters": letters, "levels": levels()})
