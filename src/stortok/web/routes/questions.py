"""The page's own questions, under `/_/`. They may change in any release."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from stortok.locale.catalogue import first_known
from stortok.present.answers import QUESTIONS
from stortok.present.pages import words
from stortok.present.questions import Question
from stortok.table.presence import React
from stortok.table.refusals import Refused
from stortok.web.invite import link_with_code
from stortok.web.messages import answer, caller_key, parsed
from stortok.web.refusals import Denied
from stortok.web.rooms.host import ask_of, rooms_of

router = APIRouter(prefix="/_")


def _route(question: Question) -> Callable[[Request], Awaitable[Response]]:
    async def route(request: Request) -> Response:
        ask, kind = ask_of(request), question.body
        if kind is React and not rooms_of(request).reactions.spend(str(caller_key(request))):
            raise Denied("too_fast")
        if kind is None:
            return answer(await question.answer(ask))
        content = await request.body()
        return answer(
            await question.answer(ask, content if kind is bytes else parsed(kind, content))
        )

    return route


for _name, _question in QUESTIONS.items():
    _methods = ["POST"] if _question.body else ["GET", "POST"]
    router.add_route(f"/_/{_name}", _route(_question), _methods)


@dataclass(frozen=True)
class Link:
    base: str
    path: str


@router.post("/link")
async def link(request: Request) -> Response:
    """A page's address for another device. A POST, as it may hold a token."""
    body, settings = parsed(Link, await request.body()), rooms_of(request).settings
    try:
        return answer(await asyncio.to_thread(link_with_code, settings, body.base, body.path))
    except ValueError:
        raise Refused("bad_request", problem="base: not an address") from None


@router.get("/words/{language}")
async def catalogue(language: str) -> Response:
    return answer(words(first_known([language])))
