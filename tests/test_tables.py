"""Text as people write it: many layouts, several puzzles in one text, and texts with two readings."""

import json
import re
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from patchlens import InputError, Puzzle, solve
from patchlens.cli import batch
from patchlens.formats.grid import write_text
from patchlens.formats.reading import read_puzzles
from patchlens.formats.tables import sections
from patchlens.formats.writing import FORMATS, write
from patchlens.options import Options
from patchlens.solver import deadline
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.games import GAMES
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Clue, Content, with_cell
from tests.helpers import needs_shared, parse, random_puzzle, shared_lines
from tests.layouts import GRIDS, LISTS, cells, flat, grid, listed


def boards(count, sizes=((5, 7), (6, 6), (7, 4)), seed=0):
    """With numbers of one digit, so that they can be packed."""
    rng, found = Random(seed), []
    while len(found) < count:
        puzzle = generate("shikaku", *sizes[len(found) % len(sizes)], rng, None, Deadline())
        found += [puzzle] * all(clue.number < 9 for clue in puzzle.clues)
    return found


def spoilt(puzzle):
    return with_cell(puzzle, puzzle.clues[1].cell, Content(puzzle.clues[1].number + 1))


def read_all(text):
    return [entry.puzzle for entry in read_puzzles(text.encode(), Options())]


def refusal(text):
    with pytest.raises(InputError) as caught:
        parse(text)
    return caught.value.message


BOARDS = boards(6)
SQUARES = boards(3, [(6, 6)])


@pytest.mark.parametrize("layout", GRIDS)
def test_a_layout_reads_with_or_without_a_solution(layout):
    for puzzle in BOARDS + list(map(spoilt, BOARDS)):
        assert read_all(text := GRIDS[layout](puzzle)) == [puzzle], text


@pytest.mark.parametrize("layout", LISTS)
def test_a_list_of_clues_is_read_where_one_reading_stands(layout):
    for puzzle in BOARDS:
        assert read_all(text := LISTS[layout](puzzle)) == [puzzle], text
        (found,) = read_all(text := LISTS[layout](spoilt(puzzle)))
        assert found == spoilt(puzzle) or "list of clues" in str(found), text


def test_a_list_in_no_order_could_be_its_mirror_image():
    clues = "1 2 3\n0 0 2\n2 0 2\n0 1 2"
    message = refusal(f"3 3\n{clues}")
    assert "as row, column, number from 0, and 3 × 3 as column, row, number from 0" in message
    assert "'row col number'" in message
    assert parse(f"3 3\nrow col number\n{clues}") == parse("2 2 .\n. . 3\n2 . .")


SEVERAL = {
    "blank lines": lambda ps: "\n\n".join(map(grid, ps)),
    "uneven gaps": lambda ps: f"{grid(ps[0], 0)}\n\n{grid(ps[1], 0)}\n\n\n{grid(ps[2], 0)}",
    "rulers": lambda ps: "\n=====\n".join(map(grid, ps)),
    "titles": lambda ps: "\n".join(f"Puzzle {at}\n{grid(p)}" for at, p in enumerate(ps)),
    "rule lines": lambda ps: "\n".join(f"rule: area\n{grid(p)}" for p in ps),
    "rule lines below": lambda ps: "\n".join(f"{grid(p)}\nrule: area" for p in ps),
    "a contest": lambda ps: "3\n" + "\n".join(f"{p.rows} {p.cols}\n{grid(p, 0)}" for p in ps),
    "blank rows of a spreadsheet": lambda ps: "\n,,,,,\n".join(grid(p, 0, ",") for p in ps),
    "arrays": lambda ps: str([cells(p, 0) for p in ps]),
    "a link among grids": lambda ps: f"{grid(ps[0])}\n\n{write(ps[1], 'puzzlink')}\n\n{grid(ps[2])}",
    "links on one line": lambda ps: " or ".join(write(p, "puzzlink") for p in ps),
    "pzprv3": lambda ps: "\n".join(write(p, "pzprv3") for p in ps),
    "json documents": lambda ps: "\n".join(json.dumps(p.to_dict(), indent=1) for p in ps),
    "a json array": lambda ps: json.dumps([p.to_dict() for p in ps]),
    "a json array on lines": lambda ps: "[\n" + ",\n".join(write(p, "json") for p in ps) + "\n]",
    "a json collection": lambda ps: json.dumps({"data": {f"no{at}": {"grid": cells(p, 0)} for at, p in enumerate(ps)}}),
    **{
        name: lambda ps, name=name: "\n\n".join(map(GRIDS[name], ps))
        for name in ("box drawing", "packed dots", "pandas with its index", "python", "a saved game")
    },
}


