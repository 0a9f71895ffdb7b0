"""What the table's page can ask beyond the public API. Private, like all routes under `/_/`."""

import asyncio
from dataclasses import replace
from typing import Literal

import segno
from fastapi import APIRouter, Request, Response
from pydantic import Field

from stortok.web.invite import shared_base
from stortok.web.refusals import Refused
from stortok.web.routes.api import changed, seated
from stortok.web.routes.requests import AtSeq, Body, answer, body_of, checked_bot, rooms_of
from stortok.web.table import Table

router = APIRouter(prefix="/_")


class Filling(Body):
    bot: str


class Removal(Body):
    chair: int = Field(ge=0, le=4)


class Options(Body):
    hints: bool
    pace: float = Field(ge=0, le=10)


class Reaction(Body):
    reaction: Literal["hello", "well_played", "oops", "thinking", "good_game"]


class Link(Body):
    base: str = Field(max_length=300)
    path: str = Field(max_length=200)


class Shelf(Body):
    addresses: list[str] = Field(max_length=500)


@router.post("/tables/{address}/fill")
async def fill(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    bot = checked_bot((await body_of(request, Filling)).bot)
    return await changed(request, room, lambda table: table.hosted_by(who).filled_with(bot))


@router.post("/tables/{address}/remove")
async def remove(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    chair = (await body_of(request, Removal)).chair

    def removed(table: Table) -> Table:
        guests = [place for place, other in enumerate(table.chairs) if other.token_hash]
        if chair == table.hosted_by(who).host or chair not in guests:
            raise Refused("bad_request", problem="chair: no guest sits there")
        return table.left_by(chair)

    return await changed(request, room, removed)


@router.post("/tables/{address}/options")
async def options(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    body = await body_of(request, Options)
    return await changed(
        request, room, lambda table: replace(table.hosted_by(who), hints=body.hints, pace=body.pace)
    )


@router.post("/tables/{address}/undo")
async def undo(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    seq = (await body_of(request, AtSeq)).seq
    return await changed(request, room, lambda table: table.undone(table.chair_of(who), seq))


@router.post("/tables/{address}/stand-in")
async def stand_in(request: Request, address: str) -> Response:
    room, _ = await seated(request, address)
    seq = (await body_of(request, AtSeq)).seq

    def replaced(table: Table) -> Table:
        table.game_at(seq)
        if table.chair_in_turn is None or room.patience_left() != 0:
            raise Refused("not_stalled")
        return table.with_away(table.chair_in_turn, True)

    return await changed(request, room, replaced)


@router.post("/tables/{address}/return")
async def come_back(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    return await changed(request, room, lambda table: table.with_away(table.chair_of(who), False))


@router.post("/tables/{address}/react")
async def react(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    reaction = (await body_of(request, Reaction)).reaction
    if not rooms_of(request).reactions.spend(str(who)):
        raise Refused("too_fast")
    seat = room.table.seat_of(room.table.chair_of(who))
    room.notify(reaction={"seat": seat, "name": reaction})
    return Response(status_code=204)


@router.post("/link")
async def link(request: Request) -> Response:
    """A page's address for another device, with its QR code. A POST, as it may hold a token."""
    body, settings = await body_of(request, Link), rooms_of(request).settings

    def made() -> dict[str, object]:
        base = shared_base(settings, body.base)
        url = (base or body.base) + body.path
        rows = ["".join(map(str, row)) for row in segno.make_qr(url, mask=0).matrix]
        return {"url": url, "reachable": bool(base), "qr": rows}

    try:
        return answer(await asyncio.to_thread(made))
    except ValueError:
        raise Refused("bad_request", problem="base: not an address") from None


@router.post("/shelf")
async def shelf(request: Request) -> Response:
    return answer(await rooms_of(request).store.shelf((await body_of(request, Shelf)).addresses))
