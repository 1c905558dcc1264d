"""Text on the sheet. Helvetica, which every PDF viewer has, holds the letters of Western Europe and no others.

No font that is small enough to ship holds the rest. For our own sentences the PDF names a standard Japanese font, which
a viewer supplies too. A title may be in any script, so whoever asks for the sheet letters it in the fonts at hand: the
browser on a canvas, the command through libvips.
"""

import re
import unicodedata
from typing import NamedTuple

ENCODING = "cp1252"  # PDF's WinAnsiEncoding
DIGIT_WIDTH, DIGIT_HEIGHT = 0.556, 0.71  # ems
# Ems that no sign of the group passes, even in bold. Any other sign takes one at most.
WIDTHS = {" .,:;!'()-/·fijlrtI": 0.39, "0123456789?×_abcdeghknopqsuvxyz": 0.62, "ABCDEFGHJKLNOPQRSTUVXYZ": 0.78}
PLAIN_WIDTHS = {
    "ijl'’‚": 0.23,
    " \xa0.,:;!/·ftI": 0.28,
    "r()-„“”": 0.34,
    "cksvxyzJ": 0.5,
    "0123456789?«»abdeghnopquL": 0.56,
}
JAPANESE_SIGN = re.compile("[、-ヿ一-鿿！-～]")
# A line may break after a space, and after a Japanese sign unless one follows that starts no line.
BREAK = re.compile(f"(?<= )|(?<={JAPANESE_SIGN.pattern})(?<![「（])(?![、。」）：ーっゃゅょッャュョァィゥェォ ])")
LONGEST_TITLE = 120  # characters
EM_PIXELS = 64  # of a lettering: 420 to the inch in a title


class Lettering(NamedTuple):
    """A line of text as a picture."""

    width: int
    ink: bytes  # row by row, from 0 for none to 255

    @property
    def height(self) -> int:
        return len(self.ink) // self.width

    def ends(self, kept: int) -> tuple["Lettering", "Lettering"]:
        """At most so many columns of each end, cut where there is the least ink near by, which is between letters."""

        def gap(columns: range) -> int:
            return min(columns[:EM_PIXELS], key=lambda column: sum(self.ink[column :: self.width]))

        def part(left: int, right: int) -> Lettering:
            starts = range(0, len(self.ink), self.width)
            return Lettering(right - left, b"".join(self.ink[start + left : start + right] for start in starts))

        return part(0, gap(range(kept, 0, -1))), part(gap(range(self.width - kept, self.width)), self.width)


def tidy(title: str) -> str:
    """The title as one line of limited length, without control characters."""
    signs = (" " if unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in title[: 10 * LONGEST_TITLE])
    title = " ".join(unicodedata.normalize("NFC", "".join(signs)).split())
    return title if len(title) <= LONGEST_TITLE else _cut(title, LONGEST_TITLE - 1)


def is_plain(text: str) -> bool:
    """Whether Helvetica has every sign of the text."""
    return text.encode(ENCODING, "ignore").decode(ENCODING) == text


def width_of(text: str, *, bold: bool = True) -> float:
    """The most ems that the text can take. An accent adds nothing."""
    groups = [*(() if bold else PLAIN_WIDTHS.items()), *WIDTHS.items()]
    bare = (unicodedata.normalize("NFD", sign)[0] for sign in text)
    return sum(next((width for signs, width in groups if sign in signs), 1) for sign in bare)


def wrapped(text: str, ems: float) -> list[str]:
    """The text, which is not bold, as lines of that width."""
    lines = [""]
    for word in BREAK.split(text):
        if lines[-1] and width_of((lines[-1] + word).rstrip(), bold=False) > ems:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines if line]


def digits_width(text: str) -> float:
    """The width in ems of a text of digits and spaces. A space is half as wide as a digit."""
    return DIGIT_WIDTH * (len(text) - text.count(" ") / 2)


def shortened(text: str, ems: float) -> str:
    shorter = (_cut(text, kept) for kept in range(len(text) - 1, 0, -1))
    return text if width_of(text) <= ems else next((short for short in shorter if width_of(short) <= ems), "…")


def _cut(text: str, kept: int) -> str:
    """The text without its middle, as the names in a series differ at their ends."""
    return f"{text[: kept - kept // 2]}…{text[len(text) - kept // 2 :]}"
