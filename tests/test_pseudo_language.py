"""Drives the library, the command and the handlers in a language with no ASCII letters, to find any English left."""

import json
import re
from random import Random

import polib
import pypdfium2
import pytest
from PIL import Image

import patchlens
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import SIDES, Wall
from patchlens.solver.position import with_position
from patchlens.ui.handlers import call
from patchlens.words.catalogue import Catalogue
from patchlens.words.messages import speaking, worded
from tests.helpers import (
    EXAMPLE,
    ROOT,
    cell_box,
    drawn,
    opened,
    parse,
    random_open_puzzle,
    random_rectangle,
    sample,
    saved,
)
from tests.mishaps import redaction
from tests.test_handlers import PUZZLE, SOLUTION, ask

NAMES = "Patchlens Patches Shikaku Sashikaku PNG JPEG WebP GIF BMP TIFF AVIF HEIC PDF"
CODES = """patchlens null auto area difference patches shikaku sashikaku easy medium hard json text grid puzzlink pzprv3
    tatham png svg letter rows cols clues"""  # as a user types them
# The keys whose values are codes, addresses or the user's own text.
NO_SENTENCES = """status reason rule shape kind work state technique argument difficulty verdict verdicts cases_are
    label letters puzzlink chart input id data crop preview seen walls stray_walls erase"""
BAD_TEXTS = [
    "",
    "qq",
    "16p2",
    "4 . .\n. zzz .\n. . 5",
    "4 . .\n. .\n. . 5",
    "3 3\n2 . .\n. 2 .",
    "rule: zzz\n2 .",
    "[[4, 0], [0, 0]",
    "1 2\n3 0\n0 0",
    "0 1 2\n1 . .\n2 . .\n" * 2 + "9" * 9,
    "row col number\n0 0 7\n5 5 1",
    "2x2:4z",
    "2x2:4",
    "2x2#123",
    "https://puzz.link/p?zzz/2/2/4i",
    "https://qq.test/?p=9a2x2-4Ac",
    "pzprv3\nshikaku\n2\n2\n4 .",
    '{"rows": 2}',
    '{"rows": [], "cols": {}, "clues": []}',
    '{"rows": 2, "cols": 2, "clues": [{"row": 5, "col": 0}]}\n{"rows": 500, "cols": 2, "clues": []}',
    "<svg>",
    "PK\x03\x04",
    "%PDF-1.4",
    "GIF89a",
]
UNSOLVED = [EXAMPLE.replace("6w", "7w"), EXAMPLE.replace("2t", "."), "4 . . .\n. . 4 .\n. 4 . .\n. . . 4", "3 .\n. 1"]


def pseudo(context=""):
    def garbled(template):
        return re.sub(r"\{.*?\}|[A-Za-z]", lambda found: found[0] if found[0][0] == "{" else "ø", template)

    po = polib.pofile(str(ROOT / "patchlens" / "words" / "en.po"))
    for entry in po:
        entry.msgstr = garbled(entry.msgstr)
        entry.msgstr_plural = {number: garbled(form) for number, form in entry.msgstr_plural.items()}
    return Catalogue(str(po), context)


PSEUDO, PSEUDO_PAGE = pseudo(), pseudo("page")


@pytest.fixture(autouse=True)
def in_pseudo(monkeypatch):
    monkeypatch.setattr(call, "catalogue", lambda language, context: PSEUDO_PAGE)
    with speaking(PSEUDO):
        yield


def texts_in(value):
    if isinstance(value, dict):
        value = [one for key, one in value.items() if key not in NO_SENTENCES.split()]
    return [text for one in value for text in texts_in(one)] if isinstance(value, list | tuple) else [str(value or "")]


def assert_no_english(shown, *typed):
    """Words that the user typed may come back. A patch's letters and a clue's, as in 4s, are no words."""
    text = "\n".join(one for one in texts_in(shown) if one != "True")
    words = r"(?<![A-Za-z])[A-Za-z][a-z]+[A-Za-z]*"
    allowed = set(re.findall(words, " ".join([NAMES, CODES, *map(str, typed)])))
    assert "ø" in text
    assert [line for line in text.splitlines() if set(re.findall(words, line)) - allowed] == []


