"""The `check` verb."""

import json
import sys
from argparse import Namespace
from tempfile import TemporaryFile

from patchlens.cli.batch import all_outcomes
from patchlens.cli.folders import inputs_of
from patchlens.cli.jobs import Wishes, jobs_of
from patchlens.cli.printing import lettered
from patchlens.cli.progress import printable
from patchlens.cli.status import SURE, UNSURE, UNUSABLE, save
from patchlens.marking import VERDICTS, Mark, as_csv, counted, mark
from patchlens.printing.lettering import tidy
from patchlens.printing.marked import MarkedSheets, Photo
from patchlens.solver.position import without_solution


def check(args: Namespace, wishes: Wishes) -> int:
    inputs, status, verdicts = inputs_of(args.inputs), SURE, list[str]()
    with TemporaryFile() as store:
        marked = MarkedSheets(store)
        for job, outcome in all_outcomes(jobs_of(inputs, wishes), wishes):
            result = without_solution(outcome.result)
            place = f", board {result.board}" if (result.boards or 0) > 1 and result.board else ""
            row = mark(job.name + place, result, outcome.advice)
            if args.json:
                marks = {"right": result.right, "total": result.total, "verdict": row.verdict, "number": row.number}
                print(json.dumps(job.to_dict() | result.to_dict() | marks), flush=True)
            elif args.csv:
                sys.stdout.buffer.write(as_csv([row], header=not verdicts))
                sys.stdout.flush()
            else:
                print(_line(row), flush=True)
            if args.out:
                marked.add(row, result, Photo(*outcome.photo), lettered(tidy(row.sheet)))
            verdicts.append(row.verdict)
            kept = job.pages.kept(result) if job.pages else result
            status = max(status, UNUSABLE if kept and kept.status == "error" else UNSURE * (row.verdict != "done"))
        print(counted(verdicts), file=sys.stderr if args.json or args.csv else sys.stdout)
        return max(status, save(args.out, marked.write, inputs) if args.out else SURE)


def _line(row: Mark) -> str:
    """The columns of a fixed width come first, so that they line up whatever the names."""
    verdict = row.verdict.ljust(max(map(len, VERDICTS)))
    return printable(f"{verdict}  {row.score:>8}  {row.sheet}{': ' * bool(row.note)}{row.note}")
