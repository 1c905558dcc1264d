"""The `check` verb."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from patchlens.classroom.marked_sheets import MarkedSheets, Photo
from patchlens.classroom.rows import VERDICTS, Row, counted, row_of
from patchlens.classroom.spreadsheet import as_csv, for_spreadsheet
from patchlens.cli.batch import all_outcomes
from patchlens.cli.folders import Input, inputs_of
from patchlens.cli.jobs import Wishes, jobs_of
from patchlens.cli.outputs import Outputs
from patchlens.cli.own_files import holds_marks
from patchlens.cli.printing import lettered
from patchlens.cli.status import SURE, UNSURE, UNUSABLE, complain
from patchlens.cli.terminal import printable
from patchlens.render.paper.lettering import tidy
from patchlens.solver.errors import InputError
from patchlens.solver.position import without_solution
from patchlens.words.messages import say


def check(args: Namespace, wishes: Wishes) -> int:
    inputs, status, rows = _without_marks(inputs_of(args.inputs)), SURE, list[Row]()
    outputs = Outputs(inputs, args.force)
    for target in args.out:
        outputs.require(target)
    unwritten = list(args.out)
    with _named_if_stopped(unwritten), TemporaryFile() as store:
        marked = MarkedSheets(store)
        for job, outcome in all_outcomes(jobs_of(inputs, wishes), wishes):
            result = without_solution(outcome.result)
            name = job.board_name(result.board) if (result.boards or 0) > 1 and result.board else job.name
            row = row_of(name, outcome.result, outcome.advice, outcome.remark)
            if args.json:
                marks = {"right": result.right, "total": result.total, "verdict": row.verdict, "number": row.number}
                print(json.dumps(job.to_dict() | result.to_dict() | marks), flush=True)
            elif args.csv:
                sys.stdout.buffer.write(as_csv([row], header=not rows))
                sys.stdout.flush()
            else:
                print(_line(row), flush=True)
            if wishes.photo:
                marked.add(row, result, Photo(*outcome.photo), lettered(tidy(row.sheet)))
            rows.append(row)
            kept = job.pages.kept(result) if job.pages else result
            status = max(status, UNUSABLE if kept and kept.status == "error" else UNSURE * (row.verdict != "done"))
        print(counted(row.verdict for row in rows), file=sys.stderr if args.json or args.csv else sys.stdout)
        for target in args.out:
            if all(row.verdict == "unread" for row in rows):
                status = complain(say("command.nothing-to-write", file=str(target)))
            else:
                is_csv = target.suffix.lower() == ".csv"
                status = max(status, outputs.save(target, for_spreadsheet(rows) if is_csv else marked.write))
            unwritten.remove(target)
    return status


@contextmanager
def _named_if_stopped(unwritten: list[Path]) -> Iterator[None]:
    """A part of a class's marks could pass for all of them, so Ctrl-C writes none."""
    try:
        yield
    except KeyboardInterrupt:
        for target in unwritten:
            complain(say("command.stopped-unwritten", file=str(target)))
        raise


def _without_marks(inputs: list[Input]) -> list[Input]:
    """A folder or a wildcard takes in the marks that an earlier run left beside the sheets. Those are no sheets."""
    kept = [
        one._replace(files=one.files and [path for path in one.files if not _passed_over(path)])
        for one in inputs
        if not _passed_over(one.argument)
    ]
    if not kept:
        raise InputError("bad-option", say("command.only-marks"))
    return kept


def _passed_over(path: str) -> bool:
    """Whether the file holds marks, or is about to as standard output. If so, it is named."""
    if found := os.path.isfile(path) and (holds_marks(Path(path)) or _is_standard_output(path)):
        complain(say("place.input", name=printable(path), message=say("command.holds-marks")))
    return found


def _is_standard_output(path: str) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    return False


def _line(row: Row) -> str:
    """The columns of a fixed width come first, so that they line up whatever the names."""
    verdict = row.verdict.ljust(max(map(len, VERDICTS)))
    return printable(f"{verdict}  {row.score:>8}  {row.sheet}{': ' * bool(row.note)}{row.note}")
