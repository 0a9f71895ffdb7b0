"""Finished and uploaded games, with all hands open. Private to the page."""

import asyncio
from itertools import islice
from typing import Final

from fastapi import APIRouter, Request, Response
from pydantic import Field

from stortok.game import BadRecord, Record
from stortok.game.text import printable
from stortok.locale.rules_text import rules_title
from stortok.locale.wording import Wording
from stortok.web.limits.rates import client_of
from stortok.web.protocol import Json
from stortok.web.refusals import Refused
from stortok.web.routes.api import Joining, record_file
from stortok.web.routes.requests import answer, body_of, language_of, new_person, rooms_of
from stortok.web.scene import animal, labels, page_wording, scene
from stortok.web.table import Table

UPLOADS: Final = "/_/games"
_RETRY_BOT: Final = "expert"  # The review's figures assume it.

router = APIRouter(prefix=UPLOADS)


class Retry(Joining):
    ply: int = Field(ge=0, lt=2**31)


@router.post("")
async def upload(request: Request) -> Response:
    rooms = rooms_of(request)
    rooms.admit(client_of(request.scope))
    try:
        record = await asyncio.to_thread(_storable, await request.body())
    except BadRecord as error:
        raise Refused("bad_record", problem=str(error)) from None
    return answer({"game": await rooms.store.upload(record)}, 201)


@router.get("/{address}")
async def replay(request: Request, address: str) -> Response:
    record, wording = await record_at(request, address), page_wording(language_of(request))
    return await asyncio.to_thread(lambda: answer(_replay(record, wording)))


@router.get("/{address}/record")
async def download(request: Request, address: str) -> Response:
    return record_file((await rooms_of(request).store.game(address)).record, f"stortok-{address}")


@router.post("/{address}/retry")
async def retry(request: Request, address: str) -> Response:
    body, record = await body_of(request, Retry), await record_at(request, address)
    state = next(islice(record.states(), body.ply, None), None)
    if state is None or state.turn is None:
        raise Refused("bad_request", problem="ply: nobody is to play there")
    host, token = new_person(request, body.name)
    table = Table.retrying(host, state, state.turn, _RETRY_BOT)
    await rooms_of(request).add(table, client_of(request.scope))
    return answer({"table": table.address, "token": token}, 201)


async def record_at(request: Request, address: str) -> Record:
    stored = await rooms_of(request).store.game(address)
    return await asyncio.to_thread(Record.loads, stored.record)


def _storable(content: bytes) -> Record:
    """Written out afresh, a record can grow past the limit, and would then never open again."""
    return Record.loads(Record.loads(content).dumps())


def _replay(record: Record, wording: Wording) -> Json:
    names, extra = labels(record.players), record.extra
    bots = extra.get("bots")
    if not (isinstance(bots, list) and len(bots) == len(names)):
        bots = [""] * len(names)
    return {
        "rules": rules_title(record.rules, wording),
        "sitters": [
            {"bot": printable(str(bot)[:40]), "animal": animal(name, bot)}
            for name, bot in zip(record.players, bots, strict=True)
        ],
        # A record whose seal does not match is never read.
        "seal": str(extra["seal"]) if "seal" in extra and "salt" in extra else None,
        "notes": [note for note in ("undo", "hints", "stand_ins", "retry") if note in extra],
        "scenes": [
            scene(state.view(None), names, wording, moved=True) | {"hands": state.hands}
            for state in record.states()
        ],
    }
