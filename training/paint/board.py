"""Draws one board: its grid, the patches played on it and its clues."""

from dataclasses import dataclass
from itertools import product
from random import Random

from training.paint.canvas import Box, Canvas, around, grown
from training.paint.marks import Mark, paint_clue, paint_size_tag
from training.paint.style import BLACK, WHITE, Colour, Style, mix, vivid

Cell = tuple[int, int]
Patch = tuple[int, int, int, int]


@dataclass(frozen=True)
class Board:
    rows: int
    cols: int
    marks: dict[Cell, Mark]
    played: list[Patch]


@dataclass(frozen=True)
class Place:
    """Where a board lies on the canvas, in pixels."""

    left: float
    top: float
    width: float  # of a cell
    height: float

    @property
    def cell(self) -> float:
        return min(self.width, self.height)

    def centre(self, row: float, col: float) -> tuple[float, float]:
        return self.left + (col + 0.5) * self.width, self.top + (row + 0.5) * self.height

    def box(self, top: int, left: int, rows: int = 1, cols: int = 1) -> Box:
        return (*self.centre(top - 0.5, left - 0.5), *self.centre(top + rows - 0.5, left + cols - 0.5))


def cells_of(patch: Patch) -> list[Cell]:
    top, left, height, width = patch
    return list(product(range(top, top + height), range(left, left + width)))


def random_board(rng: Random, style: Style, rows: int, cols: int, longest: int) -> Board:
    """A board that looks like a puzzle; its numbers are arbitrary, so that no network can lean on them."""
    free = set(product(range(rows), range(cols)))
    marks, played = {}, []
    share_played = rng.choice((0, 0, rng.random(), rng.random(), rng.random(), 1))
    for top, left in sorted(free):
        while (top, left) in free:
            height, width = rng.sample((rng.randint(1, longest), rng.randint(1, min(longest, 4))), 2)
            patch = top, left, height, width
            if free.issuperset(cells := cells_of(patch)):
                free.difference_update(cells)
                marks[rng.choice(cells)] = _random_mark(rng, style)
                played += [patch] * (rng.random() < share_played)
    return Board(rows, cols, marks, played)


def _random_mark(rng: Random, style: Style) -> Mark:
    number = rng.randint(*rng.choices(((0, 9), (10, 29), (10, 99), (100, 399), (100, 999)), (56, 18, 19, 4, 3))[0])
    if style.token != "badge":
        return Mark("plain", None if rng.random() < 0.06 else number)
    kind = rng.choices(("square", "wide", "tall", "cross", "plain"), (5, 5, 5, 7, 0.3))[0]
    return Mark(kind, None if rng.random() < 0.25 else number % 100)


def paint_board(canvas: Canvas, style: Style, board: Board, place: Place, rng: Random) -> dict[Cell, float]:
    """Returns the size, in pixels, of the ink of each clue's number."""
    colours = {cell: vivid(rng) for cell in board.marks}
    _paint_ground(canvas, style, board, place)
    if not style.lines_on_top:
        _paint_lines(canvas, style, board, place)
    for patch in board.played:
        colour = next(colours[cell] for cell in cells_of(patch) if cell in colours)
        _paint_patch(canvas, style, patch, place, colour)
        if style.size_tags:
            _tag_patch(canvas, style, board, patch, place, colour, rng)
    if style.lines_on_top:
        _paint_lines(canvas, style, board, place)
    if style.frame:
        outline = grown(place.box(0, 0, board.rows, board.cols), (style.frame_gap + style.frame / 2) * place.cell)
        canvas.box(outline, style.frame_colour, style.frame_rounding * place.cell, stroke=style.frame * place.cell)
    return {
        cell: paint_clue(canvas, style, mark, place.centre(*cell), place.cell, colours[cell], rng)
        for cell, mark in board.marks.items()
    }