@pytest.mark.parametrize("layout", SEVERAL)
def test_several_puzzles_in_one_text(layout):
    for puzzles in (BOARDS[:3], SQUARES, [SQUARES[0], spoilt(SQUARES[1]), SQUARES[2]]):
        assert read_all(text := SEVERAL[layout](puzzles)) == puzzles, text


def test_each_of_several_grids_has_its_line_and_its_own_fault():
    text = f"Monday\n{grid(SQUARES[0])}\n\nTuesday\n{grid(SQUARES[1]).replace('.', 'q', 1)}"
    first, second = read_puzzles(text.encode(), Options())
    assert (first.puzzle, first.line, second.line) == (SQUARES[0], 2, 10)
    assert "Line 10, cell" in second.puzzle.message


@pytest.mark.parametrize("title", ["", "Solution:\n"])
@pytest.mark.parametrize("labels", ["ABCDEFGHIJKLMNOP", range(1, 20), None])
def test_a_solution_below_is_passed_over(title, labels):
    for puzzle in BOARDS:
        patches = enumerate(solve(puzzle).patches)
        owner = {cell: labels[at] if labels else len(patch.cells()) for at, patch in patches for cell in patch.cells()}
        rows = (" ".join(str(owner[row, col]) for col in range(puzzle.cols)) for row in range(puzzle.rows))
        assert read_all(text := f"{grid(puzzle, 0)}\n\n{title}" + "\n".join(rows)) == [puzzle], text


def test_a_stray_blank_line_does_not_cut_a_board():
    for puzzle in BOARDS[:2] + list(map(spoilt, BOARDS[:2])):
        rows = grid(puzzle).split("\n")
        for at in (1, 2, 4):
            assert parse("\n".join([*rows[:at], "", *rows[at:]])) == puzzle


def test_one_board_or_two_is_asked():
    text = "3 . .\n. 3 .\n. . 3\n\n4 . .\n. . 4\n. 4 .\n. . ."
    assert "one board of 7 × 3, and 2 boards, the second from line 5" in refusal(text)
    assert len(read_all("rule: area\n" + text.replace("\n\n", "\nrule: area\n"))) == 2


@pytest.mark.parametrize("gap", ["", "-------", "# lower half"])
@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        ("4 . 4 .\n. . . .", ". . . 4\n4 . . ."),
        ("2 2 2\n. . .", "2 2 2\n. . ."),
        ("2 1 .\n. . .\n. . .", "1 3 .\n. . 3\n2 . ."),
        (". . .\n2 4 2", "2 . .\n2 . 2"),
        ("6 . .\n. . 6\n. . .", ". . .\n. 4 .\n. . 3"),
    ],
    ids=["square", "thin halves", "halves of two rules", "thin, one half solvable", "patches cross the gap"],
)
def test_a_gap_across_the_middle_does_not_cut_a_board(upper, lower, gap):
    assert read_all(f"{upper}\n{gap}\n{lower}") == [parse(f"{upper}\n{lower}")]


@pytest.mark.parametrize("sign", ",;\t")
def test_a_sign_after_each_row_of_a_board_with_no_solution(sign):
    for puzzle in map(spoilt, BOARDS):
        assert parse(grid(puzzle, "", sign, "{}" + sign)) == puzzle


def test_a_blank_last_column_stays_where_a_missing_clue_explains_the_sum():
    assert parse(",9,,,,,\n,,,,,8,\n,,,,,,\n,,6,,6,,\n,,,,,2,").cols == 7


