"""What the worker calls: the server's own handlers, one at a time. Bytes arrive as JavaScript's arrays."""

import gc
import importlib
import json
import random
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

from patchlens.inputs.sources import is_picture
from patchlens.solver.deadline import Deadline
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import SECONDS, Call, Reply, reply
from patchlens.ui.handlers.library import chart_puzzles
from patchlens.words.catalogue import LANGUAGES, catalogue, find_languages

SLOWNESS = 3  # a phone gets this many times a server's time
ASK_EVERY = 0.2  # seconds


class _WhileWanted(Deadline):
    """A deadline that passes when the page stops waiting. It has to ask, as no message reaches a busy worker."""

    def __init__(self, wanted: Callable[[], bool]) -> None:
        super().__init__(SLOWNESS * SECONDS)
        self._wanted, self._asked = wanted, time.monotonic()

    @property
    def passed(self) -> bool:
        if time.monotonic() - self._asked > ASK_EVERY:
            if not self._wanted():
                self.cancel()
            self._asked = time.monotonic()
        return super().passed


def answer(name: str, array: Any, query: str, wanted: Callable[[], bool]) -> Reply | None:
    """The reply of the handler of that name, or None if it needs the reader and that has not loaded yet."""
    call = Call(array.to_bytes(), dict(parse_qsl(query, keep_blank_values=True)), _WhileWanted(wanted))
    try:
        return reply(HANDLERS[name], call)
    except ImportError:
        if "numpy" in sys.modules:
            raise
        return None


def needs_reader(head: Any) -> bool:
    return is_picture(head.to_bytes())


def load_language() -> None:
    """Its file has just been put beside the English one."""
    LANGUAGES.update(find_languages())


def load_reader(modules: Iterable[str]) -> None:
    """Also does what the first answer would have to, so that a snapshot holds that too."""
    sys.path_importer_cache.pop(sys.path[-1], None)  # which has not seen the new files
    for name in modules:
        importlib.import_module(name)
    catalogue(context="page")
    chart_puzzles()
    gc.collect()
    gc.freeze()  # all that is loaded stays, so no later collection need look at it


def imported_files() -> str:
    """As a JSON list."""
    paths = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    return json.dumps([path for path in paths if isinstance(path, str)])


def resume() -> None:
    """After a start from a snapshot, which holds the same seed every time."""
    random.seed()
