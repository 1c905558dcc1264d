"""Seeded random walks, after each step of which no work is lost, nothing is spoilt, and what shows is true."""

from random import Random

from playwright.sync_api import expect

import patchlens
from tests.browser.driving import (
    button,
    centre,
    click,
    double_tap,
    in_address,
    paste,
    played,
    press,
    rest,
    shown,
    upload,
    work,
)
from tests.helpers import parse

# Each has a size of its own, by which it is known however it is edited.
LINKED = ["1a4x4-4Sb4Tb2Te6Wc", "1a7x7-a3Ah4Tc18As7Ac3Th14Aa", "1a2x3-4Aa2Ac"]
LISTED = "4 . . 2\n. . . .\n3 . . 3\n\n\n2 . 3 . .\n5 . . . ."


class Visitor:
    """Keeps its own account of each puzzle: its address, its patches, and whether its solution may show."""

    def __init__(self, page, seed):
        self.page, self.rng, self.left, self.secret, self.mode = page, Random(seed), {}, set(), ""

    def size(self):
        return self.page.locator("#about").text_content().partition(" · ")[0]

    def state(self):
        return in_address(self.page), played(self.page)

    def ready(self):
        self.page.locator("[data-ready] #page").wait_for()

    def opened(self, hints=False):
        expect(self.page.locator("#puzzle")).to_be_visible()
        if hints or self.mode == "hints":
            self.secret.add(self.size())

    def link(self):
        puzzle, hints = parse(f"/?p={self.rng.choice(LINKED)}"), self.rng.random() < 0.5
        size = f"{puzzle.rows} × {puzzle.cols}"
        puzzle = self.left.get(size, [puzzle])[0]
        code = self.page.evaluate("(p) => import('/web/core/link.js').then((m) => m.codeOf(p))", puzzle.to_dict())
        return f"?p={code}{'&show=hints' * hints}{self.rng.choice(['', '.', ')'])}", size, hints

    # From any screen.

    def paste(self):
        link, size, hints = self.link()
        with self.page.expect_response("**/api/read*"):
            paste(self.page, f"Try http://example.org/{link}")
        expect(self.page.locator("#notice[data-tone=busy]")).to_be_hidden()
        if button(self.page, "Open it anyway").is_visible():
            press(self.page, "Open it anyway")
        assert self.size() == size
        self.opened(hints)

    def pick(self):
        upload(self.page, LISTED)
        expect(self.page.locator("#notice")).to_be_hidden()
        self.page.locator("#found .card").nth(self.rng.randrange(2)).press("Enter")
        self.opened()

    def back(self):
        entries = self.page.evaluate("navigation.entries().slice(0, navigation.currentEntry.index).map((e) => e.url)")
        if entries and "/play" not in entries[-1]:
            self.page.go_back()
            self.ready()

    def reload(self):
        self.page.reload()
        self.ready()

    def tab(self):
        """Another tab, and at times the app closed and started again."""
        link, _, hints = self.link() if self.rng.random() < 0.5 else ("", "", False)
        old, self.page = self.page, self.page.context.new_page()
        for page in [old] if self.rng.random() < 0.5 else self.page.context.pages[:-2]:
            page.close()
        self.page.goto(f"./{link}")
        self.ready()
        if link:
            self.opened(hints)

    def switch(self):
        self.page = self.rng.choice(self.page.context.pages)
        self.page.bring_to_front()

    def recent(self):
        while not self.page.locator("#start").is_visible():
            self.page.locator("#leave:visible, #boards-leave:visible").press("Enter")
        cards = self.page.locator("#recent .again")
        assert cards.count() >= sum("×" in key for key in self.left)
        if cards.count():
            cards.nth(self.rng.randrange(cards.count())).press("Enter")

    # On a puzzle.

    def edit(self):
        clue = in_address(self.page).clues[0]
        self.page.locator("#board .board").press("ArrowUp")
        for key in ["ArrowRight"] * clue.col + ["a" if clue.shape != "any" else self.rng.choice("swt"), "Escape"]:
            self.page.keyboard.press(key)

    def draw(self):
        puzzle = in_address(self.page)
        press(self.page, "Edit", "My patches")
        rest(self.page)
        for _ in range(2):
            click(self.page, self.rng.randrange(puzzle.rows), self.rng.randrange(puzzle.cols))
        press(self.page, "Done")

    def choose(self):
        self.mode = self.rng.choice(["hints", "hints", "solution"])
        press(self.page, "Hints" if self.mode == "hints" else "Solution")
        (self.secret.add if self.mode == "hints" else self.secret.discard)(self.size())

    def hint(self):
        """By a double tap."""
        hint = self.page.locator("#hint-next")
        if hint.is_visible() and hint.is_enabled():
            hint.evaluate("(button) => { window.presses = 0; button.onclick = () => presses++; }")
            rest(self.page)
            double_tap(self.page, *centre(hint))
            assert self.page.evaluate("presses") == 1
            self.mode = self.mode or "hints"

    def play(self):
        if button(self.page, "Play this").is_disabled():
            return
        patches = shown(self.page, "patch") if self.page.locator("#hint-next").count() else played(self.page)
        press(self.page, "Play this")
        if self.page.locator("#begun").is_visible():
            self.page.press("#begun-replace", "Enter")
        expect(self.page.locator("#game")).to_be_visible()
        assert sorted(shown(self.page, "patch") + shown(self.page, "broken")) == patches
        self.page.locator(self.rng.choice(["#to-solver", "a[data-page=solve]"])).press("Enter")
        self.ready()

    def step(self):
        moves = [self.edit, self.draw, self.choose, self.hint, self.hint] if self.on_puzzle() else []
        slow = [self.reload, self.tab, *([self.play] if moves else [])]
        action = self.rng.choice([*moves, self.paste, self.pick, self.back, self.recent, self.switch] * 2 + slow)
        action()
        if self.on_puzzle():
            self.check(moved=action in moves)
        return action.__name__

    def on_puzzle(self):
        return self.page.locator("#puzzle").is_visible()

    def check(self, moved):
        page, size = self.page, self.size()
        # A list that is opened again has documents of its own.
        key = page.evaluate("history.state.shown") if size in ("3 × 4", "2 × 5") else size
        expect(page.locator("#verdict")).not_to_have_attribute("data-status", "waiting")
        puzzle, patches = self.state()
        assert moved or self.left.get(key, (puzzle, patches)) == (puzzle, patches)
        self.left[key] = puzzle, patches
        work(page, patchlens.hint(puzzle.to_dict() | {"played": patches}).result.work or "")
        if size in self.secret:
            expect(button(page, "Copy solution")).to_be_hidden()
            assert all(patch in patches for patch in shown(page, "patch:not(.tried)"))


def test_the_page_holds_for_hundreds_of_steps(bare):
    visitor = Visitor(bare(touch=True), seed=1)
    done = [visitor.step() for _ in range(200)]
    assert len(set(done)) == 12
    assert any(patches for _, patches in visitor.left.values())
