"""A SQLite file with one time for each chart."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from patchlens.solver.errors import InputError
from patchlens.words.messages import say

VERSION = 1  # of the schema, kept in SQLite's user_version
PATIENCE = 0.1  # seconds to wait for a lock
SCHEMA = """
CREATE TABLE IF NOT EXISTS records (
    chart TEXT PRIMARY KEY,
    milliseconds INTEGER NOT NULL,
    nickname TEXT NOT NULL,
    attempt TEXT NOT NULL,  -- its holder may change the nickname
    set_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
)
"""


class Row(NamedTuple):
    chart: str
    milliseconds: int
    nickname: str
    attempt: str


class RecordFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def rows(self) -> list[Row]:
        if not os.path.exists(self.path):
            return []
        with self._open() as database:
            return [Row(*row) for row in database.execute("SELECT chart, milliseconds, nickname, attempt FROM records")]

    def put(self, row: Row) -> None:
        """Writes the row, unless the chart has a row of another attempt that is as fast."""
        with self._open() as database:
            database.execute(
                "INSERT INTO records (chart, milliseconds, nickname, attempt) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (chart) DO UPDATE SET milliseconds = excluded.milliseconds, nickname = excluded.nickname, "
                "attempt = excluded.attempt, set_at = "
                "CASE excluded.attempt WHEN attempt THEN set_at ELSE CURRENT_TIMESTAMP END "
                "WHERE excluded.milliseconds < milliseconds "
                "OR (excluded.milliseconds = milliseconds AND excluded.attempt = attempt)",
                row,
            )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise InputError("records", say("server.newer-records"))
                if version < VERSION:
                    database.execute(SCHEMA)
                    database.execute(f"PRAGMA user_version = {VERSION}")
                yield database
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise InputError("records", say("server.locked-records")) from error
            message = say("server.damaged-records")
            raise InputError("records", message) from error
