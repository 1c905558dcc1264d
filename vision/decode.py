"""An image file's bytes to upright 8-bit RGB, within the limits."""

import io
import math
import warnings

import cv2
import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_PIXELS
from patchlens.vision.image_formats import IMAGE_FORMATS, IMAGE_NAMES
from patchlens.vision.picture import Picture, Pixels

WORKING_PIXELS = 20_000_000  # a larger image is shrunk to this at once; 100 × 100 cells keep over 20 pixels each

# The limit here is the stricter one, and is reported properly.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def decode(data: bytes) -> Picture:
    if not data:
        raise InputError("empty", "The file is empty; take the screenshot again.")
    try:
        image = _open(data)
        if image.width * image.height > MAX_IMAGE_PIXELS:
            raise Image.DecompressionBombError
        factor = math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))
        image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
        image.load()
        return Picture(np.asarray(_rgb(_upright(_shrunk(image)))))
    except (Image.DecompressionBombError, MemoryError):
        limit = f"the limit is {MAX_IMAGE_PIXELS // 10**6} megapixels, and what fits in memory"
        raise InputError("too-large", f"The image is too large ({limit}); crop it to the board.") from None
    except UnidentifiedImageError:
        message = f"The file is not a whole {IMAGE_NAMES} image; take the screenshot again."
        raise InputError("bad-image", message) from None
    except Exception as error:  # decoders report damage with a dozen kinds of exception
        raise InputError("bad-image", "The image is damaged or cut off; save or send it again.") from error


def _open(data: bytes) -> Image.Image:
    if data[4:8] != b"ftyp":
        return Image.open(io.BytesIO(data), formats=[kind.plugin for kind in IMAGE_FORMATS if kind.plugin != "HEIF"])
    import pillow_heif  # noqa: PLC0415 - few screenshots need it

    pillow_heif.register_heif_opener()
    return Image.open(io.BytesIO(data), formats=["HEIF"])


def _shrunk(image: Image.Image) -> Image.Image:
    factor = math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))
    if factor == 1:
        return image
    if image.mode in ("RGB", "L", "CMYK"):
        return image.reduce(factor)
    return image.resize((math.ceil(image.width / factor), math.ceil(image.height / factor)), Image.Resampling.NEAREST)


def _upright(image: Image.Image) -> Image.Image:
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # more than 8 bits of grey, which Pillow would clip
        levels = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0).clip(min=0)
        image = Image.fromarray((levels * (255 / max(float(levels.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
        if alpha.getextrema()[0] != 255:
            sparse = ImageStat.Stat(alpha).mean[0] < 128
            pale = alpha.getbbox() is not None and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 160
            ground = Image.new("RGB", image.size, "black" if sparse and pale else "white")  # pale ink needs dark
            ground.paste(image, mask=alpha)
            return ground
    return image if image.mode == "RGB" else image.convert("RGB")


def encode(pixels: Pixels, suffix: str) -> bytes:
    """The way back, to ".png" or ".jpg"."""
    settings = (cv2.IMWRITE_JPEG_QUALITY, 85) if suffix == ".jpg" else ()
    return cv2.imencode(suffix, cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), settings)[1].tobytes()
