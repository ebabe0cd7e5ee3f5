"""Every page of the built site, as a reader on a phone meets it."""

import io
import re
import zipfile
from functools import partial
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

import thresholdlab as tl
from tests.browser import inspection
from tests.browser.driving import check_readouts
from tests.browser.pages import FRONT, LESSON, LESSONS, PAGES
from tests.browser.watched import PHONE
from tests.lab.questions import html_of
from tests.lab.stored import StoredLab
from tools.lessons import ROOT, tags

DIRECTIVE = re.compile(r"^```\{lab\}\n(.*?)^```", re.MULTILINE | re.DOTALL)
RESULT = "<div class=cell_output><div class=scroller><table>"
MEMO = "notebooks/15_your_own_scores"
HEAVIEST = 1_500_000  # bytes, before MathJax


def labs_on(name):
    """Return the HTML of the labs that a page should have."""
    if name in LESSONS:
        outputs = map(html_of, LESSONS[name].read_twin().cells)
        return [html for html in outputs if 'class="tl-lab' in html]
    blocks = DIRECTIVE.findall((ROOT / f"{name}.md").read_text("utf-8"))
    return [eval(block, {"tl": tl})._repr_html_() for block in blocks]


def lesson_with(tag):
    twins = {name: lesson.read_twin() for name, lesson in LESSONS.items()}
    return next(name for name, twin in twins.items() if any(tag in tags(c) for c in twin.cells))


def typical_colour(element):
    """Return the commonest colour in what is really drawn."""
    picture = Image.open(io.BytesIO(element.screenshot())).convert("RGB")
    return max(picture.getcolors(picture.width * picture.height))[1]


def test_site_builds_without_a_warning(build):
    assert build.passed, build.log


def test_every_link_and_anchor_leads_somewhere(build):
    files = [*build.site.glob("*.html"), *(build.site / f"{page}.html" for page in PAGES)]
    pages = {file: BeautifulSoup(file.read_text("utf-8"), "html.parser") for file in files}
    anchors = {file: {"", *(e["id"] for e in page.select("[id]"))} for file, page in pages.items()}
    broken = []
    for file, page in pages.items():
        for link in page.select("a[href], link[href]"):
            url = urlsplit(link["href"])
            if not url.scheme:
                target = (file.parent / unquote(url.path)).resolve() if url.path else file
                if not target.is_file() or unquote(url.fragment) not in anchors.get(target, {""}):
                    broken.append(f"{file.name}: {link['href']}")
    assert not broken


