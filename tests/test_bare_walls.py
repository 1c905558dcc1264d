"""The verdict on boards of bare walls, each of which is plainly seen."""

from itertools import product
from random import Random

import numpy as np
import pytest

import patchlens
from patchlens.screenshot.position import position_of
from patchlens.solver.deadline import Deadline
from patchlens.solver.position import with_position
from patchlens.vision.board_odds import BoardOdds
from tests.helpers import parse

SIDE = 7


def work(result, owners, faint=np.s_[:0]):
    """Of a photo with a wall between any two cells whose owners differ. Those below the `faint` cells barely show."""
    across, down = (np.where(np.diff(owners, axis=axis), 4.0, -8.0) for axis in (1, 0))
    down[faint] = 0.1
    no = np.full(owners.shape, -8.0)
    tones = np.random.default_rng(0).uniform(200, 204, (SIDE, SIDE, 1)).repeat(3, axis=2)
    view = np.full((16 * SIDE + 32, 16 * SIDE + 32, 4), 200, np.uint8)
    played, walls, unread = position_of(
        BoardOdds(across, down, no, no, no, no, (), tones, view), result.puzzle, result, ()
    )
    return with_position(result, played, Deadline(), walls=walls, unread=unread).work


def solved(seed):
    result, owners = patchlens.solve(patchlens.generate("shikaku", (SIDE, SIDE), seed=seed)), np.zeros((SIDE, SIDE))
    for number, (top, left, height, width) in enumerate(result.patches, 1):
        owners[top : top + height, left : left + width] = number
    return result, owners


@pytest.mark.parametrize("seed", range(6))
def test_a_cell_that_went_to_its_neighbour_is_a_mistake(seed):
    result, owners = solved(seed)
    assert work(result, owners) == "done"
    free = set(product(range(SIDE), repeat=2)) - {clue.cell for clue in result.puzzle.clues}
    for (row, col), (down, across) in product(sorted(free), [(0, 1), (1, 0), (0, -1), (-1, 0)]):
        beside = row + down, col + across
        if min(beside) >= 0 and max(beside) < SIDE and owners[beside] != owners[row, col]:
            moved = owners.copy()
            moved[row, col] = owners[beside]
            assert work(result, moved) == "wrong", (row, col, beside)


@pytest.mark.parametrize("seed", range(6))
def test_a_rectangle_across_a_true_wall_is_a_mistake_whatever_clues_it_holds(seed):
    (result, owners), rng = solved(seed), Random(seed)
    for _ in range(60):
        top, left = rng.randrange(SIDE - 1), rng.randrange(SIDE - 1)
        drawn = owners * np.isin(owners, rng.sample(range(1, 20), rng.choice((5, 12, 19))))
        drawn[top : top + rng.randint(1, 4), left : left + rng.randint(2, 4)] = -1
        touched = owners[drawn < 0]
        if len(set(touched)) > 1 and np.isin(owners, touched).sum() > len(touched):
            assert work(result, drawn) == "wrong"


@pytest.mark.parametrize("seed", range(6))
def test_any_choice_of_right_patches_is_right(seed):
    (result, owners), rng = solved(seed), Random(seed)
    for _ in range(20):
        some = rng.sample(range(1, len(result.patches) + 1), rng.randint(1, len(result.patches)))
        assert work(result, owners * np.isin(owners, some)) in ("right-so-far", "done")


def test_a_wrong_patch_whose_end_barely_shows_is_not_named():
    result = patchlens.solve(parse("7 . . . . . .\n" * SIDE))
    owners = np.zeros((SIDE, SIDE))
    owners[2:4, :5] = 1
    assert work(result, owners) == "wrong"
    assert work(result, owners, faint=np.s_[[1, 3], 4]) == "unsure"
