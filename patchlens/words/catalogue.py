"""The templates of one language, from a gettext .po file in which each `msgid` is a message's id."""

import json
import re
from functools import cache
from gettext import c2py
from pathlib import Path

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

    def template(self, id: str, count: int = 1) -> str:
        """The template with this id. If it has plural forms, the one for this count."""
        if not (forms := self._forms.get(id)):
            forms = self._forms[id] = [json.loads(f'"{form}"') for form in _FORM.findall(self._entries[id])]
        return forms[self._plural(count) if len(forms) > 1 else 0]


@cache
def catalogue(language: str = "en", context: str = "") -> Catalogue:
    """The catalogue of a language. The context is "page" for the pages, and empty for the command and the library."""
    return Catalogue(Path(__file__).with_name(f"{language}.po").read_text(encoding="utf-8"), context)
