"""Each chart's fastest time on this server."""

import os
import threading
from pathlib import Path
from typing import NamedTuple

import platformdirs
import regex

from patchlens.ui.server.record_file import RecordFile, Row

NICKNAME_SIGNS = 24  # as a reader counts them: a joined emoji is one
NICKNAME_CODE_POINTS = 16 * NICKNAME_SIGNS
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
    """The records. A method raises `InputError` if the file cannot be used; the page then sends a win again later."""

    def __init__(self, path: Path) -> None:
        self._file = RecordFile(path)
        self._left_waiting = RecordFile(path.with_suffix(".waiting.sqlite3"))

    def all(self) -> dict[str, Record]:
        return {chart: Record(row.milliseconds, row.nickname) for chart, row in self._rows().items()}

    def offer(self, chart: str, milliseconds: int, nickname: str, attempt: str) -> bool:
        """Keeps the time if it is the chart's fastest, and says whether it is."""
        with _ONE_AT_A_TIME:
            held = self._rows().get(chart)
            resent = held and (held.milliseconds, held.attempt) == (milliseconds, attempt)
            if held and held.milliseconds <= milliseconds and not resent:
                return False
            self._file.put(Row(chart, milliseconds, _clean_nickname(nickname), attempt))
            return True

    def rename(self, attempt: str, nickname: str) -> None:
        with _ONE_AT_A_TIME:
            for row in self._rows().values():
                if row.attempt == attempt:
                    self._file.put(row._replace(nickname=_clean_nickname(nickname)))

    def _rows(self) -> dict[str, Row]:
        """The row of each chart. Rows that an earlier release left waiting in a second file are moved in first."""
        with _ONE_AT_A_TIME:
            if waiting := self._left_waiting.rows():
                for row in waiting:
                    self._file.put(row)
                self._left_waiting.path.unlink()
            return {row.chart: row for row in self._file.rows()}


def _clean_nickname(nickname: str) -> str:
    text = _UNFIT.sub("", " ".join(nickname.split())[: 4 * NICKNAME_CODE_POINTS])
    signs = list(regex.finditer(r"\X", text))[:NICKNAME_SIGNS]
    return "".join(sign[0] for sign in signs if sign.end() <= NICKNAME_CODE_POINTS)
