"""The bytes of whatever a script passes as an input: a path, bytes, an open file, a Pillow image or an array."""

import io
import os
from typing import IO, Any, Protocol, runtime_checkable

from patchlens.inputs.lookalikes import refuse_lookalike
from patchlens.inputs.sources import check_length, read_file, read_stream
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_PIXELS, MAX_TEXT_BYTES
from patchlens.words.messages import say


@runtime_checkable
class Array(Protocol):
    def __array__(self) -> Any: ...


@runtime_checkable
class PillowImage(Protocol):
    def getbands(self) -> Any: ...


Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str] | Array | PillowImage


def bytes_of(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, str | os.PathLike):
        return read_file(source)
    if isinstance(source, Array | PillowImage):
        return _as_tiff(source)
    if hasattr(source, "read"):
        return _contents(getattr(source, "buffer", source))
    raise InputError("bad-option", say("input.wrong-type", type=type(source).__name__))


def encoded(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes | bytearray):
        raise InputError("bad-option", say("input.no-text", type=type(text).__name__))
    data = text.encode(errors="replace") if isinstance(text, str) else bytes(text)
    refuse_lookalike(data)
    check_length(b"", len(data))
    return data


def _contents(stream: Any) -> bytes:
    """The whole stream from its start, as Pillow would read it: a buffer that was just written stands at its end."""
    try:
        if hasattr(stream, "seekable") and stream.seekable():
            stream.seek(0)
        return encoded(stream.read(MAX_TEXT_BYTES + 1)) if isinstance(stream, io.TextIOBase) else read_stream(stream)
    except InputError:
        raise
    except (OSError, ValueError):
        raise InputError("unreadable-file", say("input.closed-file")) from None


def _as_tiff(source: Any) -> bytes:
    """The image or array as a TIFF, which is quick and lossless, so that it is decoded like any file."""
    from PIL import Image, ImageOps  # noqa: PLC0415 - text needs no Pillow

    image = source if isinstance(source, Image.Image) else Image.fromarray(_levels(source))
    _check_pixels(image.width, image.height)
    packed = io.BytesIO()
    try:
        image = ImageOps.exif_transpose(image)
        if not image.mode.startswith(("I", "F")):  # the decoder scales deep greys itself
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.save(packed, "TIFF", compression="raw")
    except (OSError, ValueError, AssertionError, AttributeError) as error:  # the last two where its file is closed
        raise InputError("bad-image", say("image.closed")) from error
    return packed.getvalue()


def _check_pixels(width: int, height: int) -> None:
    if not width * height:
        raise InputError("empty", say("image.no-pixels"))
    if width * height > MAX_IMAGE_PIXELS:
        raise InputError("too-large", say("image.object-too-large", most=MAX_IMAGE_PIXELS // 10**6))


def _levels(source: Array) -> Any:
    """The array in 8-bit levels. It may hold 8-bit or 16-bit ones, or floats from 0 to 1 as Matplotlib gives them."""
    import numpy as np  # noqa: PLC0415

    array = np.asarray(source)
    if array.dtype.kind not in "buif" or not (array.ndim == 2 or array.shape[2:] in ((1,), (3,), (4,))):
        raise InputError("bad-image", say("image.bad-array", type=str(array.dtype), shape=str(array.shape)))
    _check_pixels(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        array = np.nan_to_num(array.astype(np.float32), posinf=0).clip(min=0)
        brightest = float(array.max(initial=0))
        white = 1 if brightest < 2 else max(255, brightest)
        array = (array * (255 / white)).clip(max=255).round().astype(np.uint8)
    return array[..., 0] if array.shape[2:] == (1,) else array
