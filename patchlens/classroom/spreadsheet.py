"""The rows of a check as CSV."""

import csv
import io
from codecs import BOM_UTF16_LE
from collections.abc import Iterable

from patchlens.classroom.rows import Row

COLUMNS = Row._fields
FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_csv(rows: Iterable[Row], *, header: bool = True) -> bytes:
    """The rows for a pipe: commas and UTF-8, with a byte order mark before the header."""
    return _table(rows, ",", header=header).encode("utf-8-sig" if header else "utf-8", "replace")


def for_spreadsheet(rows: Iterable[Row]) -> bytes:
    """The rows as a file that Excel opens as columns in every locale: tabs and UTF-16.

    It splits UTF-8 at the locale's own separator, and a first line of "sep=," makes it ignore the encoding.
    """
    return BOM_UTF16_LE + _table(rows, "\t", header=True).encode("utf-16-le", "replace")


def _table(rows: Iterable[Row], delimiter: str, *, header: bool) -> str:
    text = io.StringIO()
    lines = ([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in [*[COLUMNS] * header, *rows])
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return text.getvalue()


def _inert(text: str) -> str:
    """An apostrophe keeps a text from being a formula."""
    return "'" * text.lstrip().startswith(FORMULA_SIGNS) + text
