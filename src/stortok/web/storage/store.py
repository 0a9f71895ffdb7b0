"""Tables and finished games as rows."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Collection, Sequence
from functools import reduce
from typing import Any, NamedTuple

from stortok.game import Record, Rules, State
from stortok.web.game import Game
from stortok.web.refusals import Refused
from stortok.web.secrets import new_address
from stortok.web.storage.database import Database
from stortok.web.table import Chair, Table

_SAVE_TABLE = """
    INSERT INTO tables
    VALUES (:address, :seq, :rules, :chairs, :host, :pace, :hints, :game, :touched)
    ON CONFLICT (address) DO UPDATE SET seq = :seq, chairs = :chairs, host = :host, pace = :pace,
        hints = :hints, game = :game, touched = :touched
"""
_SAVE_GAME = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, NULL, ?)"
_AMONG = "IN (SELECT value FROM json_each(?))"


class StoredGame(NamedTuple):
    record: str
    review: str | None


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, table: Table) -> None:
        row, finished = _row(table), None
        if table.game and (record := table.record()):
            finished = _game_row(table.game.address, record, table)

        def write(connection: sqlite3.Connection) -> None:
            connection.execute(_SAVE_TABLE, row)
            if finished:
                connection.execute(_SAVE_GAME, finished)

        await self._database.write(write)

    async def load(self, address: str) -> Table:
        for row in await self._select("SELECT * FROM tables WHERE address = ?", address):
            return _table(row)
        raise Refused("no_table")

    async def delete(self, address: str) -> None:
        await self._change("DELETE FROM tables WHERE address = ?", address)

    async def count(self) -> int:
        """Tables and uploaded games."""
        rows = await self._select(
            "SELECT (SELECT count(*) FROM tables) + count(*) FROM games WHERE table_address IS NULL"
        )
        return int(rows[0][0])

    async def expire(self, unstarted: float, any_kind: float | None, spare: list[str]) -> None:
        """Deletes what was last touched before these times, except the tables to `spare`."""
        old_tables = f"DELETE FROM tables WHERE touched < ? AND address NOT {_AMONG}"
        await self._change(f"{old_tables} AND game IS NULL", unstarted, json.dumps(spare))
        if any_kind is not None:
            await self._change(old_tables, any_kind, json.dumps(spare))
            await self._change("DELETE FROM games WHERE finished < ?", any_kind)

    async def upload(self, record: Record) -> str:
        address = new_address()
        row = await asyncio.to_thread(_game_row, address, record, None)
        await self._change(_SAVE_GAME, *row)
        return address

    async def game(self, address: str) -> StoredGame:
        for row in await self._select(
            "SELECT record, review FROM games WHERE address = ?", address
        ):
            return StoredGame(*row)
        raise Refused("no_game")

    async def record_at(self, table: str, number: int | None) -> tuple[int, str]:
        """A table's game of that number, or else its last, with the number."""
        for row in await self._select(
            "SELECT number, record FROM games WHERE table_address = ? "
            "AND number = coalesce(?, number) ORDER BY number DESC LIMIT 1",
            table,
            number,
        ):
            return row["number"], row["record"]
        raise Refused("no_game")

    async def save_review(self, address: str, review: str) -> None:
        await self._change("UPDATE games SET review = ? WHERE address = ?", review, address)

    async def shelf(self, addresses: Collection[str]) -> dict[str, list[dict[str, Any]]]:
        """For the home page: these tables and uploads, and the latest games played at them."""
        among = json.dumps(list(addresses))
        tables = await self._select(f"SELECT * FROM tables WHERE address {_AMONG}", among)
        games = await self._select(
            "SELECT address, table_address, summary, finished FROM games "
            f"WHERE table_address {_AMONG} OR address {_AMONG} ORDER BY finished DESC LIMIT 200",
            among,
            among,
        )
        return {
            "tables": [
                {
                    "table": row["address"],
                    "names": [chair["name"] for chair in json.loads(row["chairs"])],
                    "dealt": bool(row["game"]),
                    "over": bool(row["game"]) and json.loads(row["game"])["over"],
                    "time": row["touched"],
                }
                for row in tables
            ],
            "games": [
                {"game": address, "table": table, "time": finished, **json.loads(summary)}
                for address, table, summary, finished in games
            ],
        }

    async def _select(self, query: str, *values: object) -> Sequence[sqlite3.Row]:
        return await self._database.read(lambda db: db.execute(query, values).fetchall())

    async def _change(self, statement: str, *values: object) -> None:
        await self._database.write(lambda db: db.execute(statement, values).rowcount)


def _row(table: Table) -> dict[str, Any]:
    game = table.game and {
        "number": table.game.number,
        "seating": table.game.seating,
        "notes": table.game.notes,
        "salt": table.game.salt,
        "address": table.game.address,
        "started": table.game.started,
        "deck": " ".join(table.game.state.deck),
        "moves": " ".join([ply.move for ply in table.game.state.history]),
        "over": table.game.state.is_over,
    }
    return {
        "address": table.address,
        "seq": table.seq,
        "rules": str(table.rules),
        "chairs": json.dumps([vars(chair) for chair in table.chairs]),
        "host": table.host,
        "pace": table.pace,
        "hints": table.hints,
        "game": game and json.dumps(game),
        "touched": time.time(),
    }


def _table(row: sqlite3.Row) -> Table:
    rules = Rules.parse(row["rules"])
    chairs = tuple(Chair(**chair) for chair in json.loads(row["chairs"]))
    game = None
    if row["game"]:
        stored = json.loads(row["game"])
        deal = State.deal(len(chairs), rules, deck=stored["deck"])
        game = Game(
            state=reduce(State.apply, stored["moves"].split(), deal),
            seating=tuple(stored["seating"]),
            **{key: stored[key] for key in ("number", "notes", "salt", "address", "started")},
        )
    return Table(
        row["address"],
        rules,
        chairs,
        row["host"],
        row["seq"],
        game,
        row["pace"],
        bool(row["hints"]),
    )


def _game_row(address: str, record: Record, table: Table | None) -> tuple[Any, ...]:
    game = table and table.game
    summary = {
        "names": [name[:80] for name in record.players],
        "losers": (game.state if game else record.replay()).losers,
        "seating": game and game.seating,
    }
    where = (table and table.address, game and game.number)
    return (address, *where, record.dumps(), json.dumps(summary), time.time())
