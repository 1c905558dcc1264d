"""Pictures, PDFs, texts and drops that hold more than one board, and pictures that are refused."""

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect

from tests.browser.driving import button, in_address, until, upload, verdict
from tests.helpers import EXAMPLE, opened, parse, sample, saved
from tests.mishaps import sticky_note
from tests.test_pages_and_frames import BOARDS, several

NAMES = ["patches-light", "sashikaku-light"]
PUZZLES = [sample(name)[1] for name in NAMES]


def cards(page):
    return page.locator("#found .card")


def test_a_board_is_picked_from_a_picture_and_the_list_is_one_tap_back(bare):
    page, sheet = bare(phone=True), Image.new("RGB", (2340, 1280))
    for index, name in enumerate([*NAMES, NAMES[0]]):
        sheet.paste(opened(name), (780 * index, 0))
    upload(page, saved(sheet))
    expect(page.locator("#found .board")).to_have_count(3)
    for index, back in ((1, button(page, "All boards").tap), (0, page.go_back)):
        cards(page).nth(index).tap()
        verdict(page, "unique")
        assert in_address(page) == PUZZLES[index]
        back()
    expect(cards(page).first).to_be_visible()


def test_a_board_of_another_scale_is_found_on_request(bare):
    page, sheet = bare(), Image.new("RGB", (1560, 1280))
    sheet.paste(opened(NAMES[0]))
    sheet.paste(opened(NAMES[1]).reduce(2), (900, 100))
    upload(page, saved(sheet))
    for name in ("More", "Look for more boards in the picture"):
        button(page, name).click()
    expect(cards(page)).to_have_count(2)


def test_a_small_board_of_a_large_picture_offers_the_search_once(bare):
    page, sheet = bare(phone=True), Image.new("RGB", (2000, 2000), "white")
    sheet.paste(opened(NAMES[1]))
    upload(page, saved(sheet))
    button(page, "Look for more boards").tap()
    expect(page.locator("#notice")).to_contain_text("No other board")
    expect(page.locator("#fixes button")).to_have_count(0)


def test_several_files_and_texts_make_one_list_that_names_what_failed(bare):
    page = bare()
    upload(page, f"{EXAMPLE}\n\n\n2 .\n2 .", b"\x89PNG and no more", sample(NAMES[0])[0].read_bytes())
    expect(page.locator("#boards-note")).to_contain_text("file-2: ")
    expect(cards(page)).to_have_count(3)
    cards(page).nth(1).click()
    verdict(page, "unique")
    assert in_address(page) == parse("2 .\n2 .")


def test_a_pdf_is_read_page_by_page_and_can_be_stopped(bare):
    page, held = bare(phone=True), []
    pdf = saved(Image.new("RGB", (600, 800), "white"), "PDF", save_all=True, append_images=[*map(opened, NAMES * 2)])
    page.route("**/api/read*page=4", lambda route: held.append(route))
    upload(page, pdf)
    until(page, lambda: held)
    expect(page.locator("#notice")).to_contain_text("Reading page 4 of 5")
    button(page, "Stop").tap()
    expect(page.locator("#boards-note")).to_have_text("Choose one. page 4 (+1): The reading was stopped before it.")
    expect(cards(page)).to_contain_text(["page 2", "page 3"])
    cards(page).last.tap()
    expect(page.locator("#about")).to_have_text("7 × 7 · page 3")
    assert in_address(page) == PUZZLES[1]


def test_what_looks_like_another_game_can_be_read_anyway(bare):
    page, image = bare(phone=True), Image.new("RGB", (700, 700), "white")
    pen, cells = ImageDraw.Draw(image), [(0, 0), (1, 4), (2, 2), (3, 5), (4, 1), (5, 3), (0, 3)]
    for at in range(50, 651, 100):
        pen.line((50, at, 650, at), "black", 2)
        pen.line((at, 50, at, 650), "black", 2)
    for number, (row, col) in enumerate(cells, 1):
        pen.text((100 + 100 * col, 100 + 100 * row), str(number), "black", ImageFont.load_default(50), "mm")
    upload(page, saved(image))
    expect(page.locator("#notice")).to_contain_text("Zip")
    button(page, "Go on anyway").tap()
    expect(page.locator("#board .clue")).to_have_count(len(cells))
    assert [clue.cell for clue in in_address(page).clues] == sorted(cells)


def test_a_hidden_clue_is_shown_with_the_number_that_logic_gives(bare):
    path, puzzle, (left, top, right, _) = sample("shikaku-dark")
    page, image, side = bare(phone=True), Image.open(path).convert("RGB"), (right - left) / puzzle.cols
    clue = puzzle.clues[len(puzzle.clues) // 2]
    x, y = left + (clue.col + 0.5) * side, top + (clue.row + 0.5) * side
    sticky_note(image, (x - side / 2, y - side / 2, x + side / 2, y + side / 2))
    upload(page, saved(image))
    verdict(page, "doubtful")
    expect(page.get_by_label("This cell in the picture")).to_be_visible()
    button(page, f"Keep {clue.number}").tap()
    verdict(page, "unique")
    expect(page.locator("#verdict-text")).to_contain_text(f"3 of {len(puzzle.clues)} drawn, all right.")
    assert in_address(page) == puzzle


def test_a_tiff_lists_its_pages_and_an_animation_names_its_frame(bare):
    page = bare()
    upload(page, several("TIFF", *BOARDS[:2]))
    expect(page.locator("#found .card")).to_contain_text(["page 1", "page 2"], timeout=60_000)
    upload(page, several("GIF", *BOARDS[1:]))
    expect(page.locator("#notice")).to_contain_text("frame 2 of 2", timeout=60_000)
    expect(page.get_by_text("frame 2 of 2").locator("visible=true")).to_have_count(1)
