"""An image, or a page of a PDF, as a picture, within the job's time."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from patchlens.solver.deadline import Deadline
from patchlens.sources import is_pdf
from patchlens.vision.decode import decode
from patchlens.vision.picture import Picture

LOOK_EVERY = 0.05  # seconds between looks at the deadline


def count_pages(data: bytes) -> int | None:
    """None for an image."""
    if not is_pdf(data):
        return None
    from patchlens.vision import pdf  # noqa: PLC0415 - few inputs need PDFium

    return pdf.count_pages(data)


def open_picture(data: bytes, page: int | None, deadline: Deadline) -> Picture:
    """Work on the picture raises `OutOfTimeError` too, once the deadline has passed."""
    deadline.check()
    if page is None:
        picture = _in_time(lambda: decode(data), deadline)
    else:
        from patchlens.vision import pdf  # noqa: PLC0415

        picture = _in_time(lambda: pdf.render_page(data, page), deadline)
    picture.check = deadline.check
    return picture


def _in_time(work: Callable[[], Picture], deadline: Deadline) -> Picture:
    """A decoder cannot be interrupted, so it runs in a thread that may be left to finish alone."""
    outcome: Future[Picture] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not wait([outcome], LOOK_EVERY).done:
        deadline.check()
    return outcome.result()
