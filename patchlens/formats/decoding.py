"""Turns bytes into text with plain line ends."""

import json
import logging
import re

from patchlens.solver.errors import InputError
from patchlens.vision.image_formats import IMAGE_NAMES

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it warns of an empty file


def decode(data: bytes) -> str:
    """A byte order mark decides, or else the first encoding that fits.

    Statistical detectors expect prose, and take a short grid for Chinese. JSON's test for UTF-16 and UTF-32 needs
    only one plain character, at either end.
    """
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415 - slow to load, and a screenshot does not need it

    unicode = sorted(map(json.detect_encoding, (data, data[-4:])))  # UTF-8 comes last
    text = UnicodeDammit(data, user_encodings=[*unicode, "cp1252", "latin-1"]).unicode_markup or ""
    text = re.sub("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", _INVISIBLE.sub("", text))
    if _CONTROL.search(text) or text.startswith("%PDF"):
        raise InputError(
            "unknown-format", f"This is neither text nor a {IMAGE_NAMES} image; take a screenshot of the board."
        )
    return text
