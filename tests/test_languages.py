"""The library, the command and the printed sheets in each real language."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace
from random import Random

import pypdfium2
import pytest

import patchlens
from benchmarks.sheets import puzzle_of
from patchlens.render.paper.layout import MARGIN
from patchlens.render.paper.lettering import JAPANESE_SIGN, is_plain, width_of, wrapped
from patchlens.words.catalogue import LANGUAGES, PAGE, catalogue
from patchlens.words.messages import say, speaking, worded
from tests.helpers import EXAMPLE, ROOT, parse
from tests.test_pseudo_language import BAD_TEXTS, UNSOLVED

OTHERS = [code for code in LANGUAGES if code != "en"]
STUCK = ROOT / "samples" / "patches-stuck.png"


def said(language, id, **arguments):
    with speaking(language):
        return worded(say(id, **arguments))


@pytest.mark.parametrize("language", OTHERS)
def test_the_library_answers_as_the_command_does(language, command, tmp_path):
    (path := tmp_path / "puzzle.txt").write_text(EXAMPLE)
    puzzle = parse(EXAMPLE)
    for function in patchlens.solve, patchlens.hint, patchlens.explain:
        line = json.loads(command(function.__name__, path, "--json", "--lang", language)[1])
        own = function(puzzle, language=language).to_dict()
        assert own == {key: line[key] for key in own} != function(puzzle).to_dict()
    for source in path, STUCK:
        (result,) = patchlens.solve_all(source, language=language, timeout=600)
        assert f"{result}\n" == command("solve", source, "--lang", language, "--timeout", 600)[1]
        assert result.lettered in str(result)
        assert result.message == pickle.loads(pickle.dumps(result.message))
        assert result.message in (said(language, "verdict.solved"), said(language, "verdict.solution-shown"))


def test_a_result_keeps_its_language_unless_another_is_asked_for():
    result = patchlens.solve_screenshot(STUCK, language="es", timeout=600)
    assert patchlens.hint(result).stages[0].text == "Uno de tus parches está mal."
    assert str(patchlens.hint(result, language="de")).startswith("Eines deiner Rechtecke ist falsch.\n")
    english = patchlens.solve_screenshot(STUCK, timeout=600)
    assert patchlens.hint(result, language="en").to_dict() == patchlens.hint(english).to_dict()
    with pytest.raises(patchlens.InputError, match="La etapa es 99"):
        patchlens.hint(result).picture(stage=99)
    with pytest.raises(TimeoutError, match=r"in 0\.0001 s"):
        patchlens.generate("shikaku", "60x60", timeout=0.0001)
    with pytest.raises(TimeoutError, match="In 0,0001 s"):
        patchlens.generate("shikaku", "60x60", timeout=0.0001, language="de")


@pytest.mark.parametrize("language", OTHERS)
def test_a_refusal_or_a_verdict_is_in_the_language(language):
    for text in BAD_TEXTS:
        with pytest.raises(patchlens.InputError) as english:
            patchlens.solve_all(text.encode("latin-1"))
        with pytest.raises(patchlens.InputError) as own:
            patchlens.solve_all(text.encode("latin-1"), language=language)
        assert str(own.value) == own.value.message != english.value.message
        assert own.value.reason == english.value.reason
    for puzzle in map(parse, UNSOLVED):
        own, english = patchlens.solve(puzzle, language=language), patchlens.solve(puzzle)
        assert replace(own, message=english.message) == english != own


@pytest.mark.parametrize("language", ["xx", "pt-BR", "../en", "", 5, ["es"]])
def test_an_unknown_language_is_refused(language, command, capsys):
    with pytest.raises(patchlens.InputError, match=f"The language is .*; use one of {', '.join(LANGUAGES)}"):
        patchlens.solve(parse(EXAMPLE), language=language)
    with pytest.raises(SystemExit):
        command("solve", EXAMPLE, "--lang", "xx")
    assert "--lang: invalid choice" in capsys.readouterr().err


def test_a_pipe_with_a_narrow_code_page_gets_utf_8(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = subprocess.run([sys.executable, "-m", "patchlens", "2x2:4c", "--lang", "ja"], capture_output=True, cwd=ROOT)
    assert said("ja", "verdict.solved") in done.stdout.decode()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_pdf_has_a_font_for_every_sign(language):
    signs = set(str([forms for id, forms in catalogue(language).entries("").items() if not id.startswith(PAGE)]))
    assert {sign for sign in signs if not (is_plain(sign) or JAPANESE_SIGN.match(sign))} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_stays_within_its_margins_and_reads_back_with_check(language, command, tmp_path):
    puzzles = [puzzle_of(game, 6, 6, Random(1)) for game in ("patches", "shikaku", "sashikaku")]
    (source := tmp_path / "set.jsonl").write_text("\n".join(json.dumps(puzzle.to_dict()) for puzzle in puzzles))
    sheet, marked, flags = tmp_path / "set.pdf", tmp_path / "marked.pdf", ["--lang", language, "--timeout", 600]
    command("print", source, "--out", sheet, "--answers", "--name-line", "--title", "", *flags)
    rows = list(map(json.loads, command("check", sheet, "--json", *flags)[1].splitlines()))
    assert [(row["puzzle"], row["verdict"], row["doubts"]) for row in rows] == [
        (puzzle.to_dict(), "untouched", []) for puzzle in puzzles
    ]
    command("check", STUCK, "--out", marked, *flags)
    for path, sentence in (sheet, said(language, "sheet.cut", game="Shikaku")), (marked, said(language, "marks.key")):
        page = pypdfium2.PdfDocument(path)[0]
        text = page.get_textpage()
        assert "".join(sentence.split()) in "".join(text.get_text_range().split())
        assert max(text.get_charbox(at)[2] for at in range(text.count_chars())) < page.get_width() - MARGIN + 1


def test_japanese_is_wrapped_without_spaces_and_no_line_starts_with_a_stop():
    text = said("ja", "doubt.cut-off.top") + said("ja", "doubt.alternative", cell="1行1列", clue="「4」", other="「9」")
    for ems in range(8, 40):
        lines = wrapped(text, ems)
        assert "".join(lines) == text
        assert all(width_of(line, bold=False) <= ems and line[0] not in "、。」" and line[-1] != "「" for line in lines)