def test_one_blank_row_too_many_beside_a_true_one():
    rows = [",9,,,,,", ",,,,4,8,", ",,,,,,", ",,6,,6,,", ",,,,,2,"]
    assert parse("\n".join([rows[0], ",,,,,,", *rows[1:]])) == parse("\n".join(rows))


@pytest.mark.parametrize(
    ("text", "meant", "other"),
    [
        (",2,\n,,\n,2,\n5,,4\n,1,\n,,\n,1,\n", ("difference", 7, 3), ("area", 5, 3)),
        (",1,,\n,,0,\n3,,,\n,1,,\n", ("difference", 4, 3), ("difference", 4, 4)),
        ("\t1\t\t\n\t\t0\t\n3\t\t\t\n\t1\t\t\n", ("difference", 4, 3), ("difference", 4, 4)),
        ("?,,\n,?,\n,,", ("area", 3, 3), ("area", 3, 2)),
    ],
    ids=["blank rows", "closing commas", "closing tabs", "a square"],
)
def test_two_readings_with_a_solution_are_asked_whatever_their_rule_or_shape(text, meant, other):
    message = refusal(text)
    for rule, rows, cols in (meant, other):
        assert f"{rows} × {cols} " in message
        if "'rule: " in message:
            ways = parse(f"rule: {rule}\n{text}"), parse(text, rule=rule)
        else:
            ways = parse(f"rows {rows}, columns {cols}\n{text}"), parse(text, size=(rows, cols))
        for found in ways:
            assert (found.rule, found.rows, found.cols) == (rule, rows, cols)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("closing", ["", ","])
def test_a_sound_table_is_never_read_as_another_board(game, closing):
    rng, asked = Random(0), 0
    for _ in range(60):
        puzzle = generate(game, rng.randint(3, 7), rng.randint(3, 7), rng, None, Deadline())
        rows = (line.replace(".", "").split(" ") for line in re.sub(" +", " ", write_text(puzzle)).split("\n"))
        (found,) = read_all(text := "\n".join(",".join(row) + closing for row in rows))
        asked += "two readings" in str(found)
        assert "two readings" in str(found) or replace(found, rule=puzzle.rule) == puzzle, text
    assert asked < 15


def test_grids_on_both_sides_of_a_link_are_kept():
    above, below = ". . . .\n. 6 . 2\n4 . 4 .\n. . . .", ". . 2 .\n3 . . 3\n. 4 . ."
    entries = read_puzzles(f"{above}\n\n2x2:4c\n\n{below}".encode(), Options())
    assert [entry[:2] for entry in entries] == [(parse(above), 1), (parse("2x2:4c"), 6), (parse(below), 8)]


TABLES = "rule: area\n?,,,\n,,?,\n,,,\n" * 50


def test_reading_ends_with_the_callers_deadline():
    entries = read_puzzles(TABLES.encode(), Options(), limit := Deadline())
    assert [entry.line for entry in islice(entries, 3)] == [2, 6, 10]
    limit.cancel()
    with pytest.raises(OutOfTimeError):
        next(entries)


def test_each_table_has_its_own_time_and_none_is_guessed_without(command):
    status, out, _ = command("solve", "--json", "--timeout", 1e-9, TABLES)
    lines = [(line["status"], line["puzzle"], line["line"]) for line in map(json.loads, out.splitlines())]
    assert (status, lines) == (1, [("timeout", None, 2 + 4 * at) for at in range(50)])


def test_the_command_prints_a_board_before_it_has_read_the_rest(command, capsys, monkeypatch):
    printed, choose = [], sections.choose
    monkeypatch.setattr(batch, "READ_AHEAD", -1)
    monkeypatch.setattr(sections, "choose", lambda *given: printed.append(capsys.readouterr().out) or choose(*given))
    command("solve", "--json", TABLES)
    assert "".join(printed[:5]).count("\n") >= 3


