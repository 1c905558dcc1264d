"""The reader on a seeded set of invented apps, which needs no data but our own.

The floors leave room for another machine's fonts. Nothing may be confidently wrong, and nobody wrongly accused.
"""

import json
from collections import Counter
from random import Random

import pytest
from PIL import Image

import patchlens
from benchmarks.invented_apps import draw_apps
from patchlens import InputError, Puzzle, Result
from patchlens.solver.model import Patch
from tests.helpers import saved
from tests.mishaps import COVERS

COUNT = 24


@pytest.fixture(scope="module")
def apps(browser, tmp_path_factory):
    """Each picture, with its puzzle and its label."""
    found = []
    for stuck in (False, True):
        for path in draw_apps(browser, tmp_path_factory.mktemp("apps"), f"check {stuck}", range(COUNT), stuck=stuck):
            label = json.loads(path.with_suffix(".json").read_text())
            found.append((Image.open(path).convert("RGB"), Puzzle.from_dict(label), label))
    return found


def read(image, puzzle):
    try:
        result = patchlens.solve_screenshot(saved(image, compress_level=1), ocr="builtin", timeout=120)
    except InputError as error:
        return Result.failure(error)
    assert result.puzzle == puzzle or not result.confident, "confidently wrong"
    return result


def test_clues_and_positions(apps):
    tally = Counter()
    for image, puzzle, label in apps:
        result = read(image, puzzle)
        if result.puzzle == puzzle:
            drawn = {Patch(*patch) for patch in label["played"]}
            wrong = {patch for patch in drawn if not any(true.contains(patch) for true in result.patches)}
            assert set(result.mistakes) <= wrong, "wrongly accused"
            assert not wrong or result.work in ("wrong", "unsure"), "a false all-clear"
            assert drawn or not result.played, "an untouched board was given a patch"
            seen = {patch for patch in drawn if patch.height * patch.width > 1} <= set(result.played)
            tally.update(
                exact=1, undoubted=result.confident, position=seen, wrong=len(wrong), named=len(result.mistakes)
            )
    assert tally["exact"] >= 2 * COUNT - 2, tally
    assert tally["undoubted"] >= 2 * COUNT - 4, tally
    assert tally["position"] >= 2 * COUNT - 7, tally
    assert tally["named"] >= 0.85 * tally["wrong"] > COUNT / 2, tally


def test_unfamiliar_looks_that_once_misled_it(browser, tmp_path):
    """Size tags on black patches, digits of blocks, glows that pass for blank clues, tiny zeros and a fading fill."""
    exact = 0
    for seed, numbers, stuck in (("2113", (94, 116, 41, 105), False), ("5001", (150, 40, 79, 127, 43), True)):
        for path in draw_apps(browser, tmp_path, seed, numbers, stuck=stuck, unfamiliar=True):
            puzzle = Puzzle.from_dict(json.loads(path.with_suffix(".json").read_text()))
            result = read(Image.open(path).convert("RGB"), puzzle)
            assert not stuck or result.puzzle != puzzle or result.work in ("wrong", "unsure"), path.name
            exact += result.puzzle == puzzle
    assert exact >= 7


def test_turned(apps):
    results = [
        (read(image.rotate(90 * (1 + n % 3), expand=True), puzzle), puzzle)
        for n, (image, puzzle, _) in enumerate(apps[::2])
    ]
    assert sum(result.puzzle == puzzle for result, puzzle in results) >= COUNT - 2


def test_a_covered_clue_is_pointed_at(apps):
    rng, pointed = Random(0), 0
    for number, (image, puzzle, label) in enumerate(apps[1::2]):
        row, col = cell = rng.choice([clue.cell for clue in puzzle.clues if clue.number is not None])
        left, top, right, _ = label["box"]
        side, covered = (right - left) / puzzle.cols, image.copy()
        COVERS[number % len(COVERS)](
            covered, (left + col * side, top + row * side, left + (col + 1) * side, top + (row + 1) * side)
        )
        pointed += cell in [doubt[:2] for doubt in read(covered, puzzle).doubts]
    assert pointed >= COUNT - 2
