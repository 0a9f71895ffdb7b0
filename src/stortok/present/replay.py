"""What the page asks about finished and uploaded games, where all hands are open."""

from dataclasses import dataclass
from itertools import islice
from typing import Final

from stortok.game import BadRecord, Record
from stortok.game.text import printable
from stortok.locale.rules_text import rules_title
from stortok.locale.wording import Wording
from stortok.present.questions import Ask, File, question
from stortok.present.scene import Json, animal, scene
from stortok.present.tables import lay_table
from stortok.table.people import shown_names
from stortok.table.refusals import Refused
from stortok.table.seating import Lay

_RETRY_BOT: Final = "expert"  # The review's figures assume it.


@dataclass(frozen=True)
class Retry:
    name: str
    ply: int


@question("games")
async def upload(ask: Ask, body: bytes) -> Json:
    try:
        return {"game": await ask.host.upload(body)}
    except BadRecord as error:
        raise Refused("bad_record", problem=str(error)) from None


@question("games/{address}")
async def replay(ask: Ask) -> Json:
    return await ask.host.aside(_replay, await ask.record(), ask.wording)


@question("games/{address}/record")
async def download(ask: Ask) -> File:
    return File(f"stortok-{ask.address}.toml", await ask.host.record(ask.address))


@question("games/{address}/retry")
async def retry(ask: Ask, body: Retry) -> Json:
    record = await ask.record()
    within = 0 <= body.ply <= len(record.moves)
    state = next(islice(record.states(), body.ply, None)) if within else None
    if state is None or state.turn is None:
        raise Refused("bad_request", problem="ply: nobody is to play there")
    bots = [_RETRY_BOT] * (state.players - 1)
    return await lay_table(ask.host, state.rules, Lay([body.name], bots, state))


def _replay(record: Record, wording: Wording) -> Json:
    names, extra = shown_names(record.players), record.extra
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
