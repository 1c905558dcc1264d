"""The picture that the worker has just had the browser decode, as upright 8-bit RGB."""

import math
from typing import Any

from patchlens_imaging import chooseFrame, copyOpened, opened, openedFrames

from patchlens.inputs.animation import Animation
from patchlens.inputs.headers import declared_size, is_animated, tiff_pages
from patchlens.inputs.image_formats import TOO_MANY_PIXELS, format_name
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_PIXELS, WORKING_PIXELS
from patchlens.vision.browser.back_end import blank
from patchlens.vision.browser.network import address
from patchlens.vision.picture import Picture
from patchlens.words.messages import say

EVERYWHERE = ("PNG", "JPEG", "WebP", "GIF", "BMP")  # the formats that every browser decodes
LONGEST_SIDE = 16_383  # pixels that every browser can draw


def factor_for(width: int, height: int) -> int:
    """By which the worker shrinks each side of such a picture; 0 refuses it."""
    return 0 if width * height > MAX_IMAGE_PIXELS else math.ceil(math.sqrt(width * height / WORKING_PIXELS))


def is_small(array: Any) -> bool:
    """Whether the header shows that the picture needs no shrinking. A GIF's frames may be larger than it says."""
    size = declared_size(data := array.to_bytes())
    return size is not None and format_name(data) != "GIF" and factor_for(*size) == 1


def animation_type(array: Any) -> str:
    """Such as image/gif, for the worker; empty for a still picture."""
    data = array.to_bytes()
    return f"image/{format_name(data).lower()}" if is_animated(data) else ""


def decode(data: bytes, page: int = 1) -> Picture:
    """The picture that the browser has decoded. `page` is for a TIFF, of which a browser opens only the first."""
    outcome, width, height = opened()
    if outcome == "too-large":
        raise InputError("too-large", TOO_MANY_PIXELS)
    if outcome == "failed":
        raise _why_not_decoded(data)
    if page > 1:
        raise InputError("bad-image", say("device.first-page-only"))
    pixels = blank(height, width, 3)
    copyOpened(address(pixels))
    return Picture(pixels)


def animation(data: bytes) -> Animation | None:
    """The animation's frames, or None for a still image. Some browsers can decode only the first frame."""

    def frame(number: int) -> Picture:
        chooseFrame(number)
        return decode(data)

    length, *at_hand = openedFrames()
    if not is_animated(data) or length == 1 or opened()[0] != "decoded":
        return None
    if at_hand:
        return Animation(length, frame, at_hand, say("unread-frames.no-room"))
    return Animation(2, lambda _: decode(data), [0], say("unread-frames.first-only"))


def _why_not_decoded(data: bytes) -> InputError:
    """The error for an image that the browser could not decode. It gives no cause, so the file's header is asked."""
    if (name := format_name(data)) == "TIFF" and (pages := len(tiff_pages(data))) > 1:
        message = say("device.no-tiff", count=pages)
        return InputError("bad-image", message)
    if name and name not in EVERYWHERE:
        message = say("device.no-such-format", format=name)
        return InputError("bad-image", message)
    width, height = declared_size(data) or (0, 0)
    if width * height > MAX_IMAGE_PIXELS:
        return InputError("too-large", TOO_MANY_PIXELS)
    if width * height > WORKING_PIXELS or max(width, height) > LONGEST_SIDE:
        message = say("device.too-large", width=width, height=height)
        return InputError("too-large", message)
    return InputError("bad-image", say("image.damaged"))
