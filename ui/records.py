"""Each chart's fastest time on this server, in SQLite."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import platformdirs

from patchlens.solver.errors import InputError

VERSION = 1  # of the schema, kept in SQLite's user_version
NICKNAME_LENGTH = 24
SCHEMA = """
CREATE TABLE IF NOT EXISTS records (
    chart TEXT PRIMARY KEY,
    milliseconds INTEGER NOT NULL,
    nickname TEXT NOT NULL,
    attempt TEXT NOT NULL,  -- its holder may change the nickname
    set_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
)
"""


class Record(NamedTuple):
    milliseconds: int
    nickname: str


def default_path() -> Path:
    folder = os.environ.get("PATCHLENS_DATA_DIR") or platformdirs.user_data_dir("patchlens", appauthor=False)
    return Path(folder).expanduser() / "records.sqlite3"


class Records:
    def __init__(self, path: Path) -> None:
        self.path = path

    def all(self) -> dict[str, Record]:
        if not os.path.exists(self.path):
            return {}
        with self._open() as database:
            rows = database.execute("SELECT chart, milliseconds, nickname FROM records")
            return {chart: Record(*rest) for chart, *rest in rows}

    def offer(self, chart: str, milliseconds: int, nickname: str, attempt: str) -> bool:
        """True if this is the new record. One statement decides, so simultaneous finishes cannot cross."""
        with self._open() as database:
            written = database.execute(
                "INSERT INTO records (chart, milliseconds, nickname, attempt) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (chart) DO UPDATE SET milliseconds = excluded.milliseconds, nickname = excluded.nickname, "
                "attempt = excluded.attempt, set_at = CURRENT_TIMESTAMP WHERE excluded.milliseconds < milliseconds",
                (chart, milliseconds, _tidy(nickname), attempt),
            )
            return written.rowcount == 1

    def rename(self, attempt: str, nickname: str) -> None:
        with self._open() as database:
            database.execute("UPDATE records SET nickname = ? WHERE attempt = ?", (_tidy(nickname), _tidy(attempt, 64)))

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=10, isolation_level=None)) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise InputError("records", "The records were written by a newer Patchlens; update this server.")
                if version < VERSION:
                    database.execute(SCHEMA)
                    database.execute(f"PRAGMA user_version = {VERSION}")
                yield database
        except (OSError, sqlite3.Error) as error:
            message = "The server's records file is damaged or cannot be written; PATCHLENS_DATA_DIR moves it."
            raise InputError("records", message) from error


def _tidy(text: str, length: int = NICKNAME_LENGTH) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:length]
