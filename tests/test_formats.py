import json
from dataclasses import replace
from random import Random

import pytest

from patchlens import InputError, Puzzle
from patchlens.formats.reading import read_puzzles
from patchlens.formats.writing import FORMATS, write
from patchlens.options import Options
from patchlens.solver.deadline import Deadline
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Clue, Content, with_cell
from tests.helpers import EXAMPLE, needs_shared, parse, random_puzzle, shared_lines

PUZZLE = Puzzle(
    "area", 4, 4, (Clue(0, 0, 4, "square"), Clue(0, 3, 4, "tall"), Clue(1, 2, 2, "tall"), Clue(3, 0, 6, "wide"))
)
PLAIN = Puzzle("area", 2, 9, (Clue(0, 0, 16), Clue(1, 8, 2)))
ROWS = [line.split() for line in EXAMPLE.splitlines()]


def joined(sign, empty="."):
    return "\n".join(sign.join(empty if token == "." else token for token in row) for row in ROWS)


SPELLINGS = {
    "clean": EXAMPLE,
    "bom": EXAMPLE.encode("utf-8-sig"),
    "utf-16": EXAMPLE.encode("utf-16"),
    "utf-16 without a mark": EXAMPLE.encode("utf-16-be"),
    "crlf": EXAMPLE.replace("\n", "\r\n"),
    "cr": EXAMPLE.replace("\n", "\r"),
    "tabs": joined("\t"),
    "commas": joined(", "),
    "semicolons": joined(";"),
    "spreadsheet": joined("\t", ""),
    "csv": "sep=,\n" + joined(",", "") + "\n",
    "quoted": joined(",").replace("4s", '"4s"'),
    "padded csv": "My puzzle,,,,\n,,,,\n" + joined(",").replace("\n", ",\n") + ",\n,,,,",
    "capitals": "RULE: AREA\n" + EXAMPLE.upper(),
    "blank lines": "\n\n" + EXAMPLE.replace("\n", "\n \n") + "\n\n",
    "title": "Patches no. 12, 10:30\n" + EXAMPLE,
    "title in cp1252": ("Grille du café\n" + EXAMPLE).encode("cp1252"),
    "note below": EXAMPLE + "\nfrom the daily paper",
    "indented": "\t" + EXAMPLE.replace("\n", "\n\t"),
    "no-break spaces": EXAMPLE.replace(" ", "\u00a0"),
    "size line": "4 4\n" + EXAMPLE,
    "markdown": "| " + joined(" | ").replace("\n", " |\n| ") + " |",
    "json in capitals": json.dumps(PUZZLE.to_dict(), indent=1).upper(),
    "json from a chat": f"```json\n{json.dumps(PUZZLE.to_dict())}\n```",
    "json under a title": "Monday\n" + json.dumps(PUZZLE.to_dict()),
    "a link of version 1": "http://localhost:8501/?p=1a4x4-4Sb4Tb2Te6Wc",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_text_as_people_save_it(spelling):
    assert parse(SPELLINGS[spelling]) == PUZZLE


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("puzzlink", "https://puzz.link/p?shikaku/9/2/-10v2"),
        ("tatham", "9x2:16p2"),
        ("grid", "2 9\n16 - - - - - - - -\n- - - - - - - - 2"),
    ],
)
def test_known_spellings(name, text):
    assert (write(PLAIN, name), parse(text)) == (text, PLAIN)


def test_the_example_is_written_as_people_type_it():
    assert write(PUZZLE, "text") == EXAMPLE


@pytest.mark.parametrize("plus", ["+", " ", "%2B"])
def test_a_plus_survives_a_messenger(plus):
    assert parse(f"https://puzz.link/p?shikaku/16/16/{plus}100").clues == (Clue(0, 0, 256),)


def test_a_bare_game_id_takes_its_size():
    assert parse("16p2", size="2x9") == PLAIN


