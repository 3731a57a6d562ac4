"""Displays and terms that are easily read otherwise than their authors mean them."""

import pytest

from pacproof.papers.math.api import Kind, elaborate, latex, parse_display, parse_formula
from pacproof.papers.tex.tokens import tokenize


def tokens(text):
    return list(tokenize(text, "formula"))


def links(display):
    return [
        latex(link.formula) if link.kind is Kind.CLAIM else link.kind
        for link in parse_display(tokens(display))
    ]


def read(claim, *assumptions):
    return elaborate(parse_formula(tokens(claim)), [parse_formula(tokens(each)) for each in assumptions])


def readings(term):
    return {reading.claim.args[0] for reading in read(f"{term} \\le 7").general}


@pytest.mark.parametrize(
    ("display", "plain"),
    [
        (
            r"a &= b \quad \text{if } x > 0 \\ &= c \quad \text{if } x \le 0",
            [r"a = b \text{ if } x > 0", r"a = c \text{ if } x \le 0"],
        ),
        (
            r"a &\le b \quad \text{if } x > 0 \\ &\le c \quad \text{if } y > 0",
            [r"a \le b \text{ if } x > 0, y > 0", r"b \le c \text{ if } x > 0, y > 0"],
        ),
        (r"2a &< b & 2c &< d \\ &< e & &< f", ["2a < b", "b < e", "2c < d", "d < f"]),
        (r"&2a &&= b & &2c &&= d", ["2a = b", "2c = d"]),
        (
            r"a < b \implies c < d, \quad e < f \implies g < h",
            [r"a < b \implies c < d", r"e < f \implies g < h"],
        ),
        (r"a < b := c^2", ["a < c^2", "b := c^2"]),
        (r"\begin{cases} 2x < a \\ 2y < b \end{cases}", ["2x < a", "2y < b"]),
        (r"\left\{ \begin{aligned} 2x &< a \\ 2y &< b \end{aligned} \right.", ["2x < a", "2y < b"]),
        (r"\resizebox{\linewidth}{!}{$2x < a$}", ["2x < a"]),
        (r"\forall y \ \exists x : x > y", [r"\forall y : \exists x : x > y"]),
        (r"\nexists x : x^2 < 0", [r"\lnot \exists x : x^2 < 0"]),
        (r"2<x, y> = 1", [r"2 \langle x, y \rangle = 1"]),
        (r"0 < x, y > 1", ["0 < x", "y > 1"]),
        (r"10,000 x < 1\,250\,000", ["10000 x < 1250000"]),
        (r"a &< b && \text{since x = } \pm y \\ &< c && d \text{ uses of the lemma}", ["a < b", "b < c"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_display_says_what_these_say_one_by_one(display, plain):
    assert links(display) == [link for each in plain for link in links(each)]


@pytest.mark.parametrize(
    ("display", "kind"),
    [
        (r"X \le_{st} Y", Kind.INFORMAL),
        (r"2x \le_K y", Kind.INFORMAL),
        (r"2a = b + \text{const}", Kind.INFORMAL),
        (r"\begin{cases} a & x > 0 \\ b & x < 0 \end{cases}", Kind.INFORMAL),
        (r"2a < b \not\Rightarrow 4a < b", Kind.UNREADABLE),
        (r"2n = 1,250", Kind.UNREADABLE),
        (r"0.\overline{3} = 1/3", Kind.UNREADABLE),
        (r"2a &< b - \\ &\quad - c", Kind.UNREADABLE),
    ],
)
def test_what_is_no_plain_comparison_is_no_claim(display, kind):
    assert links(display) == [kind]


@pytest.mark.parametrize(
    ("remark", "weakens"),
    [
        (r"\tag{if $x > 0$}", True),
        (r"\tag{w.p. $p$}", True),
        (r"\quad \text{(false)}", True),
        (r"\tag{formula 2}", False),
    ],
)
def test_a_proviso_beside_a_step_is_no_mere_remark(remark, weakens):
    (link,) = parse_display(tokens(f"2a < b {remark}"))
    assert bool(link.unread) == weakens


def test_an_arrow_between_comparisons_may_be_an_implication():
    assert all(link.unread for link in parse_display(tokens(r"2a < b \to 4a < b")))


@pytest.mark.parametrize(
    ("term", "meanings"),
    [
        (r"\ln (1+x)(1+y)", [r"(1+y) \cdot \ln(1+x)", r"\ln((1+x)(1+y))"]),
        (r"\frac{d}{dx} [x^2] e^x", [r"(\frac{d}{dx} x^2) e^x", r"\frac{d}{dx} (x^2 e^x)"]),
        (r"\frac{d}{dx} x^2 + x", [r"(\frac{d}{dx} x^2) + x", r"\frac{d}{dx} (x^2 + x)"]),
        (r"\max_{0 \le k \le 1} k^2", [r"\max_{k = 0}^1 k^2", r"\max_{0 \le t \le 1} t^2"]),
    ],
)
def test_both_readings_count(term, meanings):
    assert len(readings(term)) == 2
    assert readings(meanings[1]) < readings(term)
    assert len(readings(meanings[0])) == 1


@pytest.mark.parametrize(
    ("term", "meaning"),
    [
        (r"\mathbb{E} (X - 1) Y", r"\mathbb{E}[(X - 1) Y]"),
        (r"\mathbb{E} X / Y", r"\mathbb{E}[X / Y]"),
        (r"\mathbb{E} X / n", r"\frac{\mathbb{E}[X]}{n}"),
        (r"\mathbb{E}_{x, y \sim D} f(x, y)", r"\mathbb{E}_{(x, y) \sim D} f(x, y)"),
        (r"\mathbb{E}_{x, x' \sim D} f(x, x')", r"\mathbb{E}_{x \sim D} [\mathbb{E}_{x' \sim D} f(x, x')]"),
        (r"\mathbb{E}_{x \gets D} f(x)", r"\mathbb{E}_{x \sim D} f(x)"),
        (r"\Pr[\forall i \in S, X_i > a, Y_i > b]", r"\Pr[\forall i \in S : X_i > a \land Y_i > b]"),
        (r"\Pr[\neg A \wedge B]", r"\Pr[A^c \cap B]"),
        (r"\mathbf{P}(A)", r"\Pr[A]"),
        (r"1_{\{x > 0\}}", r"\mathbb{1}[x > 0]"),
        (r"x_{s \land t}", r"x_{s \wedge t}"),
        (r"\left\| \|a\| \|b\| c \right\|", r"\| (\|a\|) (\|b\|) c \|"),
        (r"dy/dx", r"\frac{dy}{dx}"),
        (r"{\pi^+}(x) y", r"\pi^+(x) y"),
    ],
)
def test_a_term_reads_as_its_plainer_form(term, meaning):
    assert readings(term) == readings(meaning)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (r"\sum_{d \mid n} d", r"\sum_{d \mid m} d"),
        (r"\sum_{x > 0} p(x)", r"\sum_{x = 1}^\infty p(x)"),
        (r"[a_1 x \dots a_n x]", r"\prod_{i=1}^n a_i x"),
    ],
)
def test_these_differ(first, second):
    assert readings(first).isdisjoint(readings(second))


@pytest.mark.parametrize(
    "draw", [r"x_1, \dots, x_m \sim D}", r"x_1 \sim D, y \sim Q}", r"x_1 \sim D}^{\pi}"], ids=range(3)
)
def test_what_is_drawn_varies(draw):
    (variance,) = readings(rf"\mathrm{{Var}}_{{{draw}[x_1]")
    assert variance.args[0].mentions(variance.args[1])


def test_a_rounded_decimal_is_not_proved_and_only_a_wider_gap_refutes_it():
    found = read("1/3 = 0.33")
    assert [str(each[0].claim) for each in (found.general, found.special)] == [
        "1/3 == 0.33",
        "abs(1/3 - 0.33) < 0.01",
    ]


@pytest.mark.parametrize("space", [r"\mathbb{C}^n", r"\mathbb{F}_2", r"\mathbb{Z}_p", r"\mathbb{S}^n_+"])
def test_members_of_other_rings_are_no_real_numbers(space):
    (reading,) = read("xy = yx", rf"x, y \in {space}").general
    assert "real" not in dict(reading.claim.free).values()


def test_a_norm_that_is_defined_otherwise_is_not_euclidean():
    assert "norm" in read(r"\|y\| \le 1", r"\|x\| = \max_i |x_i|").general[0].opaque
    assert not read(r"\|y\| \le 1").general[0].opaque


def test_the_positive_reals_of_french_authors():
    assert str(read("2x > 0", r"x \in \mathbb{R}^+_\star").general[0].assumptions[0]) == "x > 0"
