"""The pages in the visitor's own language."""

import re

import pytest
from playwright.sync_api import expect

from patchlens.words.catalogue import LANGUAGES, page_entries
from tests.browser.driving import EXAMPLE_LINK, press, upload, verdict, work
from tests.browser.test_class import SOLUTION, sheet
from tests.helpers import sample

# Names, and the keys and programs that the Guides speak of.
LATIN = """Patchlens Patches Shikaku Sashikaku LinkedIn English Español Português Français Deutsch PDF CSV PNG
    SVG SAT Ctrl Enter Space Backspace Delete Escape Esc Start Back Letter puzz link file"""
# What is cut off at its side, or lies outside the window.
CUT = """(main) => [...main.getRootNode().querySelectorAll("button, nav a, h1, h2, label, pre[id]")].filter((part) => {
  const { left, right, width } = part.getBoundingClientRect();
  if (!width || part.closest("#recent-cards, .name, .title, details:not([open]) > div")) return false;
  const low = part.matches("button") && part.scrollHeight > part.clientHeight + 2;
  return left < -1 || right > innerWidth + 1 || part.scrollWidth > part.clientWidth + 1 || low;
}).map((part) => part.textContent)"""


def tour(page):
    """Stops at each screen and dialog."""

    def opened(*selectors):
        for selector in selectors:
            page.locator(selector).first.press("Enter")
        return page

    for way in ("#other-ways", "#help"):
        yield opened(way)
        page.keyboard.press("Escape")
    page.set_input_files("#file", sample("patches-stuck")[0])
    work(page, "wrong")
    for way in ("#share", "#more"):
        yield opened(way)
        page.keyboard.press("Escape")
    for tab in (1, 2, 3):
        yield opened("#edit", f"#editor .switch button:nth-child({tab})")
        opened("#done")
    opened("#why")
    expect(page.locator("#board .hint-target")).to_be_attached()
    yield page
    upload(page, sheet(*SOLUTION), sheet([1, 2, 2, 1]))
    expect(page.locator("#found [data-verdict]")).to_have_count(2)
    yield opened("#found .options")
    page.goto("./play")
    for way in ("#past", "#random", "#print-today", "#help"):
        opened(way).locator("dialog").wait_for()
        yield page
        page.keyboard.press("Escape")
    opened("#today-patches").locator("#game").wait_for()
    yield page


def test_in_japanese_no_english_shows(bare):
    shown = set()
    for page in tour(bare(locale="ja-JP")):
        texts = page.locator("main, dialog, .bar, [aria-label]").evaluate_all(
            """(parts) => parts.map((part) => `${part.ariaLabel} ${part.matches("#home") ? "" : part.innerText}`)"""
        )
        shown |= set(re.findall(r"[A-Za-zÀ-ÿ]{3,}", " ".join(texts)))
    charts = page.request.post("api/atlas").json()["charts"]
    names = {word for chart in charts for word in chart["name"].split()}
    assert shown - names - {*LATIN.split(), "null", "undefined"} == set()


@pytest.mark.parametrize("language", ["de", "fr", "es", "pt"])
def test_nothing_is_cut_off_at_320_px(bare, language):
    stops = tour(bare(phone=True, size=(320, 568), locale=language))
    assert {text for page in stops for text in page.locator("main").evaluate(CUT)} == set()


def test_the_first_language_that_is_spoken_is_taken_and_only_that_is_loaded(bare):
    page = bare(script="Object.defineProperty(navigator, 'languages', { value: ['it-IT', 'pt-BR', 'en'] })")
    expect(page.locator("#open")).to_have_text(page_entries("pt")["page.open-screenshot"])
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {name.rpartition("/")[2] for name in loaded if "/words/" in name} == {"languages.json", "pt.json"}


def test_a_switch_rewords_the_verdict_and_a_stored_doubt_and_is_remembered(bare):
    page = bare(EXAMPLE_LINK)
    verdict(page, "unique")
    doubt = {"row": None, "col": None, "message": "Old words", "alternatives": []}
    doubt["data"] = {"id": "doubt.handwritten", "arguments": {}}
    page.route("**/api/read*", lambda route: route.fulfill(json=with_doubt(route.fetch().json(), doubt)))
    upload(page, "4 . 2\n. . .")
    expect(page.locator("#doubts")).to_contain_text("Old words")
    page.click("#help")
    assert page.locator("#language option").all_text_contents() == list(LANGUAGES.values())
    page.select_option("#language", "de")
    expect(page.locator("#doubts li p")).to_contain_text("handgeschrieben", ignore_case=True)
    page.reload()
    page.locator("#doubts li button").first.click()
    expect(page.locator("#verdict-text")).to_contain_text("Lösung")


def with_doubt(answer, doubt):
    return answer | {"boards": [board | {"doubts": [doubt]} for board in answer["boards"]]}


def test_a_switch_keeps_the_place_in_a_hint(bare):
    page = bare()
    press(page, "Find my mistake", "Why?", "Guide")
    page.select_option("#language", "de")
    expect(page.locator("#verdict-title")).to_have_text("Warum")
