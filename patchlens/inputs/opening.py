"""An image, a page of a PDF or a TIFF, or a frame of an animation, as a picture, within the job's time."""

import threading
from collections.abc import Callable
from typing import TypeVar

from patchlens.inputs.animation import Animation
from patchlens.inputs.headers import is_animated, tiff_pages
from patchlens.inputs.sources import Data, is_pdf, is_tiff
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_PDF_PAGES
from patchlens.vision.imaging import IN_BROWSER
from patchlens.vision.picture import Picture
from patchlens.words.messages import say

if IN_BROWSER:
    from patchlens.inputs.browser import animation, decode
else:
    from patchlens.inputs.images import animation, decode

LOOK_EVERY = 0.05  # seconds between looks at the deadline

Decoded = TypeVar("Decoded")


def count_pages(data: Data) -> int | None:
    """The number of pages of a PDF or a TIFF. It is None for a TIFF of one page, and for any other image."""
    if isinstance(data, bytes) and not is_pdf(data):
        if (count := len(tiff_pages(data)) if is_tiff(data) else 1) > MAX_PDF_PAGES:
            message = say("pages.too-many", format="TIFF", count=MAX_PDF_PAGES)
            raise InputError("too-large", message)
        return count if count > 1 else None
    if IN_BROWSER:
        raise InputError("bad-image", say("device.no-pdf"))
    from patchlens.inputs import pdf_pages  # noqa: PLC0415 - few inputs need PDFium

    return pdf_pages.count_pages(data)


def open_picture(data: Data, page: int | None, deadline: Deadline) -> Picture:
    """The page as a picture. Later work on it raises `OutOfTimeError` too, once the deadline has passed."""
    if isinstance(data, bytes) and not is_pdf(data):
        if page is not None and not 1 <= page <= (count := count_pages(data) or 1):
            raise InputError("bad-option", say("pages.no-such-page", format="TIFF", page=page, last=count))
        picture = _in_time(lambda: decode(data, page or 1), deadline)
    else:
        from patchlens.inputs import pdf_pages  # noqa: PLC0415

        picture = _in_time(lambda: pdf_pages.render_page(data, page or 1), deadline)
    picture.check = deadline.check
    return picture


def open_animation(data: Data, deadline: Deadline) -> Animation | None:
    """The animation, or None for anything else. Asking for a frame raises `OutOfTimeError` after the deadline."""
    if not (isinstance(data, bytes) and is_animated(data)) or not (
        opened := _in_time(lambda: animation(data), deadline)
    ):
        return None
    return opened._replace(frame=lambda number: _in_time(lambda: opened.frame(number), deadline))


def _in_time(work: Callable[[], Decoded], deadline: Deadline) -> Decoded:
    """A decoder cannot be interrupted, so it runs in a thread that may be left to finish alone."""
    deadline.check()
    if IN_BROWSER:  # which has decoded the picture already, and has no threads
        return work()
    from concurrent.futures import Future, wait  # noqa: PLC0415 - with `logging`, it is slow to load in a browser

    outcome: Future[Decoded] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not wait([outcome], LOOK_EVERY).done:
        deadline.check()
    return outcome.result()
