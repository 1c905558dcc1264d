import json
from random import Random

import pytest

import patchlens
from patchlens.solver.coach.practice import exercise
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import game_of
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import Call, reply
from tests.cards import check_cards
from tests.helpers import EXAMPLE, parse

SQUARE, TWO, TALL, SIX, WRONG = [0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3], [1, 2, 2, 1]
GAME = [
    [2000, [], [SQUARE]],
    [5000, [], [WRONG]],
    [45_000, [], [TALL]],  # no pause of its own: the wrong patch is to blame
    [72_000, [WRONG], []],
    [73_000, [], [TWO]],
    [81_000, [], [SIX]],
]


def ask(name, seconds=600, **data):
    body = json.dumps({"puzzle": parse(EXAMPLE).to_dict(), **data}).encode()
    return json.loads(reply(HANDLERS[name], Call(body, {}, Deadline(seconds))).body)


def test_a_review_names_the_three_costliest_places_and_what_there_was_to_see():
    answer = ask("review", moves=GAME)
    assert answer["verdicts"] == ["right", "wrong", "right", "erased", "right", "right"]
    assert [(place["title"], place["move"], place["played"]) for place in answer["places"]] == [
        ("A pause of 2 s", 0, []),
        ("A wrong patch cost 1 min 10 s", 1, [SQUARE]),
        ("A pause of 8 s", 5, [SQUARE, TALL, TWO]),
    ]
    _, mistake, pause = answer["places"]
    assert (mistake["argument"], pause["argument"]) == ("No room", "Only fit")
    assert mistake["stages"][0]["text"].startswith("With it there, the marked wide 6 has no room.")
    assert pause["stages"][-1]["place"] == SIX


def test_a_wrong_patch_that_is_never_taken_off_costs_to_the_end():
    assert [place["cost"] for place in ask("review", moves=GAME[:3])["places"]] == [2000, 43_000]
    assert ask("review", moves=[])["places"] == []


def places(*moves):
    return [(place["title"], place["move"], place["played"]) for place in ask("review", moves=moves)["places"]]


@pytest.mark.parametrize("erased", [[TWO], [SQUARE, TWO]], ids=["erase or Undo", "Restart"])
def test_a_pause_lasts_through_erasing_and_drawing_again(erased):
    stuck = [[2000, [], [SQUARE]], [4000, [], [TWO]], [44_000, erased, []], [46_000, [], erased], [48_000, [], [TALL]]]
    assert places(*stuck, [50_000, [], [SIX]])[-1] == ("A pause of 44 s", 2, [SQUARE, TWO])
    assert places(*stuck[:3])[-1] == ("A pause of 40 s", 2, [SQUARE, TWO])


def test_no_time_is_blamed_on_both_a_pause_and_a_wrong_patch():
    moves = [[0, [], [SQUARE]], [40_000, [SQUARE], []], [43_000, [], [WRONG]], [50_000, [WRONG], []]]
    assert places(*moves) == [("A pause of 40 s", 1, [SQUARE]), ("A wrong patch cost 10 s", 2, [])]


def test_patches_that_were_carried_over_are_the_position_and_cost_no_pause():
    assert places([3, [], [SQUARE, TWO]], [9003, [], [TALL]], [9400, [], [SIX]]) == [
        ("A pause of 9 s", 1, [SQUARE, TWO])
    ]
    assert places([0, [], [SQUARE, WRONG]], [9000, [WRONG], []]) == [("A wrong patch cost 9 s", 0, [SQUARE])]


def test_a_wrong_patch_that_came_back_is_one_place():
    moves = [[9000, [], [WRONG]], [20_000, [WRONG], []], [21_000, [], [WRONG]], [50_000, [WRONG], []]]
    assert [(place["move"], place["cost"]) for place in ask("review", moves=moves)["places"]] == [(2, 30_000)]


@pytest.mark.parametrize("moves", [None, [[1, []]], [["1", [], []]], GAME[::-1], [[-1, [], []]], [[1, [], [[9, 9]]]]])
def test_bad_moves_are_refused(moves):
    assert "reload" in ask("review", moves=moves)["error"]


@pytest.mark.parametrize(
    ("game", "argument"),
    [("patches", "Only reach"), ("shikaku", "Shared cells"), ("sashikaku", "Stranded cell"), ("shikaku", "Only fit")],
)
def test_more_like_this_needs_the_same_argument(game, argument):
    result, hint = exercise(game, argument, Random(1), Deadline())
    assert (game_of(result.puzzle), result.status) == (game, "unique")
    assert set(hint.result.played) < set(result.patches)
    again = patchlens.hint(result.puzzle, hint.result.played)
    assert argument in {step.technique for step in again.steps}
    check_cards(again.to_dict())


@pytest.mark.parametrize("game", ["patches", "shikaku", "sashikaku"])
def test_the_commonest_argument_against_a_mistake_has_positions_in_every_game(game):
    result, hint = exercise(game, "No room", Random(1), Deadline())
    assert "No room" in [stage.title for stage in hint.stages]
    assert hint.stages[-1].place in set(result.patches) - set(hint.result.played)
    assert patchlens.hint(result.puzzle, hint.result.played).argument not in ("Only fit", "Only reach")
    check_cards(hint.to_dict())


def test_the_page_gets_an_exercise_or_a_reason():
    answer = ask("practice", argument="Only reach")
    assert answer["stages"][-1]["place"] in answer["solution"]
    assert "rare" in ask("practice", seconds=0, argument="Pocket")["error"]
    assert "reload" in ask("practice", argument="Guess")["error"]
