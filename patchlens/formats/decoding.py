"""Turns bytes into text with plain line ends."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from functools import partial

from patchlens.decoding.image_formats import IMAGE_NAMES
from patchlens.decoding.lookalikes import refuse_lookalike
from patchlens.solver.errors import InputError

SAMPLE = 4096  # bytes
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def decode(data: bytes) -> str:
    refuse_lookalike(data)
    text = re.sub("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", _INVISIBLE.sub("", _text(data)))
    if _CONTROL.search(text) or text.startswith("%PDF"):
        raise InputError(
            "unknown-format", f"This is neither text, a PDF, nor a {IMAGE_NAMES} image; save it as one of these."
        )
    return text


def _text(data: bytes) -> str:
    """Statistical detectors expect prose, and take a short grid for Chinese."""
    wide = b"\0" in data or data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    try:
        return data.decode(max(_WIDE, key=partial(_plainness, data[:SAMPLE])) if wide else "utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(BOM_UTF8).decode("cp1252", "replace")


def _plainness(data: bytes, encoding: str) -> tuple[bool, int, int]:
    """Line ends count before other signs, as a Japanese space in one byte order is a 0 in the other."""
    text = data.decode(encoding, "ignore")
    return text.startswith("\ufeff"), text.count("\n"), len(re.findall("[ -~]", text))
