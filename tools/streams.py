"""For tests, benchmarks and pictures of the live view: a stand-in for the browser's streams, and a game to watch."""

import base64
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page

from patchlens.solver.model import Json, Patch, Puzzle
from tools.app_page import Look, page_html
from tools.headed import Tab

STAND_IN = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
FAKE_CAMERA = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
TITLE = "Daily Patches"
SHARE_THE_GAME = f"--auto-select-tab-capture-source-by-title={TITLE}"
GAME = Look(TITLE, "dashed badge", {"stroke": "dashed", "digit": "0.38", "round": "6px", "under": "#fff"}, (800, 600))
# The page's elements, once it takes input.
ROOT = 'document.querySelector("[data-ready]")?.shadowRoot'
# Notes each position and verdict that the page shows.
RECORDING = """((root) => {
    const shown = root.getElementById("page");
    window.states = [];
    new MutationObserver(() => {
        const [{ played, work }, last] = [shown.dataset, states.at(-1)];
        if (work && (last?.work !== work || last.played !== played)) states.push({ at: Date.now(), played, work });
    }).observe(shown, { attributes: true });
})"""


def address_of(picture: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(picture).decode()}"


def show(page: Page, picture: bytes) -> None:
    """In the stand-in."""
    page.evaluate("(address) => stage.show(address)", address_of(picture))


def record(page: Page | Tab) -> None:
    page.evaluate(f"{RECORDING}({ROOT})")


def states(page: Page | Tab) -> list[Json]:
    """Since `record`: `at`, `played` and `work`."""
    return list(page.evaluate("states.map((state) => ({ ...state, played: JSON.parse(state.played).sort() }))"))


def game_html(puzzle: Puzzle, played: Sequence[Patch] = (), style: str = "") -> str:
    return f"{page_html(puzzle, played, GAME)}<title>{TITLE}</title><style>{style}</style>"


def game_picture(tab: Page, puzzle: Puzzle, played: Sequence[Patch] = (), style: str = "") -> bytes:
    tab.set_viewport_size({"width": GAME.window[0], "height": GAME.window[1]})
    tab.set_content(game_html(puzzle, played, style))
    return tab.screenshot()
