"""Looks for invented apps that stray far from the usual: a theme, a kind of patch and a kind of clue, mixed freely."""

from random import Random
from typing import NamedTuple

from patchlens.solver.games import Game
from tools.app_page import Look


class Theme(NamedTuple):
    """Each field lists its values with commas between them."""

    colours: str  # one for each of COLOURS, in which H stands for a hue that is chosen at random
    grids: str
    fonts: str
    dark: bool = False


COLOURS = ("page", "paper", "tile", "ink", "line", "edge", "accent")
SANS = "Inter,Lato,Open Sans,Manrope,Cabin,Carlito,Sora,DejaVu Sans"
ROUNDED, SERIF = "Comfortaa,Quicksand,Dosis,Comic Neue,Andika", "C059,P052,Caladea,Roboto Slab,PT Serif,URW Bookman"
MONO, TECHNICAL = (
    "DejaVu Sans Mono,Hack,JetBrains Mono,Inconsolata,PT Mono",
    "Play,B612,League Spartan,Roboto Condensed",
)
THEMES = {
    "frosted": Theme("#8d939c,#c4c7cd,#d5d8dd,#1d2229,#a4a9b1,#eef0f3,hsl(H 55% 48%)", "solid beads,tiles beads", SANS),
    "pegboard": Theme(
        "hsl(H 20% 14%),hsl(H 16% 24%),hsl(H 16% 28%),#fff,#ffffff28,#0008,#f2b544",
        "tiles beads,solid beads",
        ROUNDED,
        True,
    ),
    "neon": Theme(
        "#07030f,#0c0720,#181038,#f3fbff,hsl(H 80% 38%),hsl(H 100% 65%),#ff4fd8", "solid,boxes", TECHNICAL, True
    ),
    "wood": Theme("#5b3a21,#dfb881,#e8c896,#38200c,#8b6337,#3d2411,#a5441f", "solid,raised", SERIF),
    "neumorphic": Theme(
        "hsl(H 20% 90%),hsl(H 20% 90%),hsl(H 20% 90%),#3d4659,#c3c9d4,transparent,hsl(H 60% 58%)", "tiles", ROUNDED
    ),
    "pixel": Theme("#20203a,#33335c,#404070,#fff1e8,#14142a,#fff1e8,#29adff", "tiles,solid,chequer", MONO, True),
    "handheld": Theme("#c5c2bb,#a9bd6c,#9aaf5e,#16300f,#728a45,#30451f,#3c6230", "solid,dotted", MONO),
    "terminal": Theme("#030803,#030803,#0b1e0d,#58f277,#23803a,#58f277,#e8b73a", "dashed,dotted,crosses", MONO, True),
    "newspaper": Theme("#e9e3d3,#efeadc,#ddd6c4,#1b1a18,#55514a,#1b1a18,#5c5850", "solid,dotted", SERIF),
    "blueprint": Theme(
        "#123f7c,#174c93,#205aa5,#f4f9ff,#8fb4e4,#f4f9ff,#ffd966", "solid,dashed,crosses", TECHNICAL, True
    ),
    "chalkboard": Theme(
        "#23372e,#2b4338,#345044,#f3f1e6,#8ba196,#9a6b3a,#f5c8d0", "solid,dashed", "Comic Neue,Andika", True
    ),
    "notebook": Theme("#fbf8ec,#fffdf5,#eef1f7,#1f3486,#9db7dc,#1f3486,#d9483b", "solid", "Comic Neue,Andika"),
    "candy": Theme(
        "hsl(H 85% 80%),#fff7fb,hsl(H 80% 92%),#5b2160,hsl(H 60% 78%),#fff,#ff5c9e", "raised,tiles,chequer", ROUNDED
    ),
    "brutalist": Theme("hsl(H 95% 68%),#fff,#ececec,#000,#000,#000,#ff5a36", "solid,boxes", "League Spartan,Sora,Hack"),
    "aurora": Theme("#141033,#ffffff14,#ffffff1c,#fff,#ffffff45,#ffffff60,#4be0c8", "tiles,solid,boxes", SANS, True),
    "baize": Theme("#0d4426,#176339,#1d7044,#fff6d8,#0b3a20,#c9a24a,#e0b64f", "solid,chequer", SERIF, True),
    "desktop": Theme(
        "#0b8080,#c0c0c0,#c0c0c0,#101080,#808080,#e6e6e6,#a01010", "bevelled", "Liberation Sans,DejaVu Sans"
    ),
    "garden": Theme("#bfe3f5,#a9d66e,#9acb5f,#2c3a12,#7cab47,#7a5230,#c0602c", "chequer,tiles", ROUNDED),
    "linen": Theme("#cfc2ad,#f0e7d6,#e4d8c2,#46321f,#a8906f,#8a4b3c,#3f7f8a", "dashed,crosses", SERIF),
    "slate": Theme("#000,#16181c,#24272d,#e8eaee,#3d424b,#555b66,hsl(H 70% 58%)", "tiles,bevelled,solid", SANS, True),
}
PALE_PATCHES = ("striped", "hatched", "tiled", "glassy", "alike", "lit", "stitched", "spotted", "outlined", "woven")
STRONG_PATCHES = ("black", "gradient", "flat", "blocks")  # on which a badge of their own colour would be lost
TAGS = ("tag-middle", "tag-middle tag-pill", "tag-corner", "tag-corner tag-pill", "tag-middle tag-sides")
TITLES = ("Parcels", "Rectangles", "Plots", "Boxed In", "Quilt", "Daily Blocks", "Cut It", "Acres")
WINDOWS = (((390, 800), 3), ((412, 860), 2), ((768, 1024), 2), ((1366, 768), 1), ((1920, 1080), 1), ((1280, 800), 1.5))
SMALL_DIGITS = "small-digits"  # the class of a look that needs few and large cells


