"""Text in Helvetica, which every PDF viewer has: it holds the letters of Western Europe, and no others."""

import unicodedata
from contextlib import suppress

ENCODING = "cp1252"  # PDF's WinAnsiEncoding
DIGIT_WIDTH, DIGIT_HEIGHT = 0.556, 0.71  # ems
# Ems that no sign of the group passes, even in bold. Any other sign takes one at most.
WIDTHS = {" .,:;!'()-/·fijlrtI": 0.39, "0123456789?×_abcdeghknopqsuvxyz": 0.62, "ABCDEFGHJKLNOPQRSTUVXYZ": 0.78}


def printable(text: str) -> str | None:
    """Without the accents and symbols that the font lacks. None if it lacks a letter or a digit."""
    signs = [_plainer(sign) for sign in unicodedata.normalize("NFC", text)]
    return None if None in signs else " ".join("".join(filter(None, signs)).split())


def width_of(text: str) -> float:
    """In ems, at most."""
    return sum(next((width for signs, width in WIDTHS.items() if sign in signs), 1) for sign in text)


def shortened(text: str, ems: float) -> str:
    """Cut in the middle, as the names in a series differ at their ends."""
    kept, short = min(len(text), int(3 * ems)), text
    while kept > 0 and width_of(short) > ems:
        kept -= 1
        short = f"{text[: kept - kept // 2]}…{text[len(text) - kept // 2 :]}"
    return short


def _plainer(sign: str) -> str | None:
    kind = unicodedata.category(sign)
    if kind[0] in "CZM":
        return " " * sign.isspace()
    forms = [sign, unicodedata.normalize("NFKC", sign), "-" if kind == "Pd" else sign]
    with suppress(KeyError):  # ł is LATIN SMALL LETTER L WITH STROKE
        forms.append(unicodedata.lookup(unicodedata.name(sign, "").partition(" WITH ")[0].replace("DOTLESS ", "")))
    for form in forms:
        with suppress(UnicodeEncodeError):
            return form.encode(ENCODING).decode(ENCODING)
    return None if kind[0] in "LN" else " "
