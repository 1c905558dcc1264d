"""The whole way from a picture to results, with their doubts, fixes and the verdict on the player's work."""

from dataclasses import replace

from patchlens.inputs.opening import open_animation, open_picture
from patchlens.inputs.sources import Data, is_pdf
from patchlens.options import Options
from patchlens.reader.boards import Boards, find_boards, main_board
from patchlens.reader.doubts import doubts_of
from patchlens.reader.following import as_before, is_won
from patchlens.reader.last_frame import read_animation
from patchlens.reader.other_games import NO_GRID, WON, refusal
from patchlens.reader.pictured import PicturedBoard, PicturedPage
from patchlens.reader.search import Decision, Search
from patchlens.reader.seen_position import position_of
from patchlens.reader.several import with_likeliest_misreading
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.fixes import with_fixes
from patchlens.solver.position import with_position
from patchlens.solver.result import Result
from patchlens.solver.verdict import SOLVED, decide
from patchlens.vision import tesseract
from patchlens.vision.picture import Picture
from patchlens.words.messages import say

MAY_BE_MORE = say("reader.may-be-more")


def read_page(
    data: Data, page: int | None, options: Options, deadline: Deadline, *, every: bool = False
) -> PicturedPage:
    """`page` is None for an image with no pages. Raises `InputError` if the file cannot be decoded."""
    if options.ocr == "tesseract":
        tesseract.require()
    try:
        if animation := open_animation(data, deadline):
            return read_animation(animation, lambda one: read_picture(one, options, deadline, every=every), deadline)
        picture = open_picture(data, page, deadline)
    except OutOfTimeError:
        boards, main = _out_of_time(None, "drawn" if is_pdf(data) else "decoded")
    else:
        boards, main = read_picture(picture, options, deadline, every=every)
    return PicturedPage([replace(board, result=replace(board.result, page=page)) for board in boards], main)


def read_picture(
    picture: Picture, options: Options, deadline: Deadline, *, every: bool = False, last: PicturedBoard | None = None
) -> PicturedPage:
    """Without `every`, boards of another scale may be missed.

    Where the `last` board still shows near its place, it is the only one that is read, and only its changed cells are.
    If it has been won, the result is the error `finished-board` with its solution as `played`.
    """
    picture.check = deadline.check
    try:
        again = None
        if last and last.decision and (evidence := last.decision.evidence.followed(picture, options.size)):
            if is_won(evidence, last.decision):
                won = replace(Result.failure(WON), played=last.decision.best.result.patches, boards=0)
                return PicturedPage([PicturedBoard(picture, won)])
            if last.result.confident and (same := as_before(evidence, last.decision)):
                result = _with_work(replace(last.result, message=SOLVED, board=1, boards=1), same, deadline)
                return PicturedPage([PicturedBoard(picture, result, same)])
            again = Search(evidence, options.rule, deadline).run()
            again = again if again.best.hypothesis.puzzle == last.decision.best.hypothesis.puzzle else None
        decisions, cut_short = Boards([again]) if again else find_boards(picture, options, deadline, every=every)
    except OutOfTimeError:
        return _out_of_time(picture, "read")
    finally:
        picture.check = lambda: None  # from here on, a result that is cut short is better than none
    boards = [PicturedBoard(picture, _result(decision, options, deadline), decision) for decision in decisions]
    if not boards or boards[0].result.status == "error":
        board = boards[0] if boards else PicturedBoard(picture, Result.failure(NO_GRID))
        return PicturedPage([replace(board, result=replace(board.result, boards=0))])
    placed = [
        replace(board, result=replace(board.result, board=number, boards=len(boards)))
        for number, board in enumerate(boards, 1)
    ]
    more = [PicturedBoard(picture, Result("timeout", MAY_BE_MORE, None, "timeout"))] * cut_short
    return PicturedPage(placed + more, main_board(decisions))


def _out_of_time(picture: Picture | None, stage: str) -> PicturedPage:
    message = say(f"reader.timeout.{stage}")
    return PicturedPage([PicturedBoard(picture, Result("timeout", message, None, "timeout"))])


def _result(decision: Decision, options: Options, deadline: Deadline) -> Result:
    evidence, best = decision.evidence, decision.best.hypothesis
    if decision.refused and not (options.corners or (options.anyway and best.puzzle.clues)):
        return Result.failure(refusal(evidence, best, decision.other))
    result = decision.best.result
    if result.status == "timeout":  # it had only a trial's work
        result = decide(best.puzzle, deadline)
    result = with_fixes(result, deadline, best.reading.chance)
    result = replace(result, doubts=doubts_of(decision, result))
    if result.status == "multiple":
        result = with_likeliest_misreading(result, best, deadline)
    elif result.status == "unique" and result.doubts:
        result = replace(result, message=say("verdict.solution-as-read"))
    return _with_work(result, decision, deadline)


def _with_work(result: Result, decision: Decision, deadline: Deadline) -> Result:
    best = decision.best.hypothesis
    played, walls, unread = position_of(
        decision.work_odds, decision.ink, best.puzzle, result, best.reading.hidden, best.reading.notes
    )
    return with_position(result, played, deadline, walls=walls, unread=unread)
