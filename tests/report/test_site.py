"""The pages as files, with no browser."""

import math
import re
from html.parser import HTMLParser
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from report_scaling import long_proof

from pacproof.checking.sources import gather
from pacproof.language.document import Definition
from pacproof.logic.term import num, var
from pacproof.report.site import charts, learners, mathml, pictures
from pacproof.report.site.graph import draw_map
from pacproof.report.site.pages import render
from pacproof.results import Result, Verdict
from pacproof.runtime.errors import Span
from pacproof.teaching.outline import Entry, outline
from pacproof.teaching.study import Study


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [attributes[name] for _, attributes in self.tags for name in names if name in attributes]


@pytest.fixture(scope="module")
def pages(site):
    return {path.name: Page(path.read_text(encoding="utf-8")) for path in site.glob("*.html")}


def test_every_link_stays_in_the_folder_and_leads_somewhere(site, pages):
    for name, page in pages.items():
        for link in set(page.values("href", "src")) - {"data:,"}:
            file, _, anchor = link.partition("#")
            assert "/" not in file and (site / (file or name)).is_file()
            assert not anchor or anchor in pages[file or name].values("id")


def test_markup_in_titles_reasons_and_prose_stays_text(pages):
    for page in pages.values():
        assert [a.get("src") for tag, a in page.tags if tag == "script"] == ["results.js", "report.js"]
        assert not page.values("onerror")
    assert "</div><script>window.injected = 1</script>" in pages["result-top.html"].text
    assert "<b>not a formula</b>" in pages["read-course.html"].text


@pytest.mark.parametrize("name", [r"\text{<script>}", r"\operatorname{<script>}", r"\href{x}{<script>}"])
def test_a_papers_own_latex_cannot_become_markup(name):
    assert "<script" not in mathml.math(var(name))


def test_a_proof_shows_reasons_lemmas_hypotheses_and_sizes(pages):
    page = pages["result-survival.html"]
    for words in (
        "the tangent",
        "What the kernel used",
        "Why each hypothesis",
        "Where the slack goes",
        "exact",
    ):
        assert words in page.text
    assert {"math", "msup", "polyline", "meter"} <= {tag for tag, _ in page.tags}
    assert "names, but does not need, unused" in pages["result-three-points.html"].text
    assert "cited from A <b>book</b>" in pages["result-top.html"].text


def test_failures_are_listed_and_marked_at_their_step(pages):
    assert re.search(
        r"Needs attention.*broken.*refuted.*unfinished.*admitted", pages["index.html"].text, re.S
    )
    assert "refuted here" in pages["result-broken.html"].text
    assert "What the kernel used" not in pages["result-broken.html"].text


def test_the_map_draws_exactly_the_links_that_were_used(pages):
    edges = {
        (a["data-from"], a["data-to"], a["class"]) for _, a in pages["index.html"].tags if "data-to" in a
    }
    assert edges == {
        ("result-needed.html", "result-survival.html", "edge"),
        ("result-doubling.html", "result-three-points.html", "edge"),
        ("result-three-points.html", "result-top.html", "edge"),
        ("result-slip.html", "result-repair.html", "edge mends"),
    }


def test_every_kind_of_picture_is_in_the_gallery(pages):
    for words in ("shattered set of 4", "growth function", "fails", "hardest", "schedule", "Theorem 5"):
        assert words in pages["pictures.html"].text
    assert re.search("Squaring always grows.*Squaring grows from 1 on", pages["slips.html"].text, re.S)


@pytest.mark.parametrize("name", ["vc:rectangles", "vc:unions(2)"])
def test_the_shading_holds_exactly_the_filled_points(entries, name):
    panels = ElementTree.fromstring(next(pictures.figures(entries[name].result)).drawing).findall("svg")
    assert len({tuple(dot.get("class") for dot in panel.iter("circle")) for panel in panels}) == 16
    for panel in panels:
        shaded = [[float(r.get(k)) for k in ("x", "y", "width", "height")] for r in panel.findall("rect")[1:]]
        for dot in panel.iter("circle"):
            x, y = float(dot.get("cx")), float(dot.get("cy"))
            inside = any(a < x < a + w and b < y < b + h for a, b, w, h in shaded)
            assert inside == (dot.get("class") == "one")


def test_each_mistake_of_a_failing_learner_is_crossed(entries):
    data = entries["too_few_samples"].result.data
    example = data["counterexample"]
    assert learners.failure(data).drawing.count("mistake") == 2 * len(example["wrong"]) > 0
    strings = {**example, "points": [f"<{k}>" for k in range(len(example["mass"]))], "target": "<b>"}
    assert f"&lt;{example['wrong'][0]}&gt;" in learners.failure({**data, "counterexample": strings}).drawing


def test_points_that_differ_only_by_rounding_are_listed(entries):
    data = entries["too_few_samples"].result.data
    close = {"points": [[0.0], [1e-9], [5.0]], "mass": ["1/3"] * 3, "p_one": ["1"] * 3, "wrong": [1]}
    example = {**data["counterexample"], **close, "predictions": [1, None, 1]}
    assert "1e-09" in learners.failure({**data, "counterexample": example}).drawing


@pytest.mark.parametrize("values", [[0, 0], [1e-300, 1e299], [-1e299, 1e299], [math.nan, 1], [1, 1 + 1e-15]])
def test_a_chart_keeps_any_values_inside_its_frame(values):
    chart = ElementTree.fromstring(charts.line_chart([1, 2], {"a": values}, "x", "y"))
    for place in chart.find("polyline").get("points").split():
        x, y = map(float, place.split(","))
        assert 0 <= x <= charts.WIDTH and 0 <= y <= charts.HEIGHT


@given(st.lists(st.tuples(st.integers(0, 24), st.integers(0, 24)), max_size=50))
def test_on_any_map_boxes_keep_apart_and_arrows_point_right(pairs):
    entries = [Entry(Definition(f"d{k}", (), num(k), Span("a")), None, {}) for k in range(25)]
    for entry in entries:
        entry.needs = [entries[a] for a, b in set(pairs) if a < b and entries[b] is entry]
    drawing = ElementTree.fromstring(draw_map(entries, lambda entry: entry.name))
    corners = {
        node.get("href"): list(map(float, re.findall(r"[\d.]+", node.find("g").get("transform"))))
        for node in drawing.iter("a")
    }
    assert all(a[0] != b[0] or abs(a[1] - b[1]) >= 40 for a, b in combinations(corners.values(), 2))
    assert all(corners[need.name][0] < corners[entry.name][0] for entry in entries for need in entry.needs)


def unchecked_site(path):
    work = gather([path])
    results = [
        (s, Result(s.id, Verdict.PROVED, uses=tuple(r.id for r in s.references))) for s in work.statements
    ]
    return render(Study(outline(work, results)), "long")


def test_a_long_report_grows_linearly_and_every_result_is_two_clicks_away(write):
    short, long = (unchecked_site(write(long_proof(count))) for count in (125, 500))
    assert sum(map(len, long.values())) < 4.4 * sum(map(len, short.values()))
    chapters = [link for link in set(Page(long["index.html"]).values("href")) if link.startswith("read-")]
    reached = {link for chapter in chapters for link in Page(long[chapter]).values("href")}
    assert len(chapters) == 9 and sum(link.startswith("result-") for link in reached) == 500
