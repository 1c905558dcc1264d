"""The Python names that scripts use, and the examples in their manual."""

import doctest
import io
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import patchlens
from patchlens import InputError
from patchlens.formats.writing import FORMATS
from tests.helpers import EXAMPLE, EXAMPLE_SOLVED, ROOT, drawn, opened, parse, sample, saved
from tests.test_reader import SUDOKU

PATH, PUZZLE, _ = sample("patches-light")


def refusal(function, *arguments, **flags):
    with pytest.raises(InputError) as caught:
        function(*arguments, **flags)
    return caught.value.reason, caught.value.message


def test_the_manual_has_an_example_of_each_name_and_it_is_true(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {}, "api.md", None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
    functions = [name for name in patchlens.__all__ if name.islower()]
    assert [name for name in functions if f"patchlens.{name}(" not in text] == []


def test_importing_loads_no_library_for_pictures_pdfs_or_text():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys; from patchlens import *; print(*sys.modules)"], text=True
    )
    assert not {"cv2", "numpy", "PIL", "pydyf", "regex", "patchlens.formats"} & set(loaded.split())


def test_parse_gives_every_puzzle_or_names_the_bad_line():
    assert patchlens.parse(f"{EXAMPLE}\n\n\n2 .\n2 .") == [parse(EXAMPLE), parse("2 .\n2 .")]
    assert patchlens.parse(EXAMPLE.encode("utf-16"), rule="difference")[0].rule == "difference"
    assert refusal(patchlens.parse, "2x2:4c\n2x2:4zz")[1].startswith("Line 2: ")
    assert [refusal(patchlens.parse, bad)[0] for bad in ("", "hello", PATH)] == [
        "empty",
        "unknown-format",
        "bad-option",
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_to_text_is_what_convert_prints_and_parses_back(command, name):
    puzzle = sample("shikaku-light")[1]
    assert command("convert", puzzle.to_text("json"), "--to", name)[1] == f"{puzzle.to_text(name)}\n"
    assert patchlens.parse(puzzle.to_text(name)) == [puzzle]


def test_to_text_loses_nothing_silently():
    assert [refusal(PUZZLE.to_text, name)[0] for name in ("puzzlink", "pdf")] == ["cannot-convert", "bad-option"]


def test_a_result_gives_its_letters_and_both_draw_themselves():
    def labels(thing):
        return {element.text for element in ElementTree.fromstring(thing._repr_svg_()).iter()}

    result = patchlens.solve(puzzle := parse(EXAMPLE))
    assert result.lettered == EXAMPLE_SOLVED
    assert labels(result) - labels(puzzle) == {"A 2×2", "B 2×1", "C 4×1", "D 2×3"}
    unsolvable = patchlens.solve(parse("3 .\n. 2"))
    assert (unsolvable.lettered, labels(unsolvable)) == ("", labels(unsolvable.puzzle))


def test_a_hint_and_an_explanation_print_briefly_and_draw_themselves():
    hint, explanation = patchlens.hint(PUZZLE), patchlens.explain(PUZZLE)
    assert max(len(repr(thing)) for thing in (PUZZLE, hint, hint.result, explanation)) < 200
    assert str(hint).splitlines() == [stage.text for stage in hint.stages]
    for thing, count in ((hint, len(hint.stages)), (explanation, len(explanation.steps))):
        parts = ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")
        assert [part.tag.split("}")[-1] for part in parts] == ["p", "svg"] * count


def test_a_result_prints_as_the_command_does_and_leads_with_the_mistake(command):
    result = patchlens.solve_screenshot(stuck := sample("patches-stuck")[0], timeout=600)
    assert command("solve", stuck, "--timeout", 600)[1] == f"{result}\n"
    assert str(result).startswith("One of your patches is wrong.\nMistake: the patch drawn on rows 4–6")
    assert "One of your patches is wrong." in repr(result)


def test_the_emoji_are_one_kind_for_each_patch_and_none_without_a_solution():
    result = patchlens.solve(parse(EXAMPLE))
    rows = result.emoji.splitlines()
    squares = [{rows[row][col] for row, col in patch.cells()} for patch in result.patches]
    assert (list(map(len, rows)), list(map(len, squares))) == ([4] * 4, [1] * 4)
    assert squares[1] not in (squares[0], squares[2], squares[3])
    assert patchlens.solve(parse("3 .\n. 2")).emoji == ""


def test_the_manuals_bot_replies_with_words_and_a_picture():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)
    exec(code, names := {"patchlens": patchlens})
    assert len(code.splitlines()) <= 10
    stuck, fresh, nothing = (
        names["reply"](data) for data in (sample("patches-stuck")[0].read_bytes(), PATH.read_bytes(), b"")
    )
    assert stuck[0].startswith("One of your patches is wrong.")
    assert [Image.open(io.BytesIO(picture)).format for _, picture in (stuck, fresh)] == ["PNG", "PNG"]
    assert ("A A" in fresh[0], "empty" in nothing[0], nothing[1]) == (True, True, None)


