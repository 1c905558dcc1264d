"""The main job in WebKit, the engine of every iPhone browser."""

import pytest

import patchlens
from patchlens.pictures.lettering import lettered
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


@pytest.mark.parametrize("size", [(1024, 700), (390, 664)])
@pytest.mark.parametrize("count", [5, 12])
def test_a_short_list_of_patches_shows_whole(webkit, server, size, count):
    """WebKit hides an idle scrollbar, so a list that is cut off between two lines seems to end there."""
    webkit.resize(*size)
    webkit.open(f"{server}?p=1a{count}x2-{'2Aa' * count}")
    last = webkit.find(f"#list li:nth-child({count})")
    edge = "return arguments[0].getBoundingClientRect().bottom"
    assert webkit.run(edge, last) < webkit.run(edge, webkit.find("#list")) + 1
