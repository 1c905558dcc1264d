"""Draws one board: its grid, the patches played on it and its clues."""

from itertools import product
from random import Random

from training.paint.canvas import Canvas, around, grown
from training.paint.finish import paint_bevel, paint_texture, paint_under
from training.paint.layout import Board, Cell, Place
from training.paint.marks import paint_clue
from training.paint.play import paint_patches, paint_walls
from training.paint.style import BLACK, WHITE, Style, mix, vivid


def paint_board(canvas: Canvas, style: Style, board: Board, place: Place, rng: Random) -> dict[Cell, float]:
    """Returns the size, in pixels, of the ink of each clue's number."""
    colours = {cell: vivid(rng) for cell in board.marks}
    _paint_ground(canvas, style, board, place)
    if style.texture != "none":
        paint_texture(canvas, style, board, place, rng)
    if not style.lines_on_top:
        _paint_lines(canvas, style, board, place)
    paint_patches(canvas, style, board, place, colours, rng)
    if style.lines_on_top:
        _paint_lines(canvas, style, board, place)
    paint_walls(canvas, style, board, place)
    if style.frame:
        outline = grown(place.box(0, 0, board.rows, board.cols), (style.frame_gap + style.frame / 2) * place.cell)
        if style.depth == "glow":
            paint_under(canvas, style, outline, 0, style.frame_colour, 3 * place.cell)
        canvas.box(outline, style.frame_colour, style.frame_rounding * place.cell, stroke=style.frame * place.cell)
    return {
        cell: paint_clue(canvas, style, mark, place.centre(*cell), place.cell, colours[cell], rng)
        for cell, mark in board.marks.items()
    }


def _paint_ground(canvas: Canvas, style: Style, board: Board, place: Place) -> None:
    whole = grown(place.box(0, 0, board.rows, board.cols), style.frame_gap * place.cell)
    canvas.box(whole, style.line if style.grid == "tiles" else style.cell, style.frame_rounding * place.cell)
    if style.gradient and style.grid != "tiles":
        steps = max(2, round(board.rows * (4 * style.dash[0] + 0.2 if style.dash[1] < 0.5 else 6)))
        for step in range(steps):
            band = place.box(step * board.rows / steps, 0, board.rows / steps, board.cols)
            canvas.box(band, mix(style.cell, style.gradient, step / steps))
    for row, col in product(range(board.rows), range(board.cols)):
        tile = grown(place.box(row, col), -style.line_width * place.cell / 2)
        match style.grid:
            case "tiles":
                if style.dash[1] > 0.6:  # a raised tile
                    lip = tile[0], tile[1] + 0.04 * place.cell, tile[2], tile[3] + 0.04 * place.cell
                    canvas.box(lip, mix(style.line, BLACK, 0.3), style.rounding * place.cell)
                paint_under(canvas, style, tile, style.rounding * place.cell, style.wall, place.cell)
                canvas.box(tile, style.cell, style.rounding * place.cell)
                if style.dash[0] > 0.25:  # with a rim
                    canvas.box(tile, style.wall, style.rounding * place.cell, stroke=place.cell * style.dash[1] / 12)
            case "outlines":
                canvas.box(tile, style.line, style.rounding * place.cell, stroke=place.cell * style.dash[0] / 6)
            case "centre_dots" if (row, col) not in board.marks:
                size = max(2, place.cell * (0.02 + style.dash[0] / 2.5))
                canvas.box(around(*place.centre(row, col), size * (0.5 + style.dash[1]), size), style.line, size)
            case "rings" if (row, col) not in board.marks:
                size = place.cell * (0.12 + style.dash[0] / 2)
                canvas.box(around(*place.centre(row, col), size, size), style.line, size, stroke=size / 6)
            case "brackets":
                canvas.box(tile := grown(place.box(row, col), -0.06 * place.cell), style.line, stroke=place.cell / 30)
                for sides in ((1, 0.5), (0.5, 1)):
                    canvas.box(
                        around(*place.centre(row, col), sides[0] * place.width, sides[1] * place.height), style.cell
                    )
        if style.chequer and (row + col) % 2:
            canvas.box(tile if style.grid == "tiles" else place.box(row, col), style.line, opacity=style.chequer)
        if style.depth == "bevel":
            paint_bevel(canvas, style, tile, place.cell)
        if style.marked and (row, col) in board.marks:
            whole = place.box(row, col) if style.dash[1] < 0.5 else tile
            radius = style.rounding * place.cell * (style.grid in ("tiles", "outlines"))
            canvas.box(whole, style.played_colour or style.wall, radius, opacity=style.marked)
        if style.beads and (row, col) not in board.marks:
            _paint_bead(canvas, style, *place.centre(row, col), style.beads * place.cell)
        if style.shading:
            for depth in (0.25, 0.5, 0.75):
                lower = tile[0], tile[1] + depth * place.cell, tile[2], tile[3]
                canvas.box(lower, BLACK, style.rounding * place.cell, opacity=style.shading / 3)


def _paint_bead(canvas: Canvas, style: Style, x: float, y: float, size: float) -> None:
    """A shaded dot, lit from above."""
    ground = canvas.colour_at(x, y)
    canvas.box(around(x, y + size * 0.1, size, size), mix(ground, BLACK, 0.1 + style.dash[0]), size)
    canvas.box(around(x, y, size, size), mix(ground, style.line, 0.3 + style.dash[1]), size)
    canvas.box(around(x - size * 0.12, y - size * 0.15, size / 2, size / 2), WHITE, size, opacity=style.badge_rounding)


def _paint_lines(canvas: Canvas, style: Style, board: Board, place: Place) -> None:
    width = max(1, style.line_width * place.cell)
    colour = mix(style.cell, style.line, min(1, max(0.5, style.line_width * place.cell)))
    if style.grid in ("corner_dots", "crosses") or style.studs:
        size = max(2, place.cell * (0.03 + style.dash[0] * 0.7))
        if style.grid == "crosses" and style.dash[1] > 0.5:  # dashes that are as long as the gaps, and bold
            size, width = place.cell * (0.2 + 0.6 * style.dash[0]), max(width, place.cell * style.dash[1] ** 4 / 1.6)
        for row, col in product(range(board.rows + 1), range(board.cols + 1)):
            for sides in [(size, size)] if style.grid != "crosses" else [(2 * size, width), (width, 2 * size)]:
                stud = around(*place.centre(row - 0.5, col - 0.5), *sides)
                canvas.box(stud, style.ink if style.studs else style.line, size * style.rounding * 4)
    if style.grid not in ("solid", "dashed"):
        return
    inner = int(style.frame_rounding > 0 and not style.frame_gap)  # such boards draw no outermost lines
    lines = [place.box(row, 0, 0, board.cols) for row in range(inner, board.rows + 1 - inner)]
    lines += [place.box(0, col, board.rows, 0) for col in range(inner, board.cols + 1 - inner)]
    share = style.dash[1] if style.grid == "dashed" else 1
    for position, line in enumerate(lines, inner):
        weight = 2.5 if style.block and position % style.block == 0 else 1
        canvas.dashes(grown(line, weight * width / 2), colour, style.dash[0] * place.cell, share)
