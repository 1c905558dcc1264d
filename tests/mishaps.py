"""What befalls a picture before the reader sees it. None of this is how training paints."""

from PIL import Image, ImageDraw, ImageFilter, ImageFont


def sticky_note(image, box):
    left, top, right, bottom = box
    side = right - left
    pen = ImageDraw.Draw(image)
    pen.polygon([(left - 2, top + side / 8), (right, top - 3), (right + side / 7, bottom), (left, bottom + 4)], "khaki")
    pen.text(((left + right) / 2, (top + bottom) / 2), "milk", "navy", ImageFont.load_default(side / 3), "mm")


def heart(image, box):
    left, top, right, bottom = box
    side, pen = right - left, ImageDraw.Draw(image)
    for start in (left, left + 0.45 * side):
        pen.ellipse((start, top + 0.05 * side, start + 0.55 * side, top + 0.6 * side), "crimson")
    pen.polygon([(left + 2, top + 0.42 * side), (right - 2, top + 0.42 * side), (left + side / 2, bottom)], "crimson")


def redaction(image, box):
    left, top, right, bottom = box
    side = right - left
    ImageDraw.Draw(image).rectangle(
        (left + 0.2 * side, top + 0.27 * side, right + side / 4, bottom - 0.27 * side), "teal"
    )


def raindrop(image, box):
    side = box[2] - box[0]
    drop = Image.new("L", image.size)
    ImageDraw.Draw(drop).ellipse(
        [at + side * inward for at, inward in zip(box, (0.15, 0.15, -0.15, -0.15), strict=True)], 255
    )
    image.paste(image.filter(ImageFilter.BoxBlur(side / 5)), mask=drop)


COVERS = (sticky_note, heart, redaction, raindrop)
