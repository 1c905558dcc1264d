"""Each chart's fastest time on this server. While another program locks their file, new ones wait in a second."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs
import regex

from patchlens.solver.errors import InputError
from patchlens.ui.record_file import LockedError, RecordFile, Row

NICKNAME_SIGNS = 24  # as a reader counts them: a joined emoji is one
NICKNAME_CODE_POINTS = 16 * NICKNAME_SIGNS
RETRY_SECONDS = 1
# Controls, lone surrogates and invisible marks, but for the joiners and the tags that emoji and some scripts need.
_UNFIT = regex.compile(r"(?![\u200c\u200d\U000e0020-\U000e007f])[\p{Cc}\p{Cs}\p{Cf}]")
_ONE_AT_A_TIME = threading.RLock()


class Record(NamedTuple):
    milliseconds: int
    nickname: str


def default_path() -> Path:
    folder = os.environ.get("PATCHLENS_DATA_DIR") or platformdirs.user_data_dir("patchlens", appauthor=False)
    return Path(folder).expanduser() / "records.sqlite3"


class Records:
    def __init__(self, path: Path) -> None:
        self._file = RecordFile(path)
        self._waiting = RecordFile(path.with_suffix(".waiting.sqlite3"))
        self._last_read: list[Row] | None = None
        self._retrying = False

    def all(self) -> dict[str, Record]:
        return {chart: Record(row.milliseconds, row.nickname) for chart, row in self._best().items()}

    def offer(self, chart: str, milliseconds: int, nickname: str, attempt: str) -> bool:
        """True if this is known to be the new record."""
        with _ONE_AT_A_TIME:
            held = self._best().get(chart)
            resent = held and (held.milliseconds, held.attempt) == (milliseconds, attempt)
            if held and held.milliseconds <= milliseconds and not resent:
                return False
            self._put(Row(chart, milliseconds, _tidy(nickname), attempt))
            return self._last_read is not None

    def rename(self, attempt: str, nickname: str) -> None:
        with _ONE_AT_A_TIME:
            for row in self._best().values():
                if row.attempt == attempt:
                    self._put(row._replace(nickname=_tidy(nickname)))

    def _put(self, row: Row) -> None:
        try:
            self._catch_up()
            self._file.put(row)
            self._last_read = [*(self._last_read or []), row]
        except LockedError:
            self._waiting.put(row)
            self._retry()

    def _best(self) -> dict[str, Row]:
        """Of a chart's rows the fastest, and of those the latest."""
        with _ONE_AT_A_TIME:
            try:
                self._catch_up()
            except LockedError:
                self._retry()
            with suppress(LockedError):
                self._last_read = self._file.rows()
            rows = (self._last_read or []) + self._waiting.rows()
            return {row.chart: row for row in sorted(rows, key=lambda row: -row.milliseconds)}

    def _catch_up(self) -> None:
        if rows := self._waiting.rows():
            for row in rows:
                self._file.put(row)
            self._last_read = self._file.rows()
            self._waiting.path.unlink()

    def _retry(self) -> None:
        if not self._retrying:
            self._retrying = True
            threading.Thread(target=self._keep_trying, name="records", daemon=True).start()

    def _keep_trying(self) -> None:
        while True:
            time.sleep(RETRY_SECONDS)
            with _ONE_AT_A_TIME, suppress(LockedError):
                with suppress(InputError):  # the next visitor is told, and the rows go on waiting
                    self._catch_up()
                self._retrying = False
                return


def _tidy(nickname: str) -> str:
    text = _UNFIT.sub("", " ".join(nickname.split())[: 4 * NICKNAME_CODE_POINTS])
    signs = list(regex.finditer(r"\X", text))[:NICKNAME_SIGNS]
    return "".join(sign[0] for sign in signs if sign.end() <= NICKNAME_CODE_POINTS)