def clue_json(**clue):
    return json.dumps({"rows": 2, "cols": 2, "clues": [{"row": 0, "col": 0}, {"row": 1, "col": 1} | clue]})


@pytest.mark.parametrize(
    ("text", "reason", "words"),
    [
        (" \n", "empty", "empty"),
        ("hello there", "unknown-format", "no puzzle"),
        (b"\x00\x01\x02PK", "unknown-format", "neither text"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom", "bad-image", "a video"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "bad-image", "a video"),
        (b"\x1aE\xdf\xa3\x9fB\x86", "bad-image", "a video"),
        ('<?xml version="1.0"?>\n<!-- a > b -->\n<svg><text>4</text></svg>', "unknown-format", "an SVG"),
        ("data:image/png;base64,iVBORw0KGgo4", "unknown-format", "a data: address"),
        ("https://example.com/game", "unknown-format", "never fetched"),
        (EXAMPLE.replace("4s", "4x"), "invalid-text", "Line 1, cell 1 is '4x'"),
        (EXAMPLE.replace("4s", "four"), "invalid-text", "Line 1, cell 1"),
        (EXAMPLE.replace("2t", "-2"), "invalid-text", "Line 2, cell 3"),
        (EXAMPLE.replace("2t", "2.5"), "invalid-text", "Line 2, cell 3"),
        (joined(",", "").replace("4s", "#REF!"), "invalid-text", "Line 1, cell 1"),
        (EXAMPLE[:-3], "invalid-text", "Line 4 has 3 cells, not 4"),
        ("5 4\n" + EXAMPLE, "invalid-text", "5 rows, but 4"),
        ("rule: sum\n" + EXAMPLE, "invalid-text", "Line 1"),
        ("rule: difference\n5 0 0\n0 0 4", "invalid-text", "0 is a Sashikaku clue"),
        ("1\r" * 300_000, "too-large", "250,000 lines"),
        (". " * 101, "too-large", "100 × 100"),
        ("9999x9999:a", "too-large", "100 × 100"),
        ('"3,2,0\n4,2,2', "invalid-text", "Line 1"),
        ("16p2", "invalid-text", "--size"),
        ("7x5#123", "invalid-text", "random seed"),
        ("9x2:16p", "invalid-text", "17 of its board's 18"),
        ("https://puzz.link/p?aho/2/2/j", "other-game", "aho"),
        ("https://puzz.link/p?shikaku/v:x/2/2/j", "other-game", "variant"),
        ("https://puzz.link/p?shikaku/2/2/11111", "invalid-text", "more cells"),
        ("https://puzz.link/p?shikaku/2/2/-1", "invalid-text", "'-1'"),
        ("pzprv3\nshikaku\n2\n2\n4 .", "invalid-text", "ends after 1"),
        ("http://localhost/?p=1a4x4-4Sb4T", "invalid-text", "cut off"),
        ("http://localhost/?p=2a4x4-p", "invalid-text", "newer"),
        (clue_json()[:-5], "invalid-text", "Line 1, column"),
        ("[[4, 0], [0, 0", "invalid-text", "cut off"),
        ("[[4, 0, 0, 0], [0, 0, 4, 0], [0, 0]]", "invalid-text", "2 cells, not 4"),
        ("{rows: 2}", "invalid-text", "not valid JSON"),
        ('{"rows": 3, "cols": 2, "grid": [[4, 0], [0, 0]]}', "invalid-text", "gives 3 × 2 cells"),
        ("[" * 200_000, "invalid-text", "nesting"),
        (clue_json(row=2), "invalid-puzzle", "row 3, column 2 is off"),
        (clue_json(row=0, col=0), "invalid-puzzle", "row 1, column 1 shares"),
        (clue_json(number=-1), "invalid-puzzle", "row 2, column 2 has -1"),
        (clue_json(number=1.5), "invalid-puzzle", "has 1.5"),
        (clue_json(number=True), "invalid-puzzle", "has True"),
        (clue_json(shape="round"), "invalid-puzzle", "'round'"),
        (clue_json(shape=[]), "invalid-puzzle", "unknown shape"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_text_gets_its_cause(text, reason, words):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert caught.value.reason == reason
    assert words in str(caught.value)


def test_one_bad_line_does_not_stop_the_others():
    good = json.dumps({"id": "x"} | PUZZLE.to_dict())
    entries = list(read_puzzles(f"{good}\n\n{good[:-9]}\n{good}".encode(), Options()))
    assert [(entry.line, entry.id, entry.puzzle == PUZZLE) for entry in entries] == [
        (1, "x", True),
        (3, None, False),
        (4, "x", True),
    ]


@pytest.mark.parametrize("by_line", [False, True])
@pytest.mark.parametrize("bad", ["{", "[", '{"rows": 2, "clues": ['])
@pytest.mark.parametrize("at", range(4))
def test_a_line_that_only_opens_a_document_swallows_no_other(bad, at, by_line):
    lines = [json.dumps(PUZZLE.to_dict())] * 3
    lines.insert(at, bad)
    entries = read_puzzles("\n".join(lines).encode(), Options(), by_line=by_line)
    assert [(entry.line, entry.puzzle == PUZZLE) for entry in entries] == [(n + 1, n != at) for n in range(4)]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_round_trips_or_refuses(name):
    rng, written = Random(name), 0
    for _ in range(300):
        puzzle = random_puzzle(rng, rng.choice((2, 6, 30)))
        if rng.random() < 0.6:
            clues = (Clue(clue.row, clue.col, clue.number or rng.choice((2, 17, 300))) for clue in puzzle.clues)
            puzzle = replace(puzzle, rule="area", clues=tuple(clues))
        try:
            text = write(puzzle, name)
        except InputError as error:
            assert (error.reason, name in ("json", "text")) == ("cannot-convert", False)
        else:
            assert parse(text) == puzzle, text
            written += 1
    assert written > 120


def test_mutated_text_gives_a_puzzle_or_a_clear_error():
    rng, errors = Random(0), 0
    seeds = [write(PLAIN, name).encode() for name in FORMATS]
    seeds += [text if isinstance(text, bytes) else text.encode() for text in SPELLINGS.values()]
    for _ in range(4000):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randint(0, 3)] = rng.choice(
                (rng.randbytes(1), b"", rng.choice(seeds)[at : at + 5], b"9" * 30)
            )
        for entry in read_puzzles(bytes(data), Options()):
            if isinstance(entry.puzzle, InputError):
                assert entry.puzzle.message.endswith(".")
                errors += 1
    assert 1000 < errors < 4000


def bare(puzzle):
    return write(puzzle, "text").removeprefix(f"rule: {puzzle.rule}\n")


def test_one_misread_number_does_not_change_the_rule():
    rng = Random(0)
    for _ in range(150):
        puzzle = generate("shikaku", rng.randint(4, 8), rng.randint(4, 8), rng, None, Deadline())
        assert (
            parse(bare(with_cell(puzzle, rng.choice(puzzle.clues).cell, Content(rng.choice((0, 1, 3)))))).rule == "area"
        )


def test_a_sashikaku_is_recognised_with_or_without_zeros():
    rng = Random(0)
    puzzles = [generate("sashikaku", 6, 6, rng, None, Deadline()) for _ in range(100)]
    assert any(all(clue.number for clue in puzzle.clues) for puzzle in puzzles)
    assert [parse(bare(puzzle)) for puzzle in puzzles] == puzzles


def test_a_stated_rule_changes_only_on_request():
    assert parse("rule: area\n0 .\n. .").rule == "area"
    assert parse("rule: area\n0 .\n. .", rule="difference").rule == "difference"


@needs_shared
def test_other_programs_texts():
    for case in shared_lines("formats"):
        assert parse(case["text"]) == (puzzle := Puzzle.from_dict(case["puzzle"]))
        assert parse(write(puzzle, case["format"])) == puzzle
