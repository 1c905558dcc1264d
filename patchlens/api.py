"""The public functions."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial, wraps
from random import Random
from typing import Any, ParamSpec, TypeVar, cast

from patchlens.inputs.objects import Source, bytes_of, encoded
from patchlens.inputs.sources import failure, is_picture
from patchlens.options import DEFAULT_GAME, DEFAULT_SIZE, Options, chosen, parse_numbers, parse_size
from patchlens.solver.coach import explanation
from patchlens.solver.coach.explanation import Explanation
from patchlens.solver.coach.hints import Hint, coach
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError, refusing_in
from patchlens.solver.fixes import with_fixes
from patchlens.solver.games import GAMES
from patchlens.solver.model import Puzzle
from patchlens.solver.position import checked_played
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.words.catalogue import LANGUAGES
from patchlens.words.messages import arguments_of, reworded, say, worded

Given = ParamSpec("Given")
Answer = TypeVar("Answer")


def _in_language(function: Callable[Given, Answer]) -> Callable[Given, Answer]:
    """Gives a function's `language` its effect on the answer and on a refusal. A `Result` brings its own along."""

    @wraps(function)
    def spoken(*given: Given.args, **named: Given.kwargs) -> Answer:
        subject = given[0] if given else named.get("puzzle")
        if (asked := named.get("language")) is None:
            language = subject.language if isinstance(subject, Result) else ""
        else:
            language = chosen("language", asked, list(LANGUAGES))
        with refusing_in(language):
            answer = function(*given, **named)
            return cast("Answer", _told(answer, language)) if language else answer

    return spoken


def _told(answer: object, language: str) -> object:
    match answer:
        case list():
            return [_told(one, language) for one in answer]
        case Result():
            return reworded(replace(answer, language=language))
        case Hint() | Explanation():
            return reworded(replace(answer, result=replace(answer.result, language=language)))
    return answer


@_in_language
def solve(puzzle: Puzzle | Mapping[str, Any], *, timeout: float = 10, language: str | None = None) -> Result:
    """Solve a puzzle, or puzzle JSON, and prove whether the solution is the only one, within `timeout` seconds."""
    return _solved(_as_puzzle(puzzle), Deadline(timeout))


@_in_language
def explain(
    puzzle: Puzzle | Mapping[str, Any] | Result, *, timeout: float = 10, language: str | None = None
) -> Explanation:
    """Solve a puzzle in steps that a person can follow, and rate it."""
    deadline = Deadline(timeout)
    result = puzzle if isinstance(puzzle, Result) else _solved(_as_puzzle(puzzle), deadline)
    return explanation.explain(result, deadline)


@_in_language
def hint(
    puzzle: Puzzle | Mapping[str, Any] | Result,
    played: Sequence[Sequence[int]] | None = None,
    *,
    timeout: float = 10,
    language: str | None = None,
) -> Hint:
    """The one next thing to do, after drawing these [top, left, height, width] rectangles, the latest last.

    Without `played`, those of the puzzle JSON or of the result are used.
    """
    deadline = Deadline(timeout)
    if isinstance(puzzle, Result):
        drawn = puzzle.played if played is None or not puzzle.puzzle else checked_played(played, puzzle.puzzle)
        return coach(puzzle, drawn, deadline)
    board = _as_puzzle(puzzle)
    drawn = checked_played(puzzle.get("played") if played is None and isinstance(puzzle, Mapping) else played, board)
    return coach(_solved(board, deadline), drawn, deadline)


def _as_puzzle(puzzle: Puzzle | Mapping[str, Any]) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle.from_dict(puzzle)


def _solved(puzzle: Puzzle, deadline: Deadline) -> Result:
    return with_fixes(decide(puzzle, deadline), deadline)


@_in_language
def solve_screenshot(
    path_or_bytes: Source,
    *,
    rule: str = "auto",
    size: tuple[int, int] | str | None = None,
    ocr: str = "auto",
    anyway: bool = False,
    timeout: float = 10,
    language: str | None = None,
) -> Result:
    """Read the main board of an image and solve it. `size` is (rows, columns), for a grid that is not found unaided.

    Of a PDF or a TIFF, the first page with a board is read, and of an animation the last frame that shows clues.
    The image may also be an open file, a Pillow image or an RGB array.
    Raises `InputError` if it cannot be used or shows no board. With `anyway`, a board that looks like another game is
    read all the same, and has a doubt.
    """
    from patchlens.inputs.pages import Pages  # noqa: PLC0415 - OpenCV loads on first use
    from patchlens.reader.entry import read_page  # noqa: PLC0415

    options = replace(Options.checked(rule, size, ocr), anyway=anyway)
    data, deadline = bytes_of(path_or_bytes), Deadline(timeout)

    def on(page: int | None) -> list[Result]:
        board = read_page(data, page, options, deadline).main_board()
        return [board.drawable_result(partial(_photo, data, page, options, None))]

    return _usable([next(Pages(data).results(on))])[0]


