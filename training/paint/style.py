"""Invents the look of an app. Lengths are fractions of a cell."""

import colorsys
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from training.paint.fonts import pick_font

Colour = tuple[int, int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
WORKSHEETS = 0.55  # of the printed pages
# No network and no prior is fitted to these looks, so they tell how the reader does on an app that it has not met.
HELD_OUT: tuple[dict[str, Any], ...] = (
    {"pattern": "dots", "played": "outlined"},
    {"pattern": "bevel", "played": "fill"},
    {"grid": "rings"},
    {"grid": "brackets"},
)


def choose(rng: Random, **weights: float) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def opposite(colour: Colour) -> Colour:
    return BLACK if brightness(colour) > 128 else WHITE


def vivid(rng: Random) -> Colour:
    if rng.random() < 0.15:  # slate and brown
        return hsv(rng.random(), rng.uniform(0.05, 0.4), rng.uniform(0.35, 0.65))
    return hsv(rng.random(), rng.uniform(0.45, 1), rng.uniform(0.55, 1))


def surface(rng: Random) -> Colour:
    match choose(rng, white=25, pale=25, dark=35, any=15):
        case "white":
            return WHITE
        case "pale":
            return hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.8, 1))
        case "dark":
            return hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.02, 0.3))
    return hsv(rng.random(), rng.random(), rng.uniform(0.3, 1))


def against(rng: Random, base: Colour, least: float, most: float) -> Colour:
    """A colour that stands out from `base` by a share of the available contrast."""
    far = opposite(base) if rng.random() < 0.7 else mix(opposite(base), vivid(rng), rng.uniform(0, 0.6))
    return mix(base, far, least * (most / least) ** rng.random())


@dataclass(frozen=True)
class Style:
    page: Colour
    cell: Colour
    ink: Colour
    font: str
    digit: float  # height of the digits
    offset: tuple[float, float]  # of a number from its cell's centre
    grid: str  # solid, dashed, tiles, outlines, corner_dots, crosses, centre_dots, chequer or none
    line: Colour
    line_width: float
    dash: tuple[float, float]  # period, and the share of it that is drawn
    rounding: float  # of tiles
    frame: float  # width; 0 for none
    frame_colour: Colour
    frame_gap: float
    frame_rounding: float
    token: str  # none, disc, ring, tile, box, fill or badge
    token_size: float
    token_colour: Colour | None  # None gives each clue its own
    badge_short: float  # sides of a wide or tall badge, whose long side is token_size
    badge_rounding: float  # as a share of the short side
    badge_look: str  # solid, outlined, dashed or contour, in which a cross is one outline
    arm_opacity: float
    tint: float  # of a badge's cell
    played: str  # fill, outlined, slab, walls, cells, veil or, on paper, hand
    played_rounding: float
    played_stroke: float
    block: int  # every so many lines is thicker; 0 for none
    shading: float  # of each cell, from top to bottom
    lettering: str  # flat, shadow, outline, glow or blocks
    played_opacity: float
    played_inset: float
    lines_on_top: bool
    size_tags: bool
    corner_tags: bool  # a patch's name or size stands in its corner
    played_colour: Colour | None  # None gives each patch its clue's
    palette: tuple[Colour, ...]  # of patches, where they are like one another; else empty
    wall: Colour
    gradient: Colour | None  # of the board's lower edge
    studs: bool  # at the corners of cells, on top of lines
    icons: str  # beside the numbers of plain tokens: none, outlined, solid or arrows
    spacing: float = 1  # of a number's digits, against the font's own
    gloss: float = 0  # on a token
    marked: float = 0  # the opacity of a tint on the cells of clues, under the patches
    chequer: float = 0  # and of one on every other cell
    beads: float = 0  # the size of a shaded dot in every empty cell
    pattern: str = "none"  # on a patch: see `play.py`. Some are HELD_OUT's
    depth: str = "flat"  # of tiles and patches: flat, shadow, relief, glow or bevel
    texture: str = "none"  # of the board: none, lines, cloth, wood, clouds or vignette
    medium: str = "screen"  # or, for paper: photo, or one of the scanner's modes
    worksheet: bool = False
    harshness: float = 1  # of the light, the lens and the copier. Below 1, a teacher could read all that was drawn

    @property
    def paper(self) -> bool:
        return self.medium != "screen"


