"""Sorts the lines of a text into rows, notes and gaps, and groups the rows into blocks."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice, product
from statistics import mode

from patchlens.formats.cells import bad_text
from patchlens.formats.tables.lines import RULE_LINE, split_line, split_lines
from patchlens.formats.tables.tokens import (
    DELIMITERS,
    EMPTY_MARKS,
    Row,
    is_cell,
    is_empty_sign,
    is_word,
    is_zero,
    signs_outnumber_blanks,
    split,
)
from patchlens.options import Size
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import quoted
from patchlens.solver.model import RULES, Puzzle, Rule
from patchlens.words.messages import say

SPACE, WIDE_SPACE, TITLE = 1, 2, 3  # how strongly a gap suggests that a puzzle ends
MOST_CUTS = 8  # places at each end of a note where a row in it is looked for
# But not a row that starts with a spreadsheet's #REF!, #N/A or ###, nor packed cells such as ##4#.
_COMMENT = re.compile(
    r"(?!#\S*[!?][\s,;|]|#n/a|[#%]+[,;|\t]|#++(?:[\dswta]++#)[#\dswta]*$|##[#\d]*\d$)[#%].*|/[/*].*|```.*|sep=."
)
_SIDES = ("n?rows?|height|h", "n?cols?|columns|width|w")
_INTRODUCTION = re.compile("^|[:=]")  # where one may end
_REMARK = re.compile(r"(?:[,;\t] *+|(?<=\S) ++)(?=[^\w,;\t]?[^\W\d_]{3})|$")  # where one may start
_RULER = re.compile(r"(?=.*(?:[-=]{3}|[-=]\+|:-|-:))[-=+|: \t]*|\*{3,}|~{3,}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|no\.? ?\d+|\d+[):]")
_SETTINGS = re.compile(r"(?:[a-z] ?[=:] ?\d+ ?)+")  # w=7 h=5


@dataclass
class Block:
    """Rows with nothing between them, and what stands above them."""

    rows: list[Row] = field(default_factory=list)
    gap: int = 0
    notes: list[Row] = field(default_factory=list)
    rule: Rule | None = None
    title_above: bool = False  # on the very next line of a spreadsheet, so that a blank row there may be only a gap
    title_below: bool = False

    def height(self) -> int:
        """The number of its rows that cannot be a size."""
        return sum(not row.is_size_like() for row in self.rows)

    def states_its_size(self) -> bool:
        first, *rest = self.rows
        return bool(rest) and first.tokens == [str(len(rest)), *{str(len(row.tokens)) for row in rest}]

    def sizes(self) -> list[Size]:
        """The sizes in a title such as 'height 5, width 7', '5 rows, 7 columns' or 'Shikaku 5x7'."""
        title = " ".join(note.line for note in self.notes)
        for pattern in (r"\b(?:{})\W{{0,4}}(\d{{1,3}})\b", r"\b(\d{{1,3}}) (?:{})\b"):
            rows, cols = (re.search(pattern.format(names), title) for names in _SIDES)
            if rows and cols:
                return [(int(rows[1]), int(cols[1]))]
        sides = re.search(r"\b(\d{1,3}) ?[x×] ?(\d{1,3})\b", title)
        return [(int(sides[1]), int(sides[2])), (int(sides[2]), int(sides[1]))] if sides else []

    def refuse_word_in(self, board: Puzzle) -> None:
        """Among blank cells, a lone word inside the board is a row, even if the others have a solution without it."""
        for note in self.notes:
            word, below = "".join(note.tokens), [row for row in self.rows if row.number > note.number]
            inside = self.rows[0].number < note.number and 0 < len(below) < board.rows
            if inside and word.isalpha() and word in note.tokens and "" in below[0].tokens and "" in note.tokens:
                cell = note.tokens.index(word) + 1
                raise bad_text(say("table.word-in-cell", line=note.number, cell=cell, value=quoted(word)))

    def doubt(self) -> str:
        """Names what may be a lost part of the board: a NaN among other empty cells, or a note among the rows."""
        rows = [row for row in self.rows if not row.is_size_like()] or self.rows
        usual = Counter(token for row in rows for token in row.tokens).most_common(1)[0][0]
        for row in rows if not usual or is_zero(usual) else ():
            for at, token in enumerate(row.tokens, 1):
                if is_empty_sign(token) and token.strip(EMPTY_MARKS):
                    return say("table.lost-cell", line=row.number, cell=at, value=quoted(token))
        for note in (note for note in self.notes if not _COMMENT.fullmatch(note.line)):
            if rows[0].number < note.number < rows[-1].number or (
                not note.tokens[0] and note.delimiter == rows[0].delimiter
            ):
                return say("table.lost-row", line=note.number, value=quoted(note.line))
        if not self.height() and len({tuple(row.tokens) for row in rows if row.tokens[1:]}) == len(rows):
            return say("table.size-as-row", line=rows[0].number)
        return ""


def joined(blocks: list[Block]) -> Block:
    rows, notes = [row for one in blocks for row in one.rows], [note for one in blocks for note in one.notes]
    rule = next((one.rule for one in blocks if one.rule), None)
    return replace(blocks[0], rows=rows, notes=notes, rule=rule, title_below=blocks[-1].title_below)


class _Style:
    """How the text writes its plainest rows, which tells what its other lines are."""

    def __init__(self, lines: list[Row]) -> None:
        rows = [row for row in lines if all(token in ("#", "%") or is_cell(token) for token in row.tokens)]
        numbered = [row for row in rows if row.delimiter != "x" and any(token[:1].isdecimal() for token in row.tokens)]
        self._used = {token for row in numbered for token in row.tokens[row.tokens[0] in ("#", "%") :]}
        self._widths = {len(row.tokens) for row in rows}
        packed = [row.line for row in lines if len(row.tokens) == 1 and re.search(r"\d[-#%]|-\d", row.line)]
        self._packed = {(sign, len(line)) for line in packed for sign in line}
        wordless = [row for row in lines if not any(map(is_word, row.tokens))]
        self._forms = {row.form() for row in wordless} - {None}
        self._usual = mode([cell for row in wordless for cell in row.cells()] or [""])
        self._margin = min((at for row in numbered for at, token in enumerate(row.tokens) if token), default=0)
        fields = all(len(row.tokens) == 1 for row in numbered) or any(row.delimiter in DELIMITERS for row in numbered)
        self.blanks_are_cells = fields and not signs_outnumber_blanks(numbered)

    def uses_sign_of(self, row: Row) -> bool:
        """Whether a line such as --- or # 4 # is made of the signs that the other rows have in their empty cells."""
        signs = {token for token in row.tokens if token and (is_empty_sign(token) or not is_cell(token))}
        return signs <= self._used or (len(row.tokens) == 1 and (row.line[0], len(row.line)) in self._packed)

    def is_ruler(self, row: Row) -> bool:
        dashes_among_blanks = row.delimiter == "|" and set(row.tokens) - {""} == {"-"} and "" in self._used
        return bool(_RULER.fullmatch(row.line) or dashes_among_blanks) and not self.uses_sign_of(row)

    def row_after_words(self, row: Row) -> Row | None:
        """The first row of a board may stand on the line that introduces it, after a colon or in a string."""
        tail = Row(row.number, *split(re.split("[:=]", row.line)[-1]))
        sparse = all(tail.tokens) and any(is_empty_sign(token) or is_zero(token) for token in tail.tokens)
        fits = len(tail.tokens) in self._widths - {1} and sparse and all(map(is_cell, tail.tokens))
        return tail if fits and not _COMMENT.fullmatch(row.line) else None

    def hides_row(self, note: Row) -> bool:
        """Whether a note, less the words that introduce it and those at its end, has the form of the text's rows."""
        starts, ends = (islice(sign.finditer(note.line), MOST_CUTS) for sign in (_INTRODUCTION, _REMARK))
        for at, end in product([start.end() for start in starts], ends):
            line = note.line[at : end.start()].strip(" ")
            bare = split_line(note.number, line)._replace(line=line)
            is_padded = not end[0] and (not at or "" in bare.tokens or self.row_after_words(note))
            is_plain = not (is_padded or any(map(is_word, bare.tokens)) or _DATE.fullmatch(line))
            if is_plain and bare.form() in self._forms and (not at or self._usual in bare.cells()):
                return not _COMMENT.fullmatch(note.line) or (not at and self.uses_sign_of(bare))
        return False

    def is_note(self, row: Row) -> bool:
        """Whether a line is a title or a comment. A row with a slip or a remark in it is neither."""
        filled = list(filter(None, row.tokens))
        words = sum(map(is_word, filled))
        if _DATE.fullmatch(joined := " ".join(filled)) or _SETTINGS.fullmatch(joined):
            return True
        if _COMMENT.fullmatch(row.line):
            return bool(words) or not self.uses_sign_of(row)
        if not words or self.row_after_words(row):
            return bool(words)
        if not any(map(is_cell, filled)):
            at = row.tokens.index(filled[0])  # further right than a title, it is a clue or a remark on a blank row
            may_be_clue = self.blanks_are_cells and " " not in joined and row.form() in self._forms
            return at <= (self._margin if may_be_clue else len(row.tokens) / 2)
        others = sum(not is_cell(token) for token in row.tokens)
        share = 2 if len(row.tokens) in self._widths and all(map(is_empty_sign, filter(is_cell, filled))) else 3
        mostly_cells = len(row.tokens) >= share * others + (len(row.tokens) not in self._widths)
        return not mostly_cells and not all(map(is_cell, row.tokens[:3]))


