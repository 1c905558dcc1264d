"""The exit statuses, and the complaint that goes with unusable input."""

import sys

from patchlens.cli.jobs import Job
from patchlens.cli.terminal import printable
from patchlens.solver.result import Result
from patchlens.words.messages import arguments_of, id_of, worded

SURE, UNSURE, UNUSABLE, PIPE_CLOSED = 0, 1, 2, 141


def status_of(result: Result) -> int:
    return UNUSABLE if result.status == "error" else SURE if result.confident else UNSURE


def complain(message: str, job: Job | None = None) -> int:
    if job and id_of(message) == "place.line" and arguments_of(message)["line"] == job.line:
        message = arguments_of(message)["message"]  # the job's name has the line
    lines = f"patchlens: {f'{job.name}: ' if job else ''}{worded(message)}".split("\n")
    print(*map(printable, lines), sep="\n", file=sys.stderr)
    return UNUSABLE
