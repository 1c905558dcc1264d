"""Gets an input's bytes, within the limits, and tells pictures from text."""

import os
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from patchlens.inputs.image_formats import format_name, image_format
from patchlens.inputs.lookalikes import refuse_lookalike
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_BYTES, MAX_TEXT_BYTES
from patchlens.solver.result import Result
from patchlens.words.messages import say

Data = bytes | Path  # a PDF may stay on disk, so that memory does not grow with its pages

HEAD = 32  # bytes that decide an input's kind


def is_image(data: bytes) -> bool:
    return image_format(data) is not None


def is_pdf(data: Data) -> bool:
    return isinstance(data, Path) or b"%PDF-" in data[:HEAD]


def is_tiff(data: bytes) -> bool:
    return format_name(data) == "TIFF"


def is_picture(data: bytes) -> bool:
    """Whether the data is an image or a PDF, which goes to the reader. Anything else is taken for text."""
    return is_image(data) or is_pdf(data)


def shows_no_board(result: Result) -> bool:
    """Whether the result is of a page without a board, such as a PDF's title page."""
    return result.boards == 0


def no_board_on_any_page(data: Data) -> InputError:
    """The error for a PDF or a TIFF all of whose pages show no board."""
    kind = "PDF" if is_pdf(data) else "TIFF"
    return InputError("no-grid", say("input.no-board-on-any-page", format=kind))


def failure(error: InputError) -> Result:
    """The result for an input that could not be read. Its status is `timeout` if time ran out, and else `error`."""
    return replace(Result.failure(error), status="timeout" if error.reason == "timeout" else "error")


def check_length(head: bytes, length: int) -> None:
    kind = "image" if is_image(head) and not is_tiff(head) else "pages" if is_picture(head) else "text"
    limit = MAX_TEXT_BYTES if kind == "text" else MAX_IMAGE_BYTES
    if length > limit:
        refuse_lookalike(head)  # a video is too long too, but that is not its fault
        raise InputError(
            "too-large", say(f"input.too-large.{kind}", most=limit // 2**20, format=format_name(head) or "PDF")
        )


def read_stream(stream: BinaryIO, length: int = 0) -> bytes:
    """The stream's bytes. One that is too long is refused at once if `length` is given, and else at the limit."""
    data = bytearray(stream.read(HEAD))
    check_length(bytes(data), length)
    while chunk := stream.read(2**20):
        data += chunk
        check_length(bytes(data[:HEAD]), len(data))
    return bytes(data)


def read_file(path: str | os.PathLike[str]) -> bytes:
    if os.path.isdir(path):
        raise InputError("unreadable-file", say("input.folder"))
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, os.fstat(stream.fileno()).st_size)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError("not-found", say("input.not-found")) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or say("input.bad-path")
        raise InputError("unreadable-file", say("input.unreadable", cause=cause)) from None