def test_a_comma_after_each_row_with_no_area_sum_is_asked_and_settled():
    text = "4s,,,t,\n,,2t,,\n,,,,\n6w,,,,"
    assert "4 × 5 as it stands, and 4 × 4 with a comma after each row; put its size" in refusal(text)
    assert parse(f"4x4\n{text}") == parse(text, size="4x4") == parse("4s . . t\n. . 2t .\n. . . .\n6w . . .")
    assert parse(f"4x5\n{text}").cols == parse(text, size="4x5").cols == 5


def test_the_area_sum_finds_a_margin():
    for puzzle in BOARDS:
        assert parse(grid(puzzle, "", ",", "{},")) == puzzle
        assert parse(grid(puzzle, "", ",") + "\n" + "," * (puzzle.cols - 1)) == puzzle


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("4222\n....\n..2.\n.22.", "4 2 2 2\n. . . .\n. . 2 .\n. 2 2 ."),
        ("x x x\n3 x 3\nx 3 x", ". . .\n3 . 3\n. 3 ."),
        ("  1 2 3\n1 . . 3\n2 3 . .", ". . 3\n3 . ."),
        ("3,,\n,,\n,,3", "3 . .\n. . 3"),
        (",0,1,2\n0,,,3\n,,,\n1,3,,", ". . 3\n3 . ."),
        ("1.2e+01 0e+00 0 0\n0 0 0 0\n0 0 NaN 0", "12 . . .\n. . . .\n. . . ."),
        ("|2|\n| |", "2\n."),
        ("3\n\t\n\t", "3\n.\n."),
        ("3,,\n,1,1\n,,1\n,,1", "3 . .\n. 1 1\n. . 1\n. . 1"),
        ("4x2\n. .\n. .\n. 2\n. 2", ". .\n. .\n. 2\n. 2"),
        ("2,,4,\n,,,\n,,,\n2,4,,2", "2 . 4 .\n. . . .\n. . . .\n2 4 . 2"),
        ("3,3\n,,\n,,3\n,,", ". . .\n. . 3\n. . ."),
        ("c...\n....\n....", "12 . . .\n. . . .\n. . . ."),
    ],
)
def test_lines_that_look_like_something_else(text, plain):
    assert parse(text) == parse(plain)


def test_a_first_row_that_counts_may_be_clues():
    assert parse("1 2 3 4\n3 . . .\n. 2 . .\n. . 1 .").rows == 4


def test_one_number_is_the_size_and_a_wrong_one_is_reported():
    assert parse(f"6\n{grid(SQUARES[0], 0)}") == SQUARES[0]
    assert "6 rows, but 5 follow" in refusal(f"6\n{grid(SQUARES[0], 0)}"[:-12])


def test_a_square_board_on_one_line():
    assert parse(f"[{flat(SQUARES[0])}]") == parse(grid(SQUARES[0], ".", "", between="")) == SQUARES[0]


@pytest.mark.parametrize("sign", " \n")
def test_a_size_and_then_every_cell_as_one_run(sign):
    texts = {puzzle: sign.join([str(puzzle.rows), str(puzzle.cols), flat(puzzle, sign)]) for puzzle in BOARDS}
    either_way = next(puzzle for puzzle in BOARDS if (puzzle.rows, puzzle.cols) == (7, 4))  # has a solution as 4 × 7
    assert "'rows 7' and 'cols 4'" in refusal(texts.pop(either_way))
    assert parse(f"rows 7\ncols 4\n{flat(either_way, sign)}") == either_way
    assert [parse(text) for text in texts.values()] == list(texts)


def test_packed_cells_of_two_signs():
    assert parse("12......\n........\n........\n....04..") == parse("12 . . .\n. . . .\n. . . .\n. . 4 .")


def test_a_slow_machine_chooses_alike(monkeypatch):
    sashikaku = parse("rule: difference\n. 1 . .\n. . . 3\n. . . .\n. 1 . .")
    texts = [grid(sashikaku), grid(BOARDS[0], "", ",", "{},"), SEVERAL["blank lines"](SQUARES)]
    hours = iter(range(0, 10**12, 3600))
    monkeypatch.setattr(deadline.time, "monotonic", lambda: next(hours))
    assert list(map(read_all, texts)) == [[sashikaku], BOARDS[:1], SQUARES]


