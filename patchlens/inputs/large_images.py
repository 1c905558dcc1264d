"""Decodes an image straight to a smaller size, within 1 GB at the largest size allowed.

Pillow does that for most formats. But it holds a WebP four times over, and a TIFF or HEIC up to twice.
"""

import io
import math
from typing import Any

import cv2
import numpy as np
from PIL import Image

from patchlens.inputs.image_memory import require_room
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_COSTLY_PIXELS
from patchlens.words.messages import join_with, say

STRICT = "fail_on=warning"  # else a TIFF that is cut off comes out black
STRIP_ROWS = 64  # of a shrunk image, that are made at once
VIPS_BYTES = 300 * 2**20  # of address space for its libraries and threads: it aborts where others raise an error


def _costly_traits(image: Image.Image) -> list[str]:
    """The traits in the image's header that each make its decoder need up to twice the memory."""
    if image.format == "AVIF":  # Pillow holds it three times over
        return ["avif", *["transparency"] * image.has_transparency_data]
    if image.format != "HEIF":
        return ["cmyk"] if image.format in ("JPEG", "MPO") and image.mode == "CMYK" else []
    traits = {
        "deep": image.info.get("bit_depth", 8) > 8,
        "full-colour": image.info.get("chroma", 420) != 420,
        "transparency": image.has_transparency_data,
    }
    return [name for name, present in traits.items() if present]


def check_costly(image: Image.Image) -> None:
    traits = _costly_traits(image)
    if traits and image.width * image.height > (most := MAX_COSTLY_PIXELS[len(traits) > 1]):
        named = join_with("join.and", (say(f"image.trait.{trait}") for trait in traits))
        raise InputError("too-large", say("image.too-costly", traits=named, most=most // 10**6))


def _first_frame(webp: bytes) -> bytes:
    """An animation's first frame as a still WebP, as only those can be decoded smaller. A still one stays as it is."""
    start = 12
    while start < len(webp):
        end = start + 8 + int.from_bytes(webp[start + 4 : start + 8], "little")
        if webp[start : start + 4] == b"ANMF":
            size, frame = webp[start + 14 : start + 20], webp[start + 24 : end]
            still = b"WEBPVP8X\x0a\0\0\0\x10\0\0\0" + size + frame  # 0x10: it may be translucent
            return b"RIFF" + (22 + end - start - 24).to_bytes(4, "little") + still
        start = end + end % 2
    return webp


def by_pillow(image: Image.Image, factor: int) -> Image.Image:
    halved = 1 << (factor - 1).bit_length()  # JPEG decodes straight to a half or a quarter
    if image.draft(None, (max(1, image.width // halved), max(1, image.height // halved))):
        return image
    if image.mode in ("RGB", "L", "CMYK"):
        return image.reduce(factor)
    # Pillow averages any other mode only in a converted copy, and to pick pixels instead would lose thin lines.
    mode = "F" if image.mode[0] in "IF" else "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, small.height, STRIP_ROWS):
        strip = image.crop((0, top * factor, image.width, min(image.height, (top + STRIP_ROWS) * factor)))
        small.paste(strip.convert(mode).reduce(factor), (0, top))
    small.info = {key: value for key, value in image.info.items() if key != "transparency"}
    return small


def by_libheif(data: bytes, factor: int) -> Image.Image:
    import pillow_heif  # noqa: PLC0415 - few screenshots need it

    pixels = np.asarray(pillow_heif.open_heif(io.BytesIO(data)))
    size = math.ceil(pixels.shape[1] / factor), math.ceil(pixels.shape[0] / factor)
    return Image.fromarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))


def webp_by_libvips(data: bytes, factor: int) -> Image.Image:
    image = _vips().webpload_buffer(_first_frame(data), scale=1 / factor)
    return Image.fromarray(image.copy_memory().autorot().numpy())


def tiff_by_libvips(data: bytes, factor: int) -> Image.Image:
    image = _vips().new_from_buffer(data, STRICT, access="sequential")
    if image.bands == 1 and image.format != "uchar":  # deep grey, whose range is found later
        return Image.fromarray(image.shrink(factor, factor, ceil=True).cast("float").copy_memory().autorot().numpy())
    side = math.ceil(max(image.width, image.height) / factor)
    small = _vips().thumbnail_buffer(data, side, height=side, option_string=STRICT).colourspace("srgb")
    return Image.fromarray(small[:4].cast("uchar").numpy().reshape(small.height, small.width, -1))


def _vips() -> Any:
    require_room(VIPS_BYTES)
    import pyvips  # noqa: PLC0415 - few screenshots need it

    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)
    return pyvips.Image
