"""The player's own patches, from a picture."""

import json

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

import patchlens
from patchlens.render.colours import RED
from patchlens.solver.model import Patch
from tests.helpers import SAMPLES, drawn, parse, sample, saved

BOARD = "4 . . 4 . .\n. . 2 . . 8\n. . . . . .\n6 . . . . .\n. . . . 5 .\n. 5 . . . 2"
RIGHT, WRONG, SHORT = Patch(0, 0, 2, 2), Patch(1, 2, 2, 1), Patch(5, 0, 1, 3)


def box(patch, grown=0):
    top, left, height, width = patch
    return (
        60 * (left + 1) - grown,
        60 * (top + 1) - grown,
        60 * (left + width + 1) + grown,
        60 * (top + height + 1) + grown,
    )


def walled(patches, text=BOARD):
    image = drawn(text, frame=4)
    for patch in patches:
        ImageDraw.Draw(image).rectangle(box(patch, 2), outline="green", width=5)
    return image


def filled(patches):
    image = drawn(BOARD)
    for number, patch in enumerate(patches):
        colour = ((230, 60, 60), (40, 120, 230), (240, 170, 20))[number % 3]
        ImageDraw.Draw(image, "RGBA").rounded_rectangle(box(patch, -3), 8, (*colour, 90), colour, 3)
    return image


@pytest.mark.parametrize(
    "theme", [lambda image: image, ImageOps.invert, lambda image: image.rotate(90)], ids=["light", "dark", "turned"]
)
@pytest.mark.parametrize("app", [walled, filled])
def test_right_wrong_and_unfinished_patches(app, theme):
    result = patchlens.solve_screenshot(saved(theme(app([RIGHT, WRONG, SHORT]))))
    assert (result.puzzle, result.confident) == (parse(BOARD), True)
    assert (result.played, result.mistakes, result.unfinished) == ((RIGHT, WRONG, SHORT), (WRONG,), (SHORT,))


def test_a_loose_wall_is_no_patch():
    assert patchlens.solve_screenshot(saved(walled([RIGHT, Patch(3, 3, 2, 0)]))).played == (RIGHT,)


def test_a_gap_that_other_patches_enclose_is_not_held_against_the_player():
    around = [Patch(0, 3, 2, 2), Patch(2, 0, 2, 3)]  # they leave the 4 and the 2 in one rectangle
    result = patchlens.solve_screenshot(saved(walled(around)))
    assert (set(result.played), result.mistakes) == (set(around), (around[0],))


def test_nothing_is_a_mistake_where_the_clues_are_at_fault():
    result = patchlens.solve_screenshot(saved(walled([WRONG], BOARD.replace("8", "9"))))
    assert (result.status, result.played, result.mistakes) == ("none", (WRONG,), ())


@pytest.mark.parametrize("name", [path.stem for path in SAMPLES if path.stem != "patches-stuck"])
def test_the_samples(name):
    result = patchlens.solve_screenshot(sample(name)[0])
    assert result.played == result.patches[: {"patches-dark": 2, "shikaku-dark": 3}.get(name, 0)]


def test_the_stuck_sample():
    path = sample("patches-stuck")[0]
    result, label = patchlens.solve_screenshot(path), json.loads(path.with_suffix(".json").read_text())
    assert sorted(map(list, result.played)) == sorted(label["played"])
    assert result.mistakes == (Patch(3, 0, 3, 2),)


def test_the_command_and_its_overlay_show_a_mistake(command, tmp_path):
    (path := tmp_path / "stuck.png").write_bytes(saved(filled([RIGHT, WRONG])))
    status, out, _ = command("solve", path, "--overlay", overlay := tmp_path / "seen.png")
    assert (status, "Mistake: the patch drawn on rows 2–3, column 3" in out) == (0, True)
    red = (np.asarray(Image.open(overlay)) == RED).all(axis=2)
    left, top, right, bottom = box(WRONG)
    assert red[top:bottom, left:right].sum() == red.sum() > 0


def coloured(patches):
    """As an app that fills cells, and draws its lines on top."""
    image = drawn(BOARD)
    fills = Image.new("RGB", image.size, "white")
    for number, patch in enumerate(patches):
        ImageDraw.Draw(fills).rectangle(box(patch), f"hsv({137 * number % 360},70%,100%)")
    return ImageChops.multiply(image, fills)


@pytest.mark.parametrize("left", [None, 0, 2, -1])
def test_the_last_gap_is_no_patch(left):
    solution = patchlens.solve(parse(BOARD)).patches
    played = tuple(patch for patch in solution if left is None or patch != solution[left])
    result = patchlens.solve_screenshot(saved(coloured(played)))
    assert (result.played, result.work) == (played, "done" if left is None else "right-so-far")
