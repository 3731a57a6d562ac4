"""The site in a real browser, opened from disk."""

import os
import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright")
CHROMIUM = os.environ.get("PACPROOF_BROWSER") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium, or PACPROOF_BROWSER")

PAGES = ["index", "read-course", "result-survival", "result-top", "result-broken", "result-too-few-samples"]
PAGES += ["result-wide", "result-nested", "result-coins", "slips", "pictures", "exercises"]


@pytest.fixture(scope="module")
def browser(site):
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, site):
    """Opens a page. The test fails on any console message, script error or request outside the folder."""
    complaints, contexts = [], []

    def open_page(name, **settings):
        contexts.append(browser.new_context(offline=True, **settings))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("request", lambda sent: sent.url.startswith(site.as_uri()) or complaints.append(sent.url))
        page.goto((site / f"{name}.html").as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def test_pages_fit_a_phone_and_run_no_text_as_code(visit, site):
    page = visit("index", viewport={"width": 360, "height": 700})
    for name in PAGES:
        page.goto((site / f"{name}.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
        assert page.evaluate("window.injected") is None


CLIPPED = """[...document.querySelectorAll('.display, .formulas, .grid-table')]
    .filter(one => one.checkVisibility() && one.scrollWidth > one.clientWidth + 1)
    .map(one => one.textContent)"""
UNREADABLE_LABELS = """[...document.querySelectorAll('.picture text')].filter(label => {
    const box = label.getBoundingClientRect();
    return label.textContent && (box.height < 12 || box.left < 0 || box.right > innerWidth);
}).map(label => label.textContent)"""


@pytest.mark.parametrize("width", [390, 1920])
def test_nothing_is_clipped_and_pictures_fill_the_page(visit, site, width):
    page = visit("index", viewport={"width": width, "height": 900})
    for name in ("result-wide", "result-survival", "slips", "pictures"):
        page.goto((site / f"{name}.html").as_uri())
        page.evaluate("document.querySelectorAll('.how').forEach(one => one.open = true)")
        page.evaluate("fitFormulas()")
        assert (page.evaluate(CLIPPED), page.evaluate(UNREADABLE_LABELS)) == ([], []), name
    room = page.locator("main").bounding_box()["width"]
    assert room > 0.7 * width and all(
        one.bounding_box()["width"] > 0.9 * room for one in page.locator(".picture").all()
    )


def test_the_shading_is_the_learners_hypothesis_and_not_the_target(visit):
    inside = """kind => [...document.querySelectorAll(`.views > :last-child ${kind}`)].map(dot =>
        document.querySelector('.hypothesis').isPointInFill(
            {x: dot.cx.baseVal.value, y: dot.cy.baseVal.value}))"""
    page = visit("result-too-few-samples")
    ones, zeros = (page.evaluate(inside, kind) for kind in (".one", ".zero"))
    # A cell of the grid may straddle the edge.
    assert sum(ones) > 0.7 * len(ones) and sum(zeros) < 0.1 * len(zeros)
    shaded, target = (page.locator(kind).bounding_box() for kind in (".hypothesis", ".outlined .concept"))
    assert shaded["width"] * shaded["height"] < 0.9 * target["width"] * target["height"]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("Theorem 2", "result-wide"),
        ("theorem 3.2", "result-nested"),
        ("shattered", "result-vc-"),
        ("small course", "read-"),
    ],
)
def test_search_puts_the_best_match_first(visit, query, best):
    page = visit("index")
    page.keyboard.type(f"/{query}")
    assert page.locator("[aria-selected=true] a").get_attribute("href").startswith(best)


def test_arrow_keys_choose_among_matches(visit):
    page = visit("index")
    page.keyboard.type("/squaring")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/result-slip.html")


def test_after_going_back_the_handles_and_the_plot_agree(visit):
    page = visit("result-survival")
    page.get_by_role("slider", name="eps").press("End")
    page.locator("a.home").click()
    page.go_back()
    page.wait_for_function("""() => [...document.querySelectorAll('.slack template')].some(frame =>
        frame.innerHTML === document.querySelector('.drawing').innerHTML && JSON.parse(frame.dataset.stops)
        .every((stop, k) => stop == document.querySelectorAll('.slack input')[k].value))""")


def test_choosing_a_result_shows_all_that_it_rests_on(visit):
    page = visit("index")
    top = page.locator(".node[href='result-top.html']")
    top.click()
    assert page.locator(".choice li").all_inner_texts() == ["✓ three_points", "§ doubling"]
    assert page.locator(".node:not(.dim)").count() == 3
    assert page.evaluate("window.injected") is None
    page.get_by_role("button", name="Close").click()
    assert page.locator(".dim").count() == 0
    top.dblclick()
    page.wait_for_url("**/result-top.html")


def test_labels_stay_in_their_boxes_in_a_wide_font(visit):
    page = visit("index")
    spilling = """[...document.querySelectorAll('.node')].filter(
        node => node.getBBox().width > node.querySelector('rect').getBBox().width + 1).length"""
    assert page.evaluate(spilling) == 0
    page.add_style_tag(content="svg .node text.name { font-size: 40px }")
    assert page.evaluate(spilling) > 0
    page.evaluate("fitLabels([...document.querySelectorAll('.node .name')])")
    assert page.evaluate(spilling) == 0


def test_the_map_and_the_search_work_by_keyboard(visit):
    page = visit("index")
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.node')"):
            break
    page.keyboard.press("Enter")
    assert page.locator(".choice").is_visible()
    page.keyboard.press("Escape")
    assert not page.locator(".choice").is_visible()
    page.keyboard.type("/rarely surv")
    page.keyboard.press("Enter")
    page.wait_for_url("**/result-survival.html")


def test_a_step_opens_and_a_control_moves_the_plot_by_keyboard(visit):
    page = visit("result-survival")
    assert not page.locator(".lecture").first.is_visible()
    page.locator(".proof summary").first.press("Enter")
    assert page.locator(".lecture").first.is_visible()
    before, value = page.locator(".drawing").inner_html(), page.locator("output").first.inner_text()
    page.get_by_role("slider", name="eps").press("ArrowRight")
    assert page.locator(".drawing").inner_html() != before
    assert float(page.locator("output").first.inner_text()) > float(value)


PAPER = r"""\documentclass{article}\begin{document}
Let $x > 1$. Markup is text: <img src=x onerror="window.injected = 1">.
\begin{align*} x &< x^2 \\ &\le 2x^2 + \text{<b>} \end{align*}
\begin{align*} (x + 1)^2 &= x^2 + x + 1 \end{align*}
\begin{equation}\label{long} x + x^2 + x^3 + x^4 + x^5 + x^6 + x^7 + x^8 > 1 + x + x^2 + x^3 + x^4 + x^5 + x^6
\end{equation}
See \href{notes}{the notes} and \eqref{long}.
\end{document}"""


def test_a_mark_in_the_annotated_paper_opens_its_account(visit, site, write, command):
    assert command("report", write(PAPER, "draft.tex"), "--out", site / "paper", "--jobs", "1")[0] == 1
    page = visit("paper/index", viewport={"width": 390, "height": 800})
    assert page.evaluate("window.injected") is None and "<img src=x" in page.locator(".text").inner_text()
    assert page.locator(".text b").count() == 0 and page.evaluate("document.body.scrollWidth") <= 390
    assert "See the notes and (line 5)." in page.locator(".text").inner_text()
    assert page.locator(".text .scroll").evaluate_all(
        "all => all.every(x => x.scrollWidth <= x.clientWidth + 1)"
    )
    assert page.locator(".finding.refuted").bounding_box()["y"] < page.locator(".text").bounding_box()["y"]
    for verdict, words in (("proved", "Let"), ("refuted", "in place of")):
        page.locator(f"math button.{verdict}").first.click()
        assert words in page.locator(".panel:popover-open").inner_text()
        assert page.locator(".panel:popover-open .formula").first.locator("math").count() == 2
        page.keyboard.press("Escape")


def brightness(page, part):
    colour = page.evaluate(f"getComputedStyle(document.body).{part}")
    return sum(map(int, colour[4:-1].split(","))) / 3


def test_dark_mode_is_dark_and_print_is_not(visit):
    page = visit("index", color_scheme="dark")
    assert brightness(page, "backgroundColor") < 50 < 200 < brightness(page, "color")
    page.emulate_media(media="print")
    assert brightness(page, "color") < 50 < 200 < brightness(page, "backgroundColor")
    assert not page.locator("header").is_visible() and page.locator(".map").is_visible()
    assert page.pdf().startswith(b"%PDF")


def test_without_scripts_the_plot_shows_and_the_map_links(visit):
    assert visit("result-survival", java_script_enabled=False).locator(".drawing .fluid > svg").is_visible()
    page = visit("index", java_script_enabled=False)
    page.locator(".node[href='result-slip.html']").click()
    page.wait_for_url("**/result-slip.html")
