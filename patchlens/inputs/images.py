"""An image file's bytes to upright 8-bit RGB, within the limits."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from patchlens.inputs import large_images
from patchlens.inputs.animation import Animation
from patchlens.inputs.headers import is_animated, tiff_pages, tiff_starting_at, webp_size
from patchlens.inputs.image_formats import IMAGE_FORMATS, IMAGE_NAMES, TOO_MANY_PIXELS, image_format
from patchlens.inputs.image_memory import alone, given_back, require_room
from patchlens.inputs.lookalikes import refuse_lookalike
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_PIXELS, WORKING_PIXELS
from patchlens.vision.picture import Picture
from patchlens.words.messages import say

LARGE_PIXELS = 6_000_000  # more than a phone's screen has; such images take turns
DECODING_BYTES = 8  # for each pixel, and
SPARE_BYTES = 64 * 2**20  # these besides: a decoder that fails without this much room has run out of it
_ORDINARY = threading.Semaphore(4)
_DECODING, _SERVING = threading.Lock(), threading.Lock()  # two, as a request decodes in a thread of its own

# The limit here is the stricter one, and is reported properly.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def decode(data: bytes, page: int = 1) -> Picture:
    """The image as a picture: that `page` of a TIFF, counted from 1, or the first frame of an animation."""
    if not data:
        raise InputError("empty", say("image.empty"))
    refuse_lookalike(data)
    if _plugin(data) == "TIFF":
        data = tiff_starting_at(data, tiff_pages(data)[page - 1])
    with _failures_explained(0):
        pixels = _pixel_count(data)
    with _decoding(pixels):
        return _picture(_loaded(data, math.ceil(math.sqrt(pixels / WORKING_PIXELS))))


def animation(data: bytes) -> Animation | None:
    """The animation's frames, or None for a still image."""
    if not is_animated(data):
        return None
    with _failures_explained(0):
        if (pixels := _pixel_count(data)) > WORKING_PIXELS:  # only a first frame can be shrunk as it is decoded
            return Animation(
                2, lambda _: decode(data), [0], say("unread-frames.too-large", most=WORKING_PIXELS // 10**6)
            )
        length = getattr(_open(data), "n_frames", 1)
    opened: list[Image.Image] = []  # at the frame that was asked for last; empty after a failure

    def frame(number: int) -> Picture:
        with _decoding(pixels):
            image = opened.pop() if opened else _open(data)
            if image.tell() > number:
                image = _open(data)
            for step in range(image.tell() + 1, number + 1):
                image.seek(step)
                if image.width * image.height > WORKING_PIXELS:  # a GIF's frame may be larger than its header said
                    raise ValueError("The frame lies far outside the image.")
            picture = _picture(image.copy())
            opened.append(image)
            return picture

    return Animation(length, frame, range(length)) if length > 1 else None


def turn_for(data: bytes) -> AbstractContextManager[None]:
    """Wraps a server's work on this data. Large images go one at a time, and memory is given back afterwards."""
    with suppress(InputError), _failures_explained(0):
        if image_format(data):
            return alone(_SERVING) if _pixel_count(data) > LARGE_PIXELS else given_back()
    return nullcontext()


@contextmanager
def _decoding(pixels: int) -> Iterator[None]:
    """Waits for the turn of an image of this size."""
    with alone(_DECODING) if pixels > LARGE_PIXELS else _ORDINARY, _failures_explained(pixels):
        yield


@contextmanager
def _failures_explained(pixels: int) -> Iterator[None]:
    try:
        try:
            yield
        except Exception:  # decoders report a want of memory as damage
            require_room(DECODING_BYTES * pixels + SPARE_BYTES)
            raise
    except InputError:
        raise
    except MemoryError:
        message = say("image.out-of-memory")
        raise InputError("too-large", message) from None
    except Image.DecompressionBombError:
        raise InputError("too-large", TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        message = say("image.not-whole", formats=IMAGE_NAMES)
        raise InputError("bad-image", message) from None
    except Exception as error:  # decoders report damage with a dozen kinds of exception
        raise InputError("bad-image", say("image.damaged")) from error


def _plugin(data: bytes) -> str | None:
    kind = image_format(data)
    return kind.plugin if kind else None


def _open(data: bytes) -> Image.Image:
    """The image with only its header read, and no pixels yet."""
    if _plugin(data) != "HEIF":
        return Image.open(io.BytesIO(data), formats=[kind.plugin for kind in IMAGE_FORMATS if kind.plugin != "HEIF"])
    import pillow_heif  # noqa: PLC0415 - few screenshots need it

    pillow_heif.register_heif_opener()
    return Image.open(io.BytesIO(data), formats=["HEIF"])


def _pixel_count(data: bytes) -> int:
    if _plugin(data) == "WEBP":
        pixels = math.prod(webp_size(data))
    else:
        large_images.check_costly(image := _open(data))
        pixels = image.width * image.height
    if pixels > MAX_IMAGE_PIXELS:
        raise Image.DecompressionBombError
    return pixels


def _loaded(data: bytes, factor: int) -> Image.Image:
    """The decoded image, with each side divided by `factor`."""
    if factor <= 1:
        (image := _open(data)).load()
        return image
    if _plugin(data) == "WEBP":
        return large_images.webp_by_libvips(data, factor)
    if _plugin(data) == "TIFF":
        return large_images.tiff_by_libvips(data, factor)
    if _plugin(data) == "HEIF":
        return large_images.by_libheif(data, factor)
    return large_images.by_pillow(_open(data), factor)


def _picture(image: Image.Image) -> Picture:
    ImageOps.exif_transpose(image, in_place=True)
    pixels = np.frombuffer(_opaque(image).tobytes("raw", "RGB"), np.uint8)
    return Picture(pixels.reshape(image.height, image.width, 3))


def _opaque(image: Image.Image) -> Image.Image:
    """As RGB, or as RGBA, which most screenshots are: converting those would double the time of decoding."""
    if image.mode.startswith(("I", "F")):  # more than 8 bits of grey, which Pillow would clip
        levels = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0).clip(min=0)
        image = Image.fromarray((levels * (255 / max(float(levels.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = image.getchannel("A")
        if alpha.getextrema()[0] != 255:
            sparse = ImageStat.Stat(alpha).mean[0] < 128
            pale = alpha.getbbox() is not None and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 160
            ground = Image.new("RGB", image.size, "black" if sparse and pale else "white")  # pale ink needs dark
            ground.paste(image, mask=alpha)
            return ground
    return image if image.mode in ("RGB", "RGBA") else image.convert("RGB")
