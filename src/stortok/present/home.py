"""The home page's lists of this browser's tables and games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from stortok.game import Record
from stortok.present.questions import Ask, question
from stortok.present.scene import Json

_MOST_ADDRESSES: Final = 500


@dataclass(frozen=True)
class MyGames:
    addresses: list[str]


def summary(record: Record, losers: Sequence[int], seating: Sequence[int] | None = None) -> Json:
    """What a host stores beside a record, for lists. `seating` has the ids of a table's people."""
    bots = record.extra.get("bots")
    if not (isinstance(bots, list) and len(bots) == len(record.players)):
        bots = [""] * len(record.players)
    return {
        "names": [name[:80] for name in record.players],
        "losers": losers,
        "seating": seating and [None if bot else id for id, bot in zip(seating, bots, strict=True)],
        "bots": [str(bot)[:40] for bot in bots],
        "rules": str(record.rules),
    }


@question("my-games")
async def my_games(ask: Ask, body: MyGames) -> Json:
    tables, games = await ask.host.stored(body.addresses[-_MOST_ADDRESSES:])
    return {"tables": [_table(stored) for stored in tables], "games": games}


def _table(stored: Json) -> Json:
    game, names = stored["game"], {person["id"]: person["name"] for person in stored["people"]}
    return {
        "table": stored["address"],
        "names": [names[id] for id in stored["lineup"] if id is not None],
        "members": [person["id"] for person in stored["people"] if person["key"]],
        "dealt": bool(game),
        "over": bool(game and game["over"]),
        "time": stored["time"],
    }
