"""Pages, frames and sizes on the device, where the browser decodes: what it cannot read, the app says."""

import struct
import zlib

from playwright.sync_api import expect

from tests.browser.device import START, STUCK, ask
from tests.browser.driving import press
from tests.helpers import sample
from tests.test_lookalikes import FILES
from tests.test_pages_and_frames import BLANK, BOARDS, DARK, PUZZLES, several


def png_of_size(width, height):
    """Its header alone, after which a browser gives up."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + zlib.crc32(header).to_bytes(4)


def test_the_device_reads_frames_and_says_what_it_cannot_read(enter):
    page = enter()
    page.locator("#frame[data-ready]").wait_for()

    def read(data):
        answer = ask(page, "read", data)
        (board,) = answer["boards"]
        return board["puzzle"], answer["remark"], " ".join(doubt["message"] for doubt in board["doubts"])

    for kind in ("GIF", "WEBP", "PNG"):
        remark = "This is frame 3 of 4 in the animation, the last that shows clues."
        assert read(several(kind, BLANK, *BOARDS[:2], DARK)) == (PUZZLES[1].to_dict(), remark, "")
    large = [frame.convert("L").crop((0, 0, 2700, 2700)) for frame in (*BOARDS[:2], DARK)]
    assert "room for only some" in read(several("GIF", *large))[2]

    page.workers[0].evaluate("delete self.ImageDecoder")  # as in an older Safari
    puzzle, _, doubt = read(several("GIF", *BOARDS))
    assert (puzzle, "could open only the first" in doubt) == (PUZZLES[0].to_dict(), True)
    assert "Not all frames were read" in ask(page, "read", several("GIF", BLANK, *BOARDS))["refusal"]["message"]

    tiff = several("TIFF", *BOARDS, compression="tiff_lzw")
    assert "none of the 3 pages was read" in ask(page, "read", tiff)["notes"][0]
    page.workers[0].evaluate(
        "() => { const usual = createImageBitmap; self.createImageBitmap = (blob) => "
        "usual(blob.size > 99 ? new ImageData(9, 9) : blob) }"  # as Safari does, it opens a TIFF
    )
    assert "only the first page" in ask(page, "read?page=2", tiff)["notes"][0]

    for size, words in (
        ((40_000, 40_000), "is too large"),
        ((9_000, 9_000), "too large for this"),
        ((9, 9), "damaged"),
    ):
        assert words in ask(page, "read", png_of_size(*size))["error"]
    assert FILES["xlsx"][1] in ask(page, "read", FILES["xlsx"][0])["error"]


def test_a_lone_picture_needs_no_preview_to_be_marked_again(enter):
    page = enter()
    page.locator("#frame[data-ready]").wait_for()
    assert ask(page, "read", STUCK)["preview"].startswith("data:image/jpeg")
    assert ask(page, "read?alone=1", STUCK)["preview"] == ""
    assert ask(page, "read?alone=1", several("GIF", BLANK, *BOARDS))["preview"].startswith("data:image/jpeg")

    page.set_input_files("#file", sample("patches-stuck")[0])
    expect(page.locator("[data-work=wrong]")).to_be_attached(timeout=START)
    page.click("#adjust")
    expect(page.locator("#corners-area img")).to_have_js_property("naturalWidth", int.from_bytes(STUCK[16:20]))
    press(page, "Read again")
    expect(page.locator("#corners")).to_be_hidden()
    expect(page.locator("[data-work=wrong]")).to_be_attached()
