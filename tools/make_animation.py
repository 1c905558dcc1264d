"""Draw docs/live.md's animation of a watched game, from a game of our own: python -m tools.make_animation"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

import patchlens
from patchlens.solver.model import Patch
from tools.browser import chromium
from tools.local_server import running
from tools.make_picture import GAP, ROOT, framed
from tools.make_samples import STUCK
from tools.streams import STAND_IN, game_picture, show

GAME_PART = (170, 0, 630, 600)  # of its picture
FIRST, SECOND, WRONG, THIRD = Patch(0, 0, 2, 3), Patch(0, 5, 4, 1), Patch(3, 0, 3, 2), Patch(2, 2, 3, 3)
# What the player has drawn, or the button that they press; the title that follows; and milliseconds on it.
SCENES: list[tuple[list[Patch] | str, str, int]] = [
    ([], "0 of 7", 900),
    ([FIRST], "1 of 7", 700),
    ([FIRST, SECOND], "2 of 7", 700),
    ([FIRST, SECOND, WRONG], "3 of 7", 1300),
    ("Give me a hint", "A mistake", 1400),
    ("Show me where", "", 1800),
    ([FIRST, SECOND], "2 of 7", 1000),
    ("Give me a hint", "", 2500),
    ([FIRST, SECOND, THIRD], "3 of 7", 1400),
]


def main() -> None:
    [puzzle], frames = patchlens.parse(STUCK), []
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as server, chromium() as browser:
        tab, page = browser.new_page(), browser.new_page(viewport={"width": 360, "height": 600})
        page.add_init_script(f"delete window.documentPictureInPicture; {STAND_IN}")
        page.goto(server.url)
        show(page, game := game_picture(tab, puzzle))
        page.get_by_role("button", name="Watch a tab").click()
        for step, title, _ in SCENES:
            if isinstance(step, str):
                page.get_by_role("button", name=step).click()
                page.mouse.move(0, 0)
            else:
                show(page, game := game_picture(tab, puzzle, step, "header { padding-inline: 200px }"))
            expect(page.locator("#verdict-title")).to_contain_text(title, timeout=30_000)
            page.wait_for_timeout(1000)
            Image.open(io.BytesIO(game)).crop(GAME_PART).save(part := io.BytesIO(), "PNG")
            left, right = framed(part.getvalue()), framed(page.screenshot(style="#live-where { display: none }"))
            frames.append(frame := Image.new("RGBA", (left.width + GAP + right.width, left.height)))
            frame.paste(left)
            frame.paste(right, (left.width + GAP, 0))
    times = [milliseconds for *_, milliseconds in SCENES]
    frames[0].save(ROOT / "docs" / "live.webp", save_all=True, append_images=frames[1:], duration=times, quality=80)


if __name__ == "__main__":
    main()
