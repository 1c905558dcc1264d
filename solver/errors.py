"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from patchlens.words.messages import reworded, say, speaking, worded


class InputError(ValueError):
    """Input that cannot be used. `reason` is a stable code; the text names the cause and the way out."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return worded(self.message)


@contextmanager
def refusing_in(language: str) -> Iterator[None]:
    """Speaks that language, if one is named. An `InputError` that leaves this stays in it."""
    with speaking(language):
        try:
            yield
        except InputError as error:
            if not language:
                raise
            raise InputError(error.reason, reworded(error.message)) from None


def quoted(value: object) -> str:
    """A user's value, short and printable enough for a message."""
    if isinstance(value, list | dict | tuple):
        return say("value.object" if isinstance(value, dict) else "value.list")
    if isinstance(value, int) and abs(value) > 10**18:
        return say("value.huge")
    text = "null" if value is None else repr(value)
    return text if len(text) <= 30 else f"{text[:28]}…"
