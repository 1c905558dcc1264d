"""What an image file says of its size, frames and pages. The device has no image library to ask."""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple

from patchlens.inputs.image_formats import format_name

JPEG_FRAMES = (0xC0, 0xC1, 0xC2)  # the markers that give the size, of the kinds that browsers and PDFs hold
NEW_SUBFILE_TYPE, NO_PAGE = 254, 0b101  # a TIFF's tag, and its bits for a thumbnail and for a mask
MOST_DIRECTORIES = 10_000  # of a TIFF that are looked at: far more than its pages may be, with their thumbnails


def declared_size(data: bytes) -> tuple[int, int] | None:
    """The width and height of an image of a kind that every browser decodes. None for any other, or a damaged one."""
    with suppress(LookupError, struct.error):
        match format_name(data):
            case "PNG" if data[12:16] == b"IHDR":
                return struct.unpack_from(">II", data, 16)
            case "GIF":
                return struct.unpack_from("<HH", data, 6)
            case "BMP":
                width, height = struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)
                return width, abs(height)
            case "JPEG":
                return jpeg_shape(data)[1::-1]
            case "WebP":
                return webp_size(data)
    return None


def jpeg_shape(data: bytes) -> tuple[int, int, int]:
    """The height, width and channels. Raises `LookupError` or `struct.error` if the file ends before them."""
    at = 2
    while data[at + 1] not in JPEG_FRAMES:
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return struct.unpack_from(">HHB", data, at + 5)


def webp_size(data: bytes) -> tuple[int, int]:
    """The width and height, for which Pillow would set aside the memory of two copies."""
    kind, header = data[12:16], int.from_bytes(data[20:30], "little")
    if kind == b"VP8X":
        return (header >> 32 & 0xFFFFFF) + 1, (header >> 56) + 1
    if kind == b"VP8L":
        return (header >> 8 & 0x3FFF) + 1, (header >> 22 & 0x3FFF) + 1
    return header >> 48 & 0x3FFF, header >> 64 & 0x3FFF


def is_animated(data: bytes) -> bool:
    """Whether this is a GIF, PNG, WebP or AVIF that has frames to play."""
    with suppress(LookupError, struct.error):
        match format_name(data):
            case "GIF":
                return len(list(islice(_gif_frames(data), 2))) > 1
            case "PNG":
                return _png_frame_count(data) > 1
            case "WebP":
                return data[12:16] == b"VP8X" and bool(data[20] & 2)
            case "AVIF":
                return bool(re.match(rb"....ftyp(?:....){0,5}avis", data, re.DOTALL))
    return False


def _gif_frames(data: bytes) -> Iterator[int]:
    """Where each frame starts."""

    def palette_length(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at = 13 + palette_length(data[10])
    while data[at] != ord(";"):
        if data[at] not in b",!":  # decoders pass over stray bytes
            at += 1
            continue
        if data[at] == ord(","):
            yield at
            at += 9 + palette_length(data[at + 9])
        at += 2
        while data[at]:  # blocks of data, each after its length
            at += 1 + data[at]
        at += 1


def _png_frame_count(data: bytes) -> int:
    at = 8
    while (chunk := struct.unpack_from(">I4sI", data, at))[1] not in (b"acTL", b"IDAT"):
        at += 12 + chunk[0]
    return int(chunk[2]) if chunk[1] == b"acTL" else 1


class _TiffLayout(NamedTuple):
    order: Literal["little", "big"]
    pointer: int  # bytes of an offset, which are also those before the first one
    counter: int  # bytes of a directory's count of entries
    entry: int  # bytes of an entry

    @classmethod
    def of(cls, data: bytes) -> "_TiffLayout":
        order: Literal["little", "big"] = "little" if data.startswith(b"II") else "big"
        return cls(order, 8, 8, 20) if b"+" in data[2:4] else cls(order, 4, 2, 12)


def tiff_pages(data: bytes) -> list[int]:
    """Where each page's directory starts, leaving out thumbnails and masks.

    A directory that the file promises but does not hold counts too, so that a page that was cut off is reported.
    """
    order, pointer, counter, entry = _TiffLayout.of(data)

    def number(at: int, length: int) -> int:
        return int.from_bytes(data[at : at + length], order)

    is_page: dict[int, bool] = {}
    at = first = number(pointer, pointer)
    while at and at not in is_page and len(is_page) < MOST_DIRECTORIES:
        start = at + counter  # of the entries, which are sorted by tag: none comes before the subfile's type
        is_page[at] = not (number(start, 2) == NEW_SUBFILE_TYPE and number(start + entry - pointer, 4) & NO_PAGE)
        at = number(start + entry * number(at, counter), pointer)
    return [at for at, page in is_page.items() if page] or [first]


def tiff_starting_at(data: bytes, directory: int) -> bytes:
    """The same TIFF with that directory as its first, which is the one that every decoder opens."""
    order, pointer, *_ = _TiffLayout.of(data)
    head = data[:pointer] + directory.to_bytes(pointer, order)
    return data if data.startswith(head) else head + memoryview(data)[len(head) :]
