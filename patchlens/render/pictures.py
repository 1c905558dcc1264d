"""The pictures that a puzzle, a result, a hint and an explanation give of themselves, as bytes or for a notebook."""

from collections.abc import Iterable
from html import escape

from patchlens.options import chosen
from patchlens.render.scene import Scene
from patchlens.render.screen_scenes import position_scene, result_scene
from patchlens.render.svg import as_svg
from patchlens.solver.coach.explanation import Explanation
from patchlens.solver.coach.hints import Hint
from patchlens.solver.errors import InputError, quoted, refusing_in
from patchlens.solver.model import Patch, Puzzle
from patchlens.solver.result import Result
from patchlens.words.messages import say, worded

PICTURE_FORMATS = ("png", "svg")
MOST_CELLS_SHOWN = 10_000  # on all the boards of one output in a notebook; further steps have only their text


def puzzle_picture(puzzle: Puzzle, format: str) -> bytes:
    return _drawn(position_scene(puzzle), format)


def result_picture(result: Result, format: str, *, on_screenshot: bool) -> bytes:
    with refusing_in(result.language):
        photo = result.photo() if on_screenshot and result.photo else ""
        return _drawn(result_scene(_puzzle_of(result), result, photo), format)


def hint_picture(hint: Hint, format: str, stage: int) -> bytes:
    result, stages = hint.result, hint.stages
    with refusing_in(result.language):
        if type(stage) is not int or not -len(stages) <= stage < len(stages):
            raise InputError("bad-option", say("picture.no-such-stage", value=quoted(stage), last=len(stages) - 1))
        return _drawn(position_scene(_puzzle_of(result), result.played, result.walls, stages[stage].marks), format)


def hint_html(hint: Hint) -> str | None:
    if (puzzle := (result := hint.result).puzzle) is None:
        return None
    return _html(
        (worded(one.text), position_scene(puzzle, result.played, result.walls, one.marks)) for one in hint.stages
    )


def explanation_html(explanation: Explanation) -> str | None:
    if (puzzle := explanation.result.puzzle) is None or not explanation.steps:
        return None
    cards, placed = [], list[Patch]()
    for number, step in enumerate(explanation.steps, 1):
        shown = number * puzzle.rows * puzzle.cols <= MOST_CELLS_SHOWN
        scene = position_scene(puzzle, placed, (), step.stages[-1].marks) if shown else None
        cards.append((f"{number}. {worded(step.stages[-1].text)}", scene))
        placed += [step.patch] if step.patch else []
    return _html(cards)


def _html(cards: Iterable[tuple[str, Scene | None]]) -> str:
    return "".join(f"<p>{escape(text)}</p>{as_svg(scene) if scene else ''}" for text, scene in cards)


def _puzzle_of(result: Result) -> Puzzle:
    if result.puzzle is None:
        raise InputError("bad-option", say("picture.no-board"))
    return result.puzzle


def _drawn(scene: Scene, format: str) -> bytes:
    if chosen("format", format, PICTURE_FORMATS) == "svg":
        return as_svg(scene).encode()
    from patchlens.render.png import as_png  # noqa: PLC0415 - text puzzles seldom need Pillow

    return as_png(scene)
