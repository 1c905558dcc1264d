import json

import pytest
from playwright.sync_api import expect

import patchlens
from patchlens.ui.handlers.library import chart_puzzles
from tests.browser.driving import button, click, in_address, point, shown, tap
from tests.browser.playing import drag, draw, ends, records, rectangles, solution, stored

# A press lasts for one look at the controller, so that slow frames cannot make it repeat.
CONTROLLER = """
  let look = () => null;
  navigator.getGamepads = () => {
    const down = look();
    return [null, {buttons: Array.from({length: 16}, (_, index) => ({pressed: index === down}))}];
  };
  window.push = (index) => new Promise((released) => {
    look = () => {
      look = () => void released();
      return index;
    };
  });
"""
PAD = {"A": 0, "B": 1, "X": 2, "L": 4, "R": 5, "Back": 8, "Start": 9, "Up": 12, "Down": 13, "Left": 14, "Right": 15}


def steer(patches, move, choose):
    row = col = 0
    for target_row, target_col in (corner for patch in patches for corner in ends(patch)):
        for name, count in (
            ("Down", target_row - row),
            ("Up", row - target_row),
            ("Right", target_col - col),
            ("Left", col - target_col),
        ):
            for _ in range(count):
                move(name)
        choose()
        row, col = target_row, target_col


def test_a_win_by_mouse_sets_a_record_and_a_replay_changes_nothing(visit, server):
    page = visit("play")
    expect(page.locator(".chart")).to_have_count(160)
    expect(page.locator(".chart .thumbnail svg")).to_have_count(160)
    assert page.locator(".thumbnail").all_text_contents() == [""] * 162
    page.click("#chart-001")
    for patch in solution("chart-001"):
        drag(page, *ends(patch)) if patch.height * patch.width > 1 else draw(page, [patch])
    expect(page.locator("#won-record")).to_contain_text("A new record")
    page.fill("#nickname", "<b>zed</b> & y")
    button(page, "Save name").click()
    expect(page.locator("#won-record")).to_contain_text("by <b>zed</b> & y")
    first, record = stored(page, "chart-001")["first"], records(server)["chart-001"]

    button(page, "Replay").click()
    expect(page.locator("#clock")).to_have_text("Practice")
    draw(page, solution("chart-001"))
    expect(page.locator("#won-text")).to_contain_text("practice")
    assert (stored(page, "chart-001")["first"], records(server)["chart-001"]) == (first, record)
    button(page, "All puzzles").click()
    expect(page.locator("#chart-001")).to_contain_text("Solved in")
    expect(page.locator("#chart-001")).to_contain_text("<b>zed</b>")
    expect(page.locator(".chart .patch")).to_have_count(len(solution("chart-001")))
    expect(page.locator("summary").first).to_contain_text("1 of 8")
    expect(page.locator("#tally")).to_have_text("1 of 160 solved")


def test_a_win_by_touch(visit):
    page = visit("play?chart=chart-002", phone=True)
    *tapped, dragged = sorted(solution("chart-002"), key=lambda patch: patch.height * patch.width)
    for corner in (corner for patch in tapped for corner in ends(patch)):
        tap(page, *corner)
    finger = page.context.new_cdp_session(page)
    for kind, cells in zip(
        ("touchStart", "touchMove", "touchEnd"), ([ends(dragged)[0]], [ends(dragged)[1]], []), strict=True
    ):
        points = [dict(zip("xy", point(page, *cell), strict=True)) for cell in cells]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#won-text")).to_contain_text("Your time")


