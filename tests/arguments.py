"""Re-derives a step from its `because` and the steps before it. It works on JSON, and imports nothing of Patchlens.

A clue or a taken cell stands in the way only if `because` names it. So does a cell that a clue is known to cover, and a
drawn rectangle. Without being named, a clue can only make the argument harder, as one more that might reach a cell.
"""

import re
from copy import copy
from functools import lru_cache
from itertools import product


class UnsoundError(AssertionError):
    pass


def require(holds, what):
    if not holds:
        raise UnsoundError(what)


def cells_of(patch):
    top, left, height, width = patch
    return frozenset(product(range(top, top + height), range(left, left + width)))


def sides(cells):
    return len({row for row, _ in cells}), len({col for _, col in cells})


def boxed(cells):
    """The smallest rectangle that holds these."""
    rows, cols = zip(*cells, strict=True)
    return frozenset(product(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)))


def name_of(clue):
    if (clue["number"], shape := clue["shape"].replace("any", "")) == (None, ""):
        return "clue with no number"
    return f"{shape} {'clue' if clue['number'] is None else clue['number']}".strip()


def check_sizes(text, sheet):
    """What a sentence says a number allows."""
    for name, claim in re.findall(r"(?:^|\. )((?:Wide |Tall |Square )?\d+) (?:is|means) ([^.]*)", text):
        home = next(home for home, clue in sheet.clues.items() if name_of(clue) == name.lower())
        number, sizes = sheet.clues[home]["number"], {sides(place) for place in sheet.on_empty_board(home)}
        if "prime" in claim:
            require(all(number % n for n in range(2, number)) and sheet.puzzle["rule"] == "area", "it is not prime")
        elif "×" in claim:
            said = {tuple(sorted(map(int, size))) for size in re.findall(r"(\d+) × (\d+)", claim)}
            require(said == {tuple(sorted(size)) for size in sizes}, "it has other sizes")
        else:
            difference = 0 if claim == "a square" else int(claim.removeprefix("that the sides differ by "))
            require(all(abs(a - b) == difference for a, b in sizes), "its sides differ by another number")


@lru_cache(maxsize=256)
def _on_empty_board(rule, rows, cols, home, wanted_number, wanted_shape):
    found = []
    for height, width in product(range(1, rows + 1), range(1, cols + 1)):
        number = height * width if rule == "area" else abs(height - width)
        shape = "square" if height == width else "wide" if width > height else "tall"
        if wanted_number in (None, number) and wanted_shape in ("any", shape):
            tops = range(max(0, home[0] - height + 1), min(home[0], rows - height) + 1)
            lefts = range(max(0, home[1] - width + 1), min(home[1], cols - width) + 1)
            found += [cells_of((top, left, height, width)) for top, left in product(tops, lefts)]
    return found


