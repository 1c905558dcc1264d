"""Reads the puzzles that are typed as tables, and decides where each one ends."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from patchlens.formats.cells import Entry, attempt, bad_text
from patchlens.formats.tables.blocks import Block, joined, split_blocks
from patchlens.formats.tables.choice import choose
from patchlens.formats.tables.clue_lists import list_readings
from patchlens.formats.tables.grids import grid_readings
from patchlens.formats.tables.tokens import is_cell, is_empty_sign, is_zero
from patchlens.formats.tables.transforms import Table
from patchlens.options import Options
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Puzzle
from patchlens.solver.obstacles import spare_cells
from patchlens.solver.rule_guess import has_fix
from patchlens.solver.trial import may_be_solvable
from patchlens.words.messages import say

JOINED = 0.8  # of the cells of a solution have a neighbour in the same patch
NO_PUZZLE = say("table.no-puzzle")
OUT_OF_TIME = InputError("timeout", say("table.timeout"))
_SOLUTION = re.compile(r"\W*(?:(?:the|my|its|expected|sample) )?(?:solution|answer|output|move)s?[\W\d]*")


def read(text: str, options: Options, deadline: Deadline) -> Iterator[Entry]:
    """An entry for each board of the text. A *section* is the blocks from one rule line to the next."""
    *blocks, below = split_blocks(text, deadline)
    blocks = [block for before, block in pairwise([Block(), *blocks]) if not _is_aside(block, before)]
    if not any(is_cell(token) or re.search(r"\d", token) for one in blocks for row in one.rows for token in row.tokens):
        raise InputError("unknown-format", NO_PUZZLE)
    sections = _cut(blocks, [bool(block.rule) for block in blocks])
    if not blocks[0].rule and not joined(sections[0]).height():  # a size above the first rule line
        sections[:2] = [[block for section in sections[:2] for block in section]]
    if below.rule and not blocks[0].rule:  # each rule line stands below its board
        for section, after in pairwise([*sections, [below]]):
            section[0].rule = after[0].rule
    for section in sections:
        yield from _entries(section, options, deadline)


def _is_aside(block: Block, before: Block) -> bool:
    """Whether a block is a solution under its puzzle, or the zeros that end a contest's input."""
    if not before.rows or block.rule:
        return False
    if [row.tokens for row in block.rows] in ([["0"]], [["0", "0"]]):
        return before.rows[0].is_size_like() and len(before.rows[-1].tokens) > 2
    below, above = ([row.cells() for row in one.rows[-len(block.rows) :]] for one in (block, before))
    same_shape = min(len(below), len(below[0])) > 2 and list(map(len, above)) == list(map(len, below))
    titled = any(_SOLUTION.fullmatch(note.line) for note in block.notes[-1:])
    return titled or (same_shape and _is_tiling(below) and not _is_tiling(above))


def _is_tiling(rows: list[list[str]]) -> bool:
    """Whether no cell is empty, and nearly all have the same label as a neighbour."""
    labels = {complex(row, col): label for row, line in enumerate(rows) for col, label in enumerate(line)}
    counts = Counter(labels.values())
    common = [label for label, count in counts.items() if 3 * count > len(labels)]
    empty = (
        "" in counts or any(map(is_empty_sign, counts)) or any(is_zero(one) or not one.isdecimal() for one in common)
    )
    alike = sum(any(labels.get(cell + step) == label for step in (1, -1, 1j, -1j)) for cell, label in labels.items())
    return not empty and len(counts) > 1 and alike >= JOINED * len(labels)


def _cut(blocks: list[Block], starts_a_part: list[bool]) -> list[list[Block]]:
    starts = [at for at, starts in enumerate(starts_a_part) if starts or not at]
    return [blocks[start:end] for start, end in pairwise([*starts, len(blocks)])]


