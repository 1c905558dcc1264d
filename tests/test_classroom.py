"""A class's sheets: making a set, and checking it, by the command and by the pages' handlers."""

import csv
import html
import io
import json
import sys

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import patchlens
from patchlens import InputError, Puzzle
from patchlens.cli.printing import lettered
from patchlens.render.paper.number import sheet_number
from patchlens.solver.deadline import Deadline
from patchlens.ui.handlers import HANDLERS, printing
from patchlens.ui.handlers.call import Call, reply
from tests.helpers import EXAMPLE, drawn, opened, parse, sample, saved, text_of

TABLES = {3, 4, 6, 8, 9, 12}
SOLUTION = [[0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3]]


def sheet(played, **more):
    return parse(EXAMPLE).to_dict() | {"played": played} | more


def pages(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def ask(name, body):
    answer = reply(HANDLERS[name], Call(body if isinstance(body, bytes) else json.dumps(body).encode(), {}, Deadline()))
    return json.loads(answer.body) if answer.media_type == "application/json" else answer.body


def reddened(pdf, page):
    red, green, _ = np.asarray(pypdfium2.PdfDocument(pdf)[page].render(1).to_pil().convert("RGB")).astype(int).T
    return (red - green)[:, 200:].max() > 170


def test_a_set_has_only_the_numbers_asked_for_and_no_puzzle_twice(command):
    flags = "--game", "shikaku", "--size", "8x8", "--numbers", "3,4, 6,8,9,12", "--seed", 1
    puzzles = [
        Puzzle.from_dict(json.loads(line)) for line in command("generate", *flags, "--count", 28)[1].splitlines()
    ]
    assert len(set(puzzles)) == 28
    assert {clue.number for puzzle in puzzles for clue in puzzle.clues} == TABLES
    assert all(patchlens.solve(puzzle).status == "unique" for puzzle in puzzles)
    assert puzzles[0] == patchlens.generate("shikaku", "8x8", seed=1, numbers=TABLES)


@pytest.mark.parametrize(
    ("game", "size", "numbers", "level"),
    [
        ("patches", "6x6", [2, 4, 6], "medium"),
        ("sashikaku", "6x7", range(3), "easy"),
        ("shikaku", "30x25", [5, 10, 15, 997], "easy"),
    ],
)
def test_numbers_go_with_any_game_size_and_level(game, size, numbers, level):
    puzzle = patchlens.generate(game, size, seed=0, numbers=numbers, difficulty=level)
    assert {clue.number for clue in puzzle.clues} <= {*numbers, None}
    assert patchlens.explain(puzzle, timeout=600).difficulty == level


@pytest.mark.parametrize(
    ("size", "numbers", "words"),
    [
        ("7x7", "2,4", "cannot add up to the 49 cells"),
        ("8x8", "11,13", "No rectangle of those numbers fits"),
        ("8x8", "5,7", "No rectangles of those numbers fill"),
        ("3x3", "9", "two clues or more"),
        ("8x8", "3,x", "give whole numbers"),
        ("8x8", [], "give whole numbers"),
    ],
)
def test_numbers_that_give_no_puzzle_are_refused_with_the_reason(size, numbers, words):
    with pytest.raises(InputError, match=words):
        patchlens.generate("shikaku", size, numbers=numbers)


@pytest.mark.parametrize("game", ["patches", "shikaku", "sashikaku"])
@pytest.mark.parametrize("size", ["1x2", "3x1", "2x2", "2x3", "1x6"])
def test_no_board_is_one_clue_alone(game, size):
    assert min(len(patchlens.generate(game, size, seed=seed).clues) for seed in range(4)) > 1


def test_a_repeat_that_cannot_be_helped_is_named(command):
    status, out, err = command("generate", "--size", "1x2", "--game", "shikaku", "--count", 2)
    assert (status, out.count("\n"), "Puzzle 2 repeats" in err) == (0, 2, True)


def test_a_sheet_has_a_name_line_its_level_and_the_number_of_its_answer(command, tmp_path):
    command("print", EXAMPLE, "--out", out := tmp_path / "out.pdf", "--name-line", "--answers")
    front, back = pages(out)
    (caption,) = (line for line in front.splitlines() if "No. " in line)
    assert (caption[:-4], caption in back) == ("Patches 4 × 4 · easy · No. ", True)
    assert all(words in front and words not in back for words in ("Name", "Date", "no number may be any size"))
    assert all(sides in back and sides not in front for sides in ("2 × 2", "2 × 1", "4 × 1", "2 × 3"))


def test_a_coloured_sign_is_lettered_in_its_own_greys(monkeypatch):
    yellow = '<span foreground="#ffdd44">O</span>'  # stands in for an emoji, as few test machines have a font of them
    monkeypatch.setattr(html, "escape", lambda *_, **__: yellow)
    assert 10 < max(lettered("😀").ink) < 80


def test_the_page_gets_a_set_or_the_reason_why_not():
    wishes = {"game": "shikaku", "size": "6x6", "difficulty": "easy", "count": 3, "numbers": "2 4 6", "answers": True}
    *sheets, answers = pages(ask("set", wishes | {"name_line": True}))
    captions = [line for text in sheets for line in text.splitlines() if "easy · No. " in line and "Name" in text]
    assert (len(sheets), len(set(captions)), all(caption in answers for caption in captions)) == (3, 3, True)
    assert "Only 1 different" in ask("set", wishes | {"size": "1x2", "numbers": ""})["error"]
    assert "from 1 to 200" in ask("set", wishes | {"count": 201})["error"]


def test_a_slow_set_comes_in_steps_and_ends_with_just_those_puzzles(monkeypatch):
    monkeypatch.setattr(printing, "STEP_SECONDS", 1e-9)
    wishes, made = {"game": "shikaku", "size": "5x5", "count": 3}, []
    while isinstance(reply := ask("set", wishes | {"made": made}), dict):
        made += reply["more"]
    numbers = [f"{one['level']} · No. {sheet_number(Puzzle.from_dict(one['puzzle']))}" for one in made]
    assert (len(made), len(pages(reply))) == (2, 3)
    assert all(number in text for number, text in zip(numbers, pages(reply), strict=False))
    assert len(pages(ask("set", wishes | {"made": made, "count": 1}))) == 1


def test_the_page_gets_the_warnings_of_the_command():
    large = {"puzzle": parse("100x100:" + "z" * 384 + "o9999").to_dict()}
    assert "mm wide" in ask("print", {"puzzles": [large], "remarks": True})["remarks"][0][1]


CLASS = [sheet(SOLUTION), sheet(SOLUTION[:3]), sheet([[1, 2, 2, 1]]), sheet([]), {"rows": 2, "cols": 2, "clues": []}]


def test_check_gives_a_row_for_each_sheet_and_then_the_counts(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text("\n".join(map(json.dumps, CLASS)))
    assert command("check", "a", "b") == (
        2,
        """done            4 of 4  a, line 1
right-so-far    3 of 4  a, line 2
wrong           0 of 4  a, line 3: One of your patches is wrong. Mistake: the patch drawn on rows 2–3, column 3.
untouched       0 of 4  a, line 4
unsolved                a, line 5: No solution: the board has no clues.
unread                  b: There is no such file; check the path.
6 in all: 1 done, 1 untouched, 1 right-so-far, 1 wrong, 1 unsolved, 1 unread.
""",
        "",
    )
    assert [command("check", json.dumps(one))[0] for one in CLASS] == [0, 1, 1, 1, 1]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\r4 of 5 done\r" in command("check", "a")[2]


def test_json_has_the_counts_and_no_solution(command):
    lines = list(map(json.loads, command("check", "--json", "\n".join(map(json.dumps, CLASS[:3])))[1].splitlines()))
    assert [(line["work"], line["right"], line["total"], "Solved" in line["message"]) for line in lines] == [
        ("done", 4, 4, True),
        ("right-so-far", 3, 4, False),
        ("wrong", 0, 4, False),
    ]
    assert not any(line["patches"] or line["other_patches"] for line in lines)


def test_no_name_becomes_a_formula(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ['=HYPERLINK("x")', "+1", "-2", "@a", "\t=1", 'Zoë, "Z"; 李']
    for name in names:
        (tmp_path / name).write_text(json.dumps(CLASS[1]))
    out = command("check", "--csv", "--", *names)[1]
    assert (out[0], out.count("\ufeff"), out.count("\r\n")) == ("\ufeff", 1, 7)
    header, *rows = csv.reader(io.StringIO(out[1:]))
    assert header == ["sheet", "verdict", "right", "total", "note", "number"]
    wanted = [*(f"'{name}" for name in names[:4]), "' =1", names[5]]
    assert rows == [[name, "right-so-far", "3", "4", "", "2135"] for name in wanted]


def test_every_page_has_a_row_and_a_marked_page(command, tmp_path):
    stuck, blank = opened("patches-stuck"), Image.new("RGB", (600, 800), "white")
    (scans := tmp_path / "scans.pdf").write_bytes(saved(stuck, "PDF", save_all=True, append_images=[blank], quality=95))
    status, out, _ = command("check", scans, "--timeout", 600, "--out", marked := tmp_path / "marked.pdf")
    first, second, counts = out.splitlines()
    assert (status, first[:5], counts) == (1, "wrong", "2 in all: 1 wrong, 1 unread.")
    assert "scans.pdf, page 2: No " in second
    assert ["Wrong" in pages(marked)[0], "Not read" in pages(marked)[1], reddened(marked, 0)] == [True] * 3
    assert "not overwritten" in command("check", tmp_path, "--timeout", 1e-9, "--out", scans)[2]


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_the_marked_page_shows_the_top_of_the_paper_however_it_was_fed_in(command, tmp_path, turn):
    paper = Image.new("RGB", (700, 900), "white")
    paper.paste(drawn(text_of(patchlens.generate("shikaku", "7x7", seed=0))), (80, 160))
    ImageDraw.Draw(paper).rectangle((40, 30, 200, 70), (0, 0, 255))  # the name
    (path := tmp_path / "scan.png").write_bytes(saved(paper.rotate(turn, expand=True)))
    command("check", path, "--timeout", 600, "--out", marked := tmp_path / "marked.pdf")
    red, _, blue = np.asarray(pypdfium2.PdfDocument(marked)[0].render(1).to_pil().convert("RGB")).astype(int).T
    xs, ys = np.nonzero(blue - red > 200)
    assert (xs.max() < 220, ys.max() < 160, np.ptp(xs) > 3 * np.ptp(ys)) == (True, True, True)


def test_the_page_gets_the_same_rows_and_downloads():
    read = ask("read", sample("patches-stuck")[0].read_bytes())
    (board,) = read["boards"]
    stuck = {key: board[key] for key in ("puzzle", "played")} | {key: board["shot"][key] for key in ("crop", "corners")}
    stuck |= {"name": "=Ann", "preview": read["preview"]}
    sheets = [stuck, stuck | {"played": [], "crop": "", "preview": ""}, {"name": "Bo", "message": "No board."}]
    rows = ask("marks", {"sheets": sheets})["rows"]
    assert [row["verdict"] for row in sorted(rows, key=lambda row: row["urgency"])] == ["unread", "wrong", "untouched"]
    assert '"\'=Ann"\t"wrong"' in ask("marks", {"sheets": sheets, "format": "csv"}).decode("utf-16")
    marked = ask("marks", {"sheets": sheets, "format": "pdf"})
    assert ("No board." in pages(marked)[2], reddened(marked, 0), reddened(marked, 1)) == (True, True, False)
    assert "damaged" in ask("marks", {"sheets": [stuck | {"crop": stuck["crop"][:60]}], "format": "pdf"})["error"]


def test_a_stopped_check_names_the_files_that_it_did_not_write(command, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("patchlens.cli.checking.row_of", interrupt)
    status, _, said = command("check", "2x2:4c", "--out", marks := tmp_path / "marks.csv")
    assert (status, marks.exists()) == (130, False)
    assert "marks.csv was not written, as you stopped the check." in said
