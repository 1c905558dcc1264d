"""Checks a hint's cards as a player would: from the words, the marks and the drawn patches alone.

All that is carried from card to card is which places were ruled out, and which cells may be shown as a clue's own.
It works on JSON, and imports nothing of Patchlens.
"""

import re
from collections import Counter
from copy import deepcopy

from tests.arguments import Sheet, boxed, cells_of, check_sizes, require


def marks(card, *kinds):
    return [mark for mark in card["marks"] if mark["kind"] in kinds]


# The words that speak of each kind of mark. What is proven, and in a case what is supposed or forced, is the position.
SPOKEN = {
    "clue": r"[Tt]his (wide |tall |square )?(\d|clue)|Look at the",
    "target": "marked|Look at row",
    "pocket": "pocket",
    "rival": "(above|below|on the left|on the right)[ ,]",
    "stretch": "(above|below|on the left|on the right)[ ,]",
    "blocker": r"any other (would hit|would cross taken|is blocked)|holds \d+ clues|added marks",
    "other": "added marks",
    "ghost": "outlines",
    "supposed": "cannot (lie|go|be)",
    "forced": "force",
    "unread": "could not read",
    "unfinished": "needs? to grow",
}


def check_spoken(card, above=""):
    """A card marks only what it speaks of. A case may keep what the cards `above` it have supposed or forced."""
    for mark in card["marks"]:
        kind, text = mark["kind"], card["text"]
        if card["title"] == "In detail" or (above and kind in ("supposed", "forced")):
            text += above + " forced"
        require(re.search(SPOKEN.get(kind, ""), text), f"the card speaks of no {kind}: {card}")
        require(mark.get("label", "0").isdigit(), "a mark has a letter")
    for case in card["cases"]:
        check_spoken(case, f"{above} {card['text']}")


def covered(card, *kinds):
    return frozenset().union(*(cells_of(mark["patch"]) for mark in marks(card, *kinds)))


