"""What a user can say about how an input is to be read."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_NUMBER
from patchlens.solver.model import RULES, Rule, check_size
from patchlens.words.messages import join_with, say

RULE_CHOICES = ("auto", *RULES)
OCR_CHOICES = ("auto", "builtin", "tesseract")
DEFAULT_GAME, DEFAULT_SIZE = "patches", (7, 7)  # of a generated puzzle

Size = tuple[int, int]  # rows, columns
Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True)
class Options:
    rule: Rule | None = None  # None works it out
    size: Size | None = None
    ocr: str = "auto"
    corners: tuple[tuple[float, float], ...] | None = None  # of the board, clockwise, as shares of the image's sides
    anyway: bool = False  # go on with the best reading of what looks like another game
    timeout: float = math.inf  # seconds for each puzzle, picture or page

    @classmethod
    def checked(cls, rule: object = "auto", size: object = None, ocr: object = "auto") -> "Options":
        rule, ocr = chosen("rule", rule, RULE_CHOICES), chosen("ocr", ocr, OCR_CHOICES)
        stated = next((known for known in RULES if known == rule), None)
        return cls(stated, None if size is None else parse_size(size), ocr)


def chosen(name: str, value: object, choices: Sequence[Choice]) -> Choice:
    if value not in choices:
        raise InputError(
            "bad-option", say(f"option.choice.{name}", value=quoted(value), choices=join_with("join.commas", choices))
        )
    return choices[choices.index(value)]


def parse_size(size: object) -> Size:
    """From a pair, or from text such as 7x9."""
    if isinstance(size, str) and (match := re.fullmatch(r"\s*(\d{1,9})\s*[x×]\s*(\d{1,9})\s*", size.lower())):
        size = int(match[1]), int(match[2])
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise InputError("bad-option", say("option.size", value=quoted(size)))
    check_size(*size)
    return size[0], size[1]


def parse_numbers(numbers: object) -> frozenset[int] | None:
    """From whole numbers, or from text such as 3,4,6."""
    if numbers is None:
        return None
    given = list(numbers) if isinstance(numbers, Iterable) else []
    if isinstance(numbers, str):
        given = [int(word) if re.fullmatch(r"\d{1,9}", word) else word for word in re.findall(r"[^\s,;]+", numbers)]
    if not given or not all(type(number) is int and 0 <= number <= MAX_NUMBER for number in given):
        raise InputError("bad-option", say("option.numbers", value=quoted(numbers)))
    return frozenset(given)
