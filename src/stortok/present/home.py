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
    """What a host stores beside a record, for lists. `seating` has the people's ids."""
    return {"names": [name[:80] for name in record.players], "losers": losers, "seating": seating}


@question("my-games")
async def my_games(ask: Ask, body: MyGames) -> Json:
    tables, games = await ask.host.stored(body.addresses[-_MOST_ADDRESSES:])
    return {"tables": [_table(stored) for stored in tables], "games": games}


def _table(stored: Json) -> Json:
    game, names = stored["game"], {person["id"]: person["name"] for person in stored["people"]}
    return {
        "table": stored["address"],
        "names": [names[id] for id in stored["lineup"] if id is not None],
        "dealt": bool(game),
        "over": bool(game and game["over"]),
        "time": stored["time"],
    }
