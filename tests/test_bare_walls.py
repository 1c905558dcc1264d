"""The verdict on boards of bare walls, with the networks and the ink made to say just what is wanted."""

from dataclasses import replace
from itertools import compress, product
from random import Random

import numpy as np
import pytest

import patchlens
from patchlens.reader.seen_position import position_of
from patchlens.solver.coach.hints import coach
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Patch, Wall
from patchlens.solver.position import with_position
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.ink import Ink
from patchlens.vision.sides import sides_of
from tests.helpers import parse

SIDE = 7
SIDES = sides_of(SIDE, SIDE)
STRIPS = patchlens.solve(parse("7 . . . . . .\n" * SIDE))


def walls_between(owners):
    first, second = owners.ravel()[SIDES.cells]
    return first != second


def judged(
    result,
    seen,
    inked=None,
    filled=False,
    struck=False,
    shown=None,
    unseen=-8.0,
    faint=False,
    odds_of_faint=3.9,
    **planes,
):
    """The network sees walls on the sides `seen`, and the sides `inked` have ink. None is a screen, with no ink.

    A screen has lines on the sides `shown`, which are those that are seen unless they are given.
    Each of the `planes`, named as in `odds_of_filled`, replaces one of the network's.
    """
    no, nothing = np.full((SIDE, SIDE), -8.0), np.zeros(len(SIDES.walls))
    view = np.full((16 * SIDE + 32, 16 * SIDE + 32, 4), 200, np.uint8)
    view[16:-16, 16:-16][np.kron(filled * np.ones_like(no), np.ones((16, 16))) > 0] = 150
    lines = inked > 0.5 if inked is not None else seen if shown is None else shown
    for row, col, side in compress(SIDES.walls, lines):
        turned, along, across = (view, row, col) if side == "right" else (view.swapaxes(0, 1), col, row)
        turned[16 * along + 16 : 16 * along + 32, 16 * across + 31 : 16 * across + 33, :3] = 0
    odds = BoardOdds(
        np.where(seen, 6.0, np.where(False if shown is None else shown, unseen, -8)),
        nothing - 8,
        np.where(filled, 8.0, no),
        no,
        no,
        no,
        0,
        (),
        view,
    )
    odds = replace(odds, walls=np.where(faint, odds_of_faint, odds.walls), struck=np.where(struck, 6.0, odds.struck))
    odds = replace(odds, **{name.removeprefix("odds_of_"): plane for name, plane in planes.items()})
    ink = None if inked is None else Ink(False, *[0.004 + 0.02 * inked] * 2, nothing, nothing, nothing, nothing > 0)
    played, walls, unread = position_of(odds, ink, result.puzzle, result, ())
    return with_position(result, played, Deadline(), walls=walls, unread=unread)


def on_paper(result, owners):
    return judged(result, walls_between(owners), walls_between(owners))


def solved(seed):
    result, owners = patchlens.solve(patchlens.generate("shikaku", (SIDE, SIDE), seed=seed)), np.zeros((SIDE, SIDE))
    for number, (top, left, height, width) in enumerate(result.patches, 1):
        owners[top : top + height, left : left + width] = number
    return result, owners


def only(*walls):
    return np.array([wall in walls for wall in SIDES.walls])


@pytest.mark.parametrize("seed", range(6))
def test_a_cell_that_went_to_its_neighbour_is_a_mistake(seed):
    result, owners = solved(seed)
    assert on_paper(result, owners).work == "done"
    free = set(product(range(SIDE), repeat=2)) - {clue.cell for clue in result.puzzle.clues}
    for (row, col), (down, across) in product(sorted(free), [(0, 1), (1, 0), (0, -1), (-1, 0)]):
        beside = row + down, col + across
        if min(beside) >= 0 and max(beside) < SIDE and owners[beside] != owners[row, col]:
            moved = owners.copy()
            moved[row, col] = owners[beside]
            assert on_paper(result, moved).work == "wrong", (row, col, beside)
            assert judged(result, walls_between(moved)).work == "wrong", (row, col, beside)


@pytest.mark.parametrize("seed", range(6))
def test_the_verdict_on_any_walls_is_whether_the_solution_has_them(seed):
    (result, owners), rng = solved(seed), Random(seed)
    for _ in range(60):
        drawn = owners * np.isin(owners, rng.sample(range(1, 20), rng.choice((5, 12, 19))))
        if rng.random() < 0.7:
            top, left = rng.randrange(SIDE - 1), rng.randrange(SIDE - 1)
            drawn[top : top + rng.randint(1, 4), left : left + rng.randint(1, 4)] = -1
        walls, right = walls_between(drawn), walls_between(owners)
        sound = "done" if (walls == right).all() else "right-so-far" if walls.any() else "untouched"
        assert on_paper(result, drawn).work == ("wrong" if (walls & ~right).any() else sound)


