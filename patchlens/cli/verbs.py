"""Runs a verb, and turns every way of ending into an exit status."""

import codecs
import io
import json
import os
import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random

from patchlens.cli.arguments import parsed
from patchlens.cli.batch import outcomes
from patchlens.cli.folders import inputs_of
from patchlens.cli.jobs import Job, Outcome, Wishes, jobs_of
from patchlens.cli.outputs import Outputs, require_folder
from patchlens.cli.own_files import sealed
from patchlens.cli.report import report
from patchlens.cli.status import PIPE_CLOSED, SURE, UNSURE, complain, status_of
from patchlens.cli.terminal import printable, ticking
from patchlens.formats.writing import write
from patchlens.options import Options
from patchlens.render.text import as_lines, doubt_lines
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.generator.generation import another, generate
from patchlens.solver.model import Puzzle
from patchlens.words.messages import say, speaking, worded

PLAIN_SIGNS = {"×": "x", "–": "-", "…": "...", "“": '"', "”": '"'}


def run(arguments: list[str] | None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny, and each thread reserves memory
    _survive_any_code_page()
    args = parsed(sys.argv[1:] if arguments is None else arguments)
    if args.lang not in ("", "en"):
        _reconfigure(encoding="utf-8")  # a pipe's code page may lack the whole alphabet
    with speaking(args.lang):
        return _run(args)


def _run(args: Namespace) -> int:
    try:
        verbs = {
            None: _page,
            "convert": _convert,
            "generate": _generate,
            "print": _print,
            "check": _check,
            "site": _site,
        }
        verb = verbs.get(args.verb, _solve)
        status = _version() if args.version else verb(args)
        sys.stdout.flush()
    except InputError as error:
        return complain(error.message)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails again
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        return complain(say("output.stream-failed", cause=error.strerror))
    return status


def _survive_any_code_page() -> None:
    def plainer(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(PLAIN_SIGNS.get(sign, "?") for sign in error.object[error.start : error.end]), error.end

    codecs.register_error("patchlens-plainer", plainer)
    _reconfigure()


def _reconfigure(encoding: str | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="patchlens-plainer")


def _version() -> int:
    from importlib.metadata import version  # noqa: PLC0415 - slow to load

    print(f"patchlens {version('patchlens')}")
    return SURE


def _page(args: Namespace) -> int:
    from patchlens.cli.serve import serve  # noqa: PLC0415 - slow to load

    serve(args.port, lan=args.lan, browser=not args.no_browser)
    return SURE


def _site(args: Namespace) -> int:
    from patchlens.site.build import build_site  # noqa: PLC0415 - slow to load

    with ticking("Building the site"):
        size = build_site(args.folder)
    print(printable(f"Wrote {size / 1e6:.1f} MB to {args.folder}. Put that folder on any static https host."))
    return SURE


def _wishes(args: Namespace) -> Wishes:
    options = replace(Options.checked(args.rule, args.size, args.ocr), anyway=args.anyway, timeout=args.timeout)
    overlay, crop = (bool(getattr(args, flag, None)) for flag in ("overlay", "on_screenshot"))
    if crop and not args.picture:
        raise InputError("bad-option", say("command.needs-picture"))
    explain, hint = args.verb == "explain", args.verb == "hint"
    check = args.verb == "check"
    photo = check and any(target.suffix.lower() == ".pdf" for target in args.out)
    return Wishes(options, explain, overlay, hint, args.all or check, args.board, crop, check, photo)


def _solve(args: Namespace) -> int:
    wishes, inputs, status = _wishes(args), inputs_of(args.inputs), SURE
    _require_places(args.picture, args.overlay)
    first = list(islice(jobs := jobs_of(inputs, wishes), 2))
    for number, (job, outcome) in enumerate(outcomes(chain(first, jobs), wishes), 1):
        result = outcome.result
        listed = (result.boards or 0) > 1 and not args.board and (args.all or job.page)
        several, name = len(first) > 1 or listed, job.board_name(result.board) if listed else job.name
        if args.json:
            print(json.dumps(job.to_dict() | (outcome.hint or outcome.explanation or result).to_dict()), flush=True)
        elif result.status == "error":
            complain(outcome.complaint, job)
        else:
            print(f"== {name}\n{report(outcome)}\n" if several else report(outcome), flush=True)
        status = max(status, status_of(result))
        if args.picture or args.overlay:
            tag = f"-{number}" if several else ""
            status = max(status, _save_pictures(args, Outputs(inputs, args.force), job, outcome, tag))
    return status


def _require_places(picture: Path | None, overlay: Path | None) -> None:
    """Only the folders can be checked before the work, as the names get numbers if there are several puzzles."""
    if picture and overlay and os.path.realpath(picture) == os.path.realpath(overlay):
        raise InputError("bad-option", say("command.same-file"))
    for target in filter(None, (picture, overlay)):
        require_folder(target)


def _picture(outcome: Outcome, format: str) -> bytes:
    """The solution, or a hint's last reason. A hint that gives no reason shows its last stage."""
    if not (hint := outcome.hint):
        return outcome.result.picture(format, on_screenshot=True)  # it has a photo only if that was asked for
    reasons = [index for index, stage in enumerate(hint.stages) if stage.kind == "why"]
    return hint.picture(format, stage=max(reasons, default=-1))


def _save_pictures(args: Namespace, outputs: Outputs, job: Job, outcome: Outcome, tag: str) -> int:
    result = outcome.result
    files: list[tuple[Path, bytes]] = []
    if args.picture and result.puzzle:
        files.append((args.picture, _picture(outcome, args.picture.suffix.lower()[1:])))
        if args.on_screenshot and not result.photo:
            complain(say("command.plain-picture"), job)
    if args.overlay and outcome.overlay:
        files.append((args.overlay, outcome.overlay))
    elif args.overlay and result.puzzle:
        complain(say("command.no-overlay"), job)
    saved = (outputs.save(path.parent / f"{path.stem}{tag}{path.suffix}", sealed(data)) for path, data in files)
    return max(saved, default=SURE)


def _print(args: Namespace) -> int:
    from patchlens.cli.printing import print_sheet  # noqa: PLC0415 - few verbs need the PDF library

    return print_sheet(args, _wishes(args))


def _check(args: Namespace) -> int:
    from patchlens.cli.checking import check  # noqa: PLC0415 - as in `_print`

    return check(args, _wishes(args))


def _convert(args: Namespace) -> int:
    """Text is converted without being solved. An image must be, to be sure of its reading."""
    wishes, status = _wishes(args), SURE
    jobs = list(jobs_of(inputs_of(args.inputs), wishes))
    puzzles = [(job, job.subject) for job in jobs if isinstance(job.subject, Puzzle)]
    for job, outcome in outcomes([job for job in jobs if not isinstance(job.subject, Puzzle)], wishes):
        result = outcome.result
        if result.puzzle is None:
            status = complain(outcome.complaint, job)
            continue
        puzzles.append((job, result.puzzle))
        if outcome.advice or not result.confident:
            print(as_lines(result.message, *doubt_lines(result), outcome.advice), file=sys.stderr)
            status = max(status, SURE if result.confident else UNSURE)
    for position, (job, puzzle) in enumerate(puzzles):
        try:
            text = write(puzzle, args.to, among_others=len(puzzles) > 1)
        except InputError as error:
            status = complain(error.message, job)
            continue
        if args.to == "json" and job.id is not None:
            text = json.dumps({"id": job.id} | puzzle.to_dict())
        print(f"\n{text}" if position and "\n" in text else text)
    return status


def _generate(args: Namespace) -> int:
    rng, (rows, cols), made = Random(args.seed), args.size, set[Puzzle]()
    for number in range(1, args.count + 1):
        try:
            with ticking(worded(say("command.making", number=number, total=args.count))):
                make = partial(
                    generate, args.game, rows, cols, rng, args.difficulty, Deadline(args.timeout), args.numbers
                )
                puzzle = another(make, made)
        except OutOfTimeError:
            complain(say("command.generate-timeout", seconds=args.timeout, number=number, total=args.count))
            return UNSURE
        if puzzle in made:
            complain(say("command.repeats", number=number))
        made.add(puzzle)
        print(write(puzzle, "json"), flush=True)
    return SURE
