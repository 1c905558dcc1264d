"""The exit statuses, and the complaint that goes with unusable input."""

import sys

from patchlens.cli.jobs import Job
from patchlens.cli.progress import printable
from patchlens.solver.result import Result

SURE, UNSURE, UNUSABLE, PIPE_CLOSED = 0, 1, 2, 141


def status_of(result: Result) -> int:
    return UNUSABLE if result.status == "error" else SURE if result.confident else UNSURE


def complain(message: str, job: Job | None = None) -> int:
    if job:
        message = message.removeprefix(f"Line {job.line}: ")  # the job's name has it
    lines = f"patchlens: {f'{job.name}: ' if job else ''}{message}".split("\n")
    print(*map(printable, lines), sep="\n", file=sys.stderr)
    return UNUSABLE
