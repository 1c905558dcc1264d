"""Gets an input's bytes, within the limits, and tells pictures from text."""

import os
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from patchlens.decoding.image_formats import format_name, image_format
from patchlens.decoding.lookalikes import refuse_lookalike
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_BYTES, MAX_TEXT_BYTES
from patchlens.solver.result import Result

Data = bytes | Path  # a PDF may stay on disk, so that memory does not grow with its pages

HEAD = 32  # bytes that decide an input's kind


def is_image(data: bytes) -> bool:
    return image_format(data) is not None


def is_pdf(data: Data) -> bool:
    return isinstance(data, Path) or b"%PDF-" in data[:HEAD]


def is_tiff(data: bytes) -> bool:
    return format_name(data) == "TIFF"


def is_picture(data: bytes) -> bool:
    """Whether it is for the reader, rather than text."""
    return is_image(data) or is_pdf(data)


def shows_no_board(result: Result) -> bool:
    """As a PDF's title page does, which is no error."""
    return result.boards == 0


def no_board_on_any_page(data: Data) -> InputError:
    """The error for a PDF or a TIFF all of whose pages show no board."""
    kind = "PDF" if is_pdf(data) else "TIFF"
    return InputError("no-grid", f"No puzzle was found on any page of the {kind}; take a screenshot of the board.")


def failure(error: InputError) -> Result:
    """A text that there was no time to read is no bad input."""
    return replace(Result.failure(error), status="timeout" if error.reason == "timeout" else "error")


def check_length(head: bytes, length: int) -> None:
    kind, limit, advice = (
        ("image", MAX_IMAGE_BYTES, "crop it to the board or save it smaller")
        if is_image(head) and not is_tiff(head)
        else (format_name(head) or "PDF", MAX_IMAGE_BYTES, "save just the pages with puzzles, or save them smaller")
        if is_picture(head)
        else ("text", MAX_TEXT_BYTES, "split it into smaller files")
    )
    if length > limit:
        refuse_lookalike(head)  # a video is too long too, but that is not its fault
        raise InputError("too-large", f"The {kind} is larger than {limit // 2**20} MB; {advice}.")


def read_stream(stream: BinaryIO, length: int = 0) -> bytes:
    """Refuses before reading where the length is known, and else as soon as the limit is passed."""
    data = bytearray(stream.read(HEAD))
    check_length(bytes(data), length)
    while chunk := stream.read(2**20):
        data += chunk
        check_length(bytes(data[:HEAD]), len(data))
    return bytes(data)


def read_file(path: str | os.PathLike[str]) -> bytes:
    if os.path.isdir(path):
        raise InputError("unreadable-file", "That is a folder; name the files in it.")
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, os.fstat(stream.fileno()).st_size)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError("not-found", "There is no such file; check the path.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "its path is not valid"
        raise InputError("unreadable-file", f"The file cannot be read ({cause}); check the path.") from None
