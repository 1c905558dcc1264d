"""The choice among readings, with the networks made to waver."""

import threading
from dataclasses import replace
from itertools import count
from random import Random

import numpy as np
import pytest

import patchlens
from patchlens.inputs import opening
from patchlens.reader import boards, entry, search
from patchlens.reader.grid_reading import Guess
from patchlens.solver import deadline
from patchlens.solver.deadline import Budget, Deadline
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Content, Puzzle, with_cell
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.vision import evidence
from patchlens.vision.cell_odds import NO_NUMBER
from patchlens.vision.grids import Edge
from patchlens.vision.scan import find_grids
from tests.helpers import drawn, needs_shared, parse, sample, saved, shared_lines, text_of

SHIKAKU = parse("4 . . 4\n. . 2 .\n. . . .\n6 . . .")


@pytest.fixture
def read(monkeypatch):
    """Reads a drawing of the puzzle, but with these chances of numbers in one cell."""

    def run(puzzle, cell, chances, **options):
        guesses = sorted(
            (Guess(Content(number), chance) for number, chance in chances.items()), key=lambda g: -g.chance
        )

        def wavering(*arguments, interpret=search.interpret):
            reading = interpret(*arguments)
            return replace(reading, guesses={at: guesses if at == cell else own for at, own in reading.guesses.items()})

        with monkeypatch.context() as patch:
            patch.setattr(search, "interpret", wavering)
            image = saved(drawn(text_of(puzzle).replace("None", "?")))
            return patchlens.solve_screenshot(image, **{"ocr": "builtin"} | options)

    return run


def test_a_second_guess_that_the_solver_prefers_is_always_doubted(read):
    result = read(SHIKAKU, (3, 0), {8: 0.97, 6: 0.03})
    assert (result.puzzle, result.status) == (SHIKAKU, "unique")
    assert [(doubt[:2], doubt.alternatives) for doubt in result.doubts] == [((3, 0), ())]
    assert "saw “8”" in result.doubts[0].message


def test_a_second_guess_that_the_rules_exclude_is_no_doubt(read):
    assert read(SHIKAKU, (3, 0), {6: 0.6, 8: 0.4}).confident


def test_a_line_too_many_is_dropped_in_silence_only_where_that_was_a_close_call(monkeypatch):
    def doubts(odds):
        def with_a_bare_row(picture, *_):
            grid, clear = next(grid for scale in find_grids(picture) for grid in scale), Edge((6, 6), (-6, -6))
            yield [replace(grid, support=6, edges=(Edge((odds, 6), (-6, -6)), clear, clear, clear))]

        monkeypatch.setattr(boards, "find_grids", with_a_bare_row)
        result = patchlens.solve_screenshot(saved(drawn(". . . .\n" + text_of(SHIKAKU))), ocr="builtin")
        assert result.puzzle == SHIKAKU
        return any("looked like 5 × 4" in doubt.message for doubt in result.doubts)

    assert (doubts(0.5), doubts(4)) == (False, True)


def test_a_doubted_zero_does_not_make_a_sashikaku(read):
    assert read(SHIKAKU, (3, 0), {0: 0.7, 6: 0.3}).puzzle == SHIKAKU


def test_a_sashikaku_with_no_zero_is_repaired(read):
    puzzles = (generate("sashikaku", 5, 5, Random(seed), None, Deadline()) for seed in range(200))
    puzzle = next(puzzle for puzzle in puzzles if all(clue.number for clue in puzzle.clues))
    clue = puzzle.clues[0]
    assert read(puzzle, clue.cell, {7: 0.8, clue.number: 0.2}).puzzle == puzzle


OPEN = with_cell(with_cell(parse("3 . . . . . 4\n7 . . . . . .\n. . . 7 . . ."), (0, 6), Content()), (2, 3), Content())


def test_a_doubt_offers_only_what_is_solvable(read):
    result = read(OPEN, (0, 0), {3: 0.4, 88: 0.3, 0: 0.2, 5: 0.1})
    assert result.puzzle == OPEN
    assert [(doubt[:2], doubt.alternatives) for doubt in result.doubts] == [((0, 0), (Content(5),))]


def test_a_doubt_offers_the_true_value_that_the_reader_never_guessed(read):
    result = read(SHIKAKU, (3, 0), {8: 0.5, 88: 0.3, 0: 0.2})
    (doubt,) = result.doubts
    assert (result.status, doubt.alternatives[0]) == ("none", Content(6))
    assert not {Content(88), Content(0)} & set(doubt.alternatives)


def test_ink_that_could_be_any_number_does_not_pass_for_a_blank(monkeypatch):
    """So a pointer on a badge is seen."""
    path, puzzle, _ = sample("patches-light")
    clue = next(clue for clue in puzzle.clues if clue.number)
    numbers = np.zeros(NO_NUMBER + 1)
    numbers[50:90], numbers[NO_NUMBER] = 0.01, 0.6

    def pointed_at(*arguments, odds=evidence.cell_odds):
        return {
            at: replace(seen, numbers=numbers) if at == clue.cell else seen for at, seen in odds(*arguments).items()
        }

    monkeypatch.setattr(evidence, "cell_odds", pointed_at)
    result = patchlens.solve_screenshot(path, ocr="builtin")
    (doubt,) = (doubt for doubt in result.doubts if doubt[:2] == clue.cell)
    assert clue in result.puzzle.clues or clue.content in doubt.alternatives


