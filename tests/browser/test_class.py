"""A class's sheets on the pages: making a set, and the list of those that came back."""

import base64
import csv
import io
import json

import numpy as np
import pypdfium2
from PIL import Image
from playwright.sync_api import expect

from patchlens.solver.limits import MAX_TEXT_BYTES
from tests.browser.driving import button, centre, double_tap, in_database, misread, press, rest, until, upload, work
from tests.browser.playing import draw
from tests.helpers import EXAMPLE, opened, parse, saved

SOLUTION = [[0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3]]


def sheet(*played):
    return parse(EXAMPLE).to_dict() | {"played": list(played)}


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def test_those_that_need_a_look_come_first_and_a_correction_changes_its_row_and_the_downloads(bare):
    page = bare(phone=True)
    cards = page.locator("#found .card")
    upload(page, sheet(*SOLUTION), sheet(*SOLUTION[:3]), b"\x89PNG and no more", sheet([1, 2, 2, 1]), sheet())
    rows = ["3. Not read", "4. Wrong0 of 4 · file-4", "2. Right so far3 of 4", "5. Nothing drawn", "1. Done4 of 4"]
    expect(cards).to_contain_text(rows)
    expect(page.locator("#found .hint-mistake")).to_have_count(1)
    expect(cards.nth(1).locator(".patch")).to_have_count(1)
    cards.nth(2).press("Enter")
    press(page, "Edit")
    rest(page)
    draw(page, SOLUTION[3:])
    work(page, "done")
    press(page, "Done", "All boards")
    expect(cards.last).to_contain_text("2. Done4 of 4")
    page.reload()
    expect(page.locator("#boards-note")).to_have_text(
        "Done 2 · Nothing drawn 1 · Wrong 1 · Not read 1 Those that need a look come first."
    )
    _, *lines = csv.reader(io.StringIO(downloaded(page, "Download CSV").decode("utf-16")), delimiter="\t")
    verdicts = ["done", "done", "unread", "wrong", "untouched"]
    assert [line[:2] for line in lines] == [[f"file-{n}", one] for n, one in enumerate(verdicts, 1)]
    marked = texts(downloaded(page, "Download marked PDF"))
    words = ["Done", "Done", "Not read", "Wrong", "Nothing drawn"]
    assert [word in text for word, text in zip(words, marked, strict=True)] == [True] * 5


def test_a_sheet_whose_clues_are_in_doubt_needs_a_look_until_they_are_checked(bare):
    def doubted(route):
        answer = route.fetch().json()
        answer["boards"][0]["doubts"] = [{"row": 0, "col": 0, "message": "Blurred.", "alternatives": []}]
        route.fulfill(json=answer)

    page = bare()
    page.route("**/api/read*", doubted, times=1)
    upload(page, sheet(*SOLUTION), sheet([1, 2, 2, 1]))
    cards = page.locator("#found .card")
    expect(cards).to_contain_text(["1. Unsure4 of 4 · file-1 · No.", "2. Wrong"])
    cards.first.press("Enter")
    press(page, "Keep square 4", "All boards")
    expect(cards).to_contain_text(["2. Wrong", "1. Done4 of 4"])


