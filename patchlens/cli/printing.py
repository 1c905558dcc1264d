"""The `print` verb."""

import html
import os
from argparse import Namespace
from itertools import islice
from pathlib import Path

from patchlens.cli.batch import outcomes
from patchlens.cli.folders import inputs_of
from patchlens.cli.jobs import Job, Wishes, jobs_of
from patchlens.cli.outputs import Outputs
from patchlens.cli.status import SURE, UNUSABLE, complain, status_of
from patchlens.cli.terminal import printable
from patchlens.render.paper.lettering import EM_PIXELS, Lettering, is_plain, tidy
from patchlens.render.paper.sheet import MOST_PUZZLES, Item, level_of, make_sheet, remarks
from patchlens.render.text import doubt_lines
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.words.messages import say, sentences, worded


def print_sheet(args: Namespace, wishes: Wishes) -> int:
    """What can be used is printed, and the sheet itself says where a puzzle is in doubt."""
    inputs, status = inputs_of(args.inputs), SURE
    (outputs := Outputs(inputs, args.force)).require(args.out)
    if len(jobs := list(islice(jobs_of(inputs, wishes), MOST_PUZZLES + 1))) > MOST_PUZZLES:
        raise InputError("too-large", say("sheet.too-many-puzzles", most=MOST_PUZZLES))
    items: list[Item] = []
    for job, outcome in outcomes(jobs, wishes):
        result = outcome.result
        if result.puzzle is None:
            status = complain(outcome.complaint, job)
            continue
        title = tidy(_title(job) if args.title is None else args.title)
        items.append(Item(result.puzzle, result, title, lettered(title), level_of(result, Deadline(args.timeout))))
        if outcome.advice or not result.confident:
            complain(sentences(result.message, *doubt_lines(result), outcome.advice), job)
        status = max(status, status_of(result))
    if not items:
        return UNUSABLE
    sheet = make_sheet(items, args.paper, args.per_page, args.answers, args.name_line)
    if outputs.save(args.out, sheet.pdf):
        return UNUSABLE
    for position, remark in remarks(items, args.paper, args.per_page, args.name_line):
        complain(say("place.puzzle", number=position + 1, message=remark))
    puzzles, pages = say("command.puzzles", count=len(items)), say("command.pages", count=sheet.pages)
    print(worded(say("command.printed", file=printable(str(args.out)), puzzles=puzzles, pages=pages)))
    return status


def _title(job: Job) -> str:
    if job.title or job.id is not None:
        return job.title or str(job.id)
    return Path(job.input).stem if os.path.isfile(job.input) else ""


def lettered(title: str) -> Lettering | None:
    """In this computer's fonts, which libvips chooses letter by letter. None if it is plain, or nothing of it shows."""
    if is_plain(title):
        return None
    import pyvips  # noqa: PLC0415 - few titles need it

    try:
        text = pyvips.Image.text(html.escape(title, quote=False), font=f"sans bold {EM_PIXELS}", dpi=72, rgba=True)
    except pyvips.Error:
        return None
    ink = text.flatten(background=255).colourspace("b-w").invert()  # an emoji has colours, and is more than its outline
    return Lettering(ink.width, bytes(ink.write_to_memory()))