@pytest.mark.parametrize("row", [". 4 . .\n", "word and word\n", "[0, 4],\n", ". 4 . .\n\n"])
def test_a_text_far_too_long_for_one_board_is_refused(row):
    assert "at most 100 × 100" in refusal(row * 20_000)


def test_generate_convert_solve(command, tmp_path):
    (path := tmp_path / "two").write_text(
        made := command("generate", "--game", "shikaku", "--size", "4x4", "--count", "2")[1]
    )
    path.write_text(command("convert", path, "--to", "text")[1])
    results = map(json.loads, command("solve", "--json", path)[1].splitlines())
    assert [result["puzzle"] for result in results] == list(map(json.loads, made.splitlines()))


def any_puzzle(rng):
    kind = rng.random()
    if kind < 0.25:
        return generate(
            rng.choice(("shikaku", "shikaku", "sashikaku", "patches")),
            rng.randint(2, 5),
            rng.randint(2, 5),
            rng,
            None,
            Deadline(),
        )
    if kind < 0.6:  # tiny and crowded, so that rows look like sizes, labels or lists
        rows, cols, share = rng.randint(1, 5), rng.randint(1, 4), rng.choice((0.5, 1, 1))
        numbers = rng.choice(((0, 1, 2, 3), (1, 2), (1, 2, 3, 4), (2, 10, 100, 2000)))
        clues = (Clue(*divmod(at, cols), rng.choice(numbers)) for at in range(rows * cols) if rng.random() < share)
        return Puzzle(rng.choice(("area", "area", "difference")), rows, cols, tuple(clues))
    return random_puzzle(rng, rng.choice((2, 6, 12)))


@pytest.mark.parametrize("name", FORMATS)
def test_whatever_convert_writes_reads_back(name, command, tmp_path, rounds=100):
    rng, path, written = Random(name), tmp_path / "puzzles", 0
    for _ in range(rounds):
        puzzles = [any_puzzle(rng) for _ in range(rng.choice((1, 2, 3, 8)))]
        path.write_text("\n".join(write(puzzle, "json") for puzzle in puzzles))
        _, out, err = command("convert", path, "--to", name)
        kept = [p for at, p in enumerate(puzzles, 1) if not (f"line {at}:" in err if len(puzzles) > 1 else err)]
        assert kept == puzzles or name not in ("json", "text")
        assert not kept or read_all(out) == kept, out
        written += len(kept)
    assert written > rounds / 2


@needs_shared
def test_texts_as_other_solvers_lay_them_out():
    for case in shared_lines("texts"):
        assert read_all(case["text"]) == list(map(Puzzle.from_dict, case["puzzles"])), case["name"]


def sheet(puzzle):
    """The lines of a spreadsheet's CSV, with blank fields for empty cells."""
    return [line.split(",") for line in grid(puzzle, "", ",").split("\n")]


def csv_text(lines):
    return "\n".join(map(",".join, lines))


@pytest.mark.parametrize("lost", ["NaN", "NA", "null"])
def test_a_clue_lost_as_nan_is_named_and_no_other_board_is_made(lost):
    for puzzle in BOARDS:
        for row, col, *_ in puzzle.clues:
            lines = sheet(puzzle)
            lines[row][col] = lost
            assert refusal(csv_text(lines)).startswith(f"Line {row + 1}, cell {col + 1} is '{lost.lower()}'")


@pytest.mark.parametrize("sign", ["NaN", "-", "."])
def test_one_sign_among_blank_cells_does_not_remove_the_blank_rows(sign):
    assert parse(f",,\n3,,3\n{sign},3,") == parse(". . .\n3 . 3\n. 3 .")


