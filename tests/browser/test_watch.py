"""Watch a tab. The game is an invented app of our own."""

import io
import shutil
from functools import cache

import pytest
from PIL import Image
from playwright.sync_api import expect

import patchlens
from patchlens.solver.model import Patch
from tests.browser.driving import in_address, in_database, press, says, shown, until, work
from tests.helpers import needs, sample, saved
from tools.browser import chromium_path
from tools.firefox import firefox_path, started_firefox
from tools.headed import headed_chromium
from tools.streams import ROOT, SHARE_THE_GAME, STAND_IN, game_html, game_picture, record, show, states

PUZZLE, OTHER = sample("patches-stuck")[1], sample("patches-light")[1]
SOLUTION = patchlens.solve(PUZZLE).patches
FIRST, SECOND, WRONG = Patch(0, 0, 2, 3), Patch(0, 5, 4, 1), Patch(3, 0, 3, 2)
WON = ".clue { display: none }"
NO_WINDOW = "delete window.documentPictureInPicture;"


@pytest.fixture(scope="module")
def game(browser):
    with browser.new_page() as tab:
        yield cache(lambda *played, puzzle=PUZZLE, style="": game_picture(tab, puzzle, played, style))


@pytest.fixture
def page(bare, game):
    """It watches a game with one patch, in a narrow window. `page.frames_sent` has each frame's size."""
    page = bare(script=NO_WINDOW + STAND_IN, size=(380, 700))
    page.frames_sent = []

    def note(route):
        if (body := route.request.post_data_buffer).startswith(b"\xff\xd8"):
            page.frames_sent.append(Image.open(io.BytesIO(body)).size)
        route.fallback()

    page.route("**/api/frame*", note)
    show(page, game(FIRST))
    record(page)
    press(page, "Watch a tab")
    follows(page, FIRST)
    return page


def follows(page, *patches):
    until(page, lambda: [state["played"] for state in states(page)[-1:]] == [sorted(map(list, patches))])


def test_a_game_is_followed_in_silence_to_its_win_and_its_review(page, game):
    for position in ([FIRST, SECOND], [FIRST], [], [FIRST, WRONG]):  # a move, Undo, Clear and a mistake
        show(page, game(*position))
        follows(page, *position)
    work(page, "wrong")
    says(page, "2 of 7 drawn")
    expect(page.locator("#verdict")).to_have_attribute("data-tone", "plain")
    assert (len(shown(page, "patch")), shown(page, "hint-mistake")) == (2, [])

    press(page, "Give me a hint")
    says(page, "A mistake")
    show(page, game(*SOLUTION[:-1]))
    says(page, "6 of 7 drawn")
    show(page, game(*SOLUTION, style=WON))
    follows(page, *SOLUTION)
    work(page, "done")
    assert in_database(page, "crops") == 1
    press(page, "Review this game")
    expect(page.locator("#review")).to_be_visible()
    assert page.evaluate("stage.streams()") == 0


def test_a_drag_accuses_nobody_and_a_mistake_is_told_on_request(page, game):
    page.get_by_label("Tell me when I go wrong").check()
    drag = [game(FIRST, Patch(0, 4, 2, 2)), game(FIRST, Patch(0, 5, 5, 1)), game(FIRST, SECOND)]
    # The page's clock stands still but for these steps, so a slow machine makes the drag no longer.
    page.evaluate("() => { window.time = performance.now(); performance.now = () => time }")
    for picture in drag:
        sent = len(page.frames_sent)
        show(page, picture)
        until(page, lambda sent=sent: len(page.frames_sent) > sent)
        page.evaluate("time += 600")
    follows(page, FIRST, SECOND)
    page.evaluate("() => { const start = Date.now(); performance.now = () => time + Date.now() - start }")
    assert {state["work"] for state in states(page)} == {"right-so-far"}
    show(page, game(FIRST, SECOND, WRONG))
    says(page, "A mistake")


def test_a_hint_is_about_a_move_that_was_still_being_read(page, game):
    page.evaluate("() => { const time = performance.now(); performance.now = () => time }")
    press(page, "Give me a hint")
    show(page, game(FIRST, WRONG))
    says(page, "A mistake")


def test_a_reload_or_stop_gives_no_mistake_away(page, game):
    show(page, game(FIRST, WRONG))
    work(page, "wrong")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("Watching stopped")
    work(page, "wrong")
    says(page, "2 of 7 drawn")
    show(page, game(FIRST, WRONG))
    press(page, "Watch again")
    expect(page.locator("#live-state")).to_have_text("Watching")
    press(page, "Stop")
    says(page, "2 of 7 drawn")
    expect(page.locator("#hint-next")).to_have_text("Give me a hint")


def test_a_shared_screen_that_shows_this_page_beside_the_game_is_read_for_the_game(page, game):
    show(page, game(puzzle=OTHER))
    work(page, "untouched")
    page.set_viewport_size({"width": 760, "height": 1100})
    screen = Image.new("RGB", (1600, 1100), "white")
    screen.paste(Image.open(io.BytesIO(page.screenshot())))
    show(page, saved(screen))
    expect(page.locator("#live-state")).to_contain_text("out of view")
    screen.paste(Image.open(io.BytesIO(game(FIRST, SECOND))), (790, 200))
    show(page, saved(screen))
    follows(page, FIRST, SECOND)