@_in_language
def solve_all(
    path_or_bytes: Source,
    *,
    rule: str = "auto",
    size: tuple[int, int] | str | None = None,
    ocr: str = "auto",
    anyway: bool = False,
    timeout: float = 10,
    language: str | None = None,
) -> list[Result]:
    """Solve every board of a picture, a PDF or a text, in order. `timeout` is for each puzzle, picture or page.

    A string is a path, unless it is a link or several lines of text. A bad puzzle or page among good ones gives a
    result with the status `error`. Raises `InputError` if there is no good one.
    """
    from patchlens.formats.reading import is_literal, read_puzzles  # noqa: PLC0415 - as in `parse`

    options, source = replace(Options.checked(rule, size, ocr), anyway=anyway), path_or_bytes
    literal = isinstance(source, str) and not os.path.exists(source) and is_literal(source, options)
    data = encoded(str(source)) if literal else bytes_of(source)
    if is_picture(data):
        return _usable(_pictured(data, options, timeout))
    puzzles = (entry.puzzle for entry in read_puzzles(encoded(data), replace(options, timeout=timeout)))
    return _usable([solve(one, timeout=timeout) if isinstance(one, Puzzle) else failure(one) for one in puzzles])


def _pictured(data: bytes, options: Options, timeout: float) -> list[Result]:
    from patchlens.inputs.pages import Pages  # noqa: PLC0415 - OpenCV loads on first use
    from patchlens.reader.entry import read_page  # noqa: PLC0415

    def on(page: int | None) -> list[Result]:
        deadline = Deadline(timeout)
        try:
            boards = enumerate(read_page(data, page, options, deadline, every=True).boards)
            return [board.drawable_result(partial(_photo, data, page, options, index)) for index, board in boards]
        except InputError as error:
            return [replace(Result.failure(error), page=page)]

    return list(Pages(data).results(on))


def _photo(data: bytes, page: int | None, options: Options, index: int | None) -> str:
    """One board as photographed, or the main one. It is read again when asked for, so that no result holds pixels."""
    from patchlens.reader.entry import read_page  # noqa: PLC0415 - OpenCV loads on first use

    read = read_page(data, page, options, Deadline(), every=index is not None)
    return read.boards[read.main if index is None else index].crop_url()


def _usable(results: list[Result]) -> list[Result]:
    if all(result.status == "error" for result in results):
        raise InputError(str(results[0].reason), results[0].message)
    return results


@_in_language
def parse(
    text: str | bytes, *, rule: str = "auto", size: tuple[int, int] | str | None = None, language: str | None = None
) -> list[Puzzle]:
    """The puzzles of a text in any format that the command reads. Raises `InputError` at the first bad one."""
    from patchlens.formats.reading import read_puzzles  # noqa: PLC0415 - `import patchlens` stays light

    puzzles = []
    for entry in read_puzzles(encoded(text), Options.checked(rule, size)):
        if isinstance(found := entry.puzzle, InputError):
            if entry.line is None or "line" in arguments_of(found.message):
                raise found
            raise InputError(found.reason, say("place.line", line=entry.line, message=found.message))
        puzzles.append(found)
    return puzzles


@_in_language
def generate(
    game: str = DEFAULT_GAME,
    size: tuple[int, int] | str = DEFAULT_SIZE,
    *,
    seed: int | str | None = None,
    difficulty: str | None = None,
    numbers: Iterable[int] | str | None = None,
    timeout: float = math.inf,
    language: str | None = None,
) -> Puzzle:
    """A new unique puzzle: with a seed, the first that `patchlens generate` makes from it.

    `game` is patches, shikaku or sashikaku, and `difficulty` is easy, medium or hard. With `numbers`, its clues have
    only those. Raises `InputError` if the board has no room for such a puzzle, and
    `TimeoutError` after `timeout` seconds.
    """
    from patchlens.solver.generator import generation  # noqa: PLC0415 - few scripts need it

    kind = chosen("game", game, GAMES)
    level = None if difficulty is None else chosen("difficulty", difficulty, explanation.DIFFICULTIES)
    rng = Random(None if seed is None else str(seed))
    try:
        return generation.generate(kind, *parse_size(size), rng, level, Deadline(timeout), parse_numbers(numbers))
    except OutOfTimeError:
        raise TimeoutError(worded(say("generate.timeout", seconds=timeout))) from None
