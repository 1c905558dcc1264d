"""The numbered title above a board, in any script."""

from patchlens.render.paper.layout import Place
from patchlens.render.paper.lettering import DIGIT_HEIGHT, EM_PIXELS, Lettering, is_plain, shortened, width_of
from patchlens.render.pdf import Page
from patchlens.words.messages import say, worded

TITLE_SIZE, SMALL_SIZE = 11, 8.5  # points


def draw_title(page: Page, place: Place, title: str, lettering: Lettering | None) -> None:
    """Draws the title above the board. A long one gets smaller, and then loses its middle."""
    x, baseline = place.x, place.y - 20
    if is_plain(title) or not lettering:
        name = numbered(place.position, title * is_plain(title))
        size = _fitting(place.right - x, width_of(name))
        page.text(x, baseline, shortened(name, (place.right - x) / size + 0.01), size, bold=True)
        return
    page.text(x, baseline, number := f"{place.position + 1}. ", TITLE_SIZE, bold=True)
    x += width_of(number) * TITLE_SIZE
    size = _fitting(place.right - x, lettering.width / EM_PIXELS)
    pixel, middle = size / EM_PIXELS, baseline - DIGIT_HEIGHT * TITLE_SIZE / 2
    page.unseen_text(x, baseline, title, size)
    if lettering.width > (room := round((place.right - x) / pixel)):
        start, lettering = lettering.ends((room - EM_PIXELS) // 2)
        page.lettering(x, middle, start, pixel)
        page.text(x + start.width * pixel, baseline, "…", size, bold=True)
        x += start.width * pixel + size
    page.lettering(x, middle, lettering, pixel)


def _fitting(room: float, ems: float) -> float:
    return max(SMALL_SIZE, min(TITLE_SIZE, room / ems))


def numbered(position: int, title: str) -> str:
    return f"{position + 1}. {title}" if title else worded(say("sheet.untitled", number=position + 1))
