"""Drawing with opacity, in pixels."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from patchlens.vision.picture import Pixels
from training.paint.fonts import sized
from training.paint.style import Colour

Box = tuple[float, float, float, float]  # left, top, right, bottom


def around(x: float, y: float, width: float, height: float) -> Box:
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def shifted(box: Box, x: float, y: float) -> Box:
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y


class Canvas:
    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self.image = Image.new("RGB", (width, height), colour)
        self.draw = ImageDraw.Draw(self.image, "RGBA")

    def colour_at(self, x: float, y: float) -> Colour:
        inside = min(max(int(x), 0), self.image.width - 1), min(max(int(y), 0), self.image.height - 1)
        return self.image.getpixel(inside)  # type: ignore[return-value]

    def box(self, box: Box, colour: Colour, radius: float = 0, opacity: float = 1, stroke: float = 0) -> None:
        """A rounded rectangle: filled, or outlined where `stroke` is given."""
        left, top = round(box[0]), round(box[1])
        right, bottom = max(left, round(box[2]) - 1), max(top, round(box[3]) - 1)
        paint = (*colour, round(255 * opacity))
        radius = max(0, int(min(radius, (right - left) / 2, (bottom - top) / 2)))
        if stroke:
            self.draw.rounded_rectangle((left, top, right, bottom), radius, None, paint, max(1, round(stroke)))
        else:
            self.draw.rounded_rectangle((left, top, right, bottom), radius, paint)

    def blurred(self, box: Box, colour: Colour, radius: float, blur: float, opacity: float, stroke: float = 0) -> None:
        """As `box`, with an edge that fades over about `blur` pixels."""
        left, top, right, bottom = map(round, grown(box, 2 * blur))
        sharp = Canvas(max(1, right - left), max(1, bottom - top), (0, 0, 0))
        sharp.box(shifted(box, -left, -top), (255, 0, 0), radius, min(1, opacity), stroke)
        mask = cv2.GaussianBlur(np.asarray(sharp.image.getchannel(0)), (0, 0), blur / 1.5)
        self.image.paste(colour, (left, top), Image.fromarray(mask))

    def dashes(self, box: Box, colour: Colour, period: float, share: float, opacity: float = 1) -> None:
        """A dashed line along the long side of `box`."""
        width, height = max(1, round(box[2] - box[0])), max(1, round(box[3] - box[1]))
        period = max(period, 2.5)
        pattern = ((np.arange(max(width, height)) % period < share * period) * 255 * opacity).astype(np.uint8)
        mask = np.broadcast_to(pattern if width > height else pattern[:, None], (height, width))
        self.image.paste(colour, (round(box[0]), round(box[1])), Image.fromarray(np.ascontiguousarray(mask)))

    def dashed_box(self, box: Box, colour: Colour, radius: float, stroke: float, opacity: float = 1) -> None:
        left, top, right, bottom = box
        trim = radius * 0.4
        for y in (top, bottom - stroke):
            self.dashes((left + trim, y, right - trim, y + stroke), colour, 4.5 * stroke, 0.6, opacity)
        for x in (left, right - stroke):
            self.dashes((x, top + trim, x + stroke, bottom - trim), colour, 4.5 * stroke, 0.6, opacity)

    def halo(self, x: float, y: float, text: str, font: str, height: float, colour: Colour, fit: float) -> None:
        """A thick copy of the text, to be drawn before it."""
        for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            self.text(x + dx * height * 0.07, y + dy * height * 0.07, text, font, height, colour, fit)

    def text(self, x: float, y: float, text: str, font: str, height: float, colour: Colour, fit: float = 1e9) -> float:
        """Centred text no wider than `fit`. Returns its size: its height, or half its width if that is more."""
        face = sized(font, height)
        if (length := face.getlength(text)) > fit:
            face = sized(font, height * fit / length)
        left, top, right, bottom = face.getbbox(text)
        self.draw.text((x - (left + right) / 2, y - (top + bottom) / 2), text, colour, face)
        return max(bottom - top, (right - left) / 2)

    def blocks(self, x: float, y: float, mask: Pixels, height: float, colour: Colour, fit: float) -> float:
        """As `text`, for a mask whose pixels become squares."""
        scale = min(height / len(mask), fit / mask.shape[1])
        shape = Image.fromarray(mask).resize(
            [max(1, round(side * scale)) for side in mask.shape[::-1]], Image.Resampling.BOX
        )
        self.image.paste(colour, (round(x - shape.width / 2), round(y - shape.height / 2)), shape)
        return max(shape.height, shape.width / 2)

    def spaced(self, x: float, y: float, text: str, font: str, height: float, colour: Colour, spacing: float) -> float:
        """As `text`, with the characters so many times as far apart: small print runs together."""
        face = sized(font, height)
        left, top, right, bottom = face.getbbox(text)
        right += (spacing - 1) * face.getlength(text[:-1])
        for place, character in enumerate(text):
            start = x - (left + right) / 2 + spacing * face.getlength(text[:place])
            self.draw.text((start, y - (top + bottom) / 2), character, colour, face)
        return max(bottom - top, (right - left) / 2)
