"""A PDF's pages as pictures. The one place that talks to PDFium."""

import atexit
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice

import numpy as np
import pypdfium2
from pypdfium2 import raw

from patchlens.inputs.sources import Data
from patchlens.solver.errors import InputError
from patchlens.solver.limits import ANSWERS_LABEL, MAX_IMAGE_PIXELS, MAX_PDF_PAGES, PDF_PAGE_PIXELS
from patchlens.vision.picture import Picture
from patchlens.words.messages import say

_LOCK = threading.Lock()  # PDFium must not be used by two threads at once
atexit.register(_LOCK.acquire)  # nor be shut down while a page that ran out of time is still being drawn


def count_pages(data: Data) -> int:
    """The number of pages, less the answers at the back of our own sheets, which would repeat each puzzle."""
    with _opened(data) as document:
        answers = [document.get_page_label(index).startswith(ANSWERS_LABEL) for index in range(len(document))]
        return max((page for page, answer in enumerate(answers, 1) if not answer), default=len(answers))


def description(data: Data) -> tuple[str, str, str]:
    """The program that made the PDF, its title, and the text of its first page."""
    with _opened(data) as document:
        creator, title = (document.get_metadata_value(key) for key in ("Creator", "Title"))
        return creator, title, document[0].get_textpage().get_text_range()


def render_page(data: Data, number: int) -> Picture:
    """That page, counted from 1, drawn as a picture."""
    with _opened(data) as document:
        if not 1 <= number <= len(document):
            raise InputError("bad-option", say("pages.no-such-page", format="PDF", page=number, last=len(document)))
        page = document[number - 1]
        if (
            sum(math.prod(image.get_px_size()) for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            > MAX_IMAGE_PIXELS
        ):
            raise InputError("too-large", say("pdf.page-too-large", page=number, most=MAX_IMAGE_PIXELS // 10**6))
        finest = PDF_PAGE_PIXELS / max(page.get_size())
        scale = min(finest, max(finest / 2, _scan_scale(page)))
        with closing(page.render(scale, rev_byteorder=True)) as bitmap:
            return Picture(np.ascontiguousarray(bitmap.to_numpy()[..., :3]))  # Python owns the pixels, so they stay


def _scan_scale(page: pypdfium2.PdfPage) -> float:
    """The pixels to a point of a page that is just one image, as no finer drawing shows more. Else infinity."""
    objects = list(islice(page.get_objects(max_depth=1), 2))
    if [one.type for one in objects] != [raw.FPDF_PAGEOBJ_IMAGE] or raw.FPDFPage_GetAnnotCount(page):
        return math.inf
    across, down = np.hypot(*np.reshape(objects[0].get_matrix().get()[:4], (2, 2)).T)
    width, height = objects[0].get_px_size()
    return float(max(width / across, height / down)) if across and down and width and height else math.inf


@contextmanager
def _opened(data: Data) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PDF_PAGES:
                message = say("pages.too-many", format="PDF", count=MAX_PDF_PAGES)
                raise InputError("too-large", message)
            yield document
    except FileNotFoundError:
        raise InputError("not-found", say("pdf.moved")) from None
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            message = say("pdf.locked")
            raise InputError("locked-pdf", message) from None
        raise InputError("bad-pdf", say("pdf.damaged")) from error
