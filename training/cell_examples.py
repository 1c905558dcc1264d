"""Examples for the cell network, cut from small drawn boards."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from patchlens.vision.picture import Floats, Picture, Pixels, placement
from patchlens.vision.views import (
    CELL_SPAN,
    CELL_VIEW,
    KINDS,
    MIRRORED,
    NO_DIGIT,
    PLACES,
    TURNED_SHARE,
    TURNS,
    zoom_view,
)
from training.paint.board import paint_board
from training.paint.canvas import Canvas, around
from training.paint.covers import Covers
from training.paint.decoys import paint_decoys
from training.paint.layout import Place, random_board
from training.paint.marks import ICON_ROOM, Mark, icon_shift
from training.paint.sheet import paint_work
from training.paint.style import invent
from training.paint.wear import worn

IGNORED = -100  # a label that the loss skips
PAPER = 0.45  # of the pictures
SIDE = 4  # cells
SMALLEST_DIGIT = 6.5  # pixels: a person cannot read less either
EMPTY = Mark("empty")
SIDEWAYS = {KINDS.index("wide"): KINDS.index("tall"), KINDS.index("tall"): KINDS.index("wide")}


def examples(rng: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Views of one board, each with its label: kind, three digits, illegible, written, icon, turn, and the ink.

    That is its x, y and log size.
    """
    style = invent(rng, PAPER)
    cell = rng.uniform(56, 100) if style.digit > 0.2 else rng.uniform(90, 130)
    cell = rng.uniform(50, 72) if style.paper else cell
    stretch = rng.uniform(0.8, 1.25) if rng.random() < 0.08 else 1
    place = Place(cell * 0.4, cell * 0.4, cell * stretch, cell)
    canvas = Canvas(round(cell * (SIDE * stretch + 0.8)), round(cell * (SIDE + 0.8)), style.page)
    board = random_board(rng, style, SIDE, SIDE, rng.choice((2, 2, 3, 4)))
    inks = paint_board(canvas, style, board, place, rng)
    marks, decoys = paint_decoys(canvas, style, board, place, rng, rate=0.1 if style.paper else 1)
    work = paint_work(canvas, style, board, place, rng, wordy=0.6)
    offset = np.multiply(icon_shift(style), ICON_ROOM * 0.85).tolist() if style.icons != "none" else style.offset
    covers, smudged = Covers(canvas, style, cell, rng), {}
    for spot in product(range(SIDE), range(SIDE)):
        x, y = place.centre(spot[0] + offset[1], spot[1] + offset[0])
        if rng.random() < (0.075 if spot in inks else 0.01) / (1 + 2 * style.paper):
            covers.drop(x, y)
        elif inks.get(spot) and rng.random() < 0.05 / (1 + 2 * style.paper):
            smudged[spot] = covers.smudge(x, y, inks[spot])
        elif inks.get(spot) and rng.random() < 0.03:
            covers.nibble(x, y, inks[spot])

    least = max(
        15, SMALLEST_DIGIT * (1 + 0.6 * style.paper) * cell / min((ink for ink in inks.values() if ink), default=cell)
    )
    scale = min(1, least * (max(cell, least) / least) ** rng.random() / cell)
    picture = Picture(worn(canvas.image, style, cell, scale, rng))
    shrink = placement(0, 0, picture.width / canvas.image.width, picture.height / canvas.image.height)
    to_picture = shrink @ placement(place.left, place.top, place.width, place.height)

    busy = bool(board.played) or style.grid == "centre_dots" or style.beads  # such empty cells have more to teach
    for row, col in product(range(SIDE), repeat=2):
        mark, size = marks.get((row, col), EMPTY), inks.get((row, col), 0) / cell
        x, y = col + 0.5 + offset[0], row + 0.5 + offset[1]
        if note := work.notes.get((row, col)):
            mark = Mark("plain", int(note.text)) if note.text.isdecimal() else EMPTY
            x, y, size = note.x, note.y, note.size * note.text.isdecimal()
        tall = cell * (size or 0.3)
        number = around(*place.centre(y - 0.5, x - 0.5), tall * max(1, 0.7 * len(str(mark.number or 0))), tall)
        hidden, whole = covers.share(number), covers.share(around(*place.centre(row, col), 0.75 * cell, 0.75 * cell))
        if (
            mark is EMPTY
            and not note
            and (row, col) not in decoys
            and not whole
            and rng.random() < (0.4 if busy else 0.8)
        ):
            continue
        kind, digits, illegible = _label(mark, hidden, whole, smudged.get((row, col), 0))
        written = IGNORED if whole > 0.2 or (mark is EMPTY and not note) else int(bool(note))
        icon = IGNORED if whole > 0.1 else int(style.icons != "none" and mark.kind in KINDS[KINDS.index("square") :])
        span = CELL_VIEW / CELL_SPAN * rng.uniform(0.93, 1.08)
        centre_x, centre_y = col + 0.5 + rng.gauss(0, 0.035), row + 0.5 + rng.gauss(0, 0.035)
        window = placement(centre_x - span / 2, centre_y - span / 2, span / CELL_VIEW)
        view = picture.sample(to_picture @ window, CELL_VIEW, CELL_VIEW)
        if whole and view[8:-8, 8:-8].std(axis=(0, 1)).max() < 5:
            continue  # the flat middle of a cover looks like any empty cell; the board network knows better
        if size and style.paper and not note and view[19:-19, 19:-19].std(axis=(0, 1)).max() < 0.3 * view.std():
            continue  # a copy has swallowed the number, so that the clue looks like a blank one
        if not size or illegible:
            yield view, np.array([kind, *digits, illegible, written, icon, *[IGNORED] * 4])
            continue
        ink = (x - centre_x) / span, (y - centre_y) / span, np.log(size / span)
        yield view, np.array([kind, *digits, 0, written, icon, 0, *ink])
        if rng.random() < TURNED_SHARE / (1 - TURNED_SHARE):
            turn = rng.randrange(1, TURNS)
            kind = SIDEWAYS.get(kind, kind) if turn % 2 else kind
            turned = np.rot90(view[:, ::-1] if turn >= MIRRORED else view, turn)
            yield turned, np.array([kind, *[IGNORED] * PLACES, 0, written, icon, turn, *[IGNORED] * 3])
        if not note and rng.random() < (0.9 if size < 0.3 else 0.3):
            x, y = x + size * rng.gauss(0, 0.12), y + size * rng.gauss(0, 0.12)
            view = zoom_view(picture, to_picture, x, y, size * rng.uniform(0.8, 1.3))
            yield view, np.array([IGNORED, *digits, *[IGNORED] * 7])


def _label(mark: Mark, hidden: float, whole: float, blur: float) -> tuple[int, list[int], int]:
    """`hidden` and `whole` are the covered shares of the number's place and of the cell; `blur` is in digit heights."""
    is_clue = mark.kind not in ("empty", "other")
    illegible = 1 if hidden > 0.3 or blur > 0.17 else 0 if hidden < 0.07 and blur < 0.1 else IGNORED
    kind = KINDS.index(mark.kind)
    if whole > 0.8 or (hidden > 0.3 and not is_clue):
        kind = KINDS.index("other")
    elif whole > 0.45 or (hidden > 0.07 and mark.kind in ("empty", "plain")):
        kind = IGNORED
    if not is_clue or illegible == 1 or hidden > 0.15:
        return kind, [IGNORED] * PLACES, illegible
    digits = [] if mark.number is None else [int(digit) for digit in reversed(str(mark.number))]
    return kind, digits + [NO_DIGIT] * (PLACES - len(digits)), illegible
