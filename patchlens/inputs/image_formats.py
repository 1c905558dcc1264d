"""The kinds of image file that are read. This module loads no image library."""

import re
from typing import NamedTuple

from patchlens.solver.limits import MAX_IMAGE_PIXELS
from patchlens.words.messages import one_of, say


class ImageFormat(NamedTuple):
    name: str  # as people write it
    plugin: str  # as Pillow does
    signature: bytes  # a pattern for a file's first bytes
    suffixes: tuple[str, ...]


IMAGE_FORMATS = (
    ImageFormat("PNG", "PNG", rb"\x89PNG", (".png",)),
    ImageFormat("JPEG", "JPEG", rb"\xff\xd8\xff", (".jpg", ".jpeg")),
    ImageFormat("WebP", "WEBP", rb"RIFF....WEBP", (".webp",)),
    ImageFormat("GIF", "GIF", rb"GIF8[79]a", (".gif",)),
    ImageFormat("BMP", "BMP", rb"BM....\0\0\0\0", (".bmp",)),
    ImageFormat("TIFF", "TIFF", rb"II[*+]\0|MM\0[*+]", (".tif", ".tiff")),
    ImageFormat("AVIF", "AVIF", rb"\0\0..ftyp(?:....){0,5}avi[fs]", (".avif",)),
    ImageFormat("HEIC", "HEIF", rb"\0\0..ftyp(?:....){0,5}(?:he[iv].|m[is]f\d)", (".heic", ".heif")),
)
IMAGE_SUFFIXES = tuple(suffix for kind in IMAGE_FORMATS for suffix in kind.suffixes)
IMAGE_NAMES = one_of([kind.name for kind in IMAGE_FORMATS])  # for messages
TOO_MANY_PIXELS = say("image.too-many-pixels", most=MAX_IMAGE_PIXELS // 10**6)


def image_format(data: bytes) -> ImageFormat | None:
    return next((kind for kind in IMAGE_FORMATS if re.match(kind.signature, data, re.DOTALL)), None)


def format_name(data: bytes) -> str:
    """The name of the image's format, such as "WebP". It is empty if the data is no image."""
    return kind.name if (kind := image_format(data)) else ""