def test_anyway_goes_on_with_what_looks_like_another_game():
    sudoku = saved(drawn(SUDOKU))
    assert refusal(patchlens.solve_screenshot, sudoku, timeout=600)[0] == "other-game"
    result = patchlens.solve_screenshot(sudoku, anyway=True, timeout=600)
    assert (result.puzzle.rows, bool(result.doubts)) == (6, True)
    assert patchlens.solve_all(sudoku, anyway=True, timeout=600)[0].puzzle == result.puzzle


def test_generate_agrees_with_the_command(command):
    assert patchlens.generate(seed=1).to_dict() == json.loads(command("generate", "--seed", 1)[1])
    puzzle = patchlens.generate("sashikaku", size=(5, 6), seed=0, difficulty="easy")
    assert (puzzle.rule, puzzle.rows, puzzle.cols, patchlens.explain(puzzle).difficulty) == ("difference", 5, 6, "easy")
    for bad in ({"game": "sudoku"}, {"difficulty": "evil"}, {"size": 7}, {"timeout": "soon"}):
        assert refusal(patchlens.generate, **bad)[0] == "bad-option"
    with pytest.raises(TimeoutError):
        patchlens.generate(timeout=0)


def just_written(image):
    image.save(packed := io.BytesIO(), "PNG")
    return packed


@pytest.mark.parametrize(
    "form", [just_written, Image.Image.quantize, np.asarray, lambda image: np.asarray(image.convert("RGBA")) / 255]
)
def test_a_screenshot_may_be_any_object_that_holds_one(form):
    assert patchlens.solve_screenshot(form(opened("patches-light")), timeout=600).puzzle == PUZZLE


def test_objects_that_hold_no_image_are_refused():
    with PATH.open("rb") as closed:
        unread = Image.open(closed)
    huge = np.broadcast_to(np.float64(0), (40_000, 40_000, 3))
    things = [7, closed, unread, np.zeros((3, 40, 40)), np.array([["a"]]), np.zeros((0, 0, 3)), huge]
    reasons = ["bad-option", "unreadable-file", "bad-image", "bad-image", "bad-image", "empty", "too-large"]
    assert [refusal(patchlens.solve_screenshot, thing)[0] for thing in things] == reasons


def test_solve_all_keeps_a_bad_puzzle_in_its_place(tmp_path):
    (path := tmp_path / "three.txt").write_text(text := "2x2:4c\n2x2:4zz\n2x2:2b2")
    with path.open() as stream:
        for source in (path, str(path), text, text.encode(), stream, io.StringIO(text)):
            assert [result.status for result in patchlens.solve_all(source)] == ["unique", "error", "multiple"]
    assert [refusal(patchlens.solve_all, bad)[0] for bad in (b"hello", "absent.png")] == ["unknown-format", "not-found"]


def test_solve_all_passes_over_a_page_with_no_board():
    blank = Image.new("RGB", (60, 80), "white")
    (result,) = patchlens.solve_all(
        saved(blank, "PDF", save_all=True, append_images=[opened("patches-light")]), timeout=600
    )
    assert (result.puzzle, result.page, result.board) == (PUZZLE, 2, 1)
    assert refusal(patchlens.solve_all, blank, timeout=600)[0] == "no-grid"
