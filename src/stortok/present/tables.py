"""What the page asks of a table. The outcome of a command arrives as a snapshot."""

import time
from dataclasses import dataclass
from typing import Any, Final

from stortok.game import Rules
from stortok.present.ids import key_of, new_address, new_deal, new_token
from stortok.present.questions import Ask, Host, question
from stortok.present.scene import Json
from stortok.table import playing, presence, seating
from stortok.table.refusals import checking
from stortok.table.step import Command, step
from stortok.table.table import Table

COMMANDS: Final[dict[str, type]] = {
    "moves": playing.Play,
    "undo": playing.Undo,
    "options": playing.SetOptions,
    "look": presence.Look,
    "stand-in": presence.StandIn,
    "return": presence.Return,
    "react": presence.React,
    "fill": seating.FillWithBots,
    "rematch": seating.Rematch,
    "remove": seating.Remove,
    "leave": seating.Leave,
    "delete": seating.Delete,
}


@dataclass(frozen=True)
class NewTable:
    name: str
    others: list[str]
    rules: str | dict[str, Any] = "french"


async def command(ask: Ask, body: Command) -> Json:
    return {"seq": (await ask.host.change(ask.address, ask.key, body)).seq}


for _name, _kind in COMMANDS.items():
    question(f"tables/{{address}}/{_name}", _kind)(command)


@question("tables")
async def create(ask: Ask, body: NewTable) -> Json:
    with checking():
        rules = Rules.parse(body.rules)
    return await lay_table(ask.host, rules, seating.Lay([body.name], body.others))


@question("tables/{address}/join")
async def join(ask: Ask, body: seating.Join) -> Json:
    token = new_token()
    await ask.host.change(ask.address, key_of(token), body)
    return {"token": token}


async def lay_table(host: Host, rules: Rules, lay: seating.Lay, seed: int | None = None) -> Json:
    token, empty = new_token(), Table(new_address(), rules, terms=host.terms)
    table, _ = step(empty, key_of(token), lay, time.time(), new_deal(seed))
    await host.add(table)
    return {"table": table.address, "token": token}
