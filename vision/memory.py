"""Bounds the memory that images take together, and gives it back."""

import ctypes
import mmap
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def given_back() -> Iterator[None]:
    try:
        yield
    finally:
        if sys.platform == "linux":
            with suppress(AttributeError):  # only glibc keeps freed memory, and only glibc has this
                ctypes.CDLL(None).malloc_trim(0)


@contextmanager
def alone(turn: threading.Lock) -> Iterator[None]:
    """For work on a large image: one thread at a time."""
    with turn, given_back():
        yield


def require_room(size: int) -> None:
    """Raises `MemoryError` unless the system would grant so many bytes. It touches none of them."""
    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError:
        raise MemoryError from None
