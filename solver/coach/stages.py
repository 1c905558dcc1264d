"""A hint as plain data. A page or a terminal shows it stage by stage, and adds no logic or wording of its own."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from patchlens.solver.masks import Board, Mask
from patchlens.solver.model import Cell, Json, Patch, Wall
from patchlens.words.messages import id_of, say, sentences, worded

# In the order in which they are drawn, the last on top. docs/api.md says what each one means.
MarkKind = Literal[
    "unread", "proven", "pocket", "erased", "ghost", "stretch", "forced", "supposed", "unfinished", "mistake", "patch",
    "other", "blocker", "target", "wall", "rival", "clue",
]  # fmt: skip
StageKind = Literal["verdict", "which", "look", "why", "place", "remove"]
GROUNDS = ("ghost", "blocker", "other")  # the marks that a reason rests on, and that its words pass over


class Mark(NamedTuple):
    kind: MarkKind
    patch: Patch  # 1 × 1 for a cell; for a wall, the two cells that it parts
    clue: Cell | None = None  # whose it is, and so its colour
    label: str = ""  # a forced move's number
    grows: bool = False  # of a forced move: it is only a part of its clue's patch

    def to_dict(self) -> Json:
        extras = {"clue": self.clue and list(self.clue), "label": self.label, "grows": self.grows}
        return {"kind": self.kind, "patch": list(self.patch)} | {key: value for key, value in extras.items() if value}


@dataclass(frozen=True)
class Stage:
    kind: StageKind
    title: str
    text: str
    marks: tuple[Mark, ...] = ()
    where: str = ""  # in rows and columns, for someone who cannot see the marks
    remove: tuple[Patch, ...] = ()  # applying the stage takes these rectangles off the board,
    place: Patch | None = None  # and then draws this one
    erase: tuple[Wall, ...] = ()  # it also rubs out these loose walls
    cases: tuple["Stage", ...] = ()  # its cases or forced moves, one by one, for whoever asks
    argument: str = ""  # of a reason: the code of its technique, or of the one that would have ruled a mistake out

    def to_dict(self) -> Json:
        return {
            "kind": self.kind,
            "title": worded(self.title),
            "text": worded(self.text),
            "where": worded(self.where),
            "marks": [mark.to_dict() for mark in self.marks],
            "remove": [list(patch) for patch in self.remove],
            "place": list(self.place) if self.place else None,
            "erase": [list(wall) for wall in self.erase],
            "cases": [case.to_dict() for case in self.cases],
        }


def focused(stage: Stage, *spoken: MarkKind) -> Stage:
    """Without the `GROUNDS`, but for the kinds that its words do speak of. If it has no cases, one shows them all."""
    marks = tuple(mark for mark in stage.marks if mark.kind not in GROUNDS or mark.kind in spoken)
    if stage.cases or marks == stage.marks:
        return replace(stage, marks=marks)
    kinds = {mark.kind for mark in stage.marks}
    text = sentences(
        say("hint.detail.places") if "ghost" in kinds else "",
        say("hint.detail.grounds") if kinds & {"blocker", "other"} else "",
    )
    return replace(stage, marks=marks, cases=(Stage("why", say("title.detail"), text, stage.marks, stage.where),))


def detail_of(stage: Stage) -> Stage | None:
    """The case that `focused` gave it."""
    return stage.cases[0] if stage.cases and id_of(stage.cases[0].title) == "title.detail" else None


def as_case(stage: Stage, title: str) -> Stage:
    """A case is a detail itself, and has none of its own."""
    return replace(stage, title=title, cases=() if detail_of(stage) else stage.cases)


def cell_marks(kind: MarkKind, cells: Mask, board: Board) -> list[Mark]:
    return [Mark(kind, Patch(*cell, 1, 1)) for cell in board.cells(cells)]
