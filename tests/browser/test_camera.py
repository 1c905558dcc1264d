"""The camera, on photos of our own drawing."""

from functools import cache

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from playwright.sync_api import expect

from tests.browser.driving import button, click, in_address, in_database, played, press, says, shown, until, work
from tests.browser.test_class import downloaded
from tests.helpers import parse, saved
from tests.paper import Page, photo
from tests.test_paper import ALSO_RIGHT, BOARD, RIGHT, WRONG
from tools.browser import QUICKEST_FIRST, chromium_path
from tools.streams import FAKE_CAMERA, STAND_IN, address_of, record, show, states

OTHER = "4 . . 4\n. . 2 .\n. . . .\n6 . . ."
TABLE = Image.new("RGB", (960, 960), "#8b7666")
HIDE = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))"""


@cache
def sheet(*patches, board=BOARD):
    return photo(Page(board).outline(*patches), "slanted").resize(TABLE.size)


def point_at(page, image):
    show(page, saved(image, "JPEG", quality=85))


def take_away(page):
    point_at(page, TABLE)
    expect(page.locator("#live-state")).to_contain_text("looking for the board")


@pytest.fixture
def page(bare):
    page = bare(phone=True, script=STAND_IN)
    record(page)
    point_at(page, TABLE)
    return page


def test_a_hand_held_film_locks_on_by_itself(browser, server, tmp_path):
    steady, film = sheet(RIGHT, WRONG), tmp_path / "film.mjpeg"
    arriving = [ImageChops.offset(steady, 60 * far, 0).filter(ImageFilter.BoxBlur(far)) for far in range(8, 0, -1)]
    trembling = [saved(ImageChops.offset(steady, *by), "JPEG") for by in ((0, 0), (1, 0), (1, 1), (0, 1))]
    film.write_bytes(b"".join([saved(frame, "JPEG") for frame in arriving] + trembling * 60))
    flags = [*FAKE_CAMERA, f"--use-file-for-fake-video-capture={film}"]
    with browser.browser_type.launch(executable_path=chromium_path(QUICKEST_FIRST), args=flags) as phone:
        (page := phone.new_page()).goto(server)
        page.locator("[data-ready] main:visible").wait_for()
        record(page)
        button(page, "Camera").click()
        says(page, "A mistake")
        press(page, "Stop")
        assert [(state["played"], state["work"]) for state in states(page)] == [([[*RIGHT], [*WRONG]], "wrong")]
        assert len(shown(page, "patch")) == 2  # and no solution
        expect(page.locator("#board .board")).to_contain_class("photo")


def test_the_viewfinder_says_what_would_help(page):
    press(page, "Camera")
    expect(page.locator("#live-state")).to_contain_text("come closer")
    point_at(page, TABLE.point(lambda level: level // 4))
    expect(page.locator("#live-state")).to_contain_text("More light")
    shaking = "() => { let at = 0; window.shake = setInterval(() => stage.show(shaken[at++ % 3]), 30) }"
    frames = [ImageChops.offset(sheet(), by, by).resize((320, 320)) for by in (0, 40, 80)]
    page.evaluate("(frames) => { window.shaken = frames }", [address_of(saved(frame, "JPEG")) for frame in frames])
    page.evaluate(shaking)
    expect(page.locator("#live-state")).to_have_text("Hold still")
    page.evaluate("clearInterval(shake)")
    point_at(page, sheet())
    work(page, "untouched")
    assert len(page.locator("#live-outline").get_attribute("points").split()) == 4


def test_a_passing_hand_and_putting_it_down_change_nothing(page):
    point_at(page, sheet(RIGHT, WRONG))
    press(page, "Camera")
    work(page, "wrong")
    hand = sheet(RIGHT, WRONG).copy()
    ImageDraw.Draw(hand).ellipse((330, 300, 640, 900), "#c89678")
    with page.expect_response("**/api/frame*"):
        point_at(page, hand)
    take_away(page)
    assert [state["work"] for state in states(page)] == ["wrong"]
    page.evaluate(HIDE)
    expect(page.locator("#notice")).to_contain_text("The camera stopped")
    assert (page.evaluate("stage.streams()"), played(page)) == (0, [[*RIGHT], [*WRONG]])


def test_it_goes_on_with_the_same_puzzle_and_its_corrections(page):
    misprinted = BOARD.replace("8", "9")
    point_at(page, sheet(RIGHT, board=misprinted))
    press(page, "Camera")
    says(page, "No solution")
    press(page, "Stop", "Edit", "Clues")
    click(page, 1, 5)
    page.keyboard.type("8")
    press(page, "Done")
    point_at(page, sheet(RIGHT, ALSO_RIGHT, board=misprinted))
    press(page, "Camera")
    until(page, lambda: played(page) == [[*RIGHT], [*ALSO_RIGHT]])
    work(page, "right-so-far")
    assert (in_address(page), in_database(page, "originals")) == (parse(BOARD), 0)


def test_each_new_sheet_joins_the_list(page):
    point_at(page, sheet(RIGHT, WRONG))
    press(page, "Camera")
    work(page, "wrong")
    point_at(page, sheet(board=OTHER))
    work(page, "untouched")
    point_at(page, sheet(RIGHT))  # the first puzzle again, in another pupil's hand
    press(page, "Next sheet")
    work(page, "right-so-far")
    press(page, "Stop", "All boards")
    expect(page.locator("#boards-note")).to_contain_text("Right so far 1 · Nothing drawn 1 · Wrong 1")


@pytest.mark.parametrize(
    ("name", "refusal", "words", "way_on"),
    [
        ("Camera", "NotAllowedError", "may not use the camera", "Take one photo"),
        ("Camera", "NotFoundError", "No camera was found", "Open a photo"),
        ("Camera", "NotReadableError", "in use", "Take one photo"),
        ("Watch a tab", "NotAllowedError", "Nothing was shared", "Open screenshot"),
    ],
)
def test_a_stream_that_does_not_come_leaves_a_way_on(page, name, refusal, words, way_on):
    page.evaluate("(name) => { stage.refusal = name }", refusal)
    press(page, name)
    expect(page.locator("#notice")).to_contain_text(words)
    expect(page.locator("#live")).to_be_hidden()
    with page.expect_file_chooser():
        button(page.locator("#notice"), way_on).click()


def test_with_no_stream_the_button_takes_one_photo(visit):
    page = visit(phone=True)  # by plain http, as over --lan
    expect(button(page, "Watch a tab")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        button(page, "Camera").tap()
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": saved(sheet(RIGHT), "JPEG")})
    work(page, "right-so-far")
    assert shown(page, "patch") == [[*RIGHT]]


def test_the_bar_says_which_row_a_sheet_has_and_the_marked_pdf_has_its_top(page):
    point_at(page, sheet(RIGHT, WRONG))
    press(page, "Camera")
    work(page, "wrong")
    press(page, "Next sheet")
    expect(page.locator("#live-state")).to_contain_text("still sheet 1")
    press(page, "Another pupil's")
    expect(page.locator("#live-state")).to_have_text("Counted as sheet 2")
    press(page, "Stop", "All boards")
    marked = pypdfium2.PdfDocument(downloaded(page, "Download marked PDF"))
    assert [len(list(one.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for one in marked] == [2, 2]


# A phone that first offers its ultra-wide lens. `lenses` has those that were opened, in turn.
THREE_LENSES = """if (navigator.mediaDevices) {
  const open = navigator.mediaDevices.getUserMedia;
  const all = { wide: ["environment", "manual"], front: ["user", "continuous"], main: ["environment", "continuous"] };
  window.lenses = [];
  navigator.mediaDevices.enumerateDevices = async () =>
    Object.keys(all).map((deviceId) => ({ kind: "videoinput", deviceId }));
  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    const [stream, deviceId] = [await open(), video.deviceId?.exact ?? "wide"];
    const abilities = { facingMode: [all[deviceId][0]], focusMode: [all[deviceId][1]] };
    window.track = stream.getTracks()[0];
    Object.assign(track, { getSettings: () => ({ deviceId }), getCapabilities: () => abilities });
    lenses.push(deviceId);
    return stream;
  };
}"""


def test_a_lens_that_focuses_is_preferred_another_can_be_chosen_and_a_muted_one_is_called_so(bare):
    page = bare(phone=True, script=STAND_IN + THREE_LENSES)
    press(page, "Camera", "Switch camera")
    page.wait_for_function("lenses.length === 4")
    assert (page.evaluate("lenses"), page.evaluate("stage.streams()")) == (["wide", "front", "main", "wide"], 1)
    page.reload()
    press(page, "Camera")
    expect(button(page, "Switch camera")).to_be_visible()
    assert page.evaluate("lenses") == ["wide"]
    page.evaluate("Object.defineProperty(track, 'muted', { value: true }).dispatchEvent(new Event('mute'))")
    expect(page.locator("#live-state")).to_contain_text("switched off")


def test_a_refusal_by_the_system_gets_advice_about_the_system(page):
    refusal = "new DOMException('Permission denied by system', 'NotAllowedError')"
    page.evaluate(f"() => {{ navigator.mediaDevices.getUserMedia = () => Promise.reject({refusal}) }}")
    press(page, "Camera")
    expect(page.locator("#notice")).to_contain_text("system's privacy settings")


def test_the_bar_holds_its_words_and_buttons_at_320_px(bare):
    page = bare(phone=True, size=(320, 568), locale="de", script=STAND_IN)
    point_at(page, sheet(RIGHT, WRONG))
    page.press("[data-live=camera]", "Enter")
    for button_id in ("#live-next", "#live-aim"):
        page.press(button_id, "Enter")
        page.locator("#live-count").wait_for()
    spills = "(bar) => [bar.scrollWidth - bar.clientWidth, bar.scrollHeight - bar.clientHeight]"
    assert page.locator("#live").evaluate(spills) == [0, 0]
