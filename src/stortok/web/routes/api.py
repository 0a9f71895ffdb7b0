"""The public HTTP API, described in docs/api.md."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from stortok.locale.wording import Wording
from stortok.web.limits.rates import client_of
from stortok.web.refusals import Refused
from stortok.web.rooms.room import Room, Step
from stortok.web.routes.requests import (
    AtSeq,
    Body,
    answer,
    body_of,
    checked_bot,
    checked_rules,
    language_of,
    new_person,
    rooms_of,
    token_hash_of,
)
from stortok.web.table import OPEN, Table

router = APIRouter(prefix="/api/tables")


class Joining(Body):
    name: str


class NewTable(Joining):
    rules: str | dict[str, Any] = "french"
    others: list[str] = Field(min_length=1, max_length=4)


class MoveAtSeq(AtSeq):
    move: str


@router.post("/{address}/moves")
async def move(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    body = await body_of(request, MoveAtSeq)
    return await changed(
        request, room, lambda t: t.after_move(t.chair_of(who), body.seq, body.move)
    )


@router.post("")
async def create(request: Request) -> Response:
    body = await body_of(request, NewTable)
    host, token = new_person(request, body.name)
    others = [other if other == OPEN else checked_bot(other) for other in body.others]
    table = Table.laid(host, checked_rules(body.rules), others)
    await rooms_of(request).add(table, client_of(request.scope))
    return answer({"table": table.address, "token": token}, 201)


@router.get("/{address}")
async def look(request: Request, address: str) -> Response:
    room, who = await rooms_of(request).room(address), token_hash_of(request)
    return answer(room.snapshot(room.table.chair_of(who) if who else None))


@router.delete("/{address}")
async def delete(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    room.table.hosted_by(who)
    await rooms_of(request).delete(room)
    return Response(status_code=204)


@router.post("/{address}/join")
async def join(request: Request, address: str) -> Response:
    room = await rooms_of(request).room(address)
    person, token = new_person(request, (await body_of(request, Joining)).name)
    await room.change(lambda table: table.joined_by(person))
    return answer({"token": token})


@router.post("/{address}/leave")
async def leave(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    await room.change(lambda table: table.left_by(table.chair_of(who)))
    if not room.table.game and not any(chair.token_hash for chair in room.table.chairs):
        await rooms_of(request).delete(room)
    return Response(status_code=204)


@router.post("/{address}/rematch")
async def rematch(request: Request, address: str) -> Response:
    room, _ = await seated(request, address)
    seq = (await body_of(request, AtSeq)).seq
    return await changed(request, room, lambda table: table.rematched(seq))


@router.get("/{address}/record")
async def record(
    request: Request, address: str, game: Annotated[int | None, Query(ge=0, lt=2**31)] = None
) -> Response:
    number, text = await rooms_of(request).store.record_at(address, game)
    return record_file(text, f"stortok-{number}")


def record_file(text: str, name: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}.toml"'}
    return Response(text, headers=headers, media_type="application/toml; charset=utf-8")


async def seated(request: Request, address: str) -> tuple[Room, str | None]:
    """The room, and the hash of a token that has a chair in it."""
    room, who = await rooms_of(request).room(address), token_hash_of(request)
    room.table.chair_of(who)
    return room, who


async def changed(request: Request, room: Room, step: Step) -> Response:
    """Takes the step, and answers with the caller's snapshot: also if the step came too late."""
    status, refusal = 200, {}
    try:
        await room.change(step)
    except Refused as refused:
        if refused.status != 409:
            raise
        status, refusal = 409, refused.body(Wording(language_of(request)))
    return answer(room.snapshot(room.table.find(token_hash_of(request))) | refusal, status)
