"""A sentence as data: an id and its arguments. `say` makes one, and `worded` gives its words where it is shown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from patchlens.words.catalogue import Catalogue, catalogue

Value = TypeVar("Value")

_ENGLISH = catalogue()
_spoken = ContextVar("spoken", default=_ENGLISH)


class _Words(str):
    """An argument that a template may put at the start of a sentence, as `{name:capital}`."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return self[:1].upper() + self[1:] if spec == "capital" else str.__format__(self, spec)


class _Decimal(float):
    """An argument that shows with a language's own decimal point."""

    point = "."

    def __format__(self, spec: str) -> str:
        return float.__format__(self, spec).replace(".", self.point)


class Message(_Words):
    """As a string it is its English wording, or else its given `words`, so that the library's texts are strings.

    Cutting it, or joining it by `+` or in an f-string, gives a plain string, which stays English in every language.
    """

    __slots__ = ("arguments", "id", "latest")
    id: str
    arguments: Mapping[str, Any]
    latest: tuple[Catalogue | None, str]  # its words in the catalogue that was last asked for

    def __new__(cls, id: str, arguments: Mapping[str, Any], words: str = "") -> "Message":
        message = str.__new__(cls, words or _filled(_ENGLISH, id, arguments))
        message.id, message.arguments, message.latest = id, arguments, (None, "")
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.id, self.arguments, str(self))


def say(id: str, /, **arguments: object) -> Message:
    """An argument is a number, a text, which is shown as it is, or a message. `count` chooses the plural form."""
    return Message(id, arguments)


def join_with(id: str, parts: Iterable[str]) -> str:
    """The parts that are not empty, with what the template of this id has between `{one}` and `{next}`."""
    kept = tuple(filter(None, parts))
    return Message(id, {"parts": kept}) if len(kept) > 1 else kept[0] if kept else ""


def sentences(*texts: str) -> str:
    """One text of these sentences, or runs of sentences. Empty ones are left out."""
    return join_with("join.sentences", [one for text in texts for one in sentences_of(text)])


def sentences_of(text: str) -> tuple[str, ...]:
    """The sentences from which `sentences` made this text, or else just the text."""
    return text.arguments["parts"] if isinstance(text, Message) and text.id == "join.sentences" else (text,)


def one_of(options: Sequence[str]) -> str:
    """Such as "a, b or c"."""
    return join_with("join.or", [join_with("join.commas", options[:-1]), *options[-1:]])


def id_of(text: str) -> str:
    """A message's id. Empty for any other text."""
    return text.id if isinstance(text, Message) else ""


def arguments_of(text: str) -> Mapping[str, Any]:
    """A message's arguments. Empty for any other text."""
    return text.arguments if isinstance(text, Message) else {}


def as_data(value: object) -> Any:
    """A message as JSON that is the same in every language: {"id", "arguments"}."""
    if isinstance(value, Message):
        return {"id": value.id, "arguments": {name: as_data(one) for name, one in value.arguments.items()}}
    return list(map(as_data, value)) if isinstance(value, tuple) else value


def from_data(data: Any) -> Any:
    """The message that `as_data` was given. Raises `LookupError`, `TypeError` or `ValueError` for other data."""
    if isinstance(data, dict):
        return Message(data["id"], {name: from_data(one) for name, one in dict(data["arguments"]).items()})
    return tuple(map(from_data, data)) if isinstance(data, list) else data


@contextmanager
def speaking(language: Catalogue | str) -> Iterator[None]:
    """Within this, and in this thread, `worded` uses that catalogue or language. An empty code changes nothing."""
    if isinstance(language, str):
        language = catalogue(language) if language else _spoken.get()
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def worded(text: str) -> str:
    """A message as a plain string, in the language that is being spoken. Any other text stays as it is."""
    language = _spoken.get()
    return str(text if language is _ENGLISH else _translated(text, language))


def reworded(value: Value) -> Value:
    """A message, or tuples and dataclasses that hold some, with each as a string of the language that is spoken."""
    return _reworded(value, _spoken.get())  # type: ignore[no-any-return]


def _reworded(value: Any, language: Catalogue) -> Any:
    if isinstance(value, Message):
        return Message(value.id, value.arguments, _translated(value, language))
    if isinstance(value, tuple):
        return tuple.__new__(type(value), [_reworded(one, language) for one in value])
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{one.name: _reworded(getattr(value, one.name), language) for one in fields(value)})
    return value


def _translated(text: Any, language: Catalogue) -> Any:
    if isinstance(text, float):
        (number := _Decimal(text)).point = language.decimal_point
        return number
    if not isinstance(text, Message):
        return text
    if (latest := text.latest)[0] is not language:
        arguments = {
            name: [_translated(part, language) for part in one] if name == "parts" else _translated(one, language)
            for name, one in text.arguments.items()
        }
        text.latest = latest = language, _Words(_filled(language, text.id, arguments))
    return latest[1]


def _filled(language: Catalogue, id: str, arguments: Mapping[str, Any]) -> str:
    template = (language if id in language else _ENGLISH).template(id, arguments.get("count", 1))
    if "parts" in arguments:
        return template.format(one="", next="").join(arguments["parts"])
    return template.format_map(arguments)
