"""The painters in training/, and the reader's accuracy on what they paint.

Everything is lettered in the font that comes with Pillow, so these tests need no system font and no browser.
"""

import importlib
import json
import sys
from collections import Counter
from itertools import chain
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageFont

import patchlens
from patchlens import InputError, Puzzle, Result
from patchlens.solver.model import Patch
from patchlens.vision import views
from training import board_examples, cell_examples, fit, grid_examples, wall_examples
from training.paint import fonts
from training.puzzles import painted

BOARDS = 16


@pytest.fixture(autouse=True, scope="module")
def pillows_font(tmp_path_factory):
    path = tmp_path_factory.mktemp("font") / "default.ttf"
    path.write_bytes(ImageFont.load_default(20).font_bytes)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fonts, "_catalogue", lambda hand: ([str(path)], [1.0]))
        yield


def read(pixels):
    try:
        return patchlens.solve_screenshot(pixels, ocr="builtin", timeout=120)
    except InputError as error:
        return Result.failure(error)


def puzzle_of(label):
    return Puzzle.from_dict({key: label[key] for key in ("rule", "rows", "cols", "clues")})


def examples_of(module, pictures):
    examples = list(chain.from_iterable(module.examples(Random(seed)) for seed in range(pictures)))
    assert examples
    assert all(view.dtype == np.uint8 and np.isfinite(label).all() for view, label in examples)
    return examples


def test_painted_boards_are_read_and_nobody_is_wrongly_accused():
    """Painted boards are often badly worn, so some are rightly doubted.

    The floors leave room for another version of Pillow or NumPy, which paints other pixels.
    """
    tally = Counter()
    for seed in range(BOARDS):
        pixels, label = painted(Random(f"accuracy {seed}"), mishap="none")
        result, exact = read(pixels), puzzle_of(label)
        assert result.puzzle == exact or not result.confident, f"board {seed} is confidently wrong"
        tally.update(exact=result.puzzle == exact, confident=result.confident)
        if result.puzzle == exact and "work" in label:
            wrong = label["work"] == "wrong"
            assert result.work in (label["work"], "unsure"), f"board {seed} has an untrue verdict"
            named = wrong and Patch(*label["played"][0]) in result.mistakes
            tally.update(judged=result.work == label["work"], labelled=1, wrong=wrong, named=named)
    assert tally["exact"] >= BOARDS - 3, tally
    assert tally["confident"] >= BOARDS / 2, tally
    assert tally["judged"] >= 2 * tally["labelled"] / 3 >= BOARDS / 3, tally
    assert tally["named"] > tally["wrong"] / 2 > 1, tally


@pytest.mark.parametrize("mishap", ["turned", "misprint", "cover", "banner", "crop"])
def test_no_mishap_makes_the_reader_confidently_wrong(mishap):
    pixels, label = painted(Random(f"{mishap} 0"), mishap=mishap)
    result = read(pixels)
    assert result.puzzle == puzzle_of(label) or not result.confident


def test_cell_examples_have_the_shapes_that_the_network_takes():
    for view, label in examples_of(cell_examples, 3):
        assert views.cell_input(view[None]).shape == (1, 3, views.CELL_VIEW, views.CELL_VIEW)
        kind, *digits = label[: 1 + views.PLACES]
        assert label.shape == (1 + views.PLACES + 7,)  # then illegible, written, icon, turn, and three for the ink
        assert kind in (cell_examples.IGNORED, *range(len(views.KINDS)))
        assert set(digits) <= {cell_examples.IGNORED, *range(views.NO_DIGIT + 1)}


def test_grid_examples_have_the_shapes_that_the_network_takes():
    cells = grid_examples.WINDOW
    for view, label in examples_of(grid_examples, 2):
        assert views.grid_input(view[None]).shape == (1, 4, cells * views.GRID_STRIDE, cells * views.GRID_STRIDE)
        assert label.shape == (4, cells, cells)


def test_board_examples_have_the_shapes_that_the_network_takes():
    for view, label in examples_of(board_examples, 3):
        planes, rows, cols = label.shape
        assert planes == len(views.BOARD_PLANES)
        assert (rows - 2, cols - 2) in board_examples.SIZES
        assert views.board_input(view[None]).shape == (1, 12, rows * views.BOARD_SPAN, cols * views.BOARD_SPAN)


def test_wall_examples_have_the_shapes_that_the_network_takes():
    for view, label in examples_of(wall_examples, 3):
        planes, rows, cols = label.shape
        assert planes == 8 and (rows - 1, cols - 1) in wall_examples.SIZES
        assert views.wall_input(view[None]).shape == (1, 4, rows * views.WALL_SPAN, cols * views.WALL_SPAN)


def test_the_priors_are_fitted_to_two_pictures(tmp_path, monkeypatch, capsys):
    for seed in range(2):
        pixels, label = painted(Random(f"fit {seed}"), mishap="none")
        Image.fromarray(pixels).save(tmp_path / f"{seed}.png")
        (tmp_path / f"{seed}.json").write_text(json.dumps(label))
    monkeypatch.setattr(fit, "SHIPPED", dict(list(fit.SHIPPED.items())[:2]))  # each prior takes several readings
    monkeypatch.setattr(sys, "argv", ["fit", str(tmp_path)])
    fit.main()
    _, *rows = (line.split("\t") for line in capsys.readouterr().out.splitlines())
    assert {name: float(value) for name, value, _, _ in rows} == fit.SHIPPED


@pytest.mark.parametrize("name", ["cell", "grid", "board", "wall"])
def test_each_network_gets_a_gradient_from_its_examples(name):
    torch = pytest.importorskip("torch")
    recipe = importlib.import_module("training.__main__").RECIPES[name]
    drawn = [example for seed in range(4) for example in recipe.draw(Random(seed))]
    alike = [example for example in drawn if example[0].shape == drawn[0][0].shape]
    pixels, labels = (np.stack(part) for part in zip(*alike, strict=True))
    inputs, labels = (torch.from_numpy(np.array(part, np.float32)) for part in recipe.vary(pixels, labels, Random(0)))
    network = recipe.network()
    recipe.loss(network(inputs), labels).backward()
    gradient = next(network.parameters()).grad
    assert gradient.isfinite().all()
    assert gradient.any()
