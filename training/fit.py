"""Fits the reader's priors to painted pictures, and takes out each in turn: python -m training.fit PAINTED [OTHER...]

It prints a line for each prior: its value, the value that serves the painted pictures best, and how many pictures of
each folder fare worse and better without it. The other folders never count in the fit.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import tee
from pathlib import Path
from random import Random
from unittest.mock import patch

from patchlens.inputs.opening import open_picture
from patchlens.options import Options
from patchlens.reader import boards, priors
from patchlens.reader.entry import read_picture
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.result import Result
from patchlens.vision import levels
from patchlens.vision.evidence import GridEvidence
from patchlens.vision.grids import Grid
from patchlens.vision.scan import find_grids

Values = Mapping[str, float]

# Whole numbers are budgets, which bound the time and are not fitted.
SHIPPED: Values = {
    name: value for name, value in (vars(priors) | vars(levels)).items() if name.isupper() and type(value) is float
}
UNTRUE, MISREAD, NEEDLESS = 20, 3, 1  # the loss of a wrong answer in silence, of a doubted one, and of a needless doubt
STEPS = (0.7, 1.4)  # factors by which a prior is varied
LEAST_GAIN = 3  # a smaller fall in the loss is luck
SHAKES = 3  # of all priors at once. A picture that fares alike after each has no say in the fit


class Sample:
    """A labelled picture. The networks look at it once, however often it is read."""

    def __init__(self, path: Path) -> None:
        self._label: Json = json.loads(path.with_suffix(".json").read_text())
        self._picture = open_picture(path.read_bytes(), None, Deadline())
        self._scales: Iterator[list[Grid]] = map(list, find_grids(self._picture))
        self._evidence = cache(GridEvidence)

    def loss(self, values: Values) -> int:
        """Of reading it with these values in place of the shipped ones."""
        self._scales, scales = tee(self._scales)
        with (
            patch.dict(vars(priors), values),
            patch.dict(vars(levels), values),
            patch.multiple(boards, find_grids=lambda *_: scales, GridEvidence=self._evidence),
        ):
            page = read_picture(self._picture, Options(ocr="builtin"), Deadline())
        return loss_of(page.main_board().result, self._label)


def loss_of(result: Result, label: Json) -> int:
    if "clues" not in label or result.puzzle != Puzzle.from_dict(
        {key: label[key] for key in ("rule", "rows", "cols", "clues")}
    ):
        return (
            UNTRUE
            if result.confident
            else MISREAD * ("expect" not in label or ("clues" not in label and bool(result.puzzle)))
        )
    truth, doubted = label.get("work", result.work), bool(result.doubts) and "expect" not in label
    return NEEDLESS * (doubted + (result.work == "unsure")) + UNTRUE * (result.work not in (truth, "unsure"))


def samples_in(folder: Path) -> Iterator[Sample]:
    pictures = (path for path in sorted(folder.rglob("*")) if path.suffix in (".png", ".jpg"))
    return (Sample(path) for path in pictures if path.with_suffix(".json").exists())


def fitted(samples: list[Sample]) -> dict[str, float]:
    """One pass over the priors, which moves each by a step if that lowers the loss."""
    rng, values = Random(0), dict(SHIPPED)
    shakes = [{name: value * rng.choice(STEPS) for name, value in SHIPPED.items()} for _ in range(SHAKES)]
    telling = [sample for sample in samples if len({sample.loss(shake) for shake in ({}, *shakes)}) > 1]
    least = sum(sample.loss(values) for sample in telling)
    for name, step in ((name, step) for name in SHIPPED for step in STEPS):
        tried = values | {name: SHIPPED[name] * step}
        if (loss := sum(sample.loss(tried) for sample in telling)) <= least - LEAST_GAIN:
            values, least = tried, loss
    return values


def needed_by(sample: Sample, names: list[str], loss: int) -> Iterator[tuple[str, int]]:
    """Each of these priors that matters to the sample, with the change in its loss when that prior is 0.

    Few matter to any one picture, so many are taken out at once, and then half as many.
    """
    if change := sample.loss(dict.fromkeys(names, 1e-9)) - loss:
        if half := len(names) // 2:
            yield from needed_by(sample, names[:half], loss)
            yield from needed_by(sample, names[half:], loss)
        else:
            yield names[0], change


def taken_out(samples: Iterable[Sample], names: list[str]) -> Counter[tuple[str, bool]]:
    """How many samples fare worse, and better, without each prior."""
    changes = (change for sample in samples for change in needed_by(sample, names, sample.loss({})))
    return Counter((name, change > 0) for name, change in changes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("painted", type=Path, help="a folder that training.puzzles wrote")
    parser.add_argument("others", type=Path, nargs="*", help="folders of labelled pictures")
    parser.add_argument("--only", nargs="+", choices=SHIPPED, metavar="PRIOR", help="take these out, and fit none")
    args = parser.parse_args()
    painted, names = list(samples_in(args.painted)), args.only or list(SHIPPED)
    best = SHIPPED if args.only else fitted(painted)
    counts = [taken_out(samples, names) for samples in (painted, *map(samples_in, args.others))]
    print("prior", "value", "fitted", *(folder.name for folder in (args.painted, *args.others)), sep="\t")
    for name in names:
        without = (f"{own[name, True]}/{own[name, False]}" for own in counts)
        print(name, SHIPPED[name], f"{best[name]:.3g}", *without, sep="\t")


if __name__ == "__main__":
    main()
