"""The templates of one language, from a gettext .po file in which each `msgid` is a message's id."""

import json
import re
from functools import cache
from gettext import c2py
from pathlib import Path

FOLDER = Path(__file__).parent
# How the ids start that only the pages say. "page." has those that several screens share.
PAGE = (
    "page.", "atlas.", "begun.", "board.", "camera.", "cases.", "check.", "coach.", "corners.", "daily.", "demo.",
    "drill.", "editor.", "engine.", "finding.", "game.", "guide.", "home.", "import.", "install.", "list.", "live.",
    "make.", "open.", "print.", "recap.", "record.", "save.", "shape.", "share.", "solution.", "solve.", "start.",
    "steps.", "storage.", "watch.", "win.",
)  # fmt: skip
_SHARED = ("join.", "level.", "link.damaged", "link.newer", "marks.verdict.", "name.", "place.input", "sheet.number")
ON_PAGES = PAGE + _SHARED  # all that they say

_LINE_BREAK = re.compile(r'"[ \t]*\n[ \t]*"')  # within one text
_ENTRY = re.compile(r'^(?:msgctxt "(.*)"\n)?msgid "(.*)"\n(?:msgid_plural .*\n)?((?:msgstr.*\n?)+)', re.MULTILINE)
_FORM = re.compile(r'"(.*)"')


class Catalogue:
    """An entry whose `msgctxt` is the `context` takes the place of the plain one with its id."""

    def __init__(self, po: str, context: str = "") -> None:
        entries = sorted(_ENTRY.findall(_LINE_BREAK.sub("", po)), key=lambda entry: entry[0])
        self._entries = {id: forms for own, id, forms in entries if own in ("", context)}
        self._forms: dict[str, list[str]] = {}  # of the entries that have been used
        self._plural = c2py(self._entries[""].partition("plural=")[2].partition(";")[0])
        self.decimal_point = _header(self._entries[""], "X-Decimal-Point")

    def __contains__(self, id: str) -> bool:
        return id in self._entries

    def template(self, id: str, count: int = 1) -> str:
        """The template with this id. If it has plural forms, the one for this count."""
        forms = self._forms_of(id)
        return forms[self._plural(count) if len(forms) > 1 else 0]

    def entries(self, prefix: str | tuple[str, ...]) -> dict[str, str | dict[str, str]]:
        """The templates whose ids start so. Plural forms are keyed by their Unicode category, always with "other"."""
        categories = _header(self._entries[""], "X-Plural-Categories").split()
        found = {id: self._forms_of(id) for id in self._entries if id.startswith(prefix)}
        return {
            id: {"other": forms[-1]} | dict(zip(categories, forms, strict=True)) if forms[1:] else forms[0]
            for id, forms in found.items()
        }

    def _forms_of(self, id: str) -> list[str]:
        if not (forms := self._forms.get(id)):
            forms = self._forms[id] = [json.loads(f'"{form}"') for form in _FORM.findall(self._entries[id])]
        return forms


def _header(po: str, name: str) -> str:
    return po.partition(f"{name}: ")[2].partition("\\n")[0]


def _own_name(path: Path) -> str:
    with path.open(encoding="utf-8") as file:
        return next((name for line in file if (name := _header(line, "X-Language-Name"))), path.stem)


def find_languages() -> dict[str, str]:
    """Each language's code, and its name in that language."""
    return {path.stem: _own_name(path) for path in sorted(FOLDER.glob("*.po"))}


LANGUAGES = find_languages()


@cache
def catalogue(language: str = "en", context: str = "") -> Catalogue:
    """The catalogue of a language. The context is "page" for the pages, and empty for the command and the library."""
    return Catalogue((FOLDER / f"{language}.po").read_text(encoding="utf-8"), context)


def page_entries(language: str = "en") -> dict[str, str | dict[str, str]]:
    """What the pages say themselves, ready for JSON. One that the language lacks is in English.

    JavaScript chooses among plural forms by `forms[new Intl.PluralRules(language).select(count)] ?? forms.other`.
    """
    return catalogue("en", "page").entries(ON_PAGES) | catalogue(language, "page").entries(ON_PAGES)


def page_file(name: str) -> bytes:
    """What the pages load as words/NAME.json: a language's entries by its code, or the list of "languages"."""
    return json.dumps(LANGUAGES if name == "languages" else page_entries(name), ensure_ascii=False).encode()
