"""The catalogue against the source: every id is there, is used, and gets its arguments."""

import ast
import copy
import json
import pickle
import re
from itertools import product
from string import Formatter

import polib
import pytest

import patchlens
from patchlens.classroom.rows import VERDICTS
from patchlens.cli.batch import COUNTED
from patchlens.formats.tables.clue_lists import ORDERS
from patchlens.render.sketch import SIGNS
from patchlens.solver.coach.explanation import DIFFICULTIES
from patchlens.solver.coach.narration import DEAD_END, DIRECTIONS, TECHNIQUES, UNARGUED
from patchlens.solver.model import RULES, SHAPES, SIDES
from patchlens.vision.grids import SIDES as EDGES
from patchlens.words.catalogue import LANGUAGES, PAGE, Catalogue, catalogue, page_entries
from patchlens.words.messages import as_data, from_data, say, sentences, speaking, worded
from tests.helpers import EXAMPLE, ROOT, parse
from tests.wheel import SHIPPED, own_files

FILES = sorted((ROOT / "patchlens" / "words").glob("*.po"))
ENGLISH = polib.pofile(str(ROOT / "patchlens" / "words" / "en.po"))
# Flags, --help, starting the server and building the site stay English.
NOT_WORDED = ("cli/arguments.py", "cli/examples.py", "cli/serve.py", "/site/", "/packing/", "ui/server/guard.py")
SOURCES = {
    name: ast.parse(path.read_text(encoding="utf-8"))
    for path in (path for top in SHIPPED for path in own_files(top) if path.suffix == ".py")
    if not any(part in (name := path.relative_to(ROOT).as_posix()) for part in NOT_WORDED)
}
NODES = [node for tree in SOURCES.values() for node in ast.walk(tree)]

ENDS, LEADS, GAMES = "no-cover no-room no-fill", "sure as-read", "zip sudoku slitherlink unknown"
BEARINGS = """own-cell own-row own-column along-top along-bottom along-left along-right top-left top-right bottom-left
    bottom-right leftwards rightwards upwards downwards here"""
# For each id that the source makes with an f-string, the values that each of its gaps can take.
FAMILIES = {
    "advice.check.{}": ["one two it-and-one it-and-two"],
    "advice.either.{}-first": ["missing check"],
    "command.no-such-board.{}": ["text picture page"],
    "doubt.cut-off.{}": [EDGES],
    "doubt.goes-on.{}.{}": ["beyond under", EDGES],
    "doubt.hidden.{}": ["unknown guessed deduced"],
    "doubt.other-game.{}": [GAMES],
    "doubt.two-boards.{}": ["row column"],
    "doubt.unclear-edge.{}": [EDGES],
    "generate.not-found.{}": [["unique", *DIFFICULTIES]],
    "generate.not-with-numbers.{}": [["unique", *DIFFICULTIES]],
    "hint.ends-with.{}.{}": ["it them", ENDS],
    "hint.forced-with.{}": ["it them"],
    "hint.line-must-go.{}": [SIDES],
    "hint.moves.{}": ["fit shared"],
    "hint.not-as-shown.{}": ["one two three many"],
    "hint.not-that-way.{}": [DIRECTIONS],
    "hint.one-place.{}": ["clue taken joined walled refuted clue-or-taken blocked blocked-or-refuted"],
    "hint.rival.{}.{}": ["size clue taken room ruled-out", "above below left right"],
    "hint.room-left.{}": [BEARINGS],
    "hint.room.{}": [BEARINGS],
    "hint.then-ends.{}": ["no-cover no-room"],
    "hint.unargued-so.{}": [UNARGUED],
    "hint.unargued.{}": [UNARGUED],
    "hint.would-end.{}": [ENDS],
    "hint.wrong-line.{}": [SIDES],
    "hint.wrong-shape.{}": [SHAPES[1:]],
    "image.trait.{}": ["avif cmyk deep full-colour transparency"],
    "input.too-large.{}": ["image pages text"],
    "legend.{}": [[*SIGNS, "clue", "rival", "drawn"]],
    "level.{}": [DIFFICULTIES],
    "marks.count.{}": [VERDICTS],
    "marks.verdict.{}": [VERDICTS],
    "name.numbered.{}": [SHAPES],
    "name.numberless.{}": [SHAPES],
    "option.choice.{}": ["rule ocr game difficulty level format language"],
    "played.bad-rectangle.{}": ["malformed empty off-board"],
    "puzzle.bad-clue.{}": ["off-board shared-cell number shape"],
    "read-as.labels-and-index.{}": ["first last"],
    "read-as.labels.{}": ["first last"],
    "read-as.list.{}": [ORDERS.values()],
    "read-as.side.{}": [EDGES],
    "reader.other-game.{}": [GAMES],
    "reader.timeout.{}": ["drawn decoded read"],
    "report.count.{}": [COUNTED],
    "report.wrong-line.{}": [SIDES],
    "review.cost.{}": ["pause mistake"],
    "sheet.caveat.{}": ["multiple none timeout"],
    "sheet.field.{}": ["name date"],
    "sheet.rule.{}.{}": [RULES, "numbers blanks shapes"],
    "technique.{}": [[code.lower().replace(" ", "-") for code in (*TECHNIQUES.values(), DEAD_END, "Counting")]],
    "text.too-many-cells.{}": ["link game-id"],
    "title.work.{}": ["wrong unsure done right-so-far untouched"],
    "where.line.{}": [SIDES],
    "work.at-odds.{}.{}": ["things patches", LEADS],
    "work.done.{}": [LEADS],
    "work.only-begun.{}": [LEADS],
    "work.right-so-far.{}": [LEADS],
    "work.wrong.{}.{}": ["patches shapes lines", LEADS],
}


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def arguments(*entries):
    """The names that the templates take. A plural takes `count`, even if it does not show it."""
    names = {name for entry in entries for form in forms(entry) for _, name, _, _ in Formatter().parse(form) if name}
    return names | {"count" for entry in entries if entry.msgid_plural}