@pytest.mark.parametrize("remark", ["checked", "is it odd", "by Ann, twice"])
@pytest.mark.parametrize("line", ['{r},{c},{n},"{remark}"', "{r},{c},{n},"], ids=["on each line", "blank"])
def test_a_list_with_a_header_may_have_other_columns(line, remark):
    for puzzle in BOARDS:
        clues = listed(puzzle, line.replace("{remark}", remark))
        assert parse(f"{puzzle.rows}x{puzzle.cols}\nrow,col,number,My remarks\n{clues}") == puzzle
        clues = listed(puzzle, "7,{n}.0,{c},{r}").replace("\n", "\n,,,\n", 1)
        assert parse(f"{puzzle.rows}x{puzzle.cols}\nid,number,col,row\n{clues}") == puzzle


@pytest.mark.parametrize("bad", ["1,,4", "1,2,NaN", "NaN,2,4", "-,-,-"])
def test_a_bad_line_of_a_list_is_named_and_the_list_is_no_grid(bad):
    assert refusal(f"row,col,number\n0,0,2\n{bad}\n1,1,2").startswith(f"Line 3 is '{bad.lower()}'")


def test_a_row_with_a_remark_is_named_and_never_passed_over():
    puzzle = BOARDS[0]
    assert refusal(f"5 7\n{listed(puzzle, '{r} {c} {n} checked by Ann')}").startswith("Line 2, cell 4 is 'checked'")
    for at in range(puzzle.rows):
        for lines, sign in ((sheet(puzzle), ","), (cells(puzzle), " ")):
            lines[at].append("checked")
            text = "\n".join(sign.join(map(str, line)) for line in lines)
            assert refusal(text).startswith(f"Line {at + 1}, cell 8 is 'checked'"), text


@pytest.mark.parametrize("remark", [" checked", ",checked", " (not sure of it)"])
@pytest.mark.parametrize("layout", ["x is empty", "packed dots", "named rows", "colons", "assignments", "in words"])
def test_a_remark_never_makes_a_board_of_the_other_lines(layout, remark):
    lines = (GRIDS | LISTS)[layout](BOARDS[0]).split("\n")
    for at in (len(lines) - 3, len(lines) - 1):
        (found,) = read_all("\n".join([*lines[:at], lines[at] + remark, *lines[at + 1 :]]))
        assert found == BOARDS[0] or str(found).startswith(f"Line {at + 1}")


def test_a_row_whose_only_clue_is_a_word_is_named():
    assert refusal("2,,\n,four,\n,,3\n,3,").startswith("Line 2, cell 2 is 'four'")


@pytest.mark.parametrize(("at", "row"), [(0, ",three,"), (1, ",three,"), (2, ",three,"), (1, "three,,")])
def test_a_word_is_named_though_the_other_rows_have_a_solution(at, row):
    rows = ["3,,", ",,3"]
    assert re.match(f"Line {at + 1}, cell . is 'three'", refusal("\n".join([*rows[:at], row, *rows[at:]])))


@pytest.mark.parametrize("remark", ["checked", "checked 2 times", "note: odd"])
@pytest.mark.parametrize("introduction", ["", "Here it is: "])
@pytest.mark.parametrize(("empty", "sign"), [".,", ". ", "# ", "0 ", "x ", ("", ","), (".", ""), ("#", "")])
def test_a_first_row_between_words_is_named(empty, sign, introduction, remark):
    for first in (".3.", "..3"):
        first, *rest = (sign.join(cell.replace(".", empty) for cell in row) for row in (first, "3..", "..3"))
        assert refusal("\n".join([f"{introduction}{first}{sign or ' '}{remark}", *rest])).startswith("Line 1")


@pytest.mark.parametrize("indent", [None, 1])
def test_a_remark_on_any_line_of_an_array_makes_no_other_board(indent):
    lines = json.dumps(cells(BOARDS[0], 0), indent=indent).replace("[[", "[\n[").replace("], ", "],\n").split("\n")
    for at in range(len(lines)):
        (found,) = read_all(text := "\n".join([*lines[:at], f"{lines[at]} checked", *lines[at + 1 :]]))
        assert found == BOARDS[0] or str(found).startswith(f"Line {at + 1}"), text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_that_is_mistaken_makes_no_other_board(encoding):
    crosses = (grid(puzzle, "×", sign) for puzzle in BOARDS for sign in (" ", "", "\u3000"))
    for text in (*map(GRIDS["box drawing"], BOARDS), *crosses, "┌─┬─┐\n│4│×│\n└─┴─┘", "2 ×"):
        (found,) = (entry.puzzle for entry in read_puzzles(text.encode(encoding), Options()))
        assert isinstance(found, InputError) or found == parse(text), text


