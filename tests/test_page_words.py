"""The pages' scripts against the catalogue: every id is there, is used, and gets its arguments."""

import json
import re

import pytest

from patchlens.words.catalogue import LANGUAGES, PAGE, page_entries, page_file
from tests.helpers import ROOT

SCRIPTS = [*(ROOT / "ui" / "web").rglob("*.js"), ROOT / "ui" / "device" / "engine.js", ROOT / "ui/device/host.js"]
SOURCE = re.sub(r"/\*.*?\*/|(?<!:)// [^\n]*", "", "".join(path.read_text("utf-8") for path in SCRIPTS), flags=re.DOTALL)
ENGLISH = page_entries()
# For each of the pages' own ids that is made with a template, the values that its gap can take.
FAMILIES = {
    "cases.{}": "moves cases proof",
    "coach.{}": "which look why place remove",
    "corners.{}": "top-left top-right bottom-right bottom-left",
    "daily.{}": "patches shikaku",
    "demo.{}": "goal drag zero difference one single-cell solved",
    "editor.{}": "area difference",
    "editor.fewer-{}": "rows cols",
    "editor.more-{}": "rows cols",
    "game.{}": "area difference",
    "game.must-be-{}": "square wide tall",
    "game.rule-{}": "area difference",
    "game.wrong-{}": "size shape",
    "guide.faq-{}": "zero touching dashed clock streak replay record",
    "home.{}": "new begun",
    "import.{}": "new result further behind differs same",
    "list.{}": "csv pdf",
    "page.{}": "rows cols solve play undo redo",
    "shape.{}": "square wide tall any",
    "share.{}": "multiple timeout",
    "share.note-{}": "multiple timeout",
}


def taken(id):
    forms = ENGLISH[id]
    names = set(re.findall(r"\{(\w+)", " ".join(forms.values()) if isinstance(forms, dict) else forms))
    return names | {"count"} if isinstance(forms, dict) else names


def keys_at(start):
    """Of the object that is written at this place in the source."""
    depth, outer = 0, ""
    for letter in SOURCE[start:]:
        depth += (letter in "{([") - (letter in "})]")
        if not depth:
            break
        outer += letter * (depth == 1)
    return set(re.findall(r"[{,]\s*(\w+)(?=\s*(?:[:,]|$))", re.sub(r'"[^"]*"', "", outer)))


def ids_of(written):
    """Python's tests check the families of ids that the pages share with it."""
    if "${" not in written:
        return [written]
    family = re.sub(r"\$\{.*\}", "{}", written)
    return [family.format(value) for value in FAMILIES[family].split()] if family.startswith(PAGE) else []


def test_no_id_is_missing_or_unused():
    used = {id for _, written in re.findall(r'\bsay\(\s*(["`])(.+?)\1', SOURCE) for id in ids_of(written)}
    assert {id for id in ENGLISH if id.startswith(PAGE)} <= used <= ENGLISH.keys()


def test_each_message_is_given_the_arguments_that_it_takes():
    calls = list(re.finditer(r'\bsay\(\s*(["`])((?:(?!\1).)+)\1(?:,\s*(?=\{)|(\)))', SOURCE))
    assert len(calls) > 500
    for call in calls:
        for id in ids_of(call[2]):
            assert (set() if call[3] else keys_at(call.end())) == taken(id), id


def test_the_scripts_hold_no_sentence_of_their_own():
    texts = re.findall(r'"((?:[^"\\\n]|\\.)*)"', SOURCE)
    assert {text for text in texts if re.match(r"[A-Z][a-z]+,? [a-z]+", text)} == {
        "No board was found on this page.",  # by which an earlier release's blank pages are known
        # These are for when the words themselves have not come.
        "Patchlens could not load. Check that its server is running, then reload this page.",
        "Patchlens did not load whole. It goes on when the connection is back.",
        "Patchlens is loading…",
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_keeps_the_lines_of_each_entry(language):
    def lines(entries):
        return {id: text.count("\n") for id, text in entries.items() if isinstance(text, str)}

    assert lines(json.loads(page_file(language))) == lines(ENGLISH)
