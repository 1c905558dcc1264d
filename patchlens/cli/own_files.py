"""Tells the files that Patchlens wrote from a user's own, by what is in them."""

import hashlib
import re
import zlib
from contextlib import suppress
from pathlib import Path

from patchlens.classroom.spreadsheet import COLUMNS
from patchlens.inputs.sources import is_pdf
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_BYTES

PNG = b"\x89PNG"
PNG_HEADER = 33  # bytes of the signature and the first chunk, after which any other chunk may stand
SEAL = re.compile(rb"....tEXtSoftware\0Patchlens \w{16}....|<!-- Patchlens \w{16} -->\n", re.DOTALL)
# How pydyf ends a PDF of ours. A viewer that saves notes or ink in one adds to that, or writes it in its own way.
PDF_END = re.compile(
    rb"/Creator \(Patchlens\)>>\nendobj\nxref\n[\d fn\n]+trailer\n<<\n(?:/(?:Size|Root|Info) [\d R]+\n)+>>\n"
    rb"startxref\n\d+\n%%EOF\n\Z"
)
PDF_END_BYTES = 2**20  # enough for the table of objects that lies within that end
FIRST_COLUMNS = COLUMNS[:5]  # which every release has written
CSV_HEADER_BYTES = 200


def sealed(picture: bytes) -> bytes:
    """The PNG or SVG with a digest of itself in it, which no longer fits once someone has edited the picture."""
    seal = b"Patchlens " + hashlib.sha256(picture).hexdigest()[:16].encode()
    if not picture.startswith(PNG):
        return picture + b"<!-- " + seal + b" -->\n"
    text = b"Software\0" + seal
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return picture[:PNG_HEADER] + chunk + picture[PNG_HEADER:]


def is_own(path: Path) -> bool:
    """Whether Patchlens wrote this file, and no viewer, image editor or spreadsheet has saved it since."""
    with suppress(OSError), path.open("rb") as file:
        head, length = file.read(CSV_HEADER_BYTES), path.stat().st_size
        if is_pdf(head):
            file.seek(max(0, length - PDF_END_BYTES))
            return bool(PDF_END.search(file.read()))
        if re.match("[,\t]".join(f'"{column}"' for column in FIRST_COLUMNS), _as_text(head)):
            return True  # spreadsheets leave those quotes out
        if length <= MAX_IMAGE_BYTES:
            data = head + file.read()
            return sealed(SEAL.sub(b"", data, count=1)) == data
    return False


def holds_marks(path: Path) -> bool:
    """Whether this is a PDF or a CSV that `check` wrote, even if someone has added to it since."""
    with suppress(OSError, InputError), path.open("rb") as file:
        if not is_pdf(head := file.read(CSV_HEADER_BYTES)):
            return bool(re.match(r"\W*" + r"\W+".join(FIRST_COLUMNS), _as_text(head)))
        from patchlens.classroom.marked_sheets import is_marked  # noqa: PLC0415
        from patchlens.inputs.pdf_pages import description  # noqa: PLC0415 - few inputs need PDFium

        return is_marked(*description(path))
    return False


def _as_text(head: bytes) -> str:
    """The ASCII signs of a text in UTF-8 or UTF-16."""
    return head.replace(b"\0", b"").decode("ascii", "ignore")
