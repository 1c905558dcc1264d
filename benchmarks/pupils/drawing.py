"""A pupil puts a plan on paper, in one style, with notes and corrections."""

import math
from collections.abc import Set
from random import Random

import numpy as np

from benchmarks.pupils.hands import Hand, ends
from benchmarks.pupils.pens import CRAYONS, Colour, Paper, Pen, random_pen
from benchmarks.pupils.plans import Plan
from benchmarks.pupils.walls import Region, bounds, runs, walls_around
from benchmarks.pupils.writing import NAMES, Script
from patchlens.solver.model import Wall

WHOLE_REGIONS = ("loops", "boxes", "crayon")  # styles that show a region's walls without a line along them
FILLS = ("crayon", "outlined-crayon", "one-colour")
STYLES = ("freehand", "cell-by-cell", "each-patch", "ruled", "loops", "boxes", "hatched", *FILLS)
NOTES = ("counting", "sizes", "ticks")
BROADEST_WRITING = 1.0  # millimetres: a pupil with a broader pen writes with a pencil


class Pupil:
    def __init__(self, paper: Paper, pen: Pen, rng: Random) -> None:
        self.paper, self.pen, self.rng = paper, pen, rng
        self.hand, self.script = Hand.random(rng), Script.random(rng)
        self.fine_pen = pen if pen.width <= BROADEST_WRITING else random_pen("pencil", rng)

    def draw(self, plan: Plan, style: str) -> None:
        if style in FILLS:
            self._colour(plan.regions, style)
        elif style == "hatched":
            self._hatch(plan.regions)
        elif style in WHOLE_REGIONS:
            inset = self.rng.uniform(0.09, 0.17)
            rounding = self.rng.uniform(1.1, 2) if style == "loops" else self.rng.uniform(0.05, 0.25)
            for region in plan.regions:
                self.paper.draw([self.hand.around(region, inset, rounding)], self.pen, self.rng)
        for line in self._lines(plan, style):
            self.paper.draw([self.hand.line(*ends(line), ruled=style == "ruled")], self.pen, self.rng)

    def annotate(self, regions: list[Region], notes: str) -> None:
        """Counts the cells of the regions, or writes their sizes in most of them, or ticks them."""
        rng, clues = self.rng, {clue.cell for clue in self.paper.puzzle.clues}
        height = rng.uniform(0.2, 0.3) if notes == "sizes" else rng.uniform(0.24, 0.42)
        share = rng.uniform(0.8, 1) if notes == "sizes" else rng.choice((0.5, 1, 1))
        for region in regions:
            if rng.random() > share or not (free := sorted(region - clues)):
                continue
            if notes == "counting":
                texts = {cell: str(count) for count, cell in enumerate(sorted(region), 1) if cell not in clues}
            else:
                texts = {rng.choice(free): "{}x{}".format(*bounds(region)[2:]) if notes == "sizes" else "✓"}
            for (row, col), text in texts.items():
                middle = complex(rng.gauss(col + 0.5, 0.035), rng.gauss(row + 0.5, 0.045))
                self.paper.draw(self.script.write(text, middle, min(height, 0.85 / len(text))), self.fine_pen, rng)

    def correct(self, line: list[Wall], how: str) -> None:
        """Draws a line, and then rubs it out or strikes it out."""
        stroke = self.hand.line(*ends(line))
        if how == "rubbed-out":
            pencil, left = random_pen("pencil", self.rng), self.pen.opacity * self.rng.uniform(0.1, 0.22)
            self.paper.draw([stroke], pencil._replace(opacity=left, smear=0.2), self.rng)
            smear = pencil._replace(width=self.rng.uniform(2, 5), opacity=self.rng.uniform(0.06, 0.14), smear=0.9)
            self.paper.draw([self.hand.shaken(stroke)], smear, self.rng)
        else:
            self.paper.draw([stroke], self.pen, self.rng)
            self.paper.draw(self.hand.strike(how, *ends(line)), self.fine_pen, self.rng)

    def sign(self) -> None:
        name, height = self.rng.choice(NAMES), self.rng.uniform(0.22, 0.32)
        middle = self.paper.name_place + len(name) * height / 2 + self.rng.random()
        self.paper.draw(self.script.write(name, middle, height), self.fine_pen, self.rng)

    def _lines(self, plan: Plan, style: str) -> list[list[Wall]]:
        """The straight lines, each of which is drawn without lifting the pen."""
        puzzle = self.paper.puzzle
        if style in WHOLE_REGIONS:
            return runs(plan.loose - walls_around(plan.regions, puzzle))
        if style == "cell-by-cell":
            return [[wall] for wall in sorted(plan.walls(puzzle))]
        if style == "ruled":
            return runs(plan.walls(puzzle))
        lines, drawn = [], set(plan.gaps)
        sides: list[Set[Wall]] = [*(walls_around([region], puzzle) for region in plan.regions), plan.loose]
        for walls in sides:
            lines += runs(walls - (plan.gaps if style == "each-patch" else drawn))
            drawn |= walls
        return lines

    def _colour(self, regions: list[Region], style: str) -> None:
        """Fills the regions. Where no pen will part them, neighbours differ in colour and in tone."""
        rng, chosen = self.rng, dict[Region, Colour]()
        box = rng.sample(CRAYONS, rng.randint(1, 3)) if style == "one-colour" else list(CRAYONS)
        width, opacity, grain = rng.uniform(1.6, 3), rng.uniform(0.5, 0.75), rng.uniform(0.6, 0.95)
        spacing, margin = (
            width * self.paper.millimetre / self.paper.cell * rng.uniform(0.5, 0.85),
            rng.uniform(0.04, 0.1),
        )
        for region in regions:
            beside = {
                cell for row, col in region for cell in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
            }
            tones = [_tone(colour) for other, colour in chosen.items() if other & beside and style != "one-colour"]
            rng.shuffle(box)
            chosen[region] = max(box, key=lambda colour: min([30, *(abs(_tone(colour) - tone) for tone in tones)]))
            strokes = self.hand.across(region, rng.uniform(0, math.pi), spacing, margin)
            self.paper.draw(strokes, Pen(chosen[region], width, opacity, grain), rng)

    def _hatch(self, regions: list[Region]) -> None:
        spacing, pen = self.rng.uniform(0.18, 0.4), self.fine_pen._replace(opacity=0.85 * self.fine_pen.opacity)
        for region in regions:
            angle = self.rng.choice((-1, 1)) * self.rng.uniform(0.5, 1.15)
            lines = self.hand.across(region, angle, spacing, 0.06)
            self.paper.draw([self.hand.shaken(np.linspace(start, end, 24)) for start, end in lines], pen, self.rng)


def _tone(colour: Colour) -> float:
    """How light the colour is in a grey scan."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]