def patches_like(rng: Random) -> dict[str, object]:
    """The overrides that bring a style close to the look of Patches."""
    dark = rng.random() < 0.45
    cell = hsv(0.6, rng.uniform(0, 0.3), rng.uniform(0.08, 0.18)) if dark else WHITE
    return {
        "cell": cell,
        "page": cell if dark else mix(WHITE, (200, 200, 200), rng.uniform(0, 0.25)),
        "ink": WHITE,
        "digit": rng.uniform(0.23, 0.33),
        "offset": (0.0, rng.uniform(-0.02, 0.02)),
        "grid": "dashed",
        "line": mix(cell, opposite(cell), rng.uniform(0.12, 0.5)),
        "line_width": rng.uniform(0.008, 0.028),
        "dash": (rng.uniform(0.06, 0.14), 0.6),
        "frame": rng.uniform(0.015, 0.04),
        "frame_colour": mix(cell, opposite(cell), rng.uniform(0.06, 0.14)),
        "frame_gap": 0.0,
        "frame_rounding": rng.uniform(0.05, 0.25),
        "token": "badge",
        "token_size": rng.uniform(0.68, 0.8),
        "token_colour": None,
        "badge_short": rng.uniform(0.46, 0.53),
        "badge_rounding": rng.uniform(0, 0.25),
        "badge_look": "solid",
        "arm_opacity": rng.uniform(0.3, 0.5),
        "played": "outlined",
        "played_rounding": rng.uniform(0.06, 0.22),
        "played_stroke": rng.uniform(0.025, 0.07),
        "block": 0,
        "shading": 0.0,
        "lettering": choose(rng, flat=8, shadow=2),
        "played_opacity": rng.uniform(0.2, 0.55),
        "played_inset": rng.uniform(0.02, 0.07),
        "lines_on_top": False,
        "size_tags": rng.random() < 0.9,
        "corner_tags": False,
        "played_colour": None,
        "palette": (),
        "pattern": "none",
        "depth": "flat",
        "texture": "none",
        "marked": 0.0,
        "chequer": 0.0,
        "beads": 0.0,
        "gloss": 0.0,
        "gradient": None,
        "studs": False,
        "icons": "none",
    }


def _palette(rng: Random) -> tuple[Colour, ...]:
    """A ramp, pastels, or a terminal's greys and plain colours."""
    start, end = vivid(rng), mix(vivid(rng), WHITE, rng.random())
    match choose(rng, ramp=4, pastel=3, terminal=3, stark=2):
        case "stark":
            return mix(BLACK, WHITE, rng.uniform(0, 0.12)), BLACK, WHITE, start, vivid(rng)
        case "ramp":
            return tuple(mix(start, end, step / 7) for step in range(8))
        case "pastel":
            return tuple(mix(vivid(rng), WHITE, rng.uniform(0.4, 0.8)) for _ in range(8))
    return *(mix(BLACK, WHITE, share) for share in (0.45, 0.65, 0.8, 0.95)), start, end, vivid(rng), vivid(rng)


def invent(rng: Random, paper: float) -> Style:
    """`paper` is the chance of a printed page instead of an app."""
    if rng.random() >= paper:
        return _app(rng)
    printed = _printed(_app(rng), rng)
    return _worksheet(printed, rng) if rng.random() < WORKSHEETS else printed


