"""What the pages themselves take: long lists, and a move on a large board."""

import time
from collections.abc import Iterator
from statistics import median

import psutil
from playwright.sync_api import BrowserContext, FilePayload, Page, expect

import patchlens
from benchmarks.measuring import duration, row
from benchmarks.speed.bench import Bench
from benchmarks.speed.tabs import opened, peak_megabytes, profile, renderers
from patchlens.formats.writing import write
from patchlens.solver.model import Puzzle
from tools.local_server import running
from tools.static_host import hosting

COUNTS = (20, 200)
SIDES = (8, 30)
MOVES = 12
FRAME = "new Promise((resume) => requestAnimationFrame(() => setTimeout(() => resume(performance.now() / 1000))))"
# A puzzle that was only looked at does not stay, so its stored document is copied as one that was kept.
COPY = """(count) => {
    const key = Object.keys(localStorage).find((key) => key.startsWith("patchlens.puzzle."));
    const doc = JSON.parse(localStorage[key]);
    localStorage.clear();
    for (let id = 0; id < count; id++) {
        localStorage[`patchlens.puzzle.${id}`] = JSON.stringify({ ...doc, id: `${id}`, kept: true });
    }
}"""
Figure = tuple[str, str, str]  # what was timed, its input, and its cell of the table


def cell(seconds: float) -> str:
    return f"{duration(seconds)}; {peak_megabytes(renderers(psutil.Process())):.0f}"


def shown(browser: BrowserContext, url: str, puzzle: Puzzle) -> Page:
    """On the Solve page, whose address then holds the puzzle."""
    (page := opened(browser, url)).locator("[data-ready]").wait_for()
    file: FilePayload = {"name": "puzzle.json", "mimeType": "text/plain", "buffer": write(puzzle, "json").encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    page.locator("[data-work=untouched]").wait_for()
    return page


def marked(page: Page) -> None:
    """Waits until every sheet has its verdict."""
    page.wait_for_function(
        """() => {
        const buttons = [...hooks.find("main")?.querySelectorAll("button") ?? []];
        return buttons.some((button) => button.textContent === "Download CSV" && !button.disabled)
            && !buttons.some((button) => /checking/i.test(button.textContent));
    }""",
        polling=50,
    )


def sheets(bench: Bench, browser: BrowserContext, url: str) -> Iterator[Figure]:
    for count in COUNTS:
        paths = [bench.folder / f"sheet-{number}.jpg" for number in range(count)]
        for number, path in enumerate(paths):
            path.write_bytes(bench.sheets[number % len(bench.sheets)] + bytes(number))  # so that no two are one file
        with opened(browser, url) as page:
            page.locator("[data-ready]").wait_for()
            started = time.perf_counter()
            page.locator("input[type=file]").first.set_input_files(paths)
            marked(page)
            yield "Checking on the page", f"{count} sheets", cell(time.perf_counter() - started)
            page.reload(wait_until="commit")
            marked(page)
            yield "Opening that list again", f"{count} sheets", cell(page.evaluate(FRAME))
            page.evaluate("localStorage.clear()")


def recent(bench: Bench, browser: BrowserContext, url: str) -> Iterator[Figure]:
    puzzle = patchlens.generate(seed=bench.seed)
    for count in COUNTS:
        with shown(browser, url, puzzle) as page:
            page.evaluate(COPY, count)
        with opened(browser, f"{url}?show=start") as page:
            seconds = page.evaluate(f"hooks.until(() => hooks.find('main')).then(() => {FRAME})")
            expect(page.get_by_label("Remove").nth(3)).to_be_attached()
            yield "Opening Recent", f"{count} puzzles", cell(seconds)
            page.evaluate("localStorage.clear()")


def moves(bench: Bench, browser: BrowserContext, url: str) -> Iterator[Figure]:
    """The processor time of the page's thread from the release to the drawn frame, with the board half full."""
    for side in SIDES:
        puzzle = patchlens.generate("shikaku", (side, side), seed=bench.seed)
        patches = patchlens.solve(puzzle).patches
        with shown(browser, url, puzzle) as page:
            page.evaluate("localStorage.clear()")
            page.goto(page.url.replace("?", "play?"))
            (board := page.get_by_role("application")).wait_for()
            page.wait_for_timeout(3000)  # in which the host starts
            (session := browser.new_cdp_session(page)).send("Performance.enable", {"timeDomain": "threadTicks"})
            box, costs = board.bounding_box(), []
            assert box
            for top, left, height, width in patches[: max(MOVES, len(patches) // 2)][: len(patches) - 1]:
                for down, across, press in ((top, left, page.mouse.down), (top + height - 1, left + width - 1, None)):
                    page.mouse.move(
                        box["x"] + (across + 0.5) * box["width"] / side, box["y"] + (down + 0.5) * box["height"] / side
                    )
                    if press:
                        press()
                page.evaluate(FRAME)
                before = busy(session.send("Performance.getMetrics"))
                page.mouse.up()
                page.evaluate(FRAME)
                costs.append(busy(session.send("Performance.getMetrics")) - before)
            expect(page.get_by_label("Patches on the board").get_by_role("listitem")).to_have_count(len(costs))
            yield "A move", f"{side} × {side}", cell(median(costs[-MOVES:]))


def busy(reply: dict[str, list[dict[str, float]]]) -> float:
    return next(metric["value"] for metric in reply["metrics"] if str(metric["name"]) == "TaskDuration")


def measure(bench: Bench) -> None:
    row("Time; peak MB of the tab", "Input", "Served page", "Static app")
    with running(bench.folder) as server, hosting(bench.site) as host, profile() as browser:
        for part in (moves, recent, sheets):
            served, static = (list(part(bench, browser, url)) for url in (server.url, f"{host.url}app/"))
            for one, other in zip(served, static, strict=True):
                row(*one, other[-1])
