"""Each feature's input, as every interface that offers it wants it."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from PIL import Image

import patchlens
from benchmarks.speed.bench import Bench
from patchlens.formats.writing import write
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Content, Json, Patch, Puzzle, with_cell
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import Call, reply

SIDES = {1: 8, 10: 25}  # of a usual board, and of one with ten times its cells


class Task(NamedTuple):
    feature: str
    size: str
    library: tuple[Any, ...] | None  # a function's name, and its arguments
    command: list[str | Path] | None
    request: tuple[str, bytes | Json] | None  # a handler's name, and the body that the pages send


def tasks(bench: Bench, times: int) -> Iterator[Task]:
    """With inputs of the usual size, or ten `times` that."""
    yield _reading(bench, times)
    yield from _about_a_board(bench, SIDES[times])
    yield from _about_many(bench, times)


def _saved(bench: Bench, content: bytes | Json) -> Path:
    path = bench.folder / f"input-{len(list(bench.folder.glob('input-*')))}"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def _reading(bench: Bench, times: int) -> Task:
    image = Image.open(next(bench.data.glob("screenshots/linkedin/*phone*.jpg"))).convert("RGB")
    scale = (1.2e6 * times / image.width / image.height) ** 0.5
    image.resize((round(scale * image.width), round(scale * image.height))).save(
        file := io.BytesIO(), "JPEG", quality=92
    )
    data = file.getvalue()
    size = f"{1.2 * times:g} megapixels"
    return Task("Reading", size, ("solve_screenshot", data), ["solve", _saved(bench, data)], ("read", data))


def _about_a_board(bench: Bench, side: int) -> Iterator[Task]:
    rng, size = Random(bench.seed), f"{side} × {side}"
    puzzle = patchlens.generate("patches", (side, side), seed=bench.seed, difficulty="medium")
    board, patches = puzzle.to_dict(), list(patchlens.solve(puzzle).patches)
    path, asked = _saved(bench, board), {"puzzle": board}
    yield Task("Solving", size, ("solve", board), ["solve", path], ("solve", asked))

    spoilt = (with_cell(puzzle, clue.cell, Content(side**2 // 4 + 1, "square")) for clue in puzzle.clues)
    wrong = next(one for one in spoilt if patchlens.solve(one).status == "none").to_dict()
    request = ("solve", {"puzzle": wrong, "whole": True})
    yield Task("Fixes", size, ("solve", wrong), ["solve", _saved(bench, wrong)], request)

    played = rng.sample(patches, len(patches) // 3)
    position = _saved(bench, board | {"played": played})
    yield Task("A hint", size, ("hint", board, played), ["hint", position], ("hint", asked | {"played": played}))
    yield Task("Steps", size, ("explain", board), ["explain", path], ("steps", asked))
    yield Task("A review", size, None, None, ("review", asked | {"moves": _game(patches, rng)}))

    command: list[str | Path] = ["generate", "--size", f"{side}x{side}", "--seed", str(bench.seed)]
    request = ("generate", {"game": "patches", "size": [side, side]})
    yield Task("Generating", size, ("generate", "patches", (side, side)), command, request)


def _game(patches: list[Patch], rng: Random) -> list[Any]:
    """The patches in any order, with pauses. Every fifth is first drawn a row too low."""
    moves: list[Any] = []
    at = 0
    for number, patch in enumerate(rng.sample(patches, len(patches))):
        slip = (
            [patch._replace(top=patch.top + 1, height=patch.height - 1)] if number % 5 == 0 and patch.height > 1 else []
        )
        moves += [[at := at + rng.randrange(500, 9000), [], slip]] * len(slip)
        moves.append([at := at + rng.randrange(500, 9000), slip, [patch]])
    return moves


def _about_many(bench: Bench, times: int) -> Iterator[Task]:
    count = 20 * times
    puzzles: list[Puzzle] = [patchlens.generate("shikaku", (8, 8), seed=f"{bench.seed} {n}") for n in range(count)]
    lines = _saved(bench, "\n".join(write(puzzle, "json") for puzzle in puzzles).encode())
    command: list[str | Path] = ["print", lines, "--answers", "--out", bench.folder / "sheets.pdf"]
    request = ("print", {"puzzles": [{"puzzle": puzzle.to_dict()} for puzzle in puzzles], "answers": True})
    yield Task("Printing", f"{count} puzzles", None, command, request)
    yield Task("A new set", f"{count} puzzles", None, None, ("set", {"game": "shikaku", "size": "8x8", "count": count}))

    grids = "\n\n".join(write(puzzle, "grid", among_others=True) for puzzle in puzzles).encode()
    command = ["convert", _saved(bench, grids), "--to", "json"]
    yield Task("Converting", f"{count} grids", ("parse", grids), command, ("read", grids))

    scans = bench.scans(count)
    command = ["check", scans, "--timeout", "120", "--out", bench.folder / "marked.pdf"]
    yield Task("Checking", f"{count} pages", ("solve_all", scans), command, None)
    sheets = (list(map(_sheet, bench.sheets[:count])) * times)[:count]
    yield Task("Marked sheets", f"{count} pages", None, None, ("marks", {"sheets": sheets, "format": "pdf"}))


def _sheet(scan: bytes) -> Json:
    """As the page sends it back, but for its pictures, with which the page sends few sheets at once."""
    (board, *_) = json.loads(reply(HANDLERS["read"], Call(scan, {}, Deadline())).body)["boards"]
    return {key: board[key] for key in ("puzzle", "played", "walls", "doubts")} | {"name": "Sheet", "pictured": True}
