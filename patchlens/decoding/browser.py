"""The picture that the worker has just had the browser decode, as upright 8-bit RGB."""

import math
from typing import Any

from patchlens_imaging import chooseFrame, copyOpened, opened, openedFrames, useRules
from pyodide.ffi import create_proxy

from patchlens.decoding.animation import Animation
from patchlens.decoding.headers import declared_size, is_animated, tiff_pages
from patchlens.decoding.image_formats import TOO_MANY_PIXELS, format_name
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_PIXELS, WORKING_PIXELS
from patchlens.vision.browser.back_end import blank
from patchlens.vision.browser.network import address
from patchlens.vision.picture import Picture

EVERYWHERE = ("PNG", "JPEG", "WebP", "GIF", "BMP")  # the formats that every browser decodes
LONGEST_SIDE = 16_383  # pixels that every browser can draw
FOR_PAGES = "save each page as a JPEG or a PNG, or use Patchlens on a computer"


def _factor_for(width: int, height: int) -> int:
    return 0 if width * height > MAX_IMAGE_PIXELS else math.ceil(math.sqrt(width * height / WORKING_PIXELS))


def _animation_type(array: Any) -> str:
    data = array.to_bytes()
    return f"image/{format_name(data).lower()}" if is_animated(data) else ""


useRules(create_proxy(_factor_for), create_proxy(_animation_type))


def decode(data: bytes, page: int = 1) -> Picture:
    """`page` is that of a TIFF, of which a browser opens the first at most."""
    outcome, width, height = opened()
    if outcome == "too-large":
        raise InputError("too-large", TOO_MANY_PIXELS)
    if outcome == "failed":
        raise _why_not_decoded(data)
    if page > 1:
        raise InputError("bad-image", f"This browser opens only the first page of a TIFF; {FOR_PAGES}.")
    pixels = blank(height, width, 3)
    copyOpened(address(pixels))
    return Picture(pixels)


def animation(data: bytes) -> Animation | None:
    """None for a still image. Not every browser can decode more than the first frame."""

    def frame(number: int) -> Picture:
        chooseFrame(number)
        return decode(data)

    length, *at_hand = openedFrames()
    if not is_animated(data) or length == 1 or opened()[0] != "decoded":
        return None
    if at_hand:
        return Animation(length, frame, at_hand, "this device has room for only some of them")
    return Animation(2, lambda _: decode(data), [0], "this browser could open only the first")


def _why_not_decoded(data: bytes) -> InputError:
    """A browser gives no cause, so the file's header has to."""
    if (name := format_name(data)) == "TIFF" and (pages := len(tiff_pages(data))) > 1:
        message = f"This browser cannot open TIFF files, so none of the {pages} pages was read; {FOR_PAGES}."
        return InputError("bad-image", message)
    if name and name not in EVERYWHERE:
        message = f"This browser cannot open {name} files; show the picture, and take a screenshot of it."
        return InputError("bad-image", message)
    width, height = declared_size(data) or (0, 0)
    if width * height > MAX_IMAGE_PIXELS:
        return InputError("too-large", TOO_MANY_PIXELS)
    if width * height > WORKING_PIXELS or max(width, height) > LONGEST_SIDE:
        size = f"{width:,} × {height:,} pixels"
        message = f"The image may be too large for this browser ({size}); crop it to the board or save it smaller."
        return InputError("too-large", message)
    return InputError("bad-image", "The image is damaged or cut off; save or send it again.")
