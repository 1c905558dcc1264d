"""The one error that bad input raises."""

from patchlens.words.messages import say, worded


class InputError(ValueError):
    """Input that cannot be used. `reason` is a stable code; the text names the cause and the way out."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return worded(self.message)


def quoted(value: object) -> str:
    """A user's value, short and printable enough for a message."""
    if isinstance(value, list | dict | tuple):
        return say("value.object" if isinstance(value, dict) else "value.list")
    if isinstance(value, int) and abs(value) > 10**18:
        return say("value.huge")
    text = "null" if value is None else repr(value)
    return text if len(text) <= 30 else f"{text[:28]}…"
