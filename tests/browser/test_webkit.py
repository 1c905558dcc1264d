"""The main job in WebKit, the engine of every iPhone browser."""

import time

import patchlens
from patchlens.render.text import lettered
from tests.helpers import sample

PATH, PUZZLE, _ = sample("shikaku-dark")
CLUE = PUZZLE.clues[0]


def verdict(webkit, status):
    webkit.find(f"#verdict[data-status={status}]")


def test_upload_spoil_correct_and_copy(webkit, server):
    webkit.resize(1280, 900)
    webkit.open(server)
    webkit.upload("#file", PATH.read_bytes())
    verdict(webkit, "unique")
    assert len(webkit.all("#board .patch")) == len(PUZZLE.clues)
    for number, status in ((17, "none"), (CLUE.number, "unique")):
        webkit.click("#board .paper", 0.99, 0.99)
        webkit.click("#board .paper", (CLUE.col + 0.5) / PUZZLE.cols, (CLUE.row + 0.5) / PUZZLE.rows)
        webkit.type(str(number))
        verdict(webkit, status)
    webkit.click("#copy")
    assert webkit.clipboard() == lettered(PUZZLE, patchlens.solve(PUZZLE).patches)


def test_on_a_phone_the_mistake_shows_and_the_hints_end_in_the_solution(webkit, server):
    path, puzzle, _ = sample("patches-stuck")
    webkit.resize(390, 664)
    webkit.open(f"{server}?show=start")
    webkit.upload("#file", path.read_bytes())
    webkit.find("#board .hint-mistake")
    whole = """const { top, bottom, right } = arguments[0].getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight && right <= innerWidth && bottom - top > 40"""
    assert all(webkit.run(whole, webkit.find(part)) for part in ("#board .paper", "#verdict", "#copy", "#more"))
    webkit.click("#why")

    def said():
        return webkit.run("return arguments[0].textContent", webkit.find("#finding")), len(webkit.all("#board .patch"))

    for _ in range(10 * len(puzzle.clues)):
        if webkit.all("#hint-next:disabled"):
            break
        before = said()
        time.sleep(0.42)  # or it would be a double tap
        webkit.click("#hint-next")
        webkit.until(lambda before=before: said() != before)
    assert "the board is full" in said()[0]
    assert said()[1] == len(puzzle.clues)


def test_a_short_list_of_patches_shows_whole(webkit, server):
    """WebKit hides an idle scrollbar, so a list that is cut off between two lines seems to end there."""
    webkit.resize(1024, 700)
    webkit.open(f"{server}?p=1a12x2-{'2Aa' * 12}")
    webkit.click("#puzzle .top .switch button")  # the profile may have chosen hints
    last = webkit.find("#list li:nth-child(12)")
    edge = "return arguments[0].getBoundingClientRect().bottom"
    assert 0 < webkit.run(edge, last) <= webkit.run(edge, webkit.find("#finding"))