def invent_unfamiliar(rng: Random, game: Game, number: int) -> Look:
    """The look of the app with this number. The themes come in turn, and the first class names the theme."""
    name, theme = list(THEMES.items())[number % len(THEMES)]
    grid, patch = (
        rng.choice(theme.grids.split(",")),
        rng.choice(PALE_PATCHES + STRONG_PATCHES * 2 * (game != "patches")),
    )
    if game == "patches":
        clue = f"badge sized {rng.choice(('', '', 'hollow', 'glossy'))}"
    else:
        clue = rng.choice(("", "", "", SMALL_DIGITS, SMALL_DIGITS, "disc", "ring", "token", "coin", "marked"))
    digit = {"": (0.38, 0.66), "marked": (0.38, 0.6), SMALL_DIGITS: (0.16, 0.23)}.get(clue, (0.32, 0.42))
    long, short = rng.choice(((76, 50), (82, 46), (70, 56), (68, 57)))
    variables = dict(zip(COLOURS, theme.colours.replace("H", str(rng.randrange(360))).split(","), strict=True)) | {
        "font": f"'{rng.choice(theme.fonts.split(','))}'", "digit": f"{rng.uniform(*digit):.2f}",
        "bold": rng.choice(("500", "700")), "long": f"{long}%", "short": f"{short}%",
        "stroke": grid if grid in ("dashed", "dotted") else "solid", "weight": f"{rng.choice((1, 1, 2))}px",
        "round": f"{rng.choice((0, 4, 9))}px", "gap": f"{rng.choice((1, 2, 3))}px",
        "wall": f"{rng.choice((2, 2, 3))}px", "under": rng.choice(("transparent", "var(--paper)")),
        "air": f"{rng.choice((16, 24, 36))}px", "button": f"{rng.choice((0, 8, 30))}px",
        "frame": f"{rng.choice((1, 2, 4))}px", "slope": f"{rng.choice((45, 135))}deg",
    }  # fmt: skip
    tag = rng.choice(TAGS[1:] if clue == SMALL_DIGITS else TAGS) if rng.random() < 0.3 else ""
    classes = f"{name} unfamiliar {grid} {patch} {clue} {tag} {'dark' * theme.dark} {rng.choice(('', 'centred'))}"
    window, density = rng.choice(WINDOWS)
    share = rng.uniform(0.82, 0.93) if window[0] < 900 else rng.uniform(0.3, 0.55)
    return Look(rng.choice(TITLES), classes, variables, window, density, share, rng.random() < 0.08)
