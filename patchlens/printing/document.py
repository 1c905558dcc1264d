"""Lines, shapes and text on pages. Lengths are in points, from the top left."""

from collections.abc import Sequence
from itertools import pairwise
from typing import IO

import pydyf

from patchlens.printing.jpeg import Jpeg
from patchlens.printing.lettering import ENCODING, Lettering

Point = tuple[float, float]
Ink = float | tuple[float, float, float]  # a grey, or red, green and blue, each from 0 to 1
BLACK, WHITE = 0.0, 1.0
CREATOR = "Patchlens"  # by which the command knows a PDF that it may replace
FONTS = {"Plain": "Helvetica", "Bold": "Helvetica-Bold"}
FONT = {"Type": "/Font", "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding"}
INK = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceGray", "BitsPerComponent": 8, "Decode": "[1 0]"}


class Page:
    def __init__(self, height: float) -> None:
        self.stream = pydyf.Stream(compress=True)
        self.stream.set_matrix(1, 0, 0, -1, 0, height)
        self.bookmarks: list[str] = []
        self.pictures: dict[str, pydyf.Object] = {}

    def lines(self, lines: Sequence[tuple[Point, Point]], width: float, ink: Ink) -> None:
        self._pen(width, ink)
        for start, end in lines:
            self.stream.move_to(*start)
            self.stream.line_to(*end)
        self.stream.stroke()

    def shape(
        self, corners: Sequence[Point], width: float, fill: float | None = None, dash: float = 0, ink: Ink = BLACK
    ) -> None:
        self._pen(width, ink, dash)
        if fill is not None:
            self.stream.set_color_rgb(fill, fill, fill)
        self._path(corners)
        (self.stream.stroke_and_close if fill is None else self.stream.fill_stroke_and_close)()

    def text(self, x: float, baseline: float, text: str, size: float, ink: Ink = BLACK, bold: bool = False) -> None:
        self.stream.set_color_rgb(*_rgb(ink))
        self.stream.begin_text()
        self.stream.set_font_size("Bold" if bold else "Plain", size)
        self.stream.set_text_matrix(1, 0, 0, -1, x, baseline)
        self.stream.show_text_string(text.encode(ENCODING, "replace"))
        self.stream.end_text()

    def lettering(self, x: float, middle: float, lettering: Lettering, pixel: float) -> None:
        name, width, height = f"Title{len(self.pictures)}", lettering.width, lettering.height
        self.pictures[name] = pydyf.Stream([lettering.ink], INK | {"Width": width, "Height": height}, compress=True)
        self.stream.push_state()
        self.stream.set_matrix(width * pixel, 0, 0, -height * pixel, x, middle + height * pixel / 2)
        self.stream.draw_x_object(name)
        self.stream.pop_state()

    def photo(self, jpeg: Jpeg, corners: Sequence[Point], window: Sequence[Point]) -> None:
        """Its corners go to these, clockwise from its top left. Only what lies in the window shows."""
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
        """In any script, for a viewer to search, copy and read aloud."""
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

    def _pen(self, width: float, ink: Ink, dash: float = 0) -> None:
        self.stream.set_line_width(width)
        self.stream.set_color_rgb(*_rgb(ink), stroke=True)
        self.stream.set_dash([dash, dash / 2] if dash else [], 0)


def _rgb(ink: Ink) -> tuple[float, float, float]:
    return ink if isinstance(ink, tuple) else (ink, ink, ink)


def box(x: float, y: float, width: float, height: float) -> list[Point]:
    """Its corners, clockwise from the top left."""
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def bound(sections: dict[str, list[Page]], size: Point, output: IO[bytes], title: str = "Puzzles") -> None:
    """A viewer shows each section's pages as its label and a number from 1."""
    pdf, labels, bookmarks = pydyf.PDF(), pydyf.Array(), []
    pdf.info.update(Title=pydyf.String(title), Creator=pydyf.String(CREATOR))
    fonts = {name: pydyf.Dictionary(FONT | {"BaseFont": f"/{font}"}) for name, font in FONTS.items()}
    pdf.add_object(font_list := pydyf.Dictionary(fonts))
    common = {"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": pydyf.Array([0, 0, *size])}
    for label, pages in sections.items():
        if pages:
            labels += [pdf.pages["Count"], pydyf.Dictionary({"S": "/D", "P": pydyf.String(label)})]
        for page in pages:
            for stream in (page.stream, *page.pictures.values()):
                pdf.add_object(stream)
            pictures = pydyf.Dictionary({name: picture.reference for name, picture in page.pictures.items()})
            resources = pydyf.Dictionary({"Font": font_list.reference, "XObject": pictures})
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
