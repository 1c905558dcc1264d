"""What the pages ask, as plain functions from a call to a reply. Nothing here needs a server or a database."""

from patchlens.ui.handlers import live, misreading, play, printing, review, solve, uploads
from patchlens.ui.handlers.call import Handler

HANDLERS: dict[str, Handler] = {
    "setup": solve.setup,
    "read": uploads.read,
    "frame": live.frame,
    "solve": solve.solve,
    "steps": solve.steps,
    "picture": solve.picture,
    "reword": solve.reword,
    "misreading": misreading.misreading,
    "print": printing.sheet,
    "set": printing.new_set,
    "marks": printing.marks,
    "atlas": play.atlas,
    "daily": play.daily_puzzle,
    "hint": solve.hint,
    "review": review.look_back,
    "practice": review.more_like_this,
    "generate": play.new_puzzle,
}
