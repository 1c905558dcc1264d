"""Compares a board's borders with each other and with its lines, which the board network sees only one by one."""

import numpy as np

from patchlens.vision.arrays import median
from patchlens.vision.picture import Floats, Pixels
from patchlens.vision.views import BOARD_SPAN

EDGE = BOARD_SPAN  # the first row, and the first column, of the board in a view
NEAR, FAR = EDGE - 2, EDGE - 7  # rows a tenth and four tenths of a cell beyond the board
INSIDE = slice(EDGE, -EDGE)
ODD_COLOUR = 4  # grey levels
CARD_COLOUR = 10  # the same, for what ends with the board, as the app's own buttons do
PLAIN_CARD = 0.85  # of its length, on which it has that colour
BOLD_FRAME = 80  # grey levels, summed across it, by which a frame outdoes the board's lines
FAINTEST_STUB = 0.15  # of the contrast that lines have on the board


def under_a_bar(view: Pixels, side: int) -> bool:
    """Whether something of one colour reaches up to one of SIDES, and past both its ends, as a banner or keyboard does.

    A toolbar ends with the board, a shadow has no sharp edge, a desk lies on the opposite side too, and a title bar
    leaves a strip of page free.
    """
    turned = np.rot90(view, side).astype(int)
    colours, margins = turned[..., :3], turned[:, [FAR, -1 - FAR], :3]
    bar = np.array([median(colours[FAR, INSIDE]), *margins[FAR]])
    page, opposite = median(margins[EDGE : 3 * EDGE]), median(colours[-1 - FAR, INSIDE])
    unevenness = max(_apart(*page), 0 if _page_shows(turned) else _apart(page, opposite).max())
    odd = _apart(bar, page.mean(axis=0)).min()
    step = _apart(margins[FAR : EDGE + 4], margins[FAR + 2 : EDGE + 6]).min(axis=1).max()
    sharp, one_sided = 2 * step > odd, 3 * _apart(bar[0], opposite) > odd
    return bool(odd > ODD_COLOUR + 2 * unevenness and sharp and one_sided) and not _is_page(colours, bar[0])


def under_a_card(view: Pixels, side: int) -> bool:
    """Whether something flat and unbroken lies all along one of SIDES, as a notification does."""
    turned = np.rot90(view, side).astype(int)
    if not _page_shows(turned) and turned[-1 - FAR, 2 * EDGE, 3]:
        return False  # the board fills the width, so this may be the page itself
    colours = turned[..., :3]
    card = median(colours[FAR - 2 : FAR + 3, INSIDE], 1)
    odd = _apart(card[2], median(colours[EDGE : 3 * EDGE, [FAR, -1 - FAR]])).min()
    one_sided = _apart(card[2], median(colours[-1 - FAR, INSIDE]))
    flat = min(odd, one_sided) > CARD_COLOUR + 3 * _apart(card[0], card[-1])
    unbroken = (3 * _apart(colours[FAR + 1, INSIDE], card[3]) < odd).mean() > PLAIN_CARD
    return bool(flat and unbroken and 3 * one_sided > odd) and not _is_page(colours, card[2])


def lacks_the_frame(view: Pixels, side: int) -> bool:
    """Whether the other three of SIDES are drawn bolder than the board's lines, and this one is not."""
    own, *others = (_ink(np.rot90(view, side + turn)[NEAR : EDGE + 2]) for turn in range(4))
    inner = np.rot90(view, side)[EDGE + NEAR : -EDGE - 2]
    line = median([_ink(inner[start : start + 4]) for start in range(0, len(inner), BOARD_SPAN)])
    own, *others = (np.array([own, *others]) - line) * np.sign(others[0] - line)
    return bool(min(others) > max(BOLD_FRAME, 2 * own))


def framed(view: Pixels, side: int) -> bool:
    """Whether one of SIDES and its opposite are drawn alike, and unlike the lines between them."""
    turned = np.rot90(view, side)[:, INSIDE]
    if not turned[[EDGE - 1, -EDGE], :, 3].all():
        return False
    lines = median(turned[EDGE - 1 : -1, :, :3], 1).reshape(-1, BOARD_SPAN, 3)[:, :2].mean(axis=1)
    ends = lines[[0, -1]]
    return bool(_apart(ends, median(lines[1:-1])).min() > ODD_COLOUR + 2 * _apart(*ends))


def _page_shows(view: Pixels) -> bool:
    """Left and right of the board. Or else the view only repeats the picture's edge there."""
    return bool(view[2 * EDGE, [NEAR, -1 - NEAR], 3].all())


def _ink(rows: Pixels) -> float:
    """Of the line in the middle two of four rows, against the outer two."""
    above, *line, below = median(rows[:, INSIDE, :3], 1).mean(axis=1)
    return float(sum(line) - above - below)


def _is_page(colours: Floats, bar: Floats) -> bool:
    """Whether the strip just above the board looks as those beside it do, with no stubs of the board's lines."""
    strip, beside = median(colours[NEAR, INSIDE]), median(colours[INSIDE, [NEAR, -1 - NEAR]])
    bare = _contrast_of_lines(colours[NEAR]) < FAINTEST_STUB * _contrast_of_lines(colours[EDGE + 1])
    return bare and bool(2 * _apart(strip, beside).min() < _apart(strip, bar))


def _contrast_of_lines(row: Floats) -> float:
    crossings = row[2 * EDGE - 3 : -EDGE - 3].reshape(-1, BOARD_SPAN, 3)[:, :6]
    return float(median(np.ptp(crossings, axis=1).max(axis=1)))


def _apart(one: Floats, other: Floats) -> Floats:
    """Of colours, in grey levels."""
    return np.asarray(np.abs(one - other).max(axis=-1))