class Player:
    def __init__(self, puzzle, finished=(), growing=()):
        self.board = Sheet(puzzle)
        self.everything = cells_of((0, 0, puzzle["rows"], puzzle["cols"]))
        self.drawn = [*growing, *finished]
        for patch in self.drawn:
            self.board.draw(patch, whole=patch in finished)
        self.seen = Counter()  # the kinds of claim that were checked

    def read(self, cards):
        memory = {"denied": set(), "proven": {}, "placed": set()}
        for card in cards:
            self._read(card, memory)

    def screen(self, card, denied=(), leave_out=None):
        sheet = self.board.twin()
        sheet.denied = set(denied)
        wrong = [mark["patch"] for mark in marks(card, "mistake")]
        for patch in wrong:
            cells, others = cells_of(patch), [cells_of(other) for other in self.drawn + wrong if other is not patch]
            suits = any(cells in sheet.on_empty_board(home) for home in cells & sheet.clues.keys())
            sheet.draw(patch, whole=suits and not any(cells & other for other in others))
        sheet.walls = [cells_of(mark["patch"]) for mark in marks(card, "wall")]
        for mark in marks(card, "proven", "supposed", "forced"):
            if mark is not leave_out:
                whole = mark["kind"] != "proven" and not mark.get("grows")
                # A clue that is stretched over another's cell does not get it: that is the dead end.
                cells = cells_of(mark["patch"]) - (set() if whole else sheet.owner.keys())
                sheet.give(tuple(mark["clue"]), cells, whole=whole)
        return sheet

    def _read(self, card, memory):
        text, cases = card["text"], card["cases"]
        require(len(text.split()) <= 40, "too many words")
        home = min(covered(card, "clue"), default=None)
        if cases and cases[0]["title"] == "In detail":
            self.seen["detail"] += 1
            (detail,), cases = cases, []
            require(all(mark in detail["marks"] for mark in card["marks"]), "the detail lacks a mark of its card")
            card = card | {"marks": detail["marks"], "cases": []}
        if card["title"] == "The point" or (cases and cases[0]["title"] == "Case A"):
            for case in cases:
                self._read(case, memory)
            self.seen["point" if card["title"] == "The point" else "group"] += 1
            shown = [cells_of(mark["patch"]) for mark in marks(card, "supposed") if tuple(mark["clue"]) == home]
            require(memory["denied"].issuperset(shown), "a place is shown that no case rules out")
            self._check_denial(card, home, memory)
            return
        inner = deepcopy(memory) if cases else memory
        for case in cases:
            self._read(case, inner)
        if "every way on" in text:  # its last case has shown the dead end
            self.seen["chain"] += 1
            require(cases[-1]["title"] == "Dead end", "no case ends it")
            return
        move = card["title"].startswith("Move") and "cannot" not in text.partition(". ")[0]
        new = marks(card, "forced")[0] if move else None
        sheet = self.screen(card, inner["denied"], leave_out=new)
        self._check_marks(card, sheet, inner, new)
        self._check_rival(card, sheet)
        check_sizes(text, sheet)
        if re.search(r"reach the marked cell\.|strand|marked [\w ]+ no room|no place left|pocket", text):
            self._check_dead_end(card, sheet, home)
            if re.search(r"cannot (lie|go|be) ", text):
                memory["denied"].add(cells_of(marks(card, "supposed")[-1]["patch"]))
                self._check_denial(card, home, memory)
        elif re.search(r"just one (place|way)|must cover|Wherever", text):
            self._check_deduction(card, sheet, home, memory, new)
        else:
            self._check_rule(card, sheet, home)

    def _check_marks(self, card, sheet, memory, new):
        require(covered(card, "blocker") <= sheet.owner.keys(), "a cell that is in the way is empty on the screen")
        for mark in marks(card, "proven", "forced"):
            home, cells = tuple(mark["clue"]), cells_of(mark["patch"])
            if mark is not new:
                given = [m["patch"] for m in marks(card, "mistake") if home in cells_of(m["patch"])]
                known = self.board.own(home).union(memory["proven"].get(home, ()), *map(cells_of, given))
                require(cells <= boxed(known), "cells are shown as a clue's own that no card gave it")
                require(mark["kind"] == "proven" or mark.get("grows") or cells in memory["placed"], "it may yet grow")
        shown = {tuple(mark["clue"]) for mark in marks(card, "proven", "forced", "supposed")}
        require(shown >= memory["proven"].keys(), "what an earlier card proved is gone")

    def _check_deduction(self, card, sheet, home, memory, new):
        text, targets = card["text"], covered(card, "target")
        places = sheet.places(home, self.everything)
        if "Wherever" in text:
            self.seen["shared"] += 1
            require(all(targets <= place for place in places), "some place misses the cells")
        else:
            self.seen["reach" if "Only this" in text else "fit"] += 1
            reachers = sheet.reachers(self.everything, targets)
            require(all(set(reachers[cell]) <= {home} for cell in targets), "another clue reaches the cell")
            places = [place for place in places if targets <= place]
        gained = targets
        if "just one" in text:
            require(len(places) == 1, "it has more places, or none")
            gained = places[0]
            memory["placed"].add(gained)
        memory["proven"][home] = boxed(sheet.own(home) | gained)
        require(not new or cells_of(new["patch"]) <= memory["proven"][home], "the move is not what was argued")

    def dead_end_shows(self, sheet):
        """Somewhere, with no counting."""
        return not all(sheet.reachers(self.everything).values())

    def _check_dead_end(self, card, sheet, home):
        if pocket := re.search(r"pocket (?:of|has) (\d+) cells.* add up to (\d+)", card["text"]):
            self.seen["pocket"] += 1
            cells = covered(card, "pocket")
            require(sheet.pocket(cells) == (int(pocket[1]), int(pocket[2])), "the pocket is miscounted")
            return
        self.seen["chain" if card["cases"] else "dead end"] += 1
        cell = home if "no place left" in card["text"] else min(covered(card, "target"))
        require(not sheet.reachers(self.everything, {cell})[cell], "there is a way on")

    def _check_denial(self, card, home, memory):
        bare = card | {"marks": [mark for mark in card["marks"] if tuple(mark.get("clue", ())) != home]}
        bare["marks"] += marks(card, "proven")
        if "forced" not in {mark["kind"] for mark in card["marks"]}:
            places = self.screen(bare, memory["denied"]).places(home, self.everything)
            if way := re.search(r"cannot go (\w+)", card["text"]):
                self.seen["direction"] += 1
                down, right = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}[way[1]]
                require(all((home[0] + down, home[1] + right) not in place for place in places), "it can go that way")
            if size := re.search(r"cannot be (\d+) × (\d+)", card["text"]):
                self.seen["size"] += 1
                block = cells_of((0, 0, int(size[1]), int(size[2])))
                moved = [{(row - min(p)[0], col - min(p)[1]) for row, col in p} for p in places]
                require(block not in moved, "it can have that size")

    def _check_rival(self, card, sheet):
        if not (rival := min(covered(card, "rival"), default=None)):
            return
        text, stretch, targets = card["text"], covered(card, "stretch"), covered(card, "target")
        self.seen["rival"] += 1
        foreign = {cell for cell in stretch if sheet.owner.get(cell, rival) != rival}
        require(not stretch or (rival in stretch and stretch & targets), "the rival's try does not get there")
        if "cannot stretch" in text:
            own = sheet.own(rival)
            tries = [place for place in sheet.on_empty_board(rival) if own <= place]
            require(any(all(cell not in place for place in tries) for cell in targets), "it can stretch there")
        elif re.search(r"(above|below|left|right) would hit another clue", text):
            require(foreign & sheet.clues.keys(), "the rival hits no clue")
        elif re.search(r"(above|below|left|right) (would cross taken|has no room to)", text):
            require(foreign, "nothing is in the rival's way")
        else:
            require("that way is ruled out" in text, "a rival is marked, and the card does not say why")

    def _check_rule(self, card, sheet, home):
        text, cells = card["text"], covered(card, "mistake")
        if text.startswith(("No short argument", "The marked shape")):
            self.seen["search" if text.startswith("No") else "shape"] += 1
            require(text.startswith("No") or boxed(covered(card, "target")) != covered(card, "target"), "a rectangle")
            return
        self.seen["rule"] += 1
        if count := re.match(r"It holds (\d+) clues", text):
            require(len(cells & sheet.clues.keys()) == int(count[1]) > 1, "it holds another number of clues")
        elif "marked cell" in text:
            rectangles = [*self.drawn, *(mark["patch"] for mark in marks(card, "mistake"))]
            require(sum(covered(card, "target") <= cells_of(patch) for patch in rectangles) > 1, "no overlap")
        else:
            require(cells not in sheet.on_empty_board(home), "it suits its clue")
            count = re.match(r"It has (\d+) cells, too (many|few)", text)
            require(not count or int(count[1]) == len(cells), "its cells are miscounted")
            require(not count or (count[2] == "many") == (len(cells) > sheet.clues[home]["number"]), "the other way")


def check_cards(line):
    """Of a hint. Returns how many claims of each kind it checked."""
    if line["state"] == "next":
        growing = [mark["patch"] for mark in marks(line["stages"][0], "unfinished")]
        played = line["played"]
        whole = [p for p in played if p not in growing and not any(cells_of(p) < cells_of(q) for q in played)]
    else:
        leaned_on = line["status"] == "unique" and line["state"] == "mistake"
        right = [patch for patch in line["played"] if patch not in line["mistakes"] and leaned_on]
        growing, whole = ([p for p in right if (p in line["unfinished"]) == grows] for grows in (True, False))
    player = Player(line["puzzle"], whole, growing)
    whys = [stage for stage in line["stages"] if stage["kind"] == "why"]
    try:
        for stage in line["stages"]:
            check_spoken(stage)
        for cards in [whys] if line["state"] == "next" else [[why] for why in whys]:
            player.read(cards)
    except AssertionError as error:
        raise type(error)(f"{error}: {line}") from None
    return player.seen