def _worksheet(printed: Style, rng: Random) -> Style:
    """Black on white with large cells and thin lines, as a class gets it. Most are scanned."""
    badges, size = rng.random() < 0.35, rng.uniform(0.7, 0.85)
    medium = choose(rng, photo=18, colour=14, grey=22, one_bit=22, copy=24)
    return replace(
        printed,
        worksheet=True,
        harshness=rng.uniform(0.15, 0.5) if rng.random() < 0.8 else 1,
        medium=medium,
        page=WHITE,
        cell=WHITE,
        ink=BLACK,
        digit=rng.uniform(0.26, 0.33) if badges else rng.uniform(0.33, 0.48),
        grid="solid",
        line=mix(WHITE, BLACK, rng.uniform(0.33, 0.6) + rng.uniform(0.05, 0.25) * (medium == "one_bit")),
        line_width=rng.triangular(0.008, 0.022, 0.01),
        frame=rng.uniform(0.03, 0.065),
        frame_colour=BLACK,
        token="badge" if badges else "none",
        token_size=size,
        token_colour=BLACK,
        badge_short=size * rng.uniform(0.55, 0.72),
        badge_look=choose(rng, contour=9, solid=1),
        played="hand",
        block=0,
    )


def _printed(app: Style, rng: Random) -> Style:
    sheet = rng.choice((WHITE, hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.15), rng.uniform(0.85, 1))))
    ink = mix(BLACK, sheet, rng.uniform(0, 0.2)) if rng.random() < 0.88 else mix(vivid(rng), BLACK, rng.uniform(0, 0.5))
    line = mix(sheet, ink if rng.random() < 0.6 else BLACK, rng.choice((rng.uniform(0.25, 0.8), rng.uniform(0.6, 1))))
    token = choose(rng, none=62, disc=11, ring=4, badge=23)
    size = rng.uniform(0.66, 0.88)
    return replace(
        app,
        medium=choose(rng, photo=42, colour=19, grey=16, one_bit=11, copy=12),
        pattern="none",
        depth="flat",
        texture="none",
        marked=0.0,
        chequer=0.0,
        beads=0.0,
        gloss=0.0,
        page=sheet,
        cell=sheet if rng.random() < 0.85 else mix(sheet, vivid(rng), rng.uniform(0.05, 0.25)),
        ink=ink,
        digit=rng.uniform(0.27, 0.62)
        if token == "none"
        else size * rng.uniform(0.33, 0.46 if token == "badge" else 0.6),
        offset=(rng.gauss(0, 0.012), rng.gauss(0, 0.03)),
        grid=choose(rng, solid=70, dashed=27, corner_dots=3),
        line=line,
        line_width=rng.choice((rng.uniform(0.008, 0.025), rng.uniform(0.015, 0.048))),
        dash=(rng.uniform(0.07, 0.25), rng.uniform(0.4, 0.7)),
        frame=rng.uniform(0.03, 0.11) if rng.random() < 0.88 else 0.0,
        frame_colour=rng.choice((ink, ink, BLACK, line)),
        frame_gap=0.0,
        frame_rounding=0.0,
        token=token,
        token_size=size,
        token_colour=None if token == "badge" and rng.random() < 0.25 else ink,
        badge_short=size * rng.uniform(0.55, 0.72),
        badge_rounding=rng.choice((0, 0, app.badge_rounding)),
        badge_look=choose(rng, solid=4, outlined=1.5, contour=5, dashed=0.5),
        arm_opacity=rng.uniform(0.12, 0.5),
        tint=0.0,
        played=choose(rng, hand=93, walls=7),
        block=rng.randint(3, 5) if rng.random() < 0.03 else 0,
        shading=0.0,
        lettering="flat",
        lines_on_top=False,
        size_tags=False,
        corner_tags=False,
        wall=mix(ink, sheet, rng.uniform(0, 0.3)),
        gradient=None,
        studs=False,
        icons="none",
    )


