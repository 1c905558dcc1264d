"""The pages' scripts against the catalogue: every id is there, is used, and gets its arguments."""

import json
import re

import pytest

from patchlens.words.catalogue import LANGUAGES, PAGE, page_entries, page_file
from tests.helpers import ROOT

SCRIPTS = [*(ROOT / "ui" / "web").rglob("*.js"), ROOT / "ui" / "device" / "engine.js", ROOT / "ui/device/host.js"]
SOURCE = re.sub(r"/\*.*?\*/|(?<!:)// [^\n]*", "", "".join(path.read_text("utf-8") for path in SCRIPTS), flags=re.DOTALL)
ENGLISH = page_entries()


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


def test_no_id_is_missing_or_unused():
    used = set(re.findall(r'\bsay\(\s*"([^"]+)"', SOURCE))
    assert {id for id in ENGLISH if id.startswith(PAGE)} <= used <= ENGLISH.keys()


def test_each_message_is_given_the_arguments_that_it_takes():
    calls = list(re.finditer(r'\bsay\(\s*"([^"]+)"(?:,\s*(?=\{)|(\)))', SOURCE))
    assert len(calls) > 500
    for call in calls:
        assert (set() if call[2] else keys_at(call.end())) == taken(call[1]), call[1]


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
