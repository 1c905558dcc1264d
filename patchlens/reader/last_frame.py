"""Finds the last frame of an animation that shows clues, which a recorded game may lose at its end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from patchlens.inputs.animation import Animation
from patchlens.reader.pictured import PicturedBoard, PicturedPage
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.result import Doubt, Result
from patchlens.vision.picture import Picture
from patchlens.words.messages import say, sentences, sentences_of

FINER = 8  # each pass looks at this many times as many frames as the one before, and must decode them all again
LATE, DAMAGED = say("unread-frames.late"), say("unread-frames.damaged")


@dataclass(frozen=True)
class AnimatedBoard(PicturedBoard):
    remark: str = ""  # the sentence of its message that says which frame was read


def remark_on(board: PicturedBoard) -> str:
    """Which frame the board is from, for where its result's message is not shown. Empty for a still picture."""
    return board.remark if isinstance(board, AnimatedBoard) else ""


def without_remark(board: PicturedBoard) -> PicturedBoard:
    """For where the remark is shown by itself."""
    rest = (one for one in sentences_of(board.result.message) if one != remark_on(board))
    return replace(board, result=replace(board.result, message=sentences(*rest))) if remark_on(board) else board


def read_animation(animation: Animation, read: Callable[[Picture], PicturedPage], deadline: Deadline) -> PicturedPage:
    """The boards of the last frame that shows clues. They have a doubt if some later frame could not be looked at."""
    seen: dict[int, str] = {}  # each frame that was tried, with why it could not be read, if so
    found: PicturedPage | None = None
    bare: PicturedPage | None = None  # the first that was tried and shows no clues
    latest = -1  # the frame of what was found
    for number in _coarse_to_fine(animation.length):
        if number <= latest or number in seen or number not in animation.at_hand:
            continue
        try:
            page = read(animation.frame(number))
        except OutOfTimeError:
            break
        except InputError as error:
            if number == 0 or error.reason != "bad-image":
                raise
            seen[number] = DAMAGED
            continue
        has_clues = any(board.result.puzzle and board.result.puzzle.clues for board in page.boards)
        if deadline.passed and (found or not has_clues):  # the reading was cut short
            break
        seen[number] = ""
        if has_clues:
            found, latest = page, number
        else:
            bare = bare or page
    later = range(animation.length - 1, latest, -1)
    causes = (seen.get(number, LATE if number in animation.at_hand else animation.lack) for number in later)
    cause = next(filter(None, causes), "")
    if found:
        return found._replace(boards=[_from_frame(board, latest, animation.length, cause) for board in found.boards])
    if bare is None or cause is LATE:
        message = say("animation.timeout")
        return PicturedPage([PicturedBoard(None, Result("timeout", message, None, "timeout"))])
    remark = say("animation.partly-read", cause=cause) if cause else say("animation.no-clues")
    return bare._replace(boards=[replace(board, result=_saying(board.result, remark)) for board in bare.boards])


def _coarse_to_fine(length: int) -> Iterator[int]:
    """The last frame and the first, then all in ever finer passes, so that a search that is cut short has come near."""
    yield from (length - 1, 0)
    strides = (FINER**power for power in reversed(range(length.bit_length())))
    for stride in strides:
        yield from range((length - 1) % stride, length, stride)


def _from_frame(board: PicturedBoard, number: int, length: int, cause: str) -> PicturedBoard:
    """`cause` is why some later frames were not read, if any were not."""
    if (result := board.result).puzzle is None:
        return board
    if cause:
        doubt = say("doubt.later-frames", cause=cause)
        result = replace(result, doubts=(Doubt(None, None, doubt), *result.doubts))
        remark = say("animation.frame", frame=number + 1)
    else:
        remark = say("animation.last-frame", frame=number + 1, frames=length)
    return AnimatedBoard(board.picture, _saying(result, remark), board.decision, remark)


def _saying(result: Result, remark: str) -> Result:
    return replace(result, message=sentences(result.message, remark))
