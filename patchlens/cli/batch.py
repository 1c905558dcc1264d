"""Does many jobs on all cores, in order, with progress on a terminal."""

import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from patchlens.cli.jobs import Job, Outcome, Wishes, work
from patchlens.cli.status import complain
from patchlens.cli.terminal import showing, ticking
from patchlens.solver.model import Puzzle
from patchlens.words.messages import join_with, say, sentences, worded

if TYPE_CHECKING:
    from multiprocessing.pool import Pool

# Starting workers takes about as long as this many screenshots, or text puzzles of this many cells in all.
FEW_IMAGES = 3
FEW_CELLS = 50_000
READ_AHEAD = 1.0  # seconds of processor time, after which the jobs that have been read so far are done
PATIENCE = 1.0  # seconds, after which a lone job shows that it is still at work
THREADS = "/proc/self/task"
COUNTED = ("unique", "doubted", "multiple", "none", "timeout", "error")


def outcomes(jobs: Iterable[Job], wishes: Wishes) -> Iterator[tuple[Job, Outcome]]:
    """Of all but a PDF's pages with no board, which are named. On a terminal, several end with a line of counts."""
    counts = Counter[str]()
    for job, outcome in _without_bare_pages(all_outcomes(jobs, wishes)):
        result = outcome.result
        counts["doubted" if result.status == "unique" and result.doubts else result.status] += 1
        yield job, outcome
    if counts.total() > 1 and sys.stderr.isatty():
        kinds = (say(f"report.count.{one}", count=counts[one]) for one in COUNTED if counts[one])
        total = say("report.in-all", count=counts.total(), kinds=join_with("join.commas", kinds))
        print(worded(total), file=sys.stderr)


def _without_bare_pages(found: Iterable[tuple[Job, Outcome]]) -> Iterator[tuple[Job, Outcome]]:
    for job, outcome in found:
        kept = job.pages.kept(outcome.result) if job.pages else outcome.result
        if kept is outcome.result:
            yield job, outcome
            continue
        complain(sentences(say("command.passed-over"), outcome.complaint), job)
        if kept:
            yield replace(job, page=None), Outcome(kept)


def all_outcomes(jobs: Iterable[Job], wishes: Wishes) -> Iterator[tuple[Job, Outcome]]:
    """At least one for each job. Progress is wiped while the caller prints."""
    do, pool, done = partial(work, wishes=wishes), None, 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with ExitStack() as stack:
        for batch, more in _batches(jobs):
            images = sum(job.is_image for job in batch)
            cells = sum(job.subject.rows * job.subject.cols for job in batch if isinstance(job.subject, Puzzle))
            if not pool and (workers := min(cores, len(batch))) > 1 and (images > FEW_IMAGES or cells > FEW_CELLS):
                pool = stack.enter_context(_pool(workers, reading=images > 0))
            worked = pool.imap(do, batch, 1 if images else 1 + len(batch) // (32 * cores)) if pool else map(do, batch)
            total = done + len(batch)
            for job in batch:
                progress = say("command.progress-so-far" if more else "command.progress", done=done, total=total)
                with showing(worded(progress)) if more or total != 1 else ticking(worded(progress), PATIENCE):
                    found = next(worked)
                done += 1
                yield from ((job, outcome) for outcome in found)


def _batches(jobs: Iterable[Job]) -> Iterator[tuple[list[Job], bool]]:
    """Each with whether more may follow. Only a text that is slow to read makes several."""
    batch, start = [], time.process_time()
    for job in jobs:
        batch.append(job)
        if job.line and time.process_time() - start > READ_AHEAD:
            yield batch, True
            batch, start = [], time.process_time()
    yield batch, False


def _pool(workers: int, *, reading: bool) -> "Pool":
    """Its workers leave Ctrl-C to this process. Where they inherit that, it holds while they start, too."""
    import multiprocessing  # noqa: PLC0415 - a single puzzle should not wait for it

    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the workers fill the cores
    if reading and _may_fork():
        import_module("patchlens.reader.entry")  # once, for all of them
    context = multiprocessing.get_context("fork" if _may_fork() else "spawn")
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return context.Pool(workers, _prepare_worker)
    finally:
        signal.signal(signal.SIGINT, usual)


def _prepare_worker() -> None:
    from patchlens.inputs.image_memory import keep_freed  # noqa: PLC0415 - only a worker needs ctypes

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    keep_freed()


def _may_fork() -> bool:
    """A fork need import nothing, but is safe only on Linux, and only while no library has started a thread."""
    return sys.platform == "linux" and os.path.isdir(THREADS) and len(os.listdir(THREADS)) == 1