@pytest.mark.parametrize(("clue", "doubted"), [(".", [(0, 2)]), ("3", []), ("2", [])])
def test_the_faintest_cover_is_doubted_only_where_a_clue_is_missing(monkeypatch, clue, doubted):
    monkeypatch.setattr(evidence.BoardOdds, "covers", lambda _: {(0, 2): 0.065})
    text = f"4 . . 4 4\n. . {clue} . .\n. . . . .\n6 . . . .\n. 5 . . ."
    result = patchlens.solve_screenshot(saved(drawn(text)), rule="area")
    assert [doubt[:2] for doubt in result.doubts if doubt.row is not None] == doubted


@pytest.mark.parametrize(("chance", "doubted"), [(0.998, []), (0.97, [(3, 0)])])
def test_a_lone_blank_is_doubted_unless_it_is_plainly_a_question_mark(read, chance, doubted):
    puzzle = with_cell(SHIKAKU, (3, 0), Content())
    result = read(puzzle, (3, 0), {None: chance})
    assert (result.puzzle, [doubt[:2] for doubt in result.doubts]) == (puzzle, doubted)


def test_a_lone_blank_with_no_ink_is_doubted_however_sure(read, monkeypatch):
    monkeypatch.setattr(evidence.CellOdds, "contrast", property(lambda seen: float(seen.numbered > 0.5)), raising=False)
    result = read(with_cell(SHIKAKU, (3, 0), Content()), (3, 0), {None: 0.998})
    assert [(doubt[:2], doubt.alternatives) for doubt in result.doubts] == [((3, 0), (Content(6),))]


def test_tesseract_settles_a_mild_doubt(read, tesseract):
    assert len(read(OPEN, (0, 0), {3: 0.8, 5: 0.2}).doubts) == 1
    assert read(OPEN, (0, 0), {3: 0.8, 5: 0.2}, ocr="auto").confident


def test_an_undecided_reading_is_not_passed_over(read, monkeypatch):
    """Were it taken for unsolvable, the second guess would win."""

    def slow(puzzle, limit):
        return Result("timeout", "", puzzle, "timeout") if puzzle == OPEN else decide(puzzle, limit)

    monkeypatch.setattr(search, "decide", slow)
    result = read(OPEN, (0, 0), {3: 0.9, 5: 0.1})
    assert (result.puzzle, result.status) == (OPEN, "unique")


@needs_shared
def test_a_trial_is_bounded_by_work_and_not_by_time():
    (hard,) = (data for data in shared_lines("stress") if "mutilated-linked" in data["id"])
    assert decide(Puzzle.from_dict(hard), Budget(2, Deadline())).status == "timeout"


def test_a_clean_screenshot_is_solved_once(monkeypatch):
    solved = []
    for module in (search, entry):
        monkeypatch.setattr(module, "decide", lambda puzzle, limit: solved.append(puzzle) or decide(puzzle, limit))
    path, puzzle, _ = sample("patches-light")
    assert patchlens.solve_screenshot(path).confident
    assert solved == [puzzle]


def test_several_solutions_of_a_picture_point_at_a_clue():
    typed = patchlens.solve(parse(text := "2 . 3\n. 2 .\n2 . ."))
    seen = patchlens.solve_screenshot(saved(drawn(text)))
    row, col, _, choices = seen.doubts[0]
    assert (seen.status, choices, "misread" in typed.message) == ("multiple", (), False)
    assert seen.message.endswith(f"a clue is probably misread; the likeliest is at row {row + 1}, column {col + 1}.")
    assert any(patch.holds(row, col) for patch in set(seen.patches) - set(seen.other_patches))


def test_each_choice_for_a_picture_with_several_solutions_leaves_just_one():
    seen = patchlens.solve_screenshot(saved(drawn("? . . ?\n. . . .\n6 . . 2\n. . . .")), rule="area", timeout=600)
    row, col, _, choices = seen.doubts[0]
    assert (seen.status, row) == ("multiple", 0)
    assert {patchlens.solve(with_cell(seen.puzzle, (row, col), choice)).status for choice in choices} == {"unique"}


def test_the_time_limit_holds_in_every_stage_and_names_it(monkeypatch):
    """The clock ticks once each time that it is looked at, so each limit ends the job at another point."""
    path, puzzle, _ = sample("shikaku-dark")
    monkeypatch.setattr(opening, "LOOK_EVERY", None)
    messages = []
    for ticks in (0, 4, 10**6):
        monkeypatch.setattr(deadline, "time", type("Clock", (), {"monotonic": count().__next__}))
        result = patchlens.solve_screenshot(path, timeout=ticks)
        messages.append(result.message)
        assert (result.status, result.puzzle) == (("unique", puzzle) if ticks == 10**6 else ("timeout", None))
    assert "being decoded" in messages[0]
    assert "being read" in messages[1]


def test_a_decoder_that_does_not_return_is_left_behind(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(opening, "decode", lambda *_: release.wait())
    result = patchlens.solve_screenshot(sample("shikaku-dark")[0], timeout=0.05)
    release.set()
    assert (result.status, "being decoded" in result.message) == ("timeout", True)
