"""Bounds the memory that images take together, and gives it back."""

import ctypes
import mmap
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h


def _ask_glibc(function: str, *arguments: int) -> None:
    """Calls a function of glibc's allocator, if there is one. Other C libraries give freed memory back unasked."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            getattr(ctypes.CDLL(None), function)(*arguments)


def share_heaps() -> None:
    """Makes threads share heaps, as a heap for each is never given back whole. Call it before threads start."""
    _ask_glibc("mallopt", M_ARENA_MAX, 2)


def keep_freed() -> None:
    """Keeps a page's worth of freed memory for the next page, as the system is slow to hand out new memory."""
    _ask_glibc("mallopt", M_MMAP_THRESHOLD, 2**25)
    _ask_glibc("mallopt", M_TRIM_THRESHOLD, 2**26)


@contextmanager
def given_back() -> Iterator[None]:
    try:
        yield
    finally:
        _ask_glibc("malloc_trim", 0)


@contextmanager
def alone(turn: threading.Lock) -> Iterator[None]:
    """Lets one thread at a time work on a large image."""
    with turn, given_back():
        yield


def require_room(size: int) -> None:
    """Raises `MemoryError` unless the system would grant so many bytes. It touches none of them."""
    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError:
        raise MemoryError from None