def split_blocks(text: str, deadline: Deadline) -> list[Block]:
    """The text's blocks. The last one has no rows: it holds what stands below all others."""
    lines = split_lines(text, deadline)
    for start, end in ("[]", "{}"):
        if text.count(start) > text.count(end) and re.search(rf"\{start}\s*\{start}", text):
            raise bad_text(say("table.cut-off-array"))
    if any("+" in row.line and _RULER.fullmatch(row.line) for row in lines):  # a drawing has no margin
        lines = [
            row._replace(tokens=[one or "." for one in row.tokens]) if "|" in row.delimiter else row for row in lines
        ]
    style, blocks, last = _Style(lines), [Block()], Row(0, [])

    def next_block(gap: int) -> Block:
        if blocks[-1].rows:
            blocks.append(Block())
        blocks[-1].gap = max(blocks[-1].gap, gap)
        return blocks[-1]

    for row in lines:
        deadline.check()
        if stated := RULE_LINE.fullmatch(row.line):
            if not (rule := next((known for known in RULES if known == stated[1]), None)):
                raise bad_text(say("table.bad-rule", line=row.number, value=quoted(stated[1])))
            next_block(TITLE).rule = rule
        elif not any(row.tokens) and not (style.blanks_are_cells and row.delimiter in DELIMITERS):
            next_block(WIDE_SPACE if blocks[-1].gap and not blocks[-1].rows else SPACE)
        elif style.is_ruler(row):
            if last.delimiter != "|" and not re.search("[|+]", row.line):  # or it is a part of the drawing
                next_block(SPACE)
        elif style.is_note(row):
            if style.hides_row(row):
                raise bad_text(say("table.remark-in-row", line=row.number))
            next_block(TITLE).notes.append(row)
            if first := style.row_after_words(row):
                blocks[-1].rows.append(last := first)
        else:
            if len(last.tokens) > 2 and row.is_size_like() and (row.delimiter == "x" or not style.blanks_are_cells):
                next_block(TITLE)
            blocks[-1].rows.append(last := row)
    next_block(0)
    titles = {(note.number, note.delimiter) for block in blocks for note in block.notes}
    for block in blocks[:-1]:
        block.title_above = (block.rows[0].number - 1, block.rows[0].delimiter) in titles
        block.title_below = (block.rows[-1].number + 1, block.rows[-1].delimiter) in titles
    return blocks