def test_only_the_board_is_sent_and_only_when_it_changes(page, game):
    until(page, lambda: len(page.frames_sent) == 2)
    expect(page.locator("#live")).to_contain_text("Frames go to the server")
    show(page, game(FIRST, style="header { color: red }"))
    show(page, game(FIRST, SECOND, style="header { color: red }"))
    follows(page, FIRST, SECOND)
    whole, board, _ = page.frames_sent
    assert whole == (800, 600) and board[0] < 650


def test_scrolling_zooming_and_another_puzzle_are_noticed(page, game):
    show(page, game(FIRST, style="body { translate: 0 -230px }"))
    expect(page.locator("#live-state")).to_contain_text("out of view")
    show(page, game(FIRST, SECOND, style="body { scale: 0.7; translate: 150px 40px }"))
    follows(page, FIRST, SECOND)
    assert [state["work"] for state in states(page)] == ["right-so-far"] * 2
    show(page, game(puzzle=OTHER))
    work(page, "untouched")
    assert (in_address(page), shown(page, "patch")) == (OTHER, [])

    page.evaluate("stage.end()")
    expect(page.locator("#notice")).to_contain_text("Sharing has stopped")
    expect(page.locator("#live")).to_be_hidden()
    show(page, game(FIRST))
    press(page, "Watch again")
    follows(page, FIRST)
    press(page, "Stop", "Start screen")
    assert page.evaluate("stage.streams()") == 0
    expect(page.locator(".kept")).to_have_count(2)


def test_another_puzzles_won_board_gives_nothing_away(page, game):
    show(page, game(*patchlens.solve(OTHER).patches, puzzle=OTHER, style=WON))
    expect(page.locator("#live-state")).to_contain_text("out of view")
    assert shown(page, "patch") == [list(FIRST)]


def test_a_real_tab_is_watched_from_a_hidden_one(server):
    needs(chromium_path() and shutil.which("Xvfb"), "Chromium with a window, and Xvfb")
    small = "documentPictureInPicture.window.document.body.firstChild.shadowRoot"
    with headed_chromium(SHARE_THE_GAME) as chromium:
        tab = chromium.open("about:blank")
        tab.write(game_html(PUZZLE, [FIRST]))
        page = chromium.open(server)
        page.until(f"window.root = {ROOT}")
        page.evaluate("root.querySelector('[data-live=tab]').click()")
        page.until("root.getElementById('page').dataset.work === 'right-so-far'")
        tab.bring_to_front()

        tab.write(game_html(PUZZLE, [FIRST, WRONG]))
        page.until(f"{small}.querySelector('h2').textContent === '2 of 7 drawn'")
        assert page.evaluate(f"{small}.querySelector('.patch').getBoundingClientRect().width") > 50
        page.evaluate("root.getElementById('leave').click()")
        page.evaluate("root.querySelector('#samples button:last-child').click()")
        page.until(f"{small}.querySelector('h2').textContent === 'Another puzzle is open'")
        click = f"{small}.querySelector('[aria-label=Hint]').dispatchEvent(new MouseEvent('click', {{detail: 1}}));"
        page.evaluate(click * 2)
        page.until(f"{small}.querySelector('h2').textContent === 'A mistake'")
        assert page.evaluate(f"{small}.querySelector('.primary small').textContent") == "Show me where"

        page.evaluate("documentPictureInPicture.window.close()")
        tab.bring_to_front()
        page.until("document.hidden")
        tab.write(game_html(PUZZLE, SOLUTION))
        page.until("root.getElementById('page').dataset.work === 'done'")
        assert page.evaluate("document.hidden")
        tab.close()
        page.until("root.getElementById('notice')?.textContent.includes('Sharing has stopped')")


def test_the_small_window_opens_before_the_picker_that_it_would_dismiss(bare):
    page = bare(
        script="""window.asked = [];
        const refuse = (name) => () => Promise.reject(asked.push(name) && new DOMException("", "NotAllowedError"));
        Object.defineProperty(window, "documentPictureInPicture", { value: { requestWindow: refuse("window") } });
        if (navigator.mediaDevices) navigator.mediaDevices.getDisplayMedia = refuse("picker");"""
    )
    press(page, "Watch a tab")
    assert page.evaluate("asked") == ["window", "picker"]


# For each place of a wall of two pixels in a 1920 x 1080 frame, how much it changes the thumbnail.
THIN_WALLS = """return import("/web/live/stream-frames.js").then(({ Frames, WHOLE, change }) => {
    const frame = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
    const frames = new Frames(Object.assign(frame, { videoWidth: 1920, videoHeight: 1080 }));
    const pen = frame.getContext("2d");
    const thumbnail = (x) => {
        Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, 1920, 1080);
        Object.assign(pen, { fillStyle: "black" }).fillRect(x, 400, 2, 80);
        return frames.thumbnail(WHOLE);
    };
    const blank = thumbnail(-9);
    return Array.from({ length: 45 }, (_, step) => change(blank, thumbnail(600 + step)));
})"""


def test_in_firefox_a_thin_wall_shows_in_the_thumbnail_wherever_it_lies(server):
    needs(firefox_path(), "Firefox, with geckodriver,")
    with started_firefox() as firefox:
        firefox.open(server)
        assert min(firefox.run(THIN_WALLS)) > 14  # UNCHANGED in eye.js
