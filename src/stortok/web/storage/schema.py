"""The database's versions. Never edit a released step: add one, and a sample in tests/fixtures."""

from typing import Final

APPLICATION_ID: Final = int.from_bytes(b"STOK", "big")

# Step n takes a database from version n to version n + 1.
MIGRATIONS: Final = [
    """
    CREATE TABLE tables (
        address TEXT PRIMARY KEY,
        seq INTEGER NOT NULL,
        rules TEXT NOT NULL,
        chairs TEXT NOT NULL,  -- JSON
        host INTEGER NOT NULL,
        pace REAL,
        hints INTEGER NOT NULL,
        game TEXT,  -- JSON: the current game's deck and moves; NULL before the first deal
        touched REAL NOT NULL
    );
    CREATE INDEX unstarted_tables ON tables (touched) WHERE game IS NULL;

    CREATE TABLE games (
        address TEXT PRIMARY KEY,
        table_address TEXT REFERENCES tables ON DELETE CASCADE,  -- NULL for an upload
        number INTEGER,
        record TEXT NOT NULL,
        summary TEXT NOT NULL,  -- JSON: names, losers and seating, for lists
        review TEXT,  -- JSON
        finished REAL NOT NULL,
        UNIQUE (table_address, number)
    );
    CREATE INDEX games_by_age ON games (finished);
    """,
]
