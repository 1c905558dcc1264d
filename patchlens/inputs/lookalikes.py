"""Files that people take for a picture or a table, but that are not read. Each is named, with advice that fits."""

import io
import re

from patchlens.inputs.image_formats import image_format
from patchlens.solver.errors import InputError
from patchlens.words.messages import say

UNREAD_IMAGE_SUFFIXES = (".jxl", ".jp2")  # a folder stands for these too, so that no photo in it is missed in silence
WORKBOOK = say("lookalike.workbook")
DOCUMENT = say("lookalike.document")
ZIP = say("lookalike.zip")
ZIP_OR_OFFICE = say("lookalike.zip-or-office")
# Those that their first bytes give away: a pattern for these, the reason, and the message.
LOOKALIKES = (
    (rb"\0\0..(?:ftyp(?!crx |jp2 |M4A )|moov)|\x1aE\xdf\xa3|RIFF....AVI ", "bad-image", say("lookalike.video")),
    (rb"(?:\xef\xbb\xbf)?(?>\s|<!--.*?-->|<[?!][^>]*>)*<svg\b", "unknown-format", say("lookalike.svg")),
    (rb"\s*data:\w+/[\w.+-]+[;,]", "unknown-format", say("lookalike.data-address")),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "unknown-format", say("lookalike.jpeg-xl")),
    (rb"\xff\x4f\xff\x51|\0\0\0\x0cjP  ", "unknown-format", say("lookalike.jpeg-2000")),
    (rb"8BPS\0", "unknown-format", say("lookalike.photoshop")),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|.{257}ustar[\0 ][ 0]",
        "unknown-format",
        say("lookalike.archive"),
    ),
)


def refuse_lookalike(data: bytes) -> None:
    """Raises `InputError` for such a file. Given only its start, the message may be less exact."""
    if image_format(data):
        return
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        raise InputError("unknown-format", _about_zip(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):  # Microsoft Office before 2007, and its locked files since
        raise InputError("unknown-format", WORKBOOK if "Workbook\0".encode("utf-16-le") in data else DOCUMENT)
    for signature, reason, message in LOOKALIKES:
        if re.match(signature, data[:4096], re.DOTALL):
            raise InputError(reason, message)


def _about_zip(data: bytes) -> str:
    """Office files are zip archives too. The names in one tell which it is, so nothing is unpacked."""
    import zipfile  # noqa: PLC0415 - few inputs need it

    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
        return ZIP_OR_OFFICE
    if names[:1] == ["mimetype"]:  # OpenDocument, whose first file is stored as it is, and holds its type
        return WORKBOOK if b"opendocument.spreadsheet" in data[:200] else DOCUMENT
    if any(name.startswith("xl/workbook.") for name in names):
        return WORKBOOK
    return DOCUMENT if "[Content_Types].xml" in names else ZIP
