"""Turns bytes into text with plain line ends."""

import math
import re

from patchlens.inputs.image_formats import IMAGE_NAMES
from patchlens.inputs.lookalikes import refuse_lookalike
from patchlens.solver.errors import InputError
from patchlens.words.messages import say

# Each encoding with its rank. Left to itself, the library expects prose, and takes a short grid for Chinese.
_NARROW = {"utf_8": 0, "cp1252": 1, "latin_1": 2}  # Latin-1 takes any byte, so a title in another code page is harmless
_WIDE = dict.fromkeys(("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"), 0)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_LINE_END = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def decode(data: bytes) -> str:
    """The text in these bytes, without its invisible characters. Raises `InputError` if they are not text."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - start-up and pictures do without it

    refuse_lookalike(data)
    ranks = _WIDE if b"\0" in data else _NARROW
    fitting = from_bytes(data, cp_isolation=list(ranks), threshold=math.inf, preemptive_behaviour=False)
    match = min(fitting, key=lambda match: (ranks[match.encoding], *_oddness(str(match))), default=None)
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", str(match)))
    if match is None or _CONTROL.search(text) or text.startswith("%PDF"):
        raise InputError("unknown-format", say("input.unknown-format", formats=IMAGE_NAMES))
    return text


def _oddness(text: str) -> tuple[int, int]:
    """Tells the byte orders apart. Line ends count first, as a Japanese space in one order is a 0 in the other."""
    return -len(re.findall("[\r\n]", text)), -len(re.findall("[ -~]", text))