def test_a_short_rectangle_is_wrong_in_ink_but_unfinished_in_an_app():
    owners, short = np.zeros((SIDE, SIDE)), Patch(0, 0, 1, 4)
    owners[0, :4] = 1
    in_app, in_ink = judged(STRIPS, walls_between(owners), filled=owners > 0), on_paper(STRIPS, owners)
    assert (in_app.work, in_app.unfinished, in_app.mistakes, in_app.walls) == ("right-so-far", (short,), (), ())
    assert (in_ink.work, in_ink.unfinished, in_ink.mistakes, in_ink.stray_walls) == ("wrong", (), (short,), ())

    *_, why, removal = coach(in_ink, in_ink.played, Deadline()).stages
    assert [mark.patch for mark in why.marks if mark.kind == "wall"] == [Wall(0, 3, "right").across]
    assert (removal.remove, removal.erase) == ((short,), (Wall(0, 3, "right"),))


def test_what_an_apps_patches_leave_over_is_no_patch():
    owners = np.arange(SIDE).repeat(SIDE).reshape(SIDE, SIDE)
    assert judged(STRIPS, walls_between(owners), filled=owners != 3).right == SIDE - 1
    assert on_paper(STRIPS, owners).right == SIDE


STRAY, RIGHT = Wall(3, 3, "right"), [Wall(0, col, "below") for col in range(SIDE)]


@pytest.mark.parametrize(
    ("seen", "inked", "work"),
    [
        ([STRAY], [STRAY], "wrong"),
        ([STRAY], [], "unsure"),
        ([], [STRAY], "unsure"),
        ([], [Wall(3, 3, "below")], "unsure"),
        ([], [], "right-so-far"),
    ],
)
def test_a_verdict_needs_both_the_network_and_the_ink(seen, inked, work):
    result = judged(STRIPS, only(*RIGHT, *seen), only(*RIGHT, *inked))
    assert result.work == work
    assert ((3, 3) in result.unread_marks) == (work == "unsure")


@pytest.mark.parametrize(
    ("seen", "shown", "work"),
    [
        ([STRAY], [STRAY], "wrong"),
        ([STRAY], [], "unsure"),
        ([], [STRAY], "unsure"),
        ([], [Wall(3, 3, "below")], "unsure"),
        ([], [], "right-so-far"),
    ],
)
def test_on_a_screen_a_verdict_needs_both_the_network_and_the_pixels(seen, shown, work):
    assert judged(STRIPS, only(*RIGHT, *seen), shown=only(*RIGHT, *shown), unseen=-2.5).work == work


def test_a_clue_that_seems_to_cut_a_patch_short_is_unread():
    owners = np.zeros((SIDE, SIDE))
    owners[0, :4] = 1, 2, 2, 2
    result = judged(STRIPS, walls_between(owners), filled=owners > 0)
    assert (result.work, result.unread_marks) == ("unsure", ((0, 0),))


def test_a_filled_patch_that_is_a_cell_too_long_is_not_passed_by_the_wall_that_the_solution_expects():
    result = patchlens.solve(parse("6 . . . . . 1\n" + "7 . . . . . .\n" * 6))
    owners = np.zeros((SIDE, SIDE), int)
    owners[0] = 1
    unseen = only(Wall(0, 5, "right"))
    assert judged(result, walls_between(owners), filled=owners > 0, faint=unseen, odds_of_faint=-4).work == "unsure"


def test_one_stroke_among_walls_of_two_is_never_passed_over():
    ink = only(*RIGHT) + 0.4 * only(STRAY)
    assert judged(STRIPS, only(*RIGHT), ink, shown=only(STRAY), unseen=-4).work == "unsure"


@pytest.mark.parametrize(("faint", "work"), [(Wall(0, 2, "right"), "unsure"), (Wall(4, 2, "right"), "right-so-far")])
def test_a_faint_wall_counts_where_it_would_close_an_outline(faint, work):
    ink = only(*RIGHT[:3]) + 0.32 * only(faint)
    assert judged(STRIPS, only(*RIGHT[:3]), ink, faint=only(faint), odds_of_faint=-0.2).work == work


def test_a_wall_that_shows_along_most_of_its_length_is_whole():
    assert judged(STRIPS, only(*RIGHT[1:]), only(*RIGHT)).played == (Patch(0, 0, 1, SIDE),)


def test_a_line_that_is_struck_out_is_no_wall_and_only_a_sure_one_beside_it_accuses():
    beside = Wall(4, 3, "right")
    assert judged(STRIPS, only(*RIGHT), only(*RIGHT, STRAY), struck=only(STRAY)).work == "right-so-far"
    seen, inked = only(*RIGHT, beside), only(*RIGHT, STRAY, beside)
    assert judged(STRIPS, seen, inked, struck=only(STRAY), faint=only(beside)).work == "unsure"
    assert judged(STRIPS, seen, inked, struck=only(STRAY)).work == "wrong"


