"""Reading the whole site in Chromium: its pages, polls and controls, and finding your way."""

import re
from html import unescape
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect

from retrieval_course.lessons import part_of
from tests.retrieval_course.site.learner import LESSONS, TOO_SMALL_TO_READ, page_of

OTHERS = ["index", "work", "glossary", "jupyter", "about", "search"]
PAGES = {page_of(n): lesson for n, lesson in LESSONS.items()} | {f"{n}.html": None for n in OTHERS}
WIDTHS = [390, 1366]


def choose_in_every_poll(page):
    for poll in page.locator(".poll").all():
        withheld = page.locator(f'[data-poll="{poll.get_attribute("id")}"]').all()
        assert withheld and not any(part.is_visible() for part in withheld)
        poll.get_by_role("button").last.press("Enter")
        assert all(part.is_visible() for part in withheld)


def work_by_keyboard(control):
    """Move each input that can be moved, and wait for the picture of the state that it reaches."""
    expect(control.locator(".inputs")).to_be_visible()
    record = control.evaluate("async c => (await fetch(c.dataset.states)).json()")
    state, seen = record["states"][0], set()
    for place, element in enumerate(control.locator(".inputs :is(input, select, button)").all()):
        if element.is_disabled():
            continue
        kind, moves = record["inputs"][place]["kind"], state["moves"][place]
        others = [n for n in moves if record["states"][n] is not state] or moves
        target = others[-1] if others[-1] == moves[-1] else moves[0]
        key = "End" if target == moves[-1] else "Home"
        element.press("Space" if kind in ("toggle", "button") else key)
        state = record["states"][target]
        expect(control.locator("img")).to_have_attribute("alt", state["alt"])
        assert control.locator("img").get_attribute("src") == state["picture"]
        assert control.locator("source").get_attribute("srcset") == state["narrow"]
        seen.add(state["picture"])
    assert seen - {record["states"][0]["picture"]}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_works_by_keyboard_and_is_accessible(site, visit, serious_faults, name):
    lesson, place = PAGES[name], list(PAGES).index(name)
    page = visit(site / name, "phone", color_scheme=["light", "dark"][place // 2 % 2])
    assert page.locator(".poll").count() == len(lesson.predictions if lesson else [])
    choose_in_every_poll(page)
    controls = page.locator(".control").all()
    cells = lesson.cells if lesson else []
    explored = [cell for cell in cells if cell.tagged("explore") and "judge(" not in cell.text]
    assert len(controls) >= len(explored) + (name == "index.html")
    for control in controls:
        work_by_keyboard(control)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("[...document.images].every(image => image.alt.length > 10)")
    prose = page.locator("article :is(p, li, td, h1, h2, h3)").all_inner_texts()
    assert not [text for text in prose if re.search(r"\\[a-z]{3}|\$\S+\$|\]\(|\{\.\w", text)]
    if lesson and part_of(lesson.number).key == "core":
        assert page.evaluate(TOO_SMALL_TO_READ) == []
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if width == WIDTHS[place % 2]:  # axe is slow, so the sizes take turns.
            assert serious_faults(page) == []
    assert not [url for url in page.requested if "/python/" in url]  # It asked to save data.


def test_every_link_and_picture_leads_somewhere(site):
    pages = {path.name: path.read_text("utf-8") for path in site.glob("*.html")}
    for name, text in pages.items():
        for link in set(re.findall(r'<\w[^<>]* (?:href|src)="(?!https?:)([^"]+)"', text)):
            file, section = urldefrag(unescape(link))
            file = file.partition("?")[0] or name
            assert (site / file).is_file(), (name, link)
            assert not section or f'id="{section}"' in pages[file], (name, link)
    for name in (lesson.path.stem for lesson in LESSONS.values()):
        assert f'href="notebooks/{name}.ipynb"' in pages[f"{name}.html"]
        assert (site / "handouts" / f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_a_control_shows_the_numbers_worked_by_hand(site, visit):
    page = visit(site / page_of(4))
    choose_in_every_poll(page)
    picture = page.locator(".control img").first
    page.get_by_label("Rank of the moving hit").press("Home")
    page.get_by_label("Relevant but missed").press("End")
    # One hit at rank 1, and three missed: AP is 1/4.
    expect(picture).to_have_attribute("alt", re.compile(r"^AP = .* / 4 = 0\.250"))


def test_a_slider_stays_where_it_is_put_when_two_settings_have_one_label(site, visit):
    def one_label(route):
        record = route.fetch().json()
        for state in record["states"]:
            state["labels"] = ["same"] * len(state["labels"])
        route.fulfill(json=record)

    page = visit(site / "about.html")
    page.route("**/frames/*.json", one_label)
    page.goto(page.site + page_of(4))
    choose_in_every_poll(page)
    slider = page.get_by_label("Relevant but missed")
    slider.press("End")
    assert slider.input_value() == slider.get_attribute("max") != "0"


def test_a_frame_that_cannot_be_loaded_never_leaves_the_old_one_looking_current(site, visit):
    page = visit(site / page_of(4))
    choose_in_every_poll(page)
    page.route("**/frames/*.webp", lambda route: route.abort())
    page.get_by_label("Rank of the moving hit").press("Home")
    expect(page.locator(".control[aria-busy=true]")).to_contain_text("could not be loaded")
    page.unroute("**/frames/*.webp")
    page.get_by_label("Relevant but missed").press("End")
    picture = page.locator(".control[aria-busy=false] img")
    expect(picture).to_have_attribute("alt", re.compile("= 0.250"))


def test_a_browser_that_refuses_to_save_says_so_and_still_works(site, visit):
    page = visit(site / page_of(4))
    page.evaluate("void (Storage.prototype.setItem = () => { throw new Error('full') })")
    choose_in_every_poll(page)
    assert page.get_by_text("will not save your answers").count() == 1


def test_a_lesson_reads_without_javascript(site, visit):
    page = visit(site / page_of(4), "phone", java_script_enabled=False)
    assert page.locator("math mfrac").first.is_visible()
    assert "def average_precision" in page.locator("#exercise-write-ap + .work").inner_text()
    assert page.locator("article :is(button, input, textarea):visible").count() == 0
    picture = page.locator(".evidence img").first
    assert not picture.is_visible()
    page.locator(".evidence > summary").first.click()
    assert picture.is_visible()


@pytest.mark.parametrize("lack", ["delete WebAssembly.Tag", "CSS.supports = () => false"])
def test_an_old_browser_gets_a_plain_message_and_a_readable_page(site, visit, lack):
    page = visit(site / page_of(4), "phone", script=lack)
    assert "Firefox 121" in page.locator(".too-old:visible").inner_text()
    assert page.locator("article :is(button, input, textarea):visible").count() == 0
    assert page.locator(".evidence > summary").first.is_visible()
    assert not visit(site / "about.html").locator(".too-old").is_visible()


def test_the_front_page_has_the_routes_and_a_search_whose_words_stay_apart(site, visit):
    page = visit(site / "index.html")
    assert page.locator("table a[href^='06-']").count()
    page.get_by_placeholder("Search").fill("centroid")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results li:has(a[href^='06-']) .context").first).to_be_visible()
    markup = "<div role=main><p>One</p><table><td>two<td><b>thr</b>ee</table><p class=scripted>No"
    assert page.evaluate("markup => Search.htmlToText(markup).trim()", markup) == "One two three"


def test_the_sidebar_has_the_core_first_and_it_ends_with_its_review(site, visit):
    page = visit(site / page_of(4))
    captions = page.locator(".sidebar-tree .caption").all_text_contents()
    assert captions == ["The core", "Vector indexes", "Comparing systems", "Electives", "Reference"]
    core = page.locator(".sidebar-tree > ul").first.get_by_role("link").all_inner_texts()
    assert [title[:2] for title in core] == ["00", "01", "02", "03", "04", "05", "06", "18"]


def test_tab_passes_over_a_closed_drawer_and_the_keyboard_can_open_it(site, visit):
    page = visit(site / page_of(4), "phone")
    reachable = page.locator(":is(.sidebar-drawer, .toc-drawer) :is(a, input):visible")
    assert reachable.count() == 0
    page.get_by_role("button", name="site navigation").press("Enter")
    expect(page.locator(".sidebar-drawer :focus")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(reachable).to_have_count(0)


def test_a_term_shows_its_meaning_and_leads_to_a_glossary_that_filters(site, visit):
    page = visit(site / page_of(5), "phone")
    assert page.locator(":is(h1, h2, h3, code, .poll) .term").count() == 0
    assert page.locator(".term[href$='#term-cell']").count() == 0  # That is not taught yet.
    page.locator(".term[href$='#term-average-precision']").first.tap()
    assert "divided by R" in page.locator(".meaning").inner_text()
    page.locator(".meaning a").tap()
    expect(page.locator(".entry:target")).to_be_in_viewport()
    for words in ["CENTROID k-means", "tam cum", "群中心"]:
        page.get_by_label("Find a term").fill(words)
        assert page.locator(".entry:visible").count() < 4
        assert page.locator("#term-centroid").is_visible()


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_says_what_needs_the_notebook_before_its_first_section(site, number):
    text = (site / page_of(number)).read_text("utf-8").partition("<article")[2]
    assert 'href="jupyter.html"' in text.partition("<h2")[0]


def test_a_figure_with_no_narrow_twin_can_be_enlarged_on_a_phone(site, visit):
    page = visit(site / "about.html", "phone")
    markup = re.sub("<source.*?>", "", (site / page_of(4)).read_text("utf-8"), count=1)
    page.route("**/04-*.html", lambda route: route.fulfill(body=markup, content_type="text/html"))
    page.goto(page.site + page_of(4))
    picture = page.locator(".picture:has(+ .enlarge) img")
    assert picture.bounding_box()["width"] == 390
    picture.tap()
    assert picture.bounding_box()["width"] == int(picture.get_attribute("width"))
