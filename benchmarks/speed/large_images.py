"""The peak memory of reading the largest allowed image, of each kind."""

import io
import json
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pillow_heif
from PIL import Image

from benchmarks.measuring import cold_solve, row
from benchmarks.speed.bench import Bench
from patchlens.solver.limits import MAX_COSTLY_PIXELS, MAX_IMAGE_PIXELS
from patchlens.ui.handlers.library import SAMPLES

TURNED = Image.Exif()
TURNED[0x0112] = 6
ONE_STRIP = {"compression": "tiff_adobe_deflate", "strip_size": 2**30}
HEIC = {"enc_params": {"preset": "ultrafast"}, "tile_size": 512, "exif": TURNED}
ONE_TRAIT, SEVERAL_TRAITS = ({"pixels": pixels} for pixels in MAX_COSTLY_PIXELS)
KINDS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "PNG": ("PNG", "RGB", {"compress_level": 1}),
    "PNG, translucent and turned": ("PNG", "RGBA", {"compress_level": 1, "exif": TURNED}),
    "PNG, 16-bit grey": ("PNG", "I;16", {"compress_level": 1}),
    "JPEG": ("JPEG", "RGB", {}),
    "JPEG, progressive": ("JPEG", "RGB", {"progressive": True, "subsampling": 0}),
    "JPEG, progressive CMYK": ("JPEG", "CMYK", ONE_TRAIT | {"progressive": True}),
    "WebP": ("WEBP", "RGB", {"method": 0}),
    "WebP, lossless and translucent": ("WEBP", "RGBA", {"method": 0, "quality": 0, "lossless": True}),
    "WebP, animated": ("WEBP", "RGB", {"method": 0, "save_all": True}),
    "GIF": ("GIF", "L", {}),
    "BMP": ("BMP", "1", {}),
    "TIFF, one strip, translucent and turned": ("TIFF", "RGBA", ONE_STRIP | {"exif": TURNED}),
    "TIFF, one strip, floating point": ("TIFF", "F", ONE_STRIP),
    "AVIF, turned, full colour": ("AVIF", "RGB", ONE_TRAIT | {"speed": 10, "subsampling": "4:4:4", "exif": TURNED}),
    "HEIC, turned": ("HEIF", "RGB", HEIC),
    "HEIC, turned, 10 bits": ("HEIF", "RGB", HEIC | ONE_TRAIT | {"deep": True}),
    "HEIC, turned, translucent": ("HEIF", "RGBA", HEIC | ONE_TRAIT),
    "HEIC, turned, full colour": ("HEIF", "RGB", HEIC | ONE_TRAIT | {"chroma": 444}),
    "HEIC, turned, all three": ("HEIF", "RGBA", HEIC | SEVERAL_TRAITS | {"deep": True, "chroma": 444, "tile_size": 0}),
}


def largest(kind: str) -> bytes:
    pillow_heif.register_heif_opener()
    plugin, mode, settings = KINDS[kind]
    settings = dict(settings)
    image = Image.open(SAMPLES / "shikaku-light.png").convert("RGB" if mode in ("RGB", "RGBA", "CMYK") else "L")
    if mode == "1":
        threshold: Callable[[int], int] = lambda level: 255 * (level > 225)  # noqa: E731
        image = image.point(threshold)
    image = image.convert(mode)
    if mode == "RGBA":
        image.putalpha(250)
    if "exif" in settings:
        image = image.transpose(Image.Transpose.ROTATE_90)
    scale = math.sqrt(settings.pop("pixels", MAX_IMAGE_PIXELS) / (image.width * image.height))
    image = image.resize((int(image.width * scale), int(image.height * scale)), Image.Resampling.NEAREST)
    if "save_all" in settings:
        settings = settings | {"append_images": [image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)]}
    packed = io.BytesIO()
    if settings.pop("deep", False):  # Pillow has no such mode
        levels = np.asarray(image, np.uint16) * 257
        settings["exif"] = TURNED.tobytes()
        pillow_heif.from_bytes(f"{mode};16", image.size, levels.tobytes()).save(packed, **settings)
    else:
        image.save(packed, plugin, **settings)
    return packed.getvalue()


def measure(_: Bench) -> None:
    row("Kind", "Status", "Peak memory")
    for kind in KINDS:
        result = json.loads((run := cold_solve(largest(kind), "--timeout", "120")).output)
        row(kind, result["reason"] or result["status"], f"{run.megabytes:.0f} MB")