def test_licences_go_with_mathjax_pagefind_and_the_fonts(build):
    assert "free of charge" in (build.site / "_static/pagefind-LICENSE.txt").read_text("utf-8")
    assert "Apache License" in (build.site / "_static/mathjax/LICENSE.txt").read_text("utf-8")
    assert "Open Font License" in (build.site / "_static/fonts/OFL.txt").read_text("utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_page(name, visit):
    page = visit(name, **PHONE)
    faults = []
    if name in LESSONS:
        faults += inspection.late_lab(page)
        cells = LESSONS[name].read_twin().cells
        folds = sum(cell.source.count("<summary>What you should have seen") for cell in cells)
        results = sum("hide-output" in tags(cell) for cell in cells)
        assert page.locator("details.reveal:not([open])").count() == folds
        assert page.locator("details.reveal > .cell_output").count() == results
    faults += [
        *inspection.bad_maths(page),
        *inspection.sideways_scroll(page),
        *inspection.cut_off(page),
        *inspection.bad_images(page),
        *inspection.squashed_images(page),
        *inspection.small_figures(page),
        *inspection.uneven_decimals(page),
        *inspection.untidy_tables(page),
        *inspection.raw_markup(page),
        *inspection.pale_in_print(page),
    ]
    if name in (FRONT, LESSON):  # the frame, and the colours of code, are the same on every page
        faults += inspection.inaccessible(page, "html")
    else:  # axe is slow over the code's many spans, even to skip them
        page.evaluate("document.querySelectorAll('pre').forEach(e => e.textContent += '')")
        faults += inspection.inaccessible(page, "article")
    assert not faults, "\n".join(faults)
    assert inspection.weight(page) < HEAVIEST
    for element, html in zip(page.locator(".tl-lab").all(), labs_on(name), strict=True):
        check_readouts(element, StoredLab(html).expectations())


@pytest.mark.parametrize(
    ("inspect", "html"),
    [
        (inspection.uneven_decimals, "<div class=scroller><table><tr><td>0.5<tr><td>0.25</table>"),
        (inspection.uneven_decimals, "<div class=cell_output><pre>a  0.5\nb  0.25</pre>"),
        (inspection.untidy_tables, f"{RESULT}<thead><tr><th>recall<tr><th>model"),
        (inspection.untidy_tables, f"{RESULT}<tr><th>flag_rate"),
        (inspection.untidy_tables, f"{RESULT}<tr><th>[15.0, inf)"),
        (inspection.untidy_tables, f"{RESULT}<tr><td>231.000"),
        (inspection.late_lab, "<p style='height: 1000px'></p><div class=tl-lab>lab"),
        (inspection.cut_off, "<div style='overflow: auto'><p style='width: 200vw'>wide"),
        (inspection.pale_in_print, "<p style='color: #ccc'>pale"),
        (partial(inspection.inaccessible, within="article"), "<p style='color: #ccc'>pale"),
        (partial(inspection.inaccessible, within="article"), "<button></button>"),
    ],
)
def test_the_inspections_see_their_faults(inspect, html, new_tab):
    page = new_tab().page
    page.set_content(f"<article>{html}</article>")
    assert inspect(page)


def test_a_prediction_hides_its_result_and_its_discussion_in_one_fold(visit):
    page = visit(lesson_with("hide-output"), **PHONE)
    fold = page.locator(".reveal:has(> .cell_output)").first
    parts = fold.locator("> .cell_output"), fold.locator("> p").first
    for part in parts:
        expect(part).to_be_hidden()
    fold.get_by_text("Made your guess?").tap()
    for part in parts:
        expect(part).to_be_visible()


def test_a_glossary_entry_leads_to_its_passage(visit):
    page = visit("book/glossary", **PHONE)
    links = page.locator("dd a[href*='notebooks/']")
    assert not links.and_(page.locator(":not([href*='#'])")).all_text_contents()
    links.last.tap()
    page.wait_for_url("**/notebooks/**")
    assert not inspection.bad_maths(page)  # which waits until the page has its final shape
    expect(page.locator(":target").locator("h1, h2, h3, p").first).to_be_in_viewport()


def test_at_night_figures_and_the_memo_are_as_dark_as_the_page(visit):
    page = visit(MEMO, color_scheme="dark")
    page.locator("article details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    assert typical_colour(page.locator(".tl-memo").first) == (0x1D, 0x24, 0x2D)  # --card
    page.goto(page.url.replace(MEMO, LESSON))
    assert typical_colour(page.locator(".scroller > img:visible").first) == (0x16, 0x1B, 0x22)


def test_hand_overs_are_set_apart_and_the_memo_prints_on_one_page(visit):
    page = visit(MEMO)
    for document in page.locator("blockquote, .tag_hand-over > .cell_output").all():
        expect(document).not_to_have_css("box-shadow", "none")
    # From half-way down a page it moves whole to the next, and leaves no room for another half.
    half = "<p style='height: 130mm'></p>"
    memo = page.locator(".cell_output:has(.tl-memo)").first.evaluate("output => output.outerHTML")
    for parts, sheets in (half + memo, 2), (half + memo + half, 3):
        page.locator("article").evaluate("(article, html) => article.innerHTML = html", parts)
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == sheets


def test_a_wide_formula_shrinks_to_fit_and_a_wider_one_says_that_it_scrolls(visit):
    page = visit(LESSON, **PHONE)
    assert not inspection.bad_maths(page)
    box = page.locator(".wide:has(div.math)").first
    for width, signs in (28, "wide"), (60, "wide overflows has-more"):
        box.locator("mjx-container").evaluate("(e, em) => e.style.width = `${em * 0.8}em`", width)
        expect(box.locator("div.math")).to_have_attribute("style", re.compile("font-size: 0"))
        expect(box).to_have_class(signs)
    assert "Scroll sideways" in box.evaluate("e => getComputedStyle(e, '::after').content")


@pytest.mark.parametrize("scripts", [True, False])
def test_phone_menu_opens_and_leads_to_a_lesson(scripts, visit, address):
    page = visit(FRONT, **PHONE, java_script_enabled=scripts)
    link = page.locator(f"#lessons a[href*='{LESSON}']")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Lessons").tap()
    link.tap()
    expect(page).to_have_url(f"{address}/{LESSON}.html")


def test_contents_drawer_gives_way_to_the_section(visit):
    page = visit(LESSON, **PHONE)
    page.get_by_role("button", name="Contents").tap()
    page.locator("#contents").get_by_text("Exercises").tap()
    expect(page.locator("#contents")).to_be_hidden()
    heading = page.locator("#exercises > h2")
    expect(heading).to_be_in_viewport()
    assert heading.bounding_box()["y"] >= page.locator(".bar").bounding_box()["height"]


def test_wide_screen_shows_both_lists_beside_the_text(visit):
    page = visit(LESSON, viewport={"width": 1280, "height": 800})
    left, text, right = (page.locator(s).bounding_box() for s in ("#lessons", "main", "#contents"))
    assert left["x"] + left["width"] <= text["x"] <= right["x"] - text["width"]
    assert not inspection.sideways_scroll(page) + inspection.inaccessible(page, "nav, header")
    edges = "parts => parts.map(e => e.getBoundingClientRect()).map(box => [box.left, box.right])"
    parts = page.locator("h1, .tl-lab form, section > .cell > .cell_input").evaluate_all(edges)
    assert len(set(map(tuple, parts))) == 1, "prose, labs and code share one column"


def test_theme_follows_the_system_until_the_reader_chooses(visit):
    page = visit(LESSON, color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_label("Dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_printing_keeps_solutions_and_labs_as_they_were_set(visit):
    note = "[...document.querySelectorAll('.solution')].map(fold => fold.open)"
    page = visit(LESSON, f"print = () => window.printed = {note}", color_scheme="dark")
    slider = page.locator(".tl-lab [type=range]").first
    slider.fill("3")
    page.locator(".solution summary").first.click()
    as_set = page.evaluate(note)
    for words, printed in ("as it is now", as_set), ("every solution", [True] * len(as_set)):
        page.locator(".menu summary").click()
        page.get_by_text(words).click()
        assert page.evaluate("printed") == printed
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert page.evaluate(note) == as_set
    page.emulate_media(media="print")
    expect(page.locator(".solution pre").first).to_be_visible()
    expect(slider).to_be_visible()
    expect(slider).to_have_value("3")
    expect(page.locator(".bar")).to_be_hidden()


def test_code_is_copied_whole(visit):
    page = visit(LESSON, permissions=["clipboard-read", "clipboard-write"])
    button = page.locator(".copy:visible").first
    expect(button).to_have_css("opacity", "1")
    button.click()
    assert page.evaluate("navigator.clipboard.readText()").strip() in [
        cell.source for cell in LESSONS[LESSON].read_twin().cells
    ]


def test_the_menu_closes_on_escape_and_offers_the_notebook_and_the_wheel(visit):
    page = visit(LESSON)
    page.locator(".menu summary").click()
    page.keyboard.press("Escape")
    expect(page.locator(".menu a").first).to_be_hidden()
    notebook = page.locator(".menu a", has_text=".ipynb").get_attribute("href")
    expect(page.get_by_text("this lesson’s notebook").first).to_have_attribute("href", notebook)
    files = {}
    for kind in ".ipynb", ".whl":
        page.locator(".menu summary").click()
        with page.expect_download() as started:
            page.locator(".menu a", has_text=kind).click()
        files[kind] = started.value
    taken, twin = nbformat.read(files[".ipynb"].path(), 4), LESSONS[LESSON].read_twin()
    assert [c.get("outputs") for c in taken.cells] == [c.get("outputs") for c in twin.cells]
    assert (ROOT / files[".whl"].suggested_filename).match("thresholdlab-*-any.whl")
    with zipfile.ZipFile(files[".whl"].path()) as wheel:
        assert "thresholdlab/lab/lab.js" in wheel.namelist()
