"""Finds a table's header and index: a row or a column that only counts, or holds bullets."""

import re
from collections.abc import Iterator, Sequence

from patchlens.formats.table import Row, filled_rows
from patchlens.formats.tokens import is_cell, is_empty_sign, is_zero

SURE_LABELS = 4  # so many numbers in a run are labels, even on a board with no solution
_LABEL = re.compile(r"([^\W\d]*)(\d{1,3})[:.)]?0?|([a-z])[:.)]?")


def without_labels(rows: list[Row]) -> Iterator[tuple[list[Row], str, bool]]:
    """Less a row or a column that counts 0, 1, 2 or A, B, C, and whether that is beyond doubt."""
    if len(filled := filled_rows(rows)) > 2 and _has_index(filled[1:]):
        rows = filled  # every row of the board has its label
    for end, body in ((0, rows[1:]), (-1, rows[:-1])):
        labels = rows[end].tokens
        labels = labels[not is_run(labels[:2]) :] if labels[-1] else labels[not labels[0] : -1]
        if body and is_run(labels) and max(len(row.tokens) for row in body) - len(labels) in (0, 1, 2):
            how = f"with its {'last' if end else 'first'} row as labels"
            if _has_index(body) and max(len(row.tokens) for row in body) > len(labels):
                yield _less_index(body), f"{how}, and its first column", True
            elif len(labels) > 2 or not all(map(is_cell, labels)):
                yield body, how, len(labels) >= SURE_LABELS or not all(map(is_cell, labels))
    if len(rows) > 2 and _has_index(rows):
        sure = len(rows) >= SURE_LABELS or not all(is_cell(row.tokens[0]) for row in rows)
        yield _less_index(rows), "with its first column as labels", sure
    if len(rows) > 2 and _has_bullets(rows):
        yield _less_index(rows), "with a bullet before each row", True


def _has_bullets(rows: list[Row]) -> bool:
    """One sign opens every row, and the empty cells have another."""
    firsts, rest = {row.tokens[0] for row in rows}, {token for row in rows for token in row.tokens[1:]}
    marked = any(is_empty_sign(token) or is_zero(token) for token in rest)
    return len(firsts) == 1 and firsts <= set("-*•+") - rest and marked


def _has_index(rows: list[Row]) -> bool:
    labels = [row.tokens[0] for row in rows]
    return max(len(row.tokens) for row in rows) > 1 and (is_run(labels) or is_run(labels[::-1]))


def _less_index(rows: list[Row]) -> list[Row]:
    return [row._replace(tokens=row.tokens[1:] or [""]) for row in rows]


def is_run(tokens: Sequence[str]) -> bool:
    if len(tokens) < 2 or not all(matches := [_LABEL.fullmatch(token) for token in tokens[:26]]):
        return False
    values = [int(match[2]) if match[2] else ord(match[3]) - ord("a") for match in matches if match]
    return values[0] in (0, 1) and values == list(range(values[0], values[0] + len(values)))