def _app(rng: Random) -> Style:
    cell = surface(rng)
    grid = choose(
        rng, solid=34, dashed=15, tiles=26, outlines=7, corner_dots=4, crosses=5, centre_dots=10, chequer=6, none=2
    )
    token = choose(rng, none=37, disc=13, ring=7, tile=8, box=2, fill=5, badge=28)
    line = against(rng, cell, 0.05, 1)
    if grid in ("tiles", "outlines") and rng.random() < 0.5:
        line = mix(cell, rng.choice((WHITE, BLACK)), rng.uniform(0.15, 0.6))
    if max(abs(a - b) for a, b in zip(line, cell, strict=True)) < 8 or grid.endswith("dots"):
        line = against(rng, cell, 0.2, 1)
    size = rng.uniform(*{"badge": (0.56, 0.86), "tile": (0.74, 0.95), "box": (0.74, 0.95)}.get(token, (0.55, 0.98)))
    digit = rng.uniform(0.1, 0.24) if rng.random() < 0.2 else rng.uniform(0.22, 0.62)
    if token not in ("none", "fill"):
        digit = size * rng.uniform(0.25, 0.48 if token == "badge" else 0.62)
    elif rng.random() < 0.06:
        digit = rng.uniform(0.6, 0.8)
    offset = rng.gauss(0, 0.012), rng.gauss(0, 0.03)
    if token in ("none", "fill") and 0.17 < digit < 0.4 and rng.random() < 0.1:
        offset = rng.uniform(-0.24, 0.15), rng.uniform(-0.24, 0.2)
    frame = rng.uniform(0.015, 0.12) if rng.random() < (0.85 if grid == "none" else 0.6) else 0.0
    soot = mix(BLACK, cell, rng.uniform(0, 0.2))
    style = Style(
        page=rng.choice((cell, line if grid == "tiles" else cell, surface(rng), against(rng, cell, 0.02, 0.2))),
        cell=cell,
        ink=against(rng, cell, 0.45, 1),
        font=pick_font(rng),
        digit=digit,
        offset=offset,
        grid=grid,
        line=line,
        line_width=rng.uniform(0.03, 0.18) if grid in ("tiles", "outlines") else 0.008 * 9 ** rng.random(),
        dash=(rng.uniform(0.05, 0.3), rng.uniform(0.3, 0.7)),
        rounding=rng.choice((0, rng.uniform(0, 0.15), rng.uniform(0, 0.3))),
        frame=frame,
        frame_colour=rng.choice((line, against(rng, cell, 0.1, 1))),
        frame_gap=rng.uniform(0.03, 0.45) if rng.random() < 0.3 else 0.0,
        frame_rounding=rng.choice((0, rng.uniform(0, 0.35))),
        token=token,
        token_size=size,
        token_colour=None if token == "badge" or rng.random() < 0.3 else against(rng, cell, 0.12, 1),
        badge_short=size * rng.uniform(0.5, 0.72) if rng.random() < 0.6 else size * rng.uniform(0.72, 0.88),
        badge_rounding=rng.uniform(0, 0.42),
        badge_look=choose(rng, solid=78, outlined=11, dashed=6, contour=5),
        arm_opacity=rng.uniform(0.25, 0.7) if rng.random() < 0.85 else 1.0,
        tint=rng.uniform(0.08, 0.35) if rng.random() < 0.35 else 0.0,
        played=choose(
            rng,
            fill=22,
            outlined=48,
            slab=45 if grid == "tiles" else 8,
            walls=38,
            cells=24,
            veil=22 if grid == "solid" else 4,
        ),
        played_rounding=rng.choice((0, rng.uniform(0, 0.2), rng.uniform(0.1, 0.5))),
        played_stroke=rng.uniform(0.02, 0.08) if rng.random() < 0.75 else rng.uniform(0.08, 0.14),
        block=rng.randint(2, 5) if rng.random() < 0.05 else 0,
        shading=rng.uniform(0.03, 0.2) if rng.random() < 0.1 else 0.0,
        lettering=choose(rng, flat=75, shadow=7, outline=4, glow=4, blocks=10),
        played_opacity=rng.uniform(0.15, 0.6) if token == "badge" else min(1, rng.uniform(0.15, 1.3)),
        played_inset=rng.choice((0, rng.uniform(0.01, 0.08), rng.uniform(0.03, 0.15))),
        lines_on_top=rng.random() < 0.4,
        size_tags=rng.random() < 0.2,
        corner_tags=rng.random() < 0.2,
        played_colour=rng.choice((vivid(rng), against(rng, cell, 0.1, 0.6), soot)) if rng.random() < 0.28 else None,
        gloss=rng.uniform(0.15, 0.7) if rng.random() < 0.35 else 0,
        marked=0.06 * 8 ** rng.random() if token == "none" and rng.random() < 0.5 else 0,
        chequer=rng.uniform(0.1, 0.4) if grid == "chequer" or rng.random() < 0.06 else 0,
        beads=rng.uniform(0.1, 0.3) if rng.random() < 0.08 else 0,
        pattern=choose(rng, none=54, stripes=9, hatching=7, gradient=7, tiles=7, weave=4, sheen=5, aura=3, stitches=4),
        depth=choose(rng, flat=68, shadow=13, relief=7, glow=7, bevel=5),
        texture=choose(rng, none=76, lines=4, cloth=4, wood=4, clouds=6, vignette=6),
        palette=_palette(rng) if token != "badge" and rng.random() < 0.4 else (),
        wall=rng.choice((against(rng, cell, 0.5, 1), against(rng, cell, 0.3, 1), mix(vivid(rng), opposite(cell), 0.2))),
        gradient=mix(cell, vivid(rng), rng.uniform(0.1, 0.5)) if rng.random() < 0.14 else None,
        studs=rng.random() < 0.03,
        icons=choose(rng, none=90, outlined=5, solid=3, arrows=2) if token != "badge" else "none",
        spacing=rng.uniform(0.74, 1.1) if rng.random() < 0.3 else 1,
    )
    if grid == "solid" and style.played == "walls" and rng.random() < 0.35:  # walls that differ only by their hue
        hue = vivid(rng)
        hue = mix(hue, BLACK if brightness(line) < brightness(hue) else WHITE, rng.uniform(0, 0.3))
        return replace(style, wall=hue if max(hue) - min(hue) > 70 else style.wall, played_stroke=0.0)
    if style.played == "outlined" and rng.random() < 0.25:  # nothing but the outline, which lies inside the lines
        return replace(style, played_opacity=0.0, played_inset=rng.uniform(0.03, 0.14), played_stroke=0.1 * size**2)
    if rng.random() < 0.1:
        return _on_wallpaper(style, rng)
    return Style(**{**vars(style), **patches_like(rng)}) if rng.random() < 0.22 else style


def _on_wallpaper(app: Style, rng: Random) -> Style:
    """A see-through board in one ink, on colours that change from top to bottom by more than its patches do."""
    hue, dark = rng.random(), rng.random() < 0.8
    top, bottom = (
        hsv(
            (hue + rng.uniform(-0.15, 0.15)) % 1,
            rng.uniform(0.45, 0.95) if dark else 0.25,
            rng.uniform(0.5, 1) if dark else 1,
        )
        for _ in range(2)
    )
    ink = WHITE if dark else mix(top, BLACK, 0.8)
    return replace(
        app,
        page=top,
        cell=top,
        gradient=bottom,
        ink=ink,
        line=mix(top, ink, rng.choice((1, rng.uniform(0.15, 0.6)))),
        wall=ink,
        frame_colour=ink,
        token_colour=None if app.token == "badge" else ink,
        grid="solid",
        line_width=rng.uniform(0.02, 0.07),
        played=choose(rng, veil=5, outlined=3, fill=1, walls=1),
    )
