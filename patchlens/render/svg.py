"""Draws a scene as SVG. A cell is 100 units, as browsers distort text that is under one unit high."""

from html import escape

from patchlens.render.colours import to_hex
from patchlens.render.scene import MARGIN, TINT, Figure, Label, Scene


def as_svg(scene: Scene) -> str:
    edge = 0 if scene.photo else 100 * MARGIN
    width, height = 100 * scene.cols + 2 * edge, 100 * scene.rows + 2 * edge
    area = f'x="{-edge:g}" y="{-edge:g}" width="{width:g}" height="{height:g}"'
    ground = f'image href="{escape(scene.photo)}"' if scene.photo else 'rect fill="#ffffff"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{0.64 * width:g}" height="{0.64 * height:g}" '
        f'viewBox="{-edge:g} {-edge:g} {width:g} {height:g}" font-family="system-ui, sans-serif">'
    )
    return "\n".join([head, f"<{ground} {area}/>", *map(_element, scene.figures), "</svg>\n"])


def _element(figure: Figure) -> str:
    if isinstance(figure, Label):
        (x, y), text, size, ink, bold, centred = figure
        font = f'font-size="{100 * size:g}" font-weight="{600 if bold else 400}"' + ' text-anchor="middle"' * centred
        return f'<text x="{100 * x:g}" y="{100 * y:g}" dy=".35em" {font} fill="{to_hex(ink)}">{escape(text)}</text>'
    paint = f'stroke="{to_hex(figure.ink)}" stroke-width="{100 * figure.width:g}"'
    paint += f' fill="{to_hex(figure.fill) if figure.fill else "none"}"' + f' fill-opacity="{TINT}"' * figure.tinted
    paint += f' stroke-dasharray="{100 * figure.dash:g} {50 * figure.dash:g}"' * bool(figure.dash)
    if not figure.radius:
        points = " ".join(f"{100 * x:g},{100 * y:g}" for x, y in figure.corners)
        return f'<path d="M{points}{"Z" * (len(figure.corners) > 2)}" {paint}/>'
    x, y, right, bottom = (100 * side for corner in figure.corners[::2] for side in corner)
    sides = f'width="{right - x:g}" height="{bottom - y:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {sides} rx="{100 * figure.radius:g}" {paint}/>'
