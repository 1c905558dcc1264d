"""Turns bytes into text with plain line ends."""

import math
import re
from typing import Any

from patchlens.inputs.image_formats import IMAGE_NAMES
from patchlens.inputs.lookalikes import refuse_lookalike
from patchlens.solver.errors import InputError
from patchlens.words.messages import say

# The library prefers the encoding in which the text looks most like prose, and a grid does not. Shown just one byte,
# it takes the first that fits. Latin-1 fits any, so a title in another code page is harmless.
_NARROW: dict[str, Any] = {"cp_isolation": ["utf_8", "cp1252", "latin_1"], "steps": 1, "chunk_size": 1}
_WIDE = {"cp_isolation": ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]}
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_LINE_END = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def decode(data: bytes) -> str:
    """The text in these bytes, without its invisible characters. Raises `InputError` if they are not text."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - start-up and pictures do without it

    refuse_lookalike(data)
    settings = _WIDE if b"\0" in data else _NARROW
    match = from_bytes(data, threshold=math.inf, preemptive_behaviour=False, **settings).best()
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", str(match)))
    if match is None or _CONTROL.search(text) or text.startswith("%PDF"):
        raise InputError("unknown-format", say("input.unknown-format", formats=IMAGE_NAMES))
    return text