def _paint_ground(canvas: Canvas, style: Style, board: Board, place: Place) -> None:
    whole = grown(place.box(0, 0, board.rows, board.cols), style.frame_gap * place.cell)
    canvas.box(whole, style.line if style.grid == "tiles" else style.cell, style.frame_rounding * place.cell)
    for row, col in product(range(board.rows), range(board.cols)):
        tile = grown(place.box(row, col), -style.line_width * place.cell / 2)
        match style.grid:
            case "tiles":
                if style.dash[1] > 0.6:  # a raised tile
                    lip = tile[0], tile[1] + 0.04 * place.cell, tile[2], tile[3] + 0.04 * place.cell
                    canvas.box(lip, mix(style.line, BLACK, 0.3), style.rounding * place.cell)
                canvas.box(tile, style.cell, style.rounding * place.cell)
            case "outlines":
                canvas.box(tile, style.line, style.rounding * place.cell, stroke=place.cell * style.dash[0] / 6)
            case "chequer" if (row + col) % 2:
                canvas.box(place.box(row, col), style.line, opacity=0.1 + style.dash[0])
            case "centre_dots" if (row, col) not in board.marks:
                size = max(2, place.cell * (0.02 + style.dash[0] / 2.5))
                canvas.box(around(*place.centre(row, col), size * (0.5 + style.dash[1]), size), style.line, size)
        if style.shading:
            for depth in (0.25, 0.5, 0.75):
                lower = tile[0], tile[1] + depth * place.cell, tile[2], tile[3]
                canvas.box(lower, BLACK, style.rounding * place.cell, opacity=style.shading / 3)


def _paint_lines(canvas: Canvas, style: Style, board: Board, place: Place) -> None:
    width = max(1, style.line_width * place.cell)
    colour = mix(style.cell, style.line, min(1, max(0.5, style.line_width * place.cell)))
    if style.grid in ("corner_dots", "crosses"):
        size = max(2, place.cell * (0.03 + style.dash[0] / 2))
        for row, col in product(range(board.rows + 1), range(board.cols + 1)):
            for sides in [(size, size)] if style.grid == "corner_dots" else [(2 * size, width), (width, 2 * size)]:
                canvas.box(around(*place.centre(row - 0.5, col - 0.5), *sides), style.line, size)
    if style.grid not in ("solid", "dashed"):
        return
    inner = int(style.frame_rounding > 0 and not style.frame_gap)  # such boards draw no outermost lines
    lines = [place.box(row, 0, 0, board.cols) for row in range(inner, board.rows + 1 - inner)]
    lines += [place.box(0, col, board.rows, 0) for col in range(inner, board.cols + 1 - inner)]
    share = style.dash[1] if style.grid == "dashed" else 1
    for position, line in enumerate(lines, inner):
        weight = 2.5 if style.block and position % style.block == 0 else 1
        canvas.dashes(grown(line, weight * width / 2), colour, style.dash[0] * place.cell, share)


def _paint_patch(canvas: Canvas, style: Style, patch: Patch, place: Place, colour: Colour) -> None:
    box, radius = grown(place.box(*patch), -style.played_inset * place.cell), style.played_rounding * place.cell
    stroke = place.cell * style.played_stroke
    match style.played:
        case "walls":
            canvas.box(box, style.ink, opacity=0.25 * style.tint)
            canvas.box(grown(place.box(*patch), stroke / 2), style.ink, stroke=stroke)
        case "slab":  # its cells have merged into one tile
            box = grown(place.box(*patch), -style.line_width * place.cell / 2)
            canvas.box(place.box(*patch), style.line if style.grid == "tiles" else style.cell)
            colour, radius = mix(style.cell, colour, style.played_opacity), style.rounding * place.cell
            canvas.box(box, mix(colour, BLACK, 0.25), radius)
            canvas.box((*box[:3], box[3] - 0.06 * place.cell * (style.dash[1] > 0.5)), colour, radius)
        case "cells":
            for cell in cells_of(patch):
                tile = grown(place.box(*cell), -style.line_width * place.cell / 2)
                canvas.box(
                    tile, colour, style.rounding * place.cell * (style.grid == "tiles"), opacity=style.played_opacity
                )
        case look:
            if style.size_tags or style.dash[1] < 0.45:  # the grid vanishes under the patch
                canvas.box(box, style.cell, radius)
            canvas.box(box, colour, radius, opacity=style.played_opacity)
            if look == "outlined":
                canvas.box(box, mix(colour, WHITE, style.tint), radius, stroke=stroke)


def _tag_patch(
    canvas: Canvas, style: Style, board: Board, patch: Patch, place: Place, colour: Colour, rng: Random
) -> None:
    top, left, height, width = patch
    row, col = top + (height - 1) / 2, left + (width - 1) / 2
    free = [cell for cell in cells_of(patch) if cell not in board.marks]
    if not free:
        return
    if (row, col) in board.marks or rng.random() < 0.4:
        row, col = rng.choice(free)
    text = f"{height}×{width}" if rng.random() < 0.1 else str(rng.choice((height * width, rng.randint(2, 25))))
    paint_size_tag(canvas, style, *place.centre(row, col), place.cell, colour, text, rng)