def test_a_win_by_keyboard_alone(visit):
    page = visit("play")
    page.focus("#chart-001")
    for key in ("ArrowDown", "Enter", "Space", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#board .draft")).to_have_count(0)
    steer(solution("chart-003"), lambda name: page.keyboard.press(f"Arrow{name}"), lambda: page.keyboard.press("Enter"))
    expect(page.locator("#won")).to_be_visible()
    for key in ("Escape", "z", "y", "Escape", "z"):
        page.keyboard.press(key)
    expect(rectangles(page)).to_have_count(len(solution("chart-003")) - 1)
    page.keyboard.press("Escape")
    expect(page.locator("#chart-003")).to_be_focused()


def test_a_win_by_controller(visit):
    page = visit("play", script=CONTROLLER)

    def push(*names):
        for name in names:
            page.evaluate("(index) => push(index)", PAD[name])

    page.focus("#chart-003")
    push("Right", "A", "Back")
    expect(page.locator("#guide")).to_be_visible()
    for names, count in ((("B", "A", "A"), 1), ("X", 0), ("L", 1), ("R", 0), (("Start", "Down", "A"), 1), ("X", 0)):
        push(*names)
        expect(rectangles(page)).to_have_count(count)
    steer(solution("chart-004"), push, lambda: push("A"))
    expect(page.locator("#won")).to_be_visible()
    expect(page.locator("#next")).to_be_focused()
    page.wait_for_timeout(500)  # so soon after a win, a press counts as a stray one
    push("A", "B")
    expect(page.locator("#chart-005")).to_be_focused()


def test_a_reload_keeps_board_and_clock_but_finishes_locally(visit, server):
    page = visit("play?chart=chart-006")
    first, *rest = solution("chart-006")
    opened = stored(page, "chart-006")["opened"]
    draw(page, [first])
    button(page, "Restart").click()
    button(page, "Undo").click()
    page.reload()
    expect(rectangles(page)).to_have_count(1)
    draw(page, rest)
    expect(page.locator("#won-record")).to_contain_text("this browser only")
    assert stored(page, "chart-006")["opened"] == opened
    assert stored(page, "chart-006")["first"] > 0
    assert "chart-006" not in records(server)


def test_hints_solve_a_chart_and_leave_no_record(visit, server):
    page = visit("play?chart=chart-007")
    draw(page, [(0, 0, 4, 4)])
    hint = page.locator("#toolbar [data-command=hint]")
    hint.press("Enter")
    expect(page.locator("#status")).to_have_text("One of your patches is wrong.")
    expect(page.locator("#board .hint-mistake")).to_have_count(0)
    hint.press("Enter")
    expect(page.locator("#board .hint-mistake")).to_have_count(1)
    hint.press("Enter")
    button(page, "Remove").press("Enter")
    expect(page.locator("#status")).to_have_text("Removed. Undo brings it back.")
    for _ in range(4 * len(solution("chart-007"))):  # no patch takes more presses
        if page.locator("#won").is_visible():
            break
        before = page.locator("#status").text_content()
        hint.press("Enter")
        expect(page.locator("#status")).not_to_have_text(before)
        expect(page.locator("#status")).not_to_contain_text("Looking for")
    expect(page.locator("#won-text")).to_contain_text("with help")
    expect(page.locator("#board [class^=hint-]")).to_have_count(0)
    assert stored(page, "chart-007")["first"] is None
    assert "chart-007" not in records(server)


def test_the_solver_counts_as_help(visit, server):
    page = visit("play?chart=chart-008")
    page.click("#to-solver")
    expect(page.locator("#verdict")).to_have_attribute("data-status", "unique")
    assert in_address(page) == chart_puzzles()["chart-008"]
    page.get_by_role("link", name="Play").click()
    page.click("#chart-008")
    draw(page, solution("chart-008"))
    expect(page.locator("#won-text")).to_contain_text("with help")
    assert "chart-008" not in records(server)


def test_each_broken_rule_is_named_and_a_gesture_is_one_undo(visit):
    page = visit("?p=1a4x4-4Sb4Tb2Te6Wc")
    button(page, "Play this").click()
    expect(page.locator("#name")).to_have_text("Patches")
    click(page, 2, 1)
    expect(page.locator("#status")).to_contain_text("1 × 1, area 1")
    page.keyboard.press("Escape")
    for patch, words in (
        ((2, 1, 1, 1), "No clue"),
        ((0, 0, 1, 3), "Wrong size"),
        ((1, 1, 1, 2), "Wrong shape"),
        ((0, 0, 4, 2), "2 clues"),
    ):
        drag(page, *ends(patch)) if patch[2:] != (1, 1) else draw(page, [patch])
        expect(page.locator("#status")).to_contain_text(words)
    expect(rectangles(page)).to_have_count(1)
    page.keyboard.press("z")
    expect(rectangles(page)).to_have_count(3)
    drag(page, (1, 2), (2, 2))  # keeps the rules, though it is in no solution
    expect(page.locator("#board .patch")).to_have_count(1)
    button(page, "Erase").click()
    click(page, 1, 2)
    expect(page.locator("#board .patch")).to_have_count(0)


def test_in_patches_a_drag_from_a_clue_may_sweep_both_sides_in_its_colour(visit):
    page = visit("play?p=1a2x5-a3Wb2Wb5Wb&c=e43f8006a")
    page.mouse.move(*point(page, 0, 1))
    page.mouse.down()
    for col, draft in ((0, [0, 0, 1, 2]), (3, [0, 0, 1, 4]), (2, [0, 0, 1, 3])):
        page.mouse.move(*point(page, 0, col))
        assert shown(page, "draft") == [draft]
    expect(page.locator("#board .draft")).to_have_attribute("style", "--own:#ee4433")
    page.mouse.up()
    assert shown(page, "patch") == [[0, 0, 1, 3]]


def test_a_drag_grows_a_rectangle_and_a_tap_removes_it(visit):
    page = visit("play?p=1a4x4-4Sb4Tb2Te6Wc", phone=True)
    expect(page.locator("#board .clue")).to_have_count(4)
    assert shown(page, "cursor") == []
    drag(page, (3, 0), (3, 1))
    assert shown(page, "growing") == [[3, 0, 1, 2]]
    expect(page.locator("#status")).to_contain_text("Not finished")
    drag(page, (3, 1), (2, 2))
    assert (shown(page, "patch"), shown(page, "growing")) == ([[2, 0, 2, 3]], [])
    drag(page, (1, 2), (2, 2))
    drag(page, (1, 2), (0, 2))  # a valid rectangle of its own
    assert shown(page, "patch") == [[0, 2, 2, 1]]
    tap(page, 1, 2)
    expect(page.locator("#status")).to_have_text("Removed. Undo brings it back.")
    assert (rectangles(page).count(), shown(page, "draft")) == (0, [])
    button(page, "Undo").tap()
    drag(page, (0, 0), (0, 1))
    button(page, "← Puzzles").click()
    expect(page.locator("#unfinished .tile")).to_contain_text("1 of 4 drawn")


@pytest.mark.parametrize("patches", [[(0, 0, 1, 2), (1, 0, 1, 2)], [(0, 0, 2, 1), (0, 1, 2, 1)]])
def test_any_valid_tiling_wins_without_the_server(visit, patches):
    page = visit("play?p=1a2x2-2Ab2A")
    page.route("**/api/*", lambda route: route.abort())
    draw(page, patches)
    expect(page.locator("#won")).to_be_visible()


def test_streamlits_connection_dialog_does_not_block_a_game(visit):
    spy = "WebSocket = class extends WebSocket { constructor(...all) { window.ws = super(...all); } }"
    page = visit("play?chart=chart-014", script=spy)
    page.locator("[data-testid=stBidiComponentIsolated]").wait_for(state="attached")
    watch = "new MutationObserver(() => { window.dialogs ||= Boolean(document.querySelector('[role=dialog]')) })"
    page.evaluate(f"{watch}.observe(document.body, {{ childList: true, subtree: true }})")
    page.context.set_offline(True)
    with page.expect_console_message(lambda message: "/_stcore/health" in message.text):
        page.evaluate("ws.close()")
    page.wait_for_function("window.dialogs")
    draw(page, solution("chart-014"))
    expect(page.locator("#won")).to_be_visible()


def test_the_browsers_back_button_leads_to_the_atlas(visit):
    page = visit("play")
    page.get_by_text("Charts 9–16").click()
    page.click("#chart-015")
    draw(page, solution("chart-015")[:1])
    page.go_back()
    expect(page.locator("#chart-015")).to_contain_text("In progress")
    page.go_forward()
    draw(page, solution("chart-015")[1:])
    expect(page.locator("#won-record")).to_contain_text("A new record")


def test_a_random_puzzle(visit):
    page = visit("play")
    button(page, "Random puzzle").click()
    page.select_option("[name=game]", "shikaku")
    page.fill("[name=rows]", "5")
    button(page, "Start").click()
    expect(page.locator("#about")).to_have_text("5 × 7")
    assert patchlens.solve(in_address(page)).status == "unique"


def test_two_tabs_keep_each_others_progress(visit):
    one = visit("play?chart=chart-009")
    (two := one.context.new_page()).goto("./play?chart=chart-010")
    draw(two, solution("chart-010")[:2])
    draw(one, solution("chart-009"))
    expect(one.locator("#won-record")).to_contain_text("A new record")
    first = stored(one, "chart-009")["first"]
    two.goto("./play?chart=chart-009")
    button(two, "Restart").click()
    assert (stored(one, "chart-009")["first"], len(stored(one, "chart-010")["patches"])) == (first, 2)
    assert first > 0


def test_damaged_progress_is_set_aside(visit):
    page = visit(
        "play?chart=chart-011", script="location.host && localStorage.setItem('patchlens.progress.chart-011', '{oops')"
    )
    expect(page.locator("#notice")).to_contain_text("set aside")
    draw(page, solution("chart-011")[:1])
    assert "{oops" in page.evaluate("Object.values(localStorage)")


def test_play_goes_on_without_storage(visit):
    page = visit("play?chart=chart-012", script="Storage.prototype.setItem = () => { throw new Error('full') }")
    expect(page.locator("#notice")).to_contain_text("not saving")
    draw(page, solution("chart-012"))
    expect(page.locator("#won-text")).to_contain_text("Your time")


def test_progress_of_version_1_is_imported_and_exported(visit):
    entry = {"version": 1, "opened": 1000, "patches": [], "assisted": False, "solved": True, "first": 65_000}
    file = {"format": "patchlens-progress", "version": 1, "puzzles": {"chart-013": entry}}
    faster = file | {"puzzles": {"chart-013": entry | {"first": 1}}}
    page = visit("play")
    for data, words in ((file, "Imported"), ({"puzzles": 1}, "nothing was changed"), (faster, "Imported")):
        page.set_input_files(
            "#import-file", {"name": "p.json", "mimeType": "text/plain", "buffer": json.dumps(data).encode()}
        )
        expect(page.locator("#notice")).to_contain_text(words)
    expect(page.locator("#chart-013")).to_contain_text("Solved in 1:05")
    with page.expect_download() as download:
        button(page, "Export progress").click()
    assert json.loads(download.value.path().read_text()) == file


def test_the_demonstration_waits_under_reduced_motion_and_ends_solved(visit):
    page = visit("play")
    page.emulate_media(reduced_motion="reduce")
    button(page, "Watch how to play").click()
    for count in range(1, 7):
        button(page, "Next").press("Enter")
        assert page.locator("#demo-board .patch").count() == count
    expect(page.locator("#demo-text")).to_contain_text("solved")