@pytest.mark.parametrize("text", ["two .\n2 .\n. 2", "two . two .\n4 . . .\n. 4 . ."])
def test_a_row_that_is_half_words_is_no_title(text):
    assert refusal(text).startswith("Line 1, cell 1 is 'two'")


@pytest.mark.parametrize("size", ["8x8", "8 8"])
def test_a_size_with_no_board_is_no_board(size):
    assert refusal(f"{size}\nthe clues follow tomorrow").startswith("Line 1 ")


PLACES = {
    "pairs": lambda row, col: [row, col],
    "objects": lambda row, col: {"row": row, "col": col},
    "objects with a value": lambda row, col: {"x": col, "y": row, "value": 4 if row == col else None},
    "indices": lambda row, col: 6 * row + col,
    "addresses": lambda row, col: f"{'ABCDEF'[col]}{row + 1}",
}


@pytest.mark.parametrize("key", ["cells", "squares", "data", "rows"])
@pytest.mark.parametrize("place", PLACES)
def test_json_of_regions_is_refused_as_one_puzzle(place, key):
    for puzzle, indent in product((SQUARES[0], parse("2 .\n2 ."), parse("2 .")), (None, 1)):
        places = [[PLACES[place](*cell) for cell in patch.cells()] for patch in solve(puzzle).patches]
        regions = [{"size": len(own), key: own} for own in places]
        size = {"rows": puzzle.rows, "cols": puzzle.cols}
        for document in (size | {"regions": regions}, regions, {"areas": dict(enumerate(regions))}):
            (found,) = read_all(text := f"Monday\n{json.dumps(document, indent=indent)}")
            assert str(found).startswith("Line 2 starts JSON that lists cells"), text


@pytest.mark.parametrize("key", ["grid", "puzzles", "cells", "regions"])
def test_json_of_bare_regions_is_refused_as_one_puzzle(key):
    regions = [[[0, 0], [0, 1]], [[1, 0], [1, 1]]]
    for value in (regions, dict(zip("AB", regions, strict=True)), [{key: own} for own in regions]):
        (found,) = read_all(json.dumps({key: value}))
        assert str(found).startswith("Line 1 starts JSON that lists cells")


def test_json_of_a_board_is_read_though_it_is_narrow_or_has_its_regions_too():
    rows, regions = [[2, 0], [0, 2]], [{"cells": [[0, 0], [0, 1]]}, {"cells": [[1, 0], [1, 1]]}]
    for document in ({"grid": rows}, {"size": 2, "cells": rows}, {"regions": regions, "grid": rows}):
        assert parse(json.dumps(document)) == parse("2 .\n. 2")


def test_json_of_every_cell_with_its_place_is_a_board():
    rows = enumerate(cells(SQUARES[0], None))
    every = [{"row": row, "col": col, "value": value} for row, line in rows for col, value in enumerate(line)]
    assert parse(json.dumps({"size": 6, "cells": every})) == SQUARES[0]


@pytest.mark.parametrize("closing", [[], [""]], ids=["plain", "closing commas"])
def test_a_gap_beside_a_title_is_no_row(closing):
    with_blank_row = parse("4 . . 4\n. . . .\n4 . . .\n. . . 4")
    for puzzle in [with_blank_row, *BOARDS, *map(spoilt, BOARDS)]:
        gap = [""] * puzzle.cols
        title = ["Monday", *gap[1:]]
        for lines in ([title, gap, *sheet(puzzle)], [*sheet(puzzle), gap, title]):
            assert read_all(text := csv_text(line + closing for line in lines)) == [puzzle], text