def pdf_text(data):
    with pypdfium2.PdfDocument(data) as document:
        bookmarks = [mark.get_title() for mark in document.get_toc()]
        return [*bookmarks, *(page.get_textpage().get_text_range() for page in document)]


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    """A folder with a mistake, a hidden clue, a cut board, no board, another game, an animation and several pages."""
    folder, light, white = tmp_path_factory.mktemp("qq"), opened("patches-light"), Image.new("RGB", (300, 300), "white")
    redaction(hidden := light.copy(), cell_box("patches-light", *sample("patches-light")[1].clues[0].cell))
    small = drawn("4 . . 4\n. . 2 .\n. . . .\n6 . . .")
    files = {
        "1.png": saved(opened("patches-stuck")),
        "2.png": saved(hidden),
        "3.png": saved(small.crop((0, 0, 275, 360))),
        "4.png": saved(white),
        "5.png": saved(drawn("1 . . 4\n. 6 . .\n2 . 5 .\n. 3 . 7")),
        "6.gif": saved(small.copy(), "GIF", save_all=True, append_images=[white.resize(small.size)]),
        "7.tif": saved(small.copy(), "TIFF", save_all=True, append_images=[Image.new("RGB", small.size, "white")]),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def test_english_is_found():
    with pytest.raises(AssertionError):
        assert_no_english(worded(f"{patchlens.solve(PUZZLE).message}") + "ø")


def test_verdicts_hints_and_steps():
    rng, states = Random(0), set()
    puzzles = [random_open_puzzle(rng) for _ in range(150)] + list(map(parse, UNSOLVED))
    puzzles += [patchlens.generate(game, "6x6", seed=1, difficulty="hard") for game in ("patches", "sashikaku")]
    for puzzle in puzzles:
        result = patchlens.solve(puzzle, timeout=600)
        played = [*result.patches[: rng.randrange(4)], *[random_rectangle(rng, puzzle)] * rng.randrange(2)]
        walls = [Wall(*random_rectangle(rng, puzzle)[:2], rng.choice(SIDES)) for _ in range(rng.choice((0, 0, 4)))]
        result = with_position(result, played, Deadline(), walls=walls, unread=[(0, 0)] * (rng.random() < 0.1))
        hint, explanation = patchlens.hint(result, timeout=600), patchlens.explain(result, timeout=600)
        stages = [stage.to_dict() for step in explanation.steps for stage in step.stages]
        notebook = re.findall("<p>(.*?)</p>", f"{hint._repr_html_()}{explanation._repr_html_()}")
        assert_no_english([str(result), str(hint), hint.to_dict(), explanation.to_dict(), stages, notebook])
        states.add(hint.state)
    assert states >= {"mistake", "next", "finished", "unsolvable"}


@pytest.mark.parametrize("text", BAD_TEXTS)
def test_a_refusal_from_the_library_the_command_and_the_page(text, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1").write_bytes(data := text.encode("latin-1"))
    with pytest.raises(patchlens.InputError) as refusal:
        patchlens.solve_all(data)
    assert_no_english([str(refusal.value), command("solve", "1")[1:], ask("read", data)], text)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: patchlens.solve(PUZZLE, timeout=-1),
        lambda: patchlens.parse("2 .", size="qq"),
        lambda: patchlens.parse("2x2:4c\n2x2:4"),
        lambda: patchlens.hint(PUZZLE, [[0, 0, 9, 9]]),
        lambda: patchlens.hint(PUZZLE).picture(stage=99),
        lambda: patchlens.solve_screenshot("qq"),
        lambda: patchlens.generate("qq"),
        lambda: patchlens.generate("shikaku", "5x5", numbers=[2]),
        lambda: patchlens.generate("shikaku", "30x30", timeout=0),
        lambda: parse(EXAMPLE).to_text("tatham"),
    ],
)
def test_a_bad_call_of_the_library(attempt):
    with pytest.raises((patchlens.InputError, TimeoutError)) as refusal:
        attempt()
    assert_no_english(str(refusal.value), "qq")


def test_the_command_on_texts(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    boards = [PUZZLE, PUZZLE | {"played": [[0, 1, 1, 2]]}, *(parse(text).to_dict() for text in UNSOLVED), {"rows": 1}]
    boards.append(patchlens.generate("sashikaku", "6x6", seed=1, difficulty="hard").to_dict())
    (tmp_path / "qq").write_text("\n".join(map(json.dumps, boards)))
    (tmp_path / "zzz.png").write_text("qq")
    for verb in ("solve", "hint", "explain"):
        assert_no_english(command(verb, "qq", "--timeout", 600)[1:], "qq")
        assert_no_english([json.loads(line) for line in command(verb, "qq", "--json")[1].splitlines()])
    for arguments in (
        ["solve", "qq", "--board", 99],
        ["solve", "2x2:4c", "--picture", "zzz.png"],
        ["convert", EXAMPLE, "--to", "grid"],
        ["print", "qq", "--out", "1.pdf", "--answers", "--name-line", "--title", ""],
    ):
        assert_no_english(command(*arguments)[1:], "qq zzz pdf", EXAMPLE)
    assert_no_english(pdf_text((tmp_path / "1.pdf").read_bytes()))


def test_the_command_on_pictures(command, pictures, tmp_path, monkeypatch):
    monkeypatch.chdir(pictures)
    monkeypatch.setattr("patchlens.cli.batch.FEW_IMAGES", 99)
    assert_no_english(command("solve", ".", "--timeout", 600)[1:], "gif tif")
    *rows, counts = command("check", ".", "--timeout", 600, "--out", marked := tmp_path / "1.pdf")[1].splitlines()
    assert {row.split()[0] for row in rows} >= {"wrong", "unsure", "unread"}
    assert_no_english([[row.split(maxsplit=1)[1] for row in rows], counts, pdf_text(marked.read_bytes())], "gif tif")


def test_the_handlers(pictures):
    read = [ask("read", path.read_bytes(), 600, page="2") for path in sorted(pictures.iterdir())]
    boards = [board for answer in read for board in answer["boards"]]
    assert any(board["doubts"] for board in boards)
    boards += [{"puzzle": parse(text).to_dict(), "whole": True} for text in UNSOLVED]
    answers = [ask(name, board) for name in ("solve", "hint", "steps") for board in boards]
    moves = [[5000, [], [[0, 1, 1, 2]]], [70_000, [[0, 1, 1, 2]], SOLUTION]]
    sheets = [board | {"name": ""} for board in boards]
    answers += [
        ask("read", b"2x2:4c\n" + b"2x2:4\n" * 5),
        ask("solve", boards[0], seconds=0),
        ask("generate", {"game": "shikaku", "size": [30, 30]}, seconds=0),
        ask("solve", b"{"),
        ask("start", {"chart": ""}),
        ask("set", {"game": "shikaku", "size": "5x5", "count": 0}),
        ask("review", {"puzzle": PUZZLE, "moves": moves}),
        ask("practice", {"puzzle": PUZZLE, "argument": "Only fit"}),
        ask("marks", {"sheets": sheets}),
        ask("print", {"puzzles": boards, "remarks": True}),
        pdf_text(ask("marks", {"sheets": sheets, "format": "pdf"}).body),
        pdf_text(ask("print", {"puzzles": boards, "answers": True}).body),
    ]
    assert_no_english([read, answers])