class Sheet:
    """What someone knows who has followed the steps so far."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.clues = {(clue["row"], clue["col"]): clue for clue in puzzle["clues"]}
        self.owner = {cell: cell for cell in self.clues}
        self.placed, self.denied, self.joined, self.walls = {}, set(), [], []

    def twin(self):
        twin = copy(self)
        twin.owner, twin.placed, twin.joined = dict(self.owner), dict(self.placed), list(self.joined)
        return twin

    def on_empty_board(self, home):
        clue, puzzle = self.clues[home], self.puzzle
        return _on_empty_board(puzzle["rule"], puzzle["rows"], puzzle["cols"], home, clue["number"], clue["shape"])

    def give(self, home, cells, *, whole=False):
        self.owner.update(dict.fromkeys(cells, home))
        if whole:
            self.placed[home] = frozenset(cells)

    def own(self, home):
        return frozenset(cell for cell, owner in self.owner.items() if owner == home)

    def pocket(self, cells):
        """Its size and the sum of its numbers, which differ. Finished patches and the board's edge must shut it in."""
        board, taken = (
            cells_of((0, 0, self.puzzle["rows"], self.puzzle["cols"])),
            frozenset().union(*self.placed.values()),
        )
        around = {(row + down, col + right) for row, col in cells for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        require(cells and not cells & taken and (around & board) - cells <= taken, "that is no pocket")
        numbers = [self.clues[home]["number"] for home in cells & self.clues.keys()]
        require(self.puzzle["rule"] == "area" and None not in numbers, "its clues cannot be added up")
        require(sum(numbers) != len(cells), "its clues fill it")
        return len(cells), sum(numbers)

    def draw(self, patch, *, whole):
        cells = cells_of(patch)
        if homes := cells & self.clues.keys():
            self.give(min(homes), cells, whole=whole)
        else:
            self.joined.append(cells)

    def places(self, home, because):
        if home in self.placed:
            return [self.placed[home]]
        own = {cell for cell in because if self.owner.get(cell) == home}
        foreign = {cell for cell in because if self.owner.get(cell, home) != home}
        joined = [cells for cells in self.joined if cells <= because]
        return [
            place
            for place in self.on_empty_board(home)
            if own <= place and foreign.isdisjoint(place) and place not in self.denied
            if all(cells <= place or not cells & place for cells in joined)
            if not any(wall <= place for wall in self.walls)
        ]

    def reachers(self, because, cells=None):
        """For each of these cells, or else each named one, the clues that can cover it."""
        cells = because if cells is None else cells
        near = [h for h in self.clues if any(not place.isdisjoint(cells) for place in self.placed_or_any(h))]
        reach = {home: frozenset().union(*self.places(home, because)) for home in near}
        return {cell: [home for home in reach if cell in reach[home]] for cell in cells}

    def placed_or_any(self, home):
        return [self.placed[home]] if home in self.placed else self.on_empty_board(home)

    def runs_aground(self, because):
        """Makes the forced moves of the named clues and cells, on this sheet, until one has no way out."""
        while True:
            before = len(self.owner), len(self.placed)
            for home in because & self.clues.keys():
                if not (places := self.places(home, because)):
                    return True
                common = frozenset.intersection(*places)
                if any(self.owner.get(cell, home) != home for cell in common):
                    return True
                self.give(home, common, whole=len(places) == 1)
            for cell, homes in self.reachers(because).items():
                if not homes:
                    return True
                if len(homes) == 1:
                    self.give(homes[0], [cell])
            if before == (len(self.owner), len(self.placed)):
                return False

    def follow(self, step):
        """Raises `UnsoundError` unless the step follows; then knows what it showed."""
        technique, cells = step["technique"], frozenset(map(tuple, step["cells"]))
        because = frozenset(map(tuple, step["because"]))
        require(len(because) == len(step["because"]), "a cell is named twice")
        require(because <= cells_of((0, 0, self.puzzle["rows"], self.puzzle["cols"])), "a cell is off the board")
        require(not step["patch"] or cells == cells_of(step["patch"]), "the cells are not the patch's")
        if technique in ("Search", "Choice", "Counting"):  # no argument: the solutions are the judge of these
            require(because == self.clues.keys(), "it rests on every clue")
        require(because or not self.clues, "it rests on nothing")
        home = tuple(step["because"][0]) if because else None
        if technique == "Dead end":
            stuck = self.places(home, because) if home in self.clues else self.reachers(because)[home]
            require(not stuck, "there is a way on")
        elif technique in ("Stranded cell", "No room", "Pocket"):
            require(cells == {home} and step["ruled_out"], "it rules nothing out")
            for place in map(cells_of, step["ruled_out"]):
                self._fails_at_once(technique, home, place, because)
            self.denied.update(map(cells_of, step["ruled_out"]))
            self._check_words(step, home, cells)
        elif cells:
            require(home in self.clues and home not in self.placed, "it is about no open clue")
            self._follow(technique, home, cells, because, places=bool(step["patch"]))
            self._check_words(step, home, cells)

    def _fails_at_once(self, technique, home, place, because):
        trial = self.twin()
        require(place in self.on_empty_board(home), "that was no place for the clue")
        trial.give(home, place, whole=True)
        if technique == "Pocket":
            trial.pocket(because - {home})
        else:
            lost = [cell for cell, homes in trial.reachers(because).items() if not homes]
            require(any((cell in self.clues) == (technique == "No room") for cell in lost), "no dead end follows")

    def _follow(self, technique, home, cells, because, *, places):
        if technique == "Contradiction":
            trial = self.twin()
            require(cells in self.on_empty_board(home), "that was no place for the clue")
            trial.give(home, cells, whole=True)
            require(trial.runs_aground(because), "no dead end follows")
            self.denied.add(cells)
            return
        left = self.places(home, because)
        if technique == "Only reach":
            sole = {cell for cell, homes in self.reachers(because).items() if set(homes) <= {home}}
            require(places or cells <= sole, "another clue reaches the cell")
            left = [place for place in left if sole <= place]
        elif technique == "Shared cells":
            require(all(cells <= place for place in left), "some place misses the cells")
        if places and technique not in ("Search", "Choice"):
            require(left == [cells], "that is not the one place left")
        self.give(home, cells, whole=places)

    def _check_words(self, step, home, cells):
        text, clue, puzzle = step["text"], self.clues[home], self.puzzle
        require(len(text.split()) <= 40, "too many words")
        require(re.search(rf"[Tt]his {name_of(clue)}\b", text), "another clue")
        check_sizes(text, self)
        rows, cols = {row for row, _ in cells}, {col for _, col in cells}
        if bearing := re.search(r"has room (?:left )?only (.*)\.", text):
            truths = {
                "the top": 0 in rows,
                "bottom": puzzle["rows"] - 1 in rows,
                "left side|left corner": 0 in cols,
                "right side|right corner": puzzle["cols"] - 1 in cols,
                "its row|its left|its right": len(rows) == 1,
                "its column|wards": len(cols) == 1,
                "its left": max(cols) == home[1],
                "its right": min(cols) == home[1],
                "upwards": max(rows) == home[0],
                "downwards": min(rows) == home[0],
                "own cell": len(cells) == 1,
            }
            require(all(true for words, true in truths.items() if re.search(words, bearing[1])), "it lies elsewhere")


def check_steps(puzzle, steps, finished=(), growing=()):
    sheet = Sheet(puzzle)
    for patch in [*growing, *finished]:
        sheet.draw(patch, whole=patch in finished)
    for step in steps:
        try:
            sheet.follow(step)
        except UnsoundError as error:
            raise UnsoundError(f"{error}: {step} in {puzzle}") from None
    return sheet
