"""The exit statuses, and the complaint that goes with unusable input."""

import os
import sys
from pathlib import Path

from patchlens.cli.jobs import Job
from patchlens.solver.result import Result

SURE, UNSURE, UNUSABLE, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141


def status_of(result: Result) -> int:
    return UNUSABLE if result.status == "error" else SURE if result.confident else UNSURE


def complain(message: str, job: Job | None = None) -> int:
    if job:
        message = message.removeprefix(f"Line {job.line}: ")  # the job's name has it
    print(f"patchlens: {f'{job.name}: ' if job else ''}{message}", file=sys.stderr)
    return UNUSABLE


def save(target: Path, data: bytes, jobs: list[Job]) -> int:
    """Never over an input."""
    try:
        if target.exists() and any(os.path.exists(job.input) and target.samefile(job.input) for job in jobs):
            return complain(f"{target} is an input, and was not overwritten; choose another name.")
        target.write_bytes(data)
    except OSError as error:
        return complain(f"{target} cannot be written ({error.strerror}); choose another place.")
    return SURE
