import io
import json
import os
import sys
import urllib.request
from itertools import product
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from patchlens import InputError, Puzzle
from patchlens.formats.reading import read_puzzles
from patchlens.options import Options
from patchlens.solver.model import SHAPES, Clue, Patch

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
SAMPLES = sorted((ROOT / "samples").glob("*.png"))
EXAMPLE = "4s .  .  4t\n.  .  2t .\n.  .  .  .\n6w .  .  ."
EXAMPLE_SOLVED = """A A B C
A A B C
D D D C
D D D C

A  2 × 2  at row 1, column 1
B  2 × 1  at row 1, column 3
C  4 × 1  at row 1, column 4
D  2 × 3  at row 3, column 1"""

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the real puzzles and screenshots are not beside this clone"
)
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's devices or limits")


def needs(found, name):
    if not found:
        (pytest.fail if os.environ.get("PATCHLENS_REQUIRE_PROGRAMS") else pytest.skip)(f"{name} is not installed")


def shared_lines(name):
    return [json.loads(line) for line in (SHARED / "puzzles" / f"{name}.jsonl").read_text().splitlines()]


def parse(text, **options):
    (entry,) = read_puzzles(text if isinstance(text, bytes) else text.encode(), Options.checked(**options))
    if isinstance(entry.puzzle, InputError):
        raise entry.puzzle
    return entry.puzzle


def sample(name):
    """Its path, its puzzle and the board's box."""
    path = ROOT / "samples" / f"{name}.png"
    label = json.loads(path.with_suffix(".json").read_text())
    return path, Puzzle.from_dict(label), label["box"]


def cell_box(name, row, col):
    _, puzzle, (left, top, right, _) = sample(name)
    side = (right - left) / puzzle.cols
    return [round(at) for at in (left + col * side, top + row * side, left + (col + 1) * side, top + (row + 1) * side)]


def opened(name):
    return Image.open(sample(name)[0]).convert("RGB")


def saved(image, kind="PNG", **settings):
    packed = io.BytesIO()
    image.save(packed, kind, **settings)
    return packed.getvalue()


def text_of(puzzle):
    numbers = {clue.cell: str(clue.number) for clue in puzzle.clues}
    return "\n".join(" ".join(numbers.get((r, c), ".") for c in range(puzzle.cols)) for r in range(puzzle.rows))


def drawn(text, side=60, digit=0.5, at=0.5, frame=1):
    """A plain board of these tokens, with a margin of one cell."""
    rows = [line.split() for line in text.splitlines()]
    image = Image.new("RGB", (side * (len(rows[0]) + 2), side * (len(rows) + 2)), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(side * digit)
    for row, tokens in enumerate(rows, 1):
        for col, token in enumerate(tokens, 1):
            pen.rectangle((col * side, row * side, (col + 1) * side, (row + 1) * side), outline="grey")
            pen.text(((col + at) * side, (row + at) * side), token.strip("."), "black", font, "mm")
    if frame > 1:
        pen.rectangle((side - 1, side - 1, image.width - side + 1, image.height - side + 1), None, "black", frame)
    return image


def post(server, name, body, **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    with urllib.request.urlopen(urllib.request.Request(f"{server}api/{name}", data, headers)) as response:
        return json.load(response)


def random_puzzle(rng, longest=5):
    """Planted in a random tiling, with some clues weakened and now and then one spoiled."""
    rule, rows, cols = rng.choice(("area", "difference")), rng.randint(1, longest), rng.randint(1, longest)
    free, clues = set(product(range(rows), range(cols))), []
    while free:
        patch = Patch(*min(free), rng.randint(1, 4), rng.randint(1, 4))
        if free.issuperset(patch.cells()):
            free.difference_update(patch.cells())
            number = rng.choices((patch.number(rule), None, rng.randint(0, 6)), (12, 6, 1))[0]
            shape = rng.choices(("any", patch.shape, rng.choice(SHAPES)), (12, 6, 1))[0]
            clues.append(Clue(*rng.choice(patch.cells()), number, shape))
    return Puzzle(rule, rows, cols, tuple(clues[rng.random() < 0.1 :]))


def brute_force(puzzle):
    """Every solution, by filling the first free cell in every way."""

    def fits(patch):
        held = [clue for clue in puzzle.clues if patch.holds(clue.row, clue.col)]
        size = patch.height * patch.width if puzzle.rule == "area" else abs(patch.height - patch.width)
        return len(held) == 1 and held[0].number in (None, size) and held[0].shape in ("any", patch.shape)

    def fill(free):
        if not free:
            yield ()
            return
        for size in product(range(1, puzzle.rows + 1), range(1, puzzle.cols + 1)):
            patch = Patch(*min(free), *size)
            if free.issuperset(patch.cells()) and fits(patch):
                yield from ((patch, *rest) for rest in fill(free.difference(patch.cells())))

    return set(fill(set(product(range(puzzle.rows), range(puzzle.cols)))))


def random_rectangle(rng, puzzle):
    top, left = rng.randrange(puzzle.rows), rng.randrange(puzzle.cols)
    return Patch(top, left, rng.randint(1, min(3, puzzle.rows - top)), rng.randint(1, min(3, puzzle.cols - left)))


def random_open_puzzle(rng):
    """With up to half of its clues blank, so that many have several solutions."""
    puzzle, blank = random_puzzle(rng), rng.choice((0, 0.5))
    clues = tuple(Clue(*clue.cell) if rng.random() < blank else clue for clue in puzzle.clues)
    return Puzzle(puzzle.rule, puzzle.rows, puzzle.cols, clues)
