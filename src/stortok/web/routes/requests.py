"""Reading a request: who sends it, in what language, and whether its body makes sense."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from stortok.bots.registry import checked
from stortok.game import Rules
from stortok.game.text import is_control, printable
from stortok.locale.catalogue import first_known
from stortok.web.protocol import to_json
from stortok.web.refusals import Refused
from stortok.web.rooms.rooms import Rooms
from stortok.web.secrets import hashed, new_token
from stortok.web.table import Chair


class Body(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class AtSeq(Body):
    seq: int


_Body = TypeVar("_Body", bound=Body)


def parsed(kind: type[_Body], content: str | bytes) -> _Body:
    try:
        return kind.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]  # Its message only: the input might hold a token.
        field = first["loc"][0] if first["loc"] else "body"
        raise Refused("bad_request", problem=printable(f"{field}: {first['msg']}")) from None


async def body_of(request: Request, kind: type[_Body]) -> _Body:
    return parsed(kind, await request.body())


def answer(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, {"cache-control": "no-store"}, "application/json")


def rooms_of(connection: HTTPConnection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


def token_hash_of(request: Request) -> str | None:
    if (header := request.headers.get("authorization")) is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Refused("bad_token")
    return hashed(token.strip())


def language_of(connection: HTTPConnection) -> str:
    """The one chosen with the switch, or else the browser's."""
    wanted = sorted(connection.headers.get("accept-language", "").split(","), key=_weight)
    return first_known([connection.cookies.get("stortok_language", ""), *wanted])


def _weight(tag: str) -> float:
    try:
        return -float(tag.partition("q=")[2] or 1)
    except ValueError:
        return 0


def new_person(request: Request, name: str) -> tuple[Chair, str]:
    """A chair for someone of that name, and the token that proves it theirs."""
    name, limit = name.strip(), rooms_of(request).settings.limits.name_length
    if not 0 < len(name) <= limit or any(map(is_control, name)):
        raise Refused("bad_name", limit=limit)
    token = new_token()
    return Chair(name, token_hash=hashed(token)), token


def checked_bot(name: str) -> str:
    try:
        return checked(name)
    except ValueError as error:
        raise Refused("bad_request", problem=str(error)) from None


def checked_rules(rules: str | dict[str, Any]) -> Rules:
    try:
        return Rules.parse(rules)
    except ValueError as error:
        raise Refused("bad_request", problem=str(error)) from None
