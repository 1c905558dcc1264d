"""Does many jobs on all cores, in order, with progress on a terminal."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from patchlens.cli.jobs import Job, Outcome, Wishes, work
from patchlens.cli.progress import showing
from patchlens.solver.model import Puzzle
from patchlens.solver.result import Result
from patchlens.sources import NO_BOARD_IN_PDF, shows_no_board

# Starting workers takes about as long as this many screenshots, or text puzzles of this many cells in all.
FEW_IMAGES = 3
FEW_CELLS = 50_000
COUNTED = {
    "unique": "unique",
    "doubted": "to check",
    "multiple": "with several solutions",
    "none": "with no solution",
    "timeout": "out of time",
    "error": "unusable",
}


def outcomes(jobs: list[Job], wishes: Wishes) -> Iterator[tuple[Job, Outcome]]:
    """On a terminal, several end with a line of counts."""
    counts = Counter[str]()
    for job, outcome in _outcomes(jobs, wishes):
        result = outcome.result
        counts["doubted" if result.status == "unique" and result.doubts else result.status] += 1
        yield job, outcome
    if counts.total() > 1 and sys.stderr.isatty():
        kinds = ", ".join(f"{counts[kind]} {words}" for kind, words in COUNTED.items() if counts[kind])
        print(f"{counts.total()} in all: {kinds}.", file=sys.stderr)


def _outcomes(jobs: list[Job], wishes: Wishes) -> Iterator[tuple[Job, Outcome]]:
    """A page with no board gives none, unless all of its PDF is so. Progress is wiped while the caller prints."""
    bare_pages = 0
    with closing(_worked(jobs, wishes)) as worked:
        for done, job in enumerate(jobs):
            with showing(f"{done} of {len(jobs)} done" * (len(jobs) > 1)):
                found = next(worked)
            bare = job.page is not None and shows_no_board(found[0].result)
            bare_pages = bare + (bare_pages if job.page != 1 else 0)
            if not bare:
                yield from ((job, outcome) for outcome in found)
            elif bare_pages == job.pages:
                yield replace(job, page=None), Outcome(Result.failure(NO_BOARD_IN_PDF))


def _worked(jobs: list[Job], wishes: Wishes) -> Generator[list[Outcome], None, None]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    images = sum(job.is_image for job in jobs)
    cells = sum(job.subject.rows * job.subject.cols for job in jobs if isinstance(job.subject, Puzzle))
    workers = min(cores, len(jobs))
    if workers < 2 or (images <= FEW_IMAGES and cells <= FEW_CELLS):
        yield from (work(job, wishes) for job in jobs)
        return
    import multiprocessing  # noqa: PLC0415 - a single puzzle should not wait for it

    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the workers fill the cores
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(partial(work, wishes=wishes), jobs, 1 if images else 1 + len(jobs) // (32 * workers))
