"""What a handler is given, and what it gives back."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from patchlens.inputs.sources import HEAD, check_length
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Json, Patch
from patchlens.words.catalogue import LANGUAGES, catalogue
from patchlens.words.messages import from_data, say, speaking, worded

SECONDS = 10  # that a call may take


@dataclass(frozen=True)
class Call:
    body: bytes
    query: Mapping[str, str]
    deadline: Deadline

    def json(self) -> Json:
        try:
            data = json.loads(self.body)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):
            raise bad_request()
        return data


class Reply(NamedTuple):
    body: bytes
    media_type: str


Handler = Callable[[Call], Json | Reply]


def reply(handler: Handler, call: Call) -> Reply:
    """The handler's answer, ready to send. A refusal is JSON too: {"error": a sentence that is fit to show}.

    It is in the language that the query names as `lang`.
    """
    language = call.query.get("lang", "")
    with speaking(catalogue(language if language in LANGUAGES else "en", "page")):
        try:
            check_length(call.body[:HEAD], len(call.body))
            answer = handler(call)
        except InputError as error:
            answer = {"error": worded(error.message)}
        except OutOfTimeError:
            answer = {"error": worded(say("server.timeout"))}
        except MemoryError:
            answer = {"error": worded(say("server.out-of-memory"))}
    return answer if isinstance(answer, Reply) else Reply(json.dumps(answer).encode(), "application/json")


def bad_request() -> InputError:
    return InputError("bad-request", say("server.bad-request"))


def message_from(data: object, otherwise: str = "") -> str:
    """A message that the page sends back as data, so that it can be worded in the present language."""
    try:
        return from_data(dict(data))  # type: ignore[call-overload,no-any-return]
    except (LookupError, TypeError, ValueError, RecursionError):
        return otherwise


def patches_from(value: object) -> list[Patch]:
    if not isinstance(value, list) or not all(
        isinstance(item, list) and len(item) == 4 and all(type(side) is int and 0 <= side <= MAX_SIDE for side in item)
        for item in value
    ):
        raise bad_request()
    return [Patch(*item) for item in value]


def corners_from(value: Any) -> tuple[tuple[float, float], ...]:
    """A board's four corners, as shares of its picture's sides. They may lie somewhat outside the picture."""
    try:
        corners = tuple((float(x), float(y)) for x, y in value)
    except (TypeError, ValueError, OverflowError):
        raise bad_request() from None
    if len(corners) != 4 or not all(-1 <= share <= 2 for corner in corners for share in corner):
        raise bad_request()
    return corners