def shape_of(node):
    """The text of a string or an f-string, with {} for each gap."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)


def ids_of(node):
    if isinstance(node, ast.IfExp):
        return ids_of(node.body) | ids_of(node.orelse)
    if isinstance(node, ast.Constant):
        return {node.value}
    gaps = (gap.split() if isinstance(gap, str) else gap for gap in FAMILIES[shape_of(node)])
    return {shape_of(node).format(*values) for values in product(*gaps)}


def calls(name):
    return [node for node in NODES if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name]


def test_no_id_is_missing_or_unused():
    used = {id for call in calls("say") + calls("join_with") for id in ids_of(call.args[0])}
    assert used == {entry.msgid for entry in ENGLISH if not entry.msgctxt and not entry.msgid.startswith(PAGE)}
    assert {entry.msgid for entry in ENGLISH if entry.msgctxt} < used
    groups = "|".join({id.partition(".")[0] for id in used})
    texts = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    assert {text for text in texts if re.fullmatch(rf"({groups})\.[a-z.-]*[a-z]", text)} <= used  # as compared, too


def test_each_message_is_given_the_arguments_that_it_takes():
    for call in calls("say"):
        ids, given = ids_of(call.args[0]), {keyword.arg for keyword in call.keywords}
        taken = arguments(*(entry for entry in ENGLISH if entry.msgid in ids))
        assert given - {None} <= taken if None in given else given == taken, ast.unparse(call)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_language_has_every_entry_with_the_same_arguments_and_is_read_as_gettext_reads_it(path):
    po = polib.pofile(str(path))
    own, english = ({(entry.msgctxt, entry.msgid): arguments(entry) for entry in one} for one in (po, ENGLISH))
    assert (own, len(po)) == (english, len(english))
    assert LANGUAGES[path.stem] == po.metadata["X-Language-Name"]
    for entry in po:
        language = catalogue(path.stem, entry.msgctxt or "")
        assert {language.template(entry.msgid, count) for count in range(200)} == set(forms(entry)) - {""}
        assert ("count" in arguments(entry)) == bool(entry.msgid_plural), entry.msgid


def test_the_source_holds_no_sentence_of_its_own():
    docstrings = [node.value for node in NODES if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)]
    bugs = [call for name in ("ValueError", "AssertionError", "NotImplementedError") for call in calls(name)]
    spared = {id(inner) for node in docstrings + bugs for inner in ast.walk(node)}
    spared |= {id(part) for node in NODES if isinstance(node, ast.JoinedStr) for part in node.values}
    texts = [node for node in NODES if isinstance(node, ast.JoinedStr | ast.Constant) and id(node) not in spared]
    prose = {shape_of(node) for node in texts if isinstance(node, ast.JoinedStr) or isinstance(node.value, str)}
    words = re.compile(r"(?<![\w-])[A-Za-z][a-z]*,? [a-z]{2,},? [a-z]{2,}\b")
    assert {text for text in prose if words.search(text) and not re.match(r"\s*(SELECT|CREATE|INSERT) ", text)} == {
        "A tick is right. A red cross or line is wrong.",  # by which an earlier release's marked sheets are known
        "Building the site",
        "Wrote {} MB to {}. Put that folder on any static https host.",
        "module 'patchlens' has no attribute {}",
    }


def test_a_file_as_translators_tools_write_it_with_three_plural_forms():
    po = polib.POFile(wrapwidth=30)
    po.metadata = {"Plural-Forms": "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"}
    po.metadata["X-Plural-Categories"] = "one few many"
    long = 'A "long" line that a tool wraps,\nwith a \\ and the {name:capital}.'
    po.append(polib.POEntry(msgid="one", msgctxt="page", msgstr="For the page"))
    po.append(polib.POEntry(msgid="one", msgstr=long, comment='msgid "no"'))
    po.append(polib.POEntry(msgid="some", msgid_plural="some", msgstr_plural={0: "tah", 1: "tahy", 2: "tahů"}))
    assert [Catalogue(str(po)).template("some", count) for count in (1, 3, 5)] == ["tah", "tahy", "tahů"]
    assert [Catalogue(str(po), context).template("one") for context in ("", "page")] == [long, "For the page"]
    assert Catalogue(str(po)).entries("so") == {"some": {"one": "tah", "few": "tahy", "many": "tahů", "other": "tahů"}}
    assert Catalogue(str(po), "page").entries("o") == {"one": "For the page"}


def test_a_label_that_a_language_lacks_is_in_english(monkeypatch):
    def with_labels(language, context):
        labels = {"en": {"a": "Open", "b": "Copy"}, "es": {"a": "Abrir"}}[language]
        entries = "".join(f'\nmsgid "page.{id}"\nmsgstr "{text}"\n' for id, text in labels.items())
        return Catalogue(f'msgid ""\nmsgstr "plural=0;"\n\nmsgid "pages.x"\nmsgstr "No label"\n{entries}', context)

    monkeypatch.setattr("patchlens.words.catalogue.catalogue", with_labels)
    assert page_entries("es") == {"page.a": "Abrir", "page.b": "Copy"}
    with speaking(with_labels("es", "")):
        assert worded(say("work.untouched")) == "Nothing is drawn yet."


def test_a_message_is_a_string_that_keeps_its_data():
    message = sentences(say("place.line", line=3, message=say("verdict.timeout")), "Mine: {0} {line} %s")
    assert message == "Line 3: Time ran out before the board was decided; allow more time. Mine: {0} {line} %s"
    for same in pickle.loads(pickle.dumps(message)), copy.deepcopy(message), from_data(as_data(message)):
        assert as_data(same) == json.loads(json.dumps(as_data(message)))
        with speaking(catalogue(context="page")):
            assert worded(same).endswith("decided; try again, or try a smaller board. Mine: {0} {line} %s")
    assert worded(message) == message


def test_the_public_json_holds_plain_strings():
    def types(value):
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return {type(value)}.union(*map(types, inner))

    answers = patchlens.hint(parse(EXAMPLE), [[0, 0, 1, 4]]), patchlens.explain(parse(EXAMPLE))
    assert {kind for kind in types([one.to_dict() for one in answers]) if issubclass(kind, str)} == {str}
