"""The pages as files, with no browser."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from html.parser import HTMLParser
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from speed.report_scaling import long_proof

from pacproof.checking.sources import gather
from pacproof.language.document import Definition
from pacproof.language.formulas import parse_claim
from pacproof.logic.term import num, var
from pacproof.report.site import mathml
from pacproof.report.site.breaking import wrapping
from pacproof.report.site.graph import draw_map
from pacproof.report.site.pages import render
from pacproof.report.site.pictures import charts, figures, learners
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import Span
from pacproof.teaching import study
from pacproof.teaching.demonstration import small_schedule
from pacproof.teaching.outline import Entry, outline
from pacproof.teaching.study import Study
from pacproof.testing.outcome import Outcome
from pacproof.typeset import math as typeset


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
    assert "<script" not in wrapping(var(name) + sum(var(f"x{k}") for k in range(20)))


def test_a_proof_shows_reasons_lemmas_hypotheses_and_sizes(pages):
    page = pages["result-survival.html"]
    for words in (
        "the tangent",
        "Raise both sides to the power",
        "Side conditions and the certificate",
        "Why each hypothesis",
        "Where the slack goes",
    ):
        assert words in page.text
    assert {"math", "msup", "polyline"} <= {tag for tag, _ in page.tags}
    assert "names, but does not need, unused" in pages["result-three-points.html"].text
    assert "cited from A <b>book</b>" in pages["result-top.html"].text


def test_failures_are_listed_and_marked_at_their_step(pages):
    assert re.search(
        r"Needs attention.*broken.*refuted.*unfinished.*admitted", pages["index.html"].text, re.S
    )
    assert "refuted here" in pages["result-broken.html"].text
    assert "Why?" not in pages["result-broken.html"].text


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
    panels = ElementTree.fromstring(next(figures.figures(entries[name].result)).drawing).findall("svg")
    assert len({tuple(dot.get("class") for dot in panel.iter("circle")) for panel in panels}) == 16
    for panel in panels:
        shaded = [[float(r.get(k)) for k in ("x", "y", "width", "height")] for r in panel.findall("rect")[1:]]
        for dot in panel.iter("circle"):
            x, y = float(dot.get("cx")), float(dot.get("cy"))
            inside = any(a < x < a + w and b < y < b + h for a, b, w, h in shaded)
            assert inside == (dot.get("class") == "one")


@pytest.fixture
def failed_run(entries):
    return entries["too_few_samples"].result.detail(Outcome).counterexample.exhibit


def test_each_mistake_of_a_failing_learner_is_crossed_and_each_sample_ringed(failed_run):
    run, drawing = failed_run.hypothesis, learners.failure("l", failed_run).drawing
    assert drawing.count('"mistake"') == 2 * len(run.wrong) > 0
    assert drawing.count('"sampled"') == len(set(run.sample)) > 0
    strings = replace(failed_run, points=[f"<{k}>" for k in range(len(failed_run.mass))], target="<b>")
    assert f"&lt;{run.wrong[0]}&gt;" in learners.failure("l", strings).drawing


def test_points_that_differ_only_by_rounding_are_listed(failed_run):
    close = {"points": [[0.0], [1e-9], [5.0]], "mass": [Fraction(1, 3)] * 3, "p_one": [1] * 3}
    assert "1e-09" in learners.failure("l", replace(failed_run, hypothesis=None, **close)).drawing


def test_the_schedule_has_a_winner_a_loser_and_a_program_that_never_halts():
    steps = small_schedule()
    assert (steps[-1].program, steps[-1].state) == ("parity", "finished")
    assert {step.state for step in steps if step.program == "never halts"} == {"running"}
    assert "failed" in {step.state for step in steps}


def test_a_long_formula_is_cut_into_pieces_and_loses_nothing():
    claim = parse_claim(
        "4*(2*e*m/d)^d*exp(-m*eps^2/32 + ln(1/delta) + 17*x*y - ln(1 + z)) <= delta + 1"
    ).claim
    pieces = wrapping(claim, True)
    assert pieces.count("<math>") > 3 and Page(pieces).text == Page(typeset(claim, True)).text


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("use 1 + x <= exp(x), twice", "use @, twice"),
        ("(8) fails when 2m < d", "(8) fails when @"),
        ("a factor of about 1/eps.", "a factor of about @."),
        ("the 2nd is a PAC learner and/or not - I think", "the 2nd is a PAC learner and/or not - I think"),
    ],
)
def test_formulas_in_titles_and_reasons_are_typeset(text, rest):
    assert re.sub("<math>.*?</math>", "@", mathml.prose(text, {})) == rest


def test_a_small_model_is_drawn_and_scopes_are_nested(pages):
    assert "mass" in pages["result-coins.html"].values("class")
    assert "scope" in pages["result-nested.html"].values("class")
    assert "Take any" in pages["result-nested.html"].text


@pytest.mark.parametrize("values", [[0, 0], [1e-300, 1e299], [-1e299, 1e299], [math.nan, 1], [1, 1 + 1e-15]])
def test_a_chart_keeps_any_values_inside_its_frame(values):
    chart = ElementTree.fromstring(charts.line_chart([1, 2], {"a": values}, "x", "y"))
    for place in chart.find(".//polyline").get("points").split():
        x, y = map(float, place.split(","))
        assert 0 <= x <= 100 and 0 <= y <= 100


@settings(max_examples=25)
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
    short, long = (unchecked_site(write(long_proof(count))) for count in (70, 280))
    assert sum(map(len, long.values())) < 4.4 * sum(map(len, short.values()))
    chapters = [link for link in set(Page(long["index.html"]).values("href")) if link.startswith("read-")]
    reached = {link for chapter in chapters for link in Page(long[chapter]).values("href")}
    assert len(chapters) == 5 and sum(link.startswith("result-") for link in reached) == 280


def test_a_proof_whose_explanations_were_lost_still_has_its_page(write):
    found = study.check(gather([write("theorem t show 1 < 2")]), Options(jobs=1))
    assert 'id="step-1"' in render(found, "A course", ())["result-t.html"]


def test_an_equation_by_cases_is_put_in_words_that_can_wrap():
    said = mathml.sentence(parse_claim("y == if(x > 0, x, 0)").claim)
    assert "otherwise" in said and "<mtable" not in said
