"""Writes a puzzle in a named format, and refuses where that would lose something."""

from collections.abc import Callable
from typing import NamedTuple

from patchlens.formats import grid, puzzle_json, puzzlink, pzprv3, tatham
from patchlens.formats.reading import read_puzzles
from patchlens.options import Options
from patchlens.solver.errors import InputError
from patchlens.solver.model import Puzzle
from patchlens.words.messages import join_with, say


def _reads_back(text: str, puzzle: Puzzle) -> bool:
    return [entry.puzzle for entry in read_puzzles(text.encode(), Options())] == [puzzle]


def _text(puzzle: Puzzle) -> str:
    bare = grid.write_text(puzzle)
    return bare if puzzle.rule == "area" and _reads_back(bare, puzzle) else _ruled_text(puzzle)


def _ruled_text(puzzle: Puzzle) -> str:
    rule, spelt_out = f"rule: {puzzle.rule}\n", grid.write_text(puzzle, spelt_out=True)
    texts = (rule + grid.write_text(puzzle), rule + spelt_out)
    return next(
        (text for text in texts if _reads_back(text, puzzle)), f"{rule}{puzzle.rows}x{puzzle.cols}\n{spelt_out}"
    )


def _numbers(puzzle: Puzzle) -> str:
    if not _reads_back(text := grid.write_numbers(puzzle), puzzle):
        raise InputError("cannot-convert", say("convert.ambiguous-grid"))
    return text


class Format(NamedTuple):
    write: Callable[[Puzzle], str]
    shapes_and_rule: bool = False
    numberless: bool = True


FORMATS = {
    "json": Format(puzzle_json.write, shapes_and_rule=True),
    "text": Format(_text, shapes_and_rule=True),
    "grid": Format(_numbers, numberless=False),
    "puzzlink": Format(puzzlink.write),
    "pzprv3": Format(pzprv3.write),
    "tatham": Format(tatham.write, numberless=False),
}


def write(puzzle: Puzzle, name: str, *, among_others: bool = False) -> str:
    """Among others, a puzzle text always has its rule line, which shows where it starts."""
    chosen = FORMATS[name]
    lost: list[str] = [
        what
        for what, present, carried in (
            (say("convert.lost.rule"), puzzle.rule != "area", chosen.shapes_and_rule),
            (say("convert.lost.shapes"), any(clue.shape != "any" for clue in puzzle.clues), chosen.shapes_and_rule),
            (say("convert.lost.blanks"), any(clue.number is None for clue in puzzle.clues), chosen.numberless),
        )
        if present and not carried
    ]
    if lost:
        raise InputError("cannot-convert", say("convert.cannot-hold", format=name, lost=join_with("join.or", lost)))
    return _ruled_text(puzzle) if among_others and name == "text" else chosen.write(puzzle)
