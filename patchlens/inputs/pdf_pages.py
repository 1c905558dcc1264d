"""A PDF's pages as pictures. The one place that talks to PDFium."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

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
        sizes = (image.get_px_size() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        if sum(width * height for width, height in sizes) > MAX_IMAGE_PIXELS:
            raise InputError("too-large", say("pdf.page-too-large", page=number, most=MAX_IMAGE_PIXELS // 10**6))
        with closing(page.render(PDF_PAGE_PIXELS / max(page.get_size()), rev_byteorder=True)) as bitmap:
            return Picture(np.array(bitmap.to_numpy()[..., :3]))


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