def _parts(section: list[Block]) -> list[list[Block]]:
    """The section cut at the widest gaps that have something like a board on both sides; empty if it has none."""
    for gap in sorted({block.gap for block in section[1:]}, reverse=True):
        parts: list[list[Block]] = [[]]
        for piece in _cut(section, [block.gap >= gap for block in section]):
            parts[-1] += piece
            if joined(piece).states_its_size() or joined(piece).height() > 1:
                parts.append([])
        if len(parts) > 2:
            return [*parts[:-2], parts[-2] + parts[-1]]
    return []


def _entries(section: list[Block], options: Options, deadline: Deadline) -> Iterator[Entry]:
    """Reads a section both whole and in parts, and takes the way that fits."""
    block = joined(section)
    parts, line = [] if block.states_its_size() else _parts(section), block.rows[0].number
    apart = (entry for part in parts for entry in _entries(part, options, deadline))
    if parts and (all(joined(part).states_its_size() for part in parts) or len(block.rows) > 2 * MAX_SIDE):
        yield from apart
        return
    try:
        whole = attempt(line, _board, block, options, deadline.within(options.timeout))
        entries, trials = list(apart), deadline.within(options.timeout)
        if not parts or not _are_several(whole.puzzle, entries, list(map(joined, parts)), trials):
            entries = [whole]
            if isinstance(whole.puzzle, Puzzle):
                block.refuse_word_in(whole.puzzle)
        trials.check()  # one that was cut short says nothing
    except InputError as question:
        entries = [Entry(question, line)]
    except OutOfTimeError:
        deadline.check()
        entries = [Entry(OUT_OF_TIME, line)]
    yield from entries


def _board(block: Block, options: Options, deadline: Deadline) -> Puzzle:
    """The one board that a block means, as a list of clues or as a grid."""
    options = replace(options, rule=options.rule or block.rule)
    sizes, doubt = [options.size] if options.size else block.sizes(), block.doubt()
    table = Table(block.rows, options.rule, sizes, block.title_above, block.title_below)
    readings = [*list_readings(block.rows, block.notes, sizes), *grid_readings(table)]
    doubted = (one._replace(doubt=one.doubt or doubt) for one in readings)
    return choose(doubted, options, sizes, block.rows[0].number, deadline)


def _are_several(whole: Puzzle | InputError, apart: list[Entry], parts: list[Block], deadline: Deadline) -> bool:
    """Two boards, one on the other, are as solvable as one. So their headings and shapes must tell, or the user."""
    boards = [entry.puzzle for entry in apart if isinstance(entry.puzzle, Puzzle)]
    solved = sum(may_be_solvable(board, deadline) for board in boards)
    titled = all(part.notes or part.rows[0].is_size_like() for part in parts)
    widths = {max(len(row.tokens) for row in part.rows) for part in parts}
    if not isinstance(whole, Puzzle) or (titled and len(widths) > 1):
        bands = len(widths) == 1 and sum(len(part.rows) for part in parts) <= max(widths)
        return bool(boards) and (titled or not (bands or (len(boards) < len(apart) and not solved)))
    alike, tall = len({(board.rows, board.cols) for board in boards}) == 1, whole.rows > whole.cols
    stacked = tall and all(board.clues and (board.rows > 2 or board.rows == board.cols) for board in boards)
    if not may_be_solvable(whole, deadline):
        spares = [0, *(spare_cells(board) or 0 for board in boards)]  # of both signs where patches cross the gap
        squares = all(board.rows == board.cols for board in boards) and not min(spares) < 0 < max(spares)
        likely = stacked and (squares or 2 * solved >= len(boards)) and (alike or not has_fix(whole, deadline))
        return len(widths) > 1 or (titled and (tall or solved > 0)) or likely
    if solved < len(apart) or not (titled or (stacked and all(board.rule == whole.rule for board in boards))):
        return False
    if titled or alike:
        return True
    one = {"rows": whole.rows, "cols": whole.cols, "rule": whole.rule}
    raise bad_text(say("table.one-or-several", **one, count=len(apart), line=apart[1].line))
