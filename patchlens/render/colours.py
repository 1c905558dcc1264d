"""The colours of a scene. Each patch gets one unlike its neighbours', as in ui/web/core/colours.js."""

import colorsys
import math
from collections.abc import Iterator, Mapping, Sequence

from patchlens.solver.model import Cell, Patch

Colour = tuple[int, int, int]

WHITE, BLACK, INK = (255, 255, 255), (0, 0, 0), (28, 32, 40)
LINE, GREY = (214, 218, 224), (120, 128, 140)  # of the grid, and of what is drawn but not judged
RED, AMBER, GREEN = (219, 26, 36), (237, 140, 0), (0, 140, 64)  # wrong, unsure and right
BLUE, VIOLET, MAGENTA = (0, 90, 200), (140, 60, 220), (255, 0, 200)

DISTINCT = 95  # `distance` at which two fills are told apart at a glance
GOLDEN_TURN = 0.381966  # of the hue circle: successive steps never come back to one place


def distance(one: Colour, other: Colour) -> float:
    """How unlike two colours look, with the channels weighted as the eye weighs them."""
    return math.sqrt(sum(weight * (a - b) ** 2 for weight, a, b in zip((2, 4, 2), one, other, strict=True)))


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def grey(lightness: float) -> Colour:
    """From 0 for black to 1 for white."""
    return mix(BLACK, WHITE, lightness)


def to_hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def patch_colours(patches: Sequence[Patch], badges: Mapping[Cell, Colour]) -> list[Colour]:
    """A patch takes its badge's colour, lighter or darker if a neighbour has much the same."""
    painted: dict[Cell, Colour] = {}
    colours = []
    for patch in patches:
        cells = patch.cells()
        around = Patch(patch.top - 1, patch.left - 1, patch.height + 2, patch.width + 2).cells()
        neighbours = {painted[cell] for cell in around if cell in painted}
        badge = next((badges[cell] for cell in cells if cell in badges), None)
        options = _options(7 * patch.top + patch.left, badge)
        colour = max(options, key=lambda option: min([DISTINCT, *(distance(option, n) for n in neighbours)]))
        painted.update(dict.fromkeys(cells, colour))
        colours.append(colour)
    return colours


def _options(place: int, badge: Colour | None) -> Iterator[Colour]:
    if badge:
        yield badge
        for share in (0.25, 0.45):
            yield mix(badge, BLACK, share)
            yield mix(badge, WHITE, share)
        return
    for step in range(8):
        hue = 0.58 + place * GOLDEN_TURN + step * 0.13
        lightness = (0.52, 0.44, 0.6)[(place + step) % 3]
        red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, 0.72))
        yield red, green, blue
