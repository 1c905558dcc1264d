"""The one place that runs Tesseract. The network says where a number is; Tesseract says what it is."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from patchlens.solver.errors import InputError
from patchlens.solver.model import Cell
from patchlens.vision.cell_odds import CellOdds
from patchlens.vision.grids import Grid
from patchlens.vision.picture import Picture, Pixels, placement
from patchlens.words.messages import say

WINDOWS_PATH = r"C:\Program Files\Tesseract-OCR\tesseract.exe"  # its installer does not add it to PATH
SECONDS = 30
INK_PIXELS = 36  # the height that Tesseract reads best
COPIES = (1, 3)  # of a number on its line: Tesseract drops some lone digits, but reads them in company


def program() -> str | None:
    return shutil.which("tesseract") or shutil.which(WINDOWS_PATH)


def require() -> None:
    if not program():
        raise InputError("no-tesseract", say("image.no-tesseract"))


def read_numbers(picture: Picture, grid: Grid, cells: Mapping[Cell, CellOdds], seconds: float) -> dict[Cell, int]:
    """Cells that it cannot read are left out."""
    pages = {cell: _page(picture, grid, cell, odds) for cell, odds in cells.items()}
    numbers: dict[Cell, int] = {}
    for copies in COPIES:
        if unread := [cell for cell in cells if cell not in numbers]:
            picture.check()
            texts = _run([np.tile(pages[cell], copies) for cell in unread], min(seconds, SECONDS))
            for cell, text in zip(unread, texts, strict=False):
                number = text[: len(text) // copies]
                if max(1, _fewest_digits(pages[cell])) <= len(number) <= 3 and number * copies == text:
                    numbers[cell] = int(number)
    return numbers


def _fewest_digits(page: Pixels) -> int:
    """By the gaps in the ink. Tesseract often takes a 1 beside another digit for a letter, and drops it."""
    inked = page.min(axis=0) < 128
    return int(np.count_nonzero(inked[1:] & ~inked[:-1]))


def _run(pages: list[Pixels], seconds: float) -> list[str]:
    """All pages go in one TIFF, as starting the program costs far more than reading."""
    import pytesseract  # noqa: PLC0415 - it loads pandas, which takes longer than a whole reading
    from PIL import Image  # noqa: PLC0415 - a browser has none

    pytesseract.pytesseract.tesseract_cmd = program()
    first, *rest = map(Image.fromarray, pages)
    with tempfile.TemporaryDirectory() as folder:
        first.save(path := Path(folder, "numbers.tiff"), save_all=True, append_images=rest)
        try:
            config = "--psm 7 -c tessedit_char_whitelist=0123456789"
            text = pytesseract.image_to_string(str(path), config=config, timeout=max(seconds, 0.01))
        except (OSError, RuntimeError) as error:
            raise InputError("no-tesseract", say("image.tesseract-failed")) from error
    return ["".join(filter(str.isdecimal, page)) for page in text.split("\f")]


def _page(picture: Picture, grid: Grid, cell: Cell, odds: CellOdds) -> Pixels:
    """The number alone, black on white."""
    import cv2  # noqa: PLC0415 - a browser has none

    x, y, size = odds.ink
    width, height = round(3.2 * INK_PIXELS), round(1.7 * INK_PIXELS)
    scale = size / INK_PIXELS
    window = placement(cell[1] + x - width * scale / 2, cell[0] + y - height * scale / 2, scale)
    colours = picture.sample(grid.to_picture @ window, width, height).astype(np.float32)

    # Just above and below the digits lies their ground; their own colour is the furthest from it.
    rim, middle = height // 7, slice(width // 2 - INK_PIXELS // 3, width // 2 + INK_PIXELS // 3)
    ground = np.median(colours[[rim, -rim], middle].reshape(-1, 3), axis=0)
    core = colours[rim:-rim, middle].reshape(-1, 3) - ground
    toward = core[np.argsort(np.linalg.norm(core, axis=1))[-len(core) // 20 :]].mean(axis=0)
    inkiness = (colours - ground) @ toward / max(float(toward @ toward), 1)

    _, labels, boxes, _ = cv2.connectedComponentsWithStats((inkiness > 0.5).astype(np.uint8))
    left, top, across, down = boxes[:, :4].T
    digit = (left > 0) & (top > 0) & (left + across < width) & (top + down < height) & (down > INK_PIXELS / 3)
    digit[0] = False
    kept = cv2.dilate(digit[labels].astype(np.uint8), np.ones((3, 3), np.uint8))
    page = (255 - 255 * (1.6 * inkiness - 0.3).clip(0, 1) * kept).astype(np.uint8)
    return np.pad(page[:, kept.any(axis=0)], 10, constant_values=255)
