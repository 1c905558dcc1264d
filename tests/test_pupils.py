"""What pupils and scanners really do, drawn by the benchmark's simulator, which shares no code with the training."""

import json
from random import Random

import pytest

import patchlens
from benchmarks.pupils.drawing import Pupil
from benchmarks.pupils.sheets import Kind, random_sheet, simulate
from patchlens.classroom.rows import verdict_of
from tests.helpers import SHARED, needs_shared

KINDS = {
    "a wall that is a cell off": Kind("wall-off"),
    "a rectangle that is too short": Kind("too-short", pen="biro"),
    "one wall too many": Kind("extra-side", pen="dark-pencil"),
    "loops": Kind("done", "loops"),
    "boxes inside the lines": Kind("done", "boxes", scan="colour"),
    "ruled lines": Kind("done", "ruled"),
    "crayon": Kind("done", "crayon", scan="colour"),
    "neighbours in one colour": Kind("done", "one-colour", "dark-pencil", "colour"),
    "counting in the cells": Kind("done", notes="counting"),
    "sizes in the patches": Kind("done", notes="sizes"),
    "a wall that is struck out": Kind("done", pen="biro", correction="zigzag"),
    "a wall that is rubbed out": Kind("done", pen="dark-pencil", correction="rubbed-out"),
    "the back showing through": Kind("part-done", pen="biro", flaw="showing-through"),
    "counting in a photocopy": Kind("done", pen="biro", scan="photocopy", notes="counting"),
    "hatching in black and white": Kind("done", "hatched", "dark-pencil", "one-bit"),
    "bold hatching": Kind("done", "hatched", "felt", "one-bit"),
    "a line that is rubbed out on a bare sheet": Kind("untouched", correction="rubbed-out"),
    "a wrong first box in black and white": Kind("misplaced", "boxes", "dark-pencil", "one-bit"),
    "highlighter": Kind("extra-side", "each-patch", "highlighter", "colour"),
    "a streak": Kind("part-done", pen="biro", flaw="streak"),
}


def verdicts(kind, game="shikaku", count=4):
    """What is said of each of a few such sheets, and the truth."""
    for seed in range(count):
        sheet = simulate(patchlens.generate(game, (7, 7), seed=seed), kind._replace(dpi=150), Random(seed))
        result = patchlens.solve_screenshot(sheet.picture, ocr="builtin", timeout=120)
        yield verdict_of(result), sheet.label["work"]


@pytest.mark.parametrize("kind", KINDS)
def test_most_sheets_of_each_kind_get_their_verdict_and_none_another(kind):
    found = list(verdicts(KINDS[kind]))
    assert all(said in (truth, "unsure") for said, truth in found), found
    assert sum(said == truth for said, truth in found) >= len(found) - 1, found


@pytest.mark.parametrize(
    ("seed", "number"), [(7009, 238), (2137, 87), (7007, 294)], ids=["hatched", "hatched too", "badges showing through"]
)
def test_the_clues_of_a_hard_sheet_are_read_with_no_doubt(seed, number):
    sheet = random_sheet(seed, number)
    result = patchlens.solve_screenshot(sheet.picture, ocr="builtin", timeout=120)
    assert (result.puzzle, result.doubts) == (patchlens.Puzzle.from_dict(sheet.label), ())


@pytest.mark.parametrize(
    ("seed", "number"),
    [
        (8002, 538),
        (8001, 487),
        (8004, 1360),
        (8001, 261),
        (8004, 942),
        (8002, 710),
        (8003, 1020),
        (8004, 647),
        (8005, 755),
        (2161, 211),
    ],
    ids=[
        "a frame shows through crayon",
        "a frame shows through beside light pencil",
        "a long line is rubbed out in black and white",
        "a wrong wall touches a struck one",
        "a wrong wall lies in dark crayon",
        "a photocopy has lost most of the highlighter",
        "a streak hides the last wall",
        "a wrong wall lies in hatching, beside a badge",
        "a scan has kept a struck line and lost the crayon",
        "a scan has blackened a piece of a frame under crayon",
    ],
)
def test_a_misleading_sheet_gets_no_untrue_verdict(seed, number):
    sheet = random_sheet(seed, number)
    result = patchlens.solve_screenshot(sheet.picture, ocr="builtin", timeout=120)
    assert verdict_of(result) in (sheet.label["work"], "unsure")


def test_a_doubt_that_leaves_the_solution_alone_leaves_the_verdict_alone(command, tmp_path):
    (path := tmp_path / "scan.jpg").write_bytes(random_sheet(8001, 538).picture)  # dark crayon covers a blank badge
    line = json.loads(command("check", path, "--timeout", 600, "--json")[1])
    assert (line["verdict"], len(line["doubts"]), line["patches"]) == ("wrong", 1, [])


def test_counting_whose_crayon_is_lost_is_not_called_untouched(monkeypatch):
    monkeypatch.setattr(Pupil, "draw", lambda *_: None)
    sheet = simulate(
        patchlens.generate("shikaku", (7, 7), seed=0),
        Kind("done", "crayon", scan="one-bit", notes="counting"),
        Random(0),
    )
    assert verdict_of(patchlens.solve_screenshot(sheet.picture, ocr="builtin", timeout=120)) == "unsure"


def test_our_patches_print_survives_a_dark_photocopy():
    assert list(verdicts(Kind("done", pen="biro", scan="photocopy"), "patches", 3)) == [("done", "done")] * 3


@needs_shared
def test_the_data_folders_sheets():
    labels = sorted((SHARED / "sheets").glob("*.json"))
    sheets = [next(path for path in label.parent.glob(f"{label.stem}.*") if path != label) for label in labels]
    said = [verdict_of(patchlens.solve_screenshot(sheet, timeout=120)) for sheet in sheets]
    truths = [json.loads(label.read_text())["work"] for label in labels]
    assert all(one in (truth, "unsure") for one, truth in zip(said, truths, strict=True))
    assert said.count("unsure") <= 2