def test_where_most_marks_are_unread_nobody_is_accused():
    assert judged(STRIPS, only(STRAY), only(*RIGHT, STRAY)).work == "unsure"


def cells_with(odds):
    plane = np.full((SIDE, SIDE), -8.0)
    for cell, own in odds.items():
        plane[cell] = own
    return plane


def test_a_fill_that_ends_beside_a_clue_is_a_wall_unless_it_is_only_that_clues_tint():
    owners = np.zeros((SIDE, SIDE))
    owners[:2, 0] = 1  # across two strips
    walls, by_clue = walls_between(owners), only(Wall(0, 0, "right"), Wall(1, 0, "right"))
    said = {"faint": by_clue, "odds_of_faint": 2.4, "odds_of_filled": cells_with({(0, 0): 3, (1, 0): 3})}
    assert judged(STRIPS, walls, filled=owners > 0, **said).mistakes == (Patch(0, 0, 2, 1),)
    said["odds_of_filled"], owners[1, 0] = cells_with({(0, 0): 3}), 0
    assert judged(STRIPS, walls_between(owners), filled=owners > 0, **said).mistakes == ()


def test_a_lone_filled_cell_beside_a_clue_that_may_be_filled_too_is_no_cursor():
    owners = np.zeros((SIDE, SIDE))
    owners[3, 1] = 1
    for clue, unread in ((-8, ()), (-0.5, ((3, 0),))):
        fills = cells_with({(3, 0): clue, (3, 1): 8})
        assert judged(STRIPS, walls_between(owners), filled=owners > 0, odds_of_filled=fills).unread_marks == unread


def test_a_loop_that_shows_only_as_a_fill_is_not_passed_over():
    loop = cells_with({(3, 2): 4, (3, 3): 4})
    end = only(Wall(3, 3, "right"))
    assert judged(STRIPS, only(*RIGHT), only(*RIGHT), faint=end, odds_of_faint=-1, odds_of_filled=loop).work == "unsure"
    assert judged(STRIPS, only(*RIGHT), only(*RIGHT), faint=end, odds_of_faint=-1).work == "right-so-far"


def test_pale_crayon_that_the_network_takes_for_bare_is_unread():
    owners = np.arange(SIDE).clip(max=SIDE - 2).repeat(SIDE).reshape(SIDE, SIDE)
    walls, pale = walls_between(owners), owners == SIDE - 2
    for odds, work in ((-3.5, "unsure"), (-8, "right-so-far")):  # the second is a shadow
        assert judged(STRIPS, walls, walls, filled=pale, odds_of_filled=np.where(pale, odds, -8.0)).work == work


def test_hints_of_several_right_walls_are_unread_even_with_no_ink():
    for count, work in ((1, "right-so-far"), (2, "unsure")):
        hints = only(*(Wall(3, col, "below") for col in range(count)))
        assert judged(STRIPS, only(*RIGHT), only(*RIGHT), faint=hints, odds_of_faint=-1).work == work


def test_a_trace_counts_only_where_it_is_like_the_players_own_walls():
    for own, stray, work in ((9, -0.3, "right-so-far"), (2, -0.3, "unsure"), (9, 0.8, "unsure")):
        odds = np.select([only(*RIGHT), only(STRAY)], [own, stray], -8)
        assert judged(STRIPS, only(*RIGHT), only(*RIGHT) + 0.25 * only(STRAY), odds_of_walls=odds).work == work


@pytest.mark.parametrize(("length", "seen", "work"), [(1, 4.2, "wrong"), (3, 4.2, "unsure"), (3, 6.0, "wrong")])
def test_a_long_line_in_a_fill_must_be_plainer_to_accuse(length, seen, work):
    walls = walls_between(np.arange(SIDE).repeat(SIDE).reshape(SIDE, SIDE))
    line = only(*(Wall(row, 3, "right") for row in range(length)))
    odds, ink = np.select([walls, line], [10, seen], -8), 0.3 * line + 0.6 * walls
    assert judged(STRIPS, walls, ink, filled=True, odds_of_walls=odds).work == work


def test_as_much_ink_as_the_players_walls_have_is_no_trace_even_in_a_fill():
    owners = np.arange(SIDE).repeat(SIDE).reshape(SIDE, SIDE)
    walls = walls_between(owners)
    ink = walls + 1.1 * only(STRAY)
    assert judged(STRIPS, walls, ink, filled=True, faint=only(STRAY), odds_of_faint=0.1).work == "unsure"


def test_the_strokes_that_strike_a_line_out_are_no_scrawl():
    for cell, work in (((3, 3), "right-so-far"), ((5, 5), "unsure")):
        scrawl = cells_with({cell: 3})
        assert (
            judged(STRIPS, only(*RIGHT), only(*RIGHT, STRAY), struck=only(STRAY), odds_of_scrawled=scrawl).work == work
        )
