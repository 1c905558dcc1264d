"""Take the README's picture of the main job: python -m tools.make_picture"""

import io
import json
import re
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from tools.browser import chromium
from tools.local_server import running

ROOT = Path(__file__).parent.parent
WIDTH, HEIGHT, GAP, DENSITY = 390, 720, 24, 1.5
SAMPLE = ROOT / "samples" / "patches-light.png"
SMUDGED = (2, 4)  # the cell whose clue is made hard to read


def framed(screenshot: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(screenshot)).convert("RGBA")
    box, mask = (0, 0, image.width - 1, image.height - 1), Image.new("L", image.size)
    ImageDraw.Draw(image).rounded_rectangle(box, GAP, outline="#c9c7c0", width=2)
    ImageDraw.Draw(mask).rounded_rectangle(box, GAP, 255)
    image.putalpha(mask)
    return image


def smudged() -> bytes:
    image, label = Image.open(SAMPLE).convert("RGB"), json.loads(SAMPLE.with_suffix(".json").read_text())
    (left, top, right, _), (row, col) = label["box"], SMUDGED
    side = (right - left) / label["cols"]
    x, y, reach = round(left + (col + 0.5) * side), round(top + (row + 0.5) * side), round(0.2 * side)
    box = (x - reach, y - reach, x + reach, y + reach)
    image.paste(image.crop(box).filter(ImageFilter.GaussianBlur(side / 16)), box)
    image.save(packed := io.BytesIO(), "PNG")
    return packed.getvalue()


def main() -> None:
    scenes = []
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=DENSITY)

        def take(selector: str) -> None:
            page.locator(selector).first.wait_for()
            page.mouse.move(0, 0)
            page.wait_for_timeout(500)
            scenes.append(framed(page.screenshot()))

        page.goto(server.url)
        take("#open")
        page.set_input_files("#file", {"name": "screenshot.png", "mimeType": "image/png", "buffer": smudged()})
        take("#doubts")
        page.get_by_label(re.compile("(Keep|Make it) 4$")).click()
        page.locator("#lettered").wait_for()
        page.wait_for_timeout(500)
        page.click("#copy")
        take("#lettered")
    pitch = round((WIDTH + GAP) * DENSITY)
    sheet = Image.new("RGBA", (len(scenes) * pitch - round(GAP * DENSITY), round(HEIGHT * DENSITY)))
    for index, scene in enumerate(scenes):
        sheet.paste(scene, (index * pitch, 0))
    sheet.save(ROOT / "docs" / "page.png", optimize=True)


if __name__ == "__main__":
    main()
