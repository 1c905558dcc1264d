"""Take the README's picture of the coach: python -m tools.make_picture"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tools.browser import chromium
from tools.local_server import running

ROOT = Path(__file__).parent.parent
WIDTH, HEIGHT, GAP, DENSITY = 390, 664, 24, 1.5
SCENES = ["A mistake", "Why", "The patch"]  # the coach's titles


def framed(screenshot: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(screenshot)).convert("RGBA")
    box, mask = (0, 0, image.width - 1, image.height - 1), Image.new("L", image.size)
    ImageDraw.Draw(image).rounded_rectangle(box, GAP, outline="#c9c7c0", width=2)
    ImageDraw.Draw(mask).rounded_rectangle(box, GAP, 255)
    image.putalpha(mask)
    return image


def main() -> None:
    pitch = round((WIDTH + GAP) * DENSITY)
    sheet = Image.new("RGBA", (len(SCENES) * pitch - round(GAP * DENSITY), round(HEIGHT * DENSITY)))
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=DENSITY)
        page.goto(server.url)
        page.get_by_role("button", name="Find my mistake").click()
        page.locator("#why").wait_for()
        for index, title in enumerate(SCENES):
            while page.locator("#verdict-title").inner_text() != title:
                page.locator("#why:visible, #hint-next:visible").click()
                page.wait_for_timeout(500)
            page.mouse.move(0, 0)
            sheet.paste(framed(page.screenshot()), (index * pitch, 0))
    sheet.save(ROOT / "docs" / "page.png", optimize=True)


if __name__ == "__main__":
    main()
