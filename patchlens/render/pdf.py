"""Draws scenes, text and photos on the pages of a PDF. Lengths are in points, from the top left."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby, pairwise
from typing import IO

import pydyf

from patchlens.render.colours import BLACK, Colour
from patchlens.render.paper.jpeg import Jpeg
from patchlens.render.paper.layout import Place
from patchlens.render.paper.lettering import DIGIT_HEIGHT, ENCODING, JAPANESE_SIGN, Lettering, digits_width
from patchlens.render.scene import TINT, Label, Point, Scene, Shape, box

CREATOR = "Patchlens"  # by which the command knows a PDF that it may replace
FONTS = {"Plain": "Helvetica", "Bold": "Helvetica-Bold"}
FONT = {"Type": "/Font", "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding"}
# One of the fonts that the PDF standard knows by their character collection. A viewer puts its own in its place.
JAPANESE = (
    "<</Type/Font/Subtype/Type0/BaseFont/HeiseiKakuGo-W5/Encoding/UniJIS-UCS2-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiKakuGo-W5"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiKakuGo-W5/Flags 4/FontBBox[-92 -250 1010 922]"
    "/ItalicAngle 0/Ascent 752/Descent -221/CapHeight 737/StemV 114>>>>]>>"
)
INK = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceGray", "BitsPerComponent": 8, "Decode": "[1 0]"}


class Page:
    def __init__(self, height: float) -> None:
        self.stream = pydyf.Stream(compress=True)
        self.stream.set_matrix(1, 0, 0, -1, 0, height)
        self.bookmarks: list[str] = []
        self.japanese = False
        self.pictures: dict[str, pydyf.Object] = {}

    def scene(self, scene: Scene, place: Place, store: IO[bytes] | None = None) -> None:
        """Draws the scene at this place. Its photo waits in `store`, or else in memory, until the PDF is written."""

        def placed(points: Sequence[Point]) -> list[Point]:
            return [(place.x + x * place.cell, place.y + y * place.cell) for x, y in points]

        if scene.photo:
            outline = placed(box(0, 0, scene.cols, scene.rows))
            self.photo(Jpeg(scene.photo, store or BytesIO()), outline, outline)
        for figure in scene.figures:
            if isinstance(figure, Label):
                ((x, y),), size = placed([figure.at]), figure.size * place.cell
                x -= figure.centred * digits_width(figure.text) * size / 2
                self.text(x, y + DIGIT_HEIGHT * size / 2, figure.text, size, figure.ink, figure.bold)
            else:
                self.shape(figure._replace(corners=placed(figure.corners)), place.cell)

    def shape(self, shape: Shape, unit: float = 1) -> None:
        """Its corners are in points. Its width and its dashes are in units of so many points."""
        stream, dash = self.stream, unit * shape.dash
        stream.set_line_width(unit * shape.width)
        stream.set_color_rgb(*_rgb(shape.ink), stroke=True)
        stream.set_color_rgb(*_rgb(shape.fill or shape.ink))
        stream.set_dash([dash, dash / 2] if dash else [], 0)
        stream.push_state()
        if shape.tinted:
            stream.set_state("Tint")
        self._path(shape.corners)
        if len(shape.corners) > 2:
            stream.close()
        (stream.fill_and_stroke if shape.fill else stream.stroke)()
        stream.pop_state()

    def text(self, x: float, baseline: float, text: str, size: float, ink: Colour = BLACK, bold: bool = False) -> None:
        self.stream.set_color_rgb(*_rgb(ink))
        self.stream.begin_text()
        self.stream.set_text_matrix(1, 0, 0, -1, x, baseline)
        for plain, run in groupby(text, lambda sign: not JAPANESE_SIGN.match(sign)):
            self.stream.set_font_size("Japanese" if not plain else "Bold" if bold else "Plain", size)
            if plain:
                self.stream.show_text_string("".join(run).encode(ENCODING, "replace"))
            else:
                self.stream.show_text(f"<{''.join(run).encode('utf-16-be').hex()}>")
                self.japanese = True
        self.stream.end_text()

    def lettering(self, x: float, middle: float, lettering: Lettering, pixel: float) -> None:
        name, width, height = f"Title{len(self.pictures)}", lettering.width, lettering.height
        self.pictures[name] = pydyf.Stream([lettering.ink], INK | {"Width": width, "Height": height}, compress=True)
        self.stream.push_state()
        self.stream.set_matrix(width * pixel, 0, 0, -height * pixel, x, middle + height * pixel / 2)
        self.stream.draw_x_object(name)
        self.stream.pop_state()

    def photo(self, jpeg: Jpeg, corners: Sequence[Point], window: Sequence[Point]) -> None:
        """Draws the photo with its corners at these, clockwise from its top left. Only the part in the window shows."""
        self.pictures[name := f"Photo{len(self.pictures)}"] = jpeg
        (top_x, top_y), _, (right_x, right_y), (x, y) = corners
        self.stream.push_state()
        self._path(window)
        self.stream.clip()
        self.stream.end()
        self.stream.set_matrix(right_x - x, right_y - y, top_x - x, top_y - y, x, y)
        self.stream.draw_x_object(name)
        self.stream.pop_state()

    def unseen_text(self, x: float, baseline: float, text: str, size: float) -> None:
        """Adds invisible text in any script, for a viewer to search, copy and read aloud."""
        self.stream.push_state()
        self.stream.set_text_rendering(3)
        self.stream.begin_marked_content("Span", pydyf.Dictionary({"ActualText": pydyf.String(text)}))
        self.text(x, baseline, "?", size)
        self.stream.end_marked_content()
        self.stream.pop_state()

    def _path(self, corners: Sequence[Point]) -> None:
        self.stream.move_to(*corners[0])
        for corner in corners[1:]:
            self.stream.line_to(*corner)


def _rgb(ink: Colour) -> list[float]:
    return [part / 255 for part in ink]


def write_pdf(sections: dict[str, list[Page]], size: Point, output: IO[bytes], title: str) -> None:
    """Writes the pages of all sections. A viewer names a page by its section's label and a number from 1."""
    pdf, labels, bookmarks = pydyf.PDF(), pydyf.Array(), []
    pdf.info.update(Title=pydyf.String(title), Creator=pydyf.String(CREATOR))
    fonts = {name: pydyf.Dictionary(FONT | {"BaseFont": f"/{font}"}) for name, font in FONTS.items()}
    if any(page.japanese for pages in sections.values() for page in pages):
        fonts["Japanese"] = JAPANESE
    pdf.add_object(font_list := pydyf.Dictionary(fonts))
    states = pydyf.Dictionary({"Tint": pydyf.Dictionary({"ca": TINT})})
    common = {"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": pydyf.Array([0, 0, *size])}
    for label, pages in sections.items():
        if pages:
            labels += [pdf.pages["Count"], pydyf.Dictionary({"S": "/D", "P": pydyf.String(label)})]
        for page in pages:
            for stream in (page.stream, *page.pictures.values()):
                pdf.add_object(stream)
            pictures = pydyf.Dictionary({name: picture.reference for name, picture in page.pictures.items()})
            resources = pydyf.Dictionary({"Font": font_list.reference, "XObject": pictures, "ExtGState": states})
            leaf = pydyf.Dictionary(common | {"Resources": resources, "Contents": page.stream.reference})
            pdf.add_page(leaf)
            target = pydyf.Array([leaf.reference, "/Fit"])
            bookmarks += [pydyf.Dictionary({"Title": pydyf.String(text), "Dest": target}) for text in page.bookmarks]
    pdf.catalog.update(PageLabels=pydyf.Dictionary({"Nums": labels}), Outlines=_outline(pdf, bookmarks))
    pdf.write(output)


def _outline(pdf: pydyf.PDF, bookmarks: list[pydyf.Dictionary]) -> bytes:
    root = pydyf.Dictionary({"Type": "/Outlines", "Count": len(bookmarks)})
    for item in (root, *bookmarks):
        pdf.add_object(item)
    root.update(First=bookmarks[0].reference, Last=bookmarks[-1].reference)
    for item in bookmarks:
        item["Parent"] = root.reference
    for before, after in pairwise(bookmarks):
        before["Next"], after["Prev"] = after.reference, before.reference
    return bytes(root.reference)
