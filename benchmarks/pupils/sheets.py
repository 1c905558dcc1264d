"""One pupil's sheet, from the printer to the scanner, with its label."""

from random import Random
from typing import NamedTuple

import patchlens
from benchmarks.pupils.drawing import FILLS, NOTES, STYLES, WHOLE_REGIONS, Pupil
from benchmarks.pupils.hands import STRIKES
from benchmarks.pupils.pens import PENS, Paper, random_pen
from benchmarks.pupils.plans import PUPILS, plan_of, stray_line
from benchmarks.pupils.puzzles import random_puzzle
from benchmarks.pupils.scanners import SCANS, scanned, show_through
from benchmarks.pupils.walls import enclosed, inner_walls, verdict, walls_around
from patchlens.render.paper.sheet import Item
from patchlens.solver.model import Json, Puzzle

TOO_PALE = ("light-pencil", "highlighter")  # to be seen over crayon, or in one bit
BACK_DPI = 75  # is enough for what is seen through paper


class Kind(NamedTuple):
    """How a sheet is made. Whatever is not given is absent, as on a plain pencilled sheet."""

    pupil: str
    style: str = "freehand"
    pen: str = "pencil"
    scan: str = "grey"
    dpi: int = 200
    paper: str = "a4"
    notes: str = ""
    correction: str = ""
    flaw: str = ""


class Sheet(NamedTuple):
    picture: bytes
    suffix: str
    label: Json


def random_kind(rng: Random) -> Kind:
    """Each trait is chosen apart from the others, except that a photo has no streak and no pen is too pale to see."""
    scan, style = rng.choice(SCANS), rng.choice(STYLES)
    return Kind(
        rng.choice(PUPILS),
        style,
        rng.choice([pen for pen in PENS if pen not in TOO_PALE or not (scan == "one-bit" or style in FILLS)]),
        scan,
        rng.choice((150, 150, 200, 200, 240, 300)),
        rng.choice(("a4", "a4", "letter")),
        rng.choice(("", "", "", *NOTES)),
        rng.choice(("", "", "", "rubbed-out", rng.choice(STRIKES))),
        rng.choice(("", "", "", "showing-through", "streak" * (scan != "photo"))),
    )


def random_sheet(seed: int, number: int) -> Sheet:
    rng = Random(f"sheet {number} of seed {seed}")
    return simulate(random_puzzle(rng), random_kind(rng), rng)


def simulate(puzzle: Puzzle, kind: Kind, rng: Random) -> Sheet:
    paper, label = _worked(puzzle, kind, rng)
    if kind.flaw == "showing-through":
        other = Kind(rng.choice(("done", "part-done")), pen=kind.pen, dpi=BACK_DPI, paper=kind.paper)
        show_through(paper, _worked(random_puzzle(rng), other, rng)[0], rng)
    picture = scanned(paper, kind.scan, kind.flaw == "streak", rng)
    return Sheet(picture, ".png" if kind.scan == "one-bit" else ".jpg", label)


def _worked(puzzle: Puzzle, kind: Kind, rng: Random) -> tuple[Paper, Json]:
    """The paper as the pupil hands it in, and the truth about it."""
    result = patchlens.solve(puzzle)
    solution = [frozenset(patch.cells()) for patch in result.patches]
    while not (plan := plan_of(kind.pupil, puzzle, solution, rng)):
        kind = kind._replace(pupil=rng.choice(PUPILS))
    if kind.style in WHOLE_REGIONS:
        plan = plan._replace(gaps=frozenset())
    drawn, right = plan.walls(puzzle), walls_around(solution, puzzle)
    paper = Paper(Item(puzzle, result, rng.choice(("", "Area", "Class 4B"))), kind.paper, rng.random() < 0.85, kind.dpi)
    pupil = Pupil(paper, random_pen(kind.pen, rng), rng)
    pupil.sign()
    pupil.draw(plan, kind.style)
    if kind.notes:
        pupil.annotate(plan.regions, kind.notes)
    if cancelled := stray_line(set(inner_walls(puzzle)) - right - drawn, rng) if kind.correction else []:
        pupil.correct(cancelled, kind.correction)
    truth = {"played": enclosed(drawn, puzzle), "walls": sorted(drawn), "cancelled": cancelled}
    source = {"label": "from the drawing's own data", "origin": "simulated"}
    return paper, puzzle.to_dict() | truth | {"work": verdict(drawn, right)} | kind._asdict() | source