def test_a_page_that_gave_no_board_has_its_picture_after_a_reload_and_can_be_marked_into_its_place(bare):
    page, stuck = bare(), opened("patches-stuck")
    cards, blank = page.locator("#found .card"), Image.new("RGB", (300, 400), "white")
    upload(page, saved(stuck, "PDF", save_all=True, append_images=[blank, stuck], quality=95))
    expect(cards).to_contain_text(["2. Not readpage 2", "1. Wrong", "3. Wrong"], timeout=60_000)
    until(page, lambda: in_database(page, "crops") == 5)
    page.reload()
    marked = pypdfium2.PdfDocument(downloaded(page, "Download marked PDF"))
    assert [len(list(one.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for one in marked] == [2, 1, 2]
    cards.first.press("Enter")
    expect(page.locator("#sheet-options")).to_contain_text("No board was found on this page.")
    press(page, "Mark the board")
    for side in ("rows", "cols"):
        page.fill(f"#corners-{side}", "4")
    page.route("**/api/read*", lambda route: route.fulfill(response=route.fetch(post_data=EXAMPLE)))
    press(page, "Read again", "All boards")
    expect(cards).to_contain_text(["1. Wrong", "3. Wrong", "2. Nothing drawn0 of 4 · page 2"])


def test_photos_too_large_for_one_request_are_made_smaller_for_the_marked_pdf(bare):
    grain = Image.fromarray(np.random.default_rng(0).integers(0, 256, (1700, 1700, 3), np.uint8))
    crop = f"data:image/jpeg;base64,{base64.b64encode(saved(grain, 'JPEG', quality=100)).decode()}"
    assert 3 * len(crop) > MAX_TEXT_BYTES
    page = bare()
    misread(page, shot={"rows": 4, "cols": 4, "crop": crop, "seen": {"badges": [], "guesses": []}})
    upload(page, *(sheet(*SOLUTION[:count]) for count in (1, 2, 3)))
    expect(page.locator("#boards-note")).to_contain_text("Right so far 3")
    marked = pypdfium2.PdfDocument(downloaded(page, "Download marked PDF"))
    assert [len(list(one.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for one in marked] == [1, 1, 1]


def test_print_makes_a_set_or_says_why_not(bare):
    page = bare("play", phone=True)
    press(page, "Print today's puzzles", "Make a set for a class…")
    dialog = page.locator("#printing")
    for label, value in (("Rows", "5"), ("Columns", "5"), ("How many", "3"), ("Numbers", "2 4"), ("Title", "5B 🙂")):
        dialog.get_by_label(label).fill(value)
    dialog.get_by_label("Difficulty").select_option("easy")
    dialog.get_by_label("Answers at the back").check()
    press(page, "Save PDF")
    expect(dialog.get_by_role("status")).to_contain_text("25")
    dialog.get_by_label("Numbers").fill("3, 4, 6")
    *sheets, answers = texts(downloaded(page, "Save PDF"))
    captions = {line for text in sheets for line in text.splitlines() if "Shikaku 5 × 5 · easy" in line}
    assert (len(sheets), len(captions), all(caption in answers for caption in captions)) == (3, 3, True)
    assert all("Name" in text for text in sheets)


def test_a_double_tap_that_opens_the_set_ticks_nothing_in_it(bare):
    page = bare("play", phone=True)
    press(page, "Print today's puzzles")
    double_tap(page, *centre(button(page, "Make a set for a class…")))
    expect(page.get_by_label("How many")).to_be_visible()
    assert [box.is_checked() for box in page.locator("#printing").get_by_role("checkbox").all()] == [True, False]


def test_a_set_keeps_its_fields_when_closed_and_drops_a_refusal_at_the_next_try(bare):
    page = bare("play", phone=True)
    dialog = page.locator("#printing")
    press(page, "Print today's puzzles", "Make a set for a class…")
    dialog.get_by_label("Numbers").fill("three")
    page.keyboard.press("Escape")
    press(page, "Print today's puzzles", "Make a set for a class…", "Save PDF")
    expect(dialog.get_by_role("status")).to_contain_text("three")
    page.route("**/api/set", lambda route: None)
    press(page, "Save PDF")
    expect(button(page, "Making the PDF…")).to_be_visible()
    expect(dialog.get_by_role("status", include_hidden=True)).to_be_empty()


def test_a_slow_set_is_counted_and_goes_on_after_a_stop_or_a_change(bare):
    page, held = bare("play", phone=True), []
    dialog, more = page.locator("#printing"), {"more": [{"puzzle": parse(EXAMPLE).to_dict(), "level": ""}]}
    page.route(
        "**/api/set",
        lambda route: held.append(route) if route.request.post_data_json["made"] else route.fulfill(json=more),
    )
    press(page, "Print today's puzzles", "Make a set for a class…")
    dialog.get_by_label("How many").fill("2")
    for interrupt in (lambda: press(page, "Stop"), lambda: dialog.get_by_label("Title").fill("5B")):
        press(page, "Save PDF")
        expect(dialog).to_contain_text("1 of 2 done")
        interrupt()
        expect(dialog.get_by_role("progressbar")).to_have_count(0)
    page.unroute_all()
    first, second = texts(downloaded(page, "Save PDF"))
    assert ("5B" in first, "8 × 8" in first, "8 × 8" in second) == (True, False, True)


def test_a_random_puzzle_can_be_stopped(bare):
    page = bare("play", phone=True)
    page.route("**/api/generate", lambda route: None)
    press(page, "Random puzzle", "Start")
    expect(page.locator("#new").get_by_role("progressbar")).to_be_visible()
    press(page, "Stop")
    expect(page.locator("#new").get_by_role("progressbar")).to_have_count(0)


def test_a_row_is_named_given_a_verdict_replaced_and_removed(bare):
    page = bare(phone=True)
    upload(page, sheet(*SOLUTION), sheet([1, 2, 2, 1]), sheet([1, 2, 2, 1], SOLUTION[0]), sheet())
    press(page, "Options for sheet 2")
    page.get_by_label("Name").fill("=Row two")
    page.get_by_label("Verdict").select_option("done")
    press(page, "Done", "Options for sheet 3")
    with page.expect_file_chooser() as chooser:
        press(page, "Replace with a picture")
    chooser.value.set_files({"name": "new", "mimeType": "", "buffer": json.dumps(sheet(SOLUTION[0])).encode()})
    work(page, "right-so-far")
    press(page, "All boards", "Options for sheet 4", "Remove from the list")
    page.reload()
    _, *lines = csv.reader(io.StringIO(downloaded(page, "Download CSV").decode("utf-16")), delimiter="\t")
    assert [line[:2] for line in lines] == [["file-1", "done"], ["'=Row two", "done"], ["new", "right-so-far"]]
    assert lines[1][4].startswith("The teacher gave this verdict.")


def test_a_list_that_is_still_being_read_does_not_look_whole(bare):
    page, asked = bare(), []
    page.route("**/api/read*", lambda route: asked.append(route) or len(asked) > 2 or route.continue_())
    upload(page, *[sheet(SOLUTION[0])] * 4)
    expect(page.locator("#found .card")).to_contain_text(["3. Not read", "4. Not read", "1. Right", "2. Right"])
    expect(button(page, "Download CSV")).to_be_disabled()
    press(page, "Stop")
    _, *lines = csv.reader(io.StringIO(downloaded(page, "Download CSV").decode("utf-16")), delimiter="\t")
    assert [line[1] for line in lines] == ["right-so-far"] * 2 + ["unread"] * 2
