"""A puzzle as the page of an invented app, in HTML. It shares no code with the training pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from playwright.sync_api import Browser

from patchlens.solver.model import Cell, Json, Patch, Puzzle

STYLE = Path(__file__).with_suffix(".css")
BASE = {
    "page": "#f3f1ea", "paper": "#fff", "tile": "#e6e6e6", "bar": "transparent", "ink": "#20242b", "line": "#bbb",
    "edge": "#333", "font": "Inter", "air": "22px", "button": "22px", "frame": "0px", "frame-gap": "0px",
    "stroke": "solid", "weight": "1px", "gap": "2px", "digit": "0.45", "bold": "600", "size": "78%", "wall": "2px",
    "under": "transparent", "round": "0px", "fence": "#1a9c3e",
}  # fmt: skip
# The digits of the looks that are made of pixels: five rows of three, with each row as an octal digit.
PIXEL_DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71122", "75757", "75717")


@dataclass(frozen=True)
class Look:
    title: str
    classes: str  # of app_page.css
    variables: dict[str, str] = field(default_factory=dict)
    window: tuple[int, int] = (390, 640)
    density: float = 2
    board_share: float = 0.9  # of the window's width, as far as its height allows
    labels: bool = False
    palette: Sequence[str] = ()  # for the first clues, in reading order


def screenshot(browser: Browser, puzzle: Puzzle, played: Sequence[Patch], look: Look, path: Path) -> Json:
    """Writes the picture, and returns its label: the puzzle, with the board's box and what is played."""
    width, height = look.window
    page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=look.density)
    page.set_content(page_html(puzzle, played, look))
    box = page.locator(".board").bounding_box()
    assert box is not None
    page.screenshot(path=path, full_page=True)
    page.close()
    sides = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
    return puzzle.to_dict() | {"box": [round(side * look.density) for side in sides], "played": list(played)}


def page_html(puzzle: Puzzle, played: Sequence[Patch], look: Look) -> str:
    width, height = look.window
    cell = max(19, min(width * look.board_share / (puzzle.cols + 2 * look.labels), (height - 200) / puzzle.rows))
    variables = BASE | look.variables | {"rows": puzzle.rows, "cols": puzzle.cols, "cell": f"{cell:.2f}px"}
    rng, clues = Random(1), {clue.cell: clue for clue in puzzle.clues}
    colours = {cell: f"hsl({(20 + 137.5 * i) % 360:.0f} {rng.randint(60, 85)}% 46%)" for i, cell in enumerate(clues)}
    colours |= dict(zip(clues, look.palette, strict=False))
    owners = {
        at: own for patch in played for cell, own in colours.items() if patch.holds(*cell) for at in patch.cells()
    }
    parts, classes = [], set(look.classes.split())
    for row, col in Patch(0, 0, puzzle.rows, puzzle.cols).cells():
        inner, clue = "", clues.get((row, col))
        if clue:
            blank = "" if {"badge", "disc"} & classes else "?"
            text = blank if clue.number is None else clue.number
            if clue.number is not None and {"pixel", "handheld"} & classes:
                text = _in_pixels(clue.number)
            inner = f'<div class="clue {clue.shape}" style="--own:{colours[row, col]}">{text}</div>'
        kinds = {"top": not row, "left": not col, "odd": (row + col) % 2, "filled": clue, "taken": (row, col) in owners}
        names, own = " ".join(kind for kind, on in kinds.items() if on), owners.get((row, col), "none")
        parts.append(f'<div class="cell {names}" style="--own:{own}">{inner}</div>')
    for patch in played:
        own = next(colour for cell, colour in colours.items() if patch.holds(*cell))
        parts.append(f'<div class="played" style="--own:{own};grid-area:{_grid_area(patch)}"></div>')
        if {"tag-middle", "tag-corner"} & classes and (free := [cell for cell in patch.cells() if cell not in clues]):
            size = f"{patch.height}×{patch.width}" if "tag-sides" in classes else patch.number("area")
            place = _grid_area(Patch(*free[-1], 1, 1) if "tag-corner" in classes else _middle(patch, free))
            parts.append(f'<div class="tag" style="--own:{own};grid-area:{place}"><span>{size}</span></div>')
    if look.labels:
        spots = [(-0.9, col, col + 1) for col in range(puzzle.cols)] + [
            (row, -0.9, row + 1) for row in range(puzzle.rows)
        ]
        parts += [f'<div class="label" style="top:{y * cell}px;left:{x * cell}px">{n}</div>' for y, x, n in spots]
    style = ";".join(f"--{name}:{value}" for name, value in variables.items())
    return (
        f'<!doctype html><style>{STYLE.read_text()}</style><body class="{look.classes}" style="{style}">'
        f"<header>{look.title}<span>0:42</span></header>"
        f'<div class="board" style="margin-top:{cell * look.labels}px">{"".join(parts)}</div>'
        "<footer><span>Undo</span><span>Reset</span><span>Hint</span></footer>"
        "<p>Fill the board with rectangles, one clue in each.</p>"
    )


def _grid_area(patch: Patch) -> str:
    return f"{patch.top + 1}/{patch.left + 1}/span {patch.height}/span {patch.width}"


def _middle(patch: Patch, free: list[Cell]) -> Patch:
    """The cells that meet at the patch's centre, or the nearest free cell if its clue is in one of those."""
    top, left, height, width = patch
    middle = Patch(top + (height - 1) // 2, left + (width - 1) // 2, 2 - height % 2, 2 - width % 2)
    return middle if set(middle.cells()) <= set(free) else min((Patch(*cell, 1, 1) for cell in free), key=middle.gap)


def _in_pixels(number: int) -> str:
    """The number as an SVG picture."""
    rows = [
        (4 * at, y, int(row)) for at, digit in enumerate(str(number)) for y, row in enumerate(PIXEL_DIGITS[int(digit)])
    ]
    squares = "".join(f"M{left + x} {y}h1v1h-1z" for left, y, bits in rows for x in range(3) if bits & 4 >> x)
    return f'<svg viewBox="0 0 {4 * len(str(number)) - 1} 5"><path d="{squares}"/></svg>'