@pytest.mark.parametrize("closing", [[], [""]], ids=["plain", "closing commas"])
def test_a_blank_first_row_under_a_title_stays_on_a_board_with_no_solution(closing):
    for rows in (". . . ./4 . . 4/. . . ./. 3 4 .", ". . . . ./3 . . 6 ./. . . . 3"):
        puzzle = parse("rule: area\n" + rows.replace("/", "\n"))
        lines = [["Monday"] + [""] * (puzzle.cols - 1), *sheet(puzzle)]
        assert read_all(text := csv_text(line + closing for line in lines)) == [puzzle], text


def test_a_gap_under_a_title_is_asked_where_the_board_may_go_on():
    assert "4 × 2 as it stands, and 3 × 2 with a blank margin at the top" in refusal("Monday,\n,\nt,\n,t\n,")


@pytest.mark.parametrize("comment", ["#-----", "#=====", "#", "#####", "#*#*#", "#12", "%----", "//----", "/* -- */"])
@pytest.mark.parametrize("layout", ["0 is empty", "packed dashes", "zeros and commas", "* is empty", "python"])
def test_a_comment_needs_no_words(layout, comment):
    for puzzle in (BOARDS[0], spoilt(BOARDS[0])):
        assert read_all(text := f"{comment}\n{GRIDS[layout](puzzle)}\n{comment}") == [puzzle], text


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("xwxx\nxxx6\n2xxx\nxxwx", ". w . .\n. . . 6\n2 . . .\n. . w ."),
        ("Here it is: 3 .\n. .\n. 3", "3 .\n. .\n. 3"),
        ("- . . 4 . 2 .\n- . 3 . 3 . .", ". . 4 . 2 .\n. 3 . 3 . ."),
        ("2:0:4\n0:0:0\n0:0:0\n2:0:6", "2 . 4\n. . .\n. . .\n2 . 6"),
        ("0-t-0\n0-0-4\n?-0-0", ". t .\n. . 4\n? . ."),
        ("4 ? ?\n? ? 3\n? 3 ?", "4 . .\n. . 3\n. 3 ."),
        ("+-+-+\n| | |\n+-+-+\n|2| |\n+-+-+\n| |2|\n+-+-+", ". .\n2 .\n. 2"),
    ],
    ids=["no words", "two columns", "two bullets", "three columns", "shapes", "question marks", "a clue is missing"],
)
def test_small_and_odd_tables_lose_no_part(text, plain):
    assert parse(text) == parse(plain)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            ";;;;;;\n?;;;;;;3w\n;7w;;;;;\n;;;;;4w;\n?;;;;;;?",
            "? . . . . . 3w\n. 7w . . . . .\n. . . . . 4w .\n? . . . . . ?",
        ),
        ("0,1\n2.0,\n,\n,\n,6.0", "2 .\n. .\n. .\n. 6"),
        ("2 3 0 3 0 3 0 0", ". 3 .\n3 . ."),
    ],
    ids=["a margin and no area sum", "two labels", "a short run"],
)
def test_a_table_with_no_solution_is_asked_about_where_a_remote_reading_has_one(text, plain):
    meant = parse(plain)
    message = refusal(f"Monday\n\n{text}")
    assert message.startswith("The table that starts on line 3 has no solution as")
    assert f"such as {meant.rows}x{meant.cols}" in message
    assert (
        parse(f"rows {meant.rows}, columns {meant.cols}\n\n{text}")
        == parse(text, size=(meant.rows, meant.cols))
        == meant
    )
    assert parse(f"{meant.rows}x{meant.cols}\n{text}") == meant


def test_a_grid_with_no_solution_beside_a_link_is_kept():
    assert read_all(f"2x2:4c\n\n{grid(spoilt(BOARDS[0]))}") == [parse("2x2:4c"), spoilt(BOARDS[0])]


def test_rows_that_start_with_a_hash_are_no_comments():
    spaced = parse("#-----\n# 3 #\n# # #\n3 # 3")
    assert parse("#3#\n###\n3#3") == spaced == parse(". 3 .\n. . .\n3 . 3")
