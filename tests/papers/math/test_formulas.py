"""Single formulas: what is read, what has several readings, and what is refused."""

import runpy
from collections import Counter
from pathlib import Path

import pytest

from pacproof.language.formulas import parse_claim, parse_term
from pacproof.logic.traversal import conjuncts
from pacproof.papers.math.api import parse_latex_claim
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_TEX_DEPTH

BENCHMARK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "latex_reading.py"))


def readings(latex, *givens):
    """The general readings, and then the special ones."""
    found, _ = parse_latex_claim(latex, givens)
    return list(dict.fromkeys(str(reading.claim) for reading in (*found.general, *found.special)))


def reading(latex, givens=(), integers=()):
    (only,) = parse_latex_claim(latex, givens, integers)[0].general
    return only


def test_the_corpus_is_read_and_none_of_it_misread():
    outcomes = {
        latex: BENCHMARK["by_pacproof"](latex, parse_claim(meaning).claim)
        for latex, meaning in BENCHMARK["corpus"]()
    }
    assert [latex for latex, outcome in outcomes.items() if outcome == "misread"] == []
    assert len(outcomes) >= 150
    assert Counter(outcomes.values())["correct"] >= 0.95 * len(outcomes)


@pytest.mark.parametrize("wrong", ["x < y/2", "x <= y/3", "x <= z/2", "x <= y/2 <= 1"])
def test_the_corpus_check_notices_a_misreading(wrong):
    assert BENCHMARK["by_pacproof"](r"x \le \frac y2", parse_claim(wrong).claim) == "misread"


@pytest.mark.parametrize(
    ("latex", "meanings"),
    [
        (r"a/bc", ["a/(b*c)", "a/b*c"]),
        (r"1/2\sqrt{m}", ["1/(2*sqrt(m))", "1/2*sqrt(m)"]),
        (r"a/bcd", ["a/(b*c*d)", "a/(b*c)*d", "a/b*c*d"]),
        (r"\log x", ["ln(x)", "log2(x)", "ln(x)/ln(10)"]),
        (r"\lg x", ["log2(x)", "ln(x)/ln(10)"]),
        (r"f(x+1)", ["f(x + 1)", "f*(x + 1)"]),
        (r"\ln 2m", ["ln(2*m)", "ln(2)*m"]),
        (r"\ln n/n", ["ln(n/n)", "ln(n)/n"]),
        (r"\ln(x)^2", ["ln(x)^2", "ln(x^2)"]),
        (r"2\frac12", ["2*(1/2)", "2 + 1/2"]),
        (r"1e-3", ["1*e - 3", "0.001"]),
        (r"x^{(t+1)}", ["x(t + 1)", "x^(t + 1)"]),
        (r"\prod_{i=1}^n a_i / c", ["prod(i in 1..n, a_(i)/c)", "prod(i in 1..n, a_(i))/c"]),
    ],
)
def test_every_reading_of_an_ambiguous_term_is_kept(latex, meanings):
    assert readings(f"{latex} > 0") == [f"{meaning} > 0" for meaning in meanings]


@pytest.mark.parametrize(
    ("latex", "meaning"),
    [
        (r"a/b \cdot c", "a/b*c"),
        (r"n(n+1)", "n*(n + 1)"),
        (r"m + m(1-x)", "m + m*(1 - x)"),
        (r"m + m(x, y)", "m + m_2(x, y)"),
        (r"L(h)", "L(h)"),
        (r"\mid x \mid \mkern-2mu y", "abs(x)*y"),
        (r"2\mathbb{E}(X-1)(Y-1)/t", "2*E(omega ~ Pr, (X(omega) - 1)*(Y(omega) - 1))/t"),
        (r"\sum_{i=1}^n a_i + b_i", "sum(a_(i) + b_(i), i, 1, n)"),
        (r"w^\top x", "inner(w, x)"),
        (r"1 + \dots + n", "sum(i, i, 1, n)"),
        (r"ln(x) + eps", "ln(x) + eps"),
        (r"e + \pi - 1", "e + pi - 1"),
        (r"\ln(x)y", "ln(x)*y"),
        (r"\ln x\ln y/\ln 2", "ln(x)*ln(y)/ln(2)"),
        (r"-x^2", "-x^2"),
        (r"|\texttt{len(x)} - 1|", "abs(len_x - 1)"),
        (r"x^0 + x^n + y^{\lfloor n \rfloor}", "x^0 + x^n + y^floor(n)"),
        (r"2n!", "2*factorial(n)"),
        (r"\sum_{i=1}^n i + 1", "sum(i, i, 1, n) + 1"),
        (r"\sum_{0 \le i < n} i", "sum(i, i, 0, ceil(n) - 1)"),
        (r"\sum_{i=1}^n x_i - x_1", "sum(x_(i), i, 1, n) - x_(1)"),
        (r"\sup_h L(h) - R(h) + c", "sup(h in {x : T : true}, L(h) - R(h)) + c"),
        (r"2\Pr[X > 1] + \|x\|_2^2", "2*Pr(omega ~ Pr, X(omega) > 1) + norm(x)^2"),
        (r"x'_i + x_i^{\prime} + \hat{x}^2_1 + {\hat x}_1", "x_i' + x_i' + x_hat_1^2 + x_hat_1"),
        (r"|H| + |\mathcal H| + e_1 + \pi^*", "abs(H) + card_H + e_1 + pi_star"),
    ],
)
def test_terms_with_one_reading(latex, meaning):
    assert readings(f"{latex} > 0") == [f"{meaning} > 0"]


def test_a_given_settles_that_a_name_is_a_number():
    assert readings(r"c(x+1) > 0", "c > 0") == ["c*(x + 1) > 0"]
    assert len(readings(r"f(x+1) > 0", "f > 0")) == 2
    assert readings(r"f(x+1) > 0", r"f \in \mathbb{R}") == ["f*(x + 1) > 0"]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"2^10 > 1", "add braces"),
        (r"\log_10 x > 0", "add braces"),
        (r"\sum_{i=1}^10 i > 0", "add braces"),
        (r"x^-1 > 0", "in braces"),
        (r"\sqrt(x) > 0", "in braces"),
        (r"2{a+b} > 0", "braces do not print"),
        (r"{2m}^2 > 0", "braces do not print"),
        (r"\ln{1+x} > 0", "braces do not print"),
        (r"\frac{a}{b}^2 > 0", "bare fraction"),
        (r"x \le 0,5", "decimal comma"),
        (r"x \le 0{,}5", "comma in a number"),
        (r"x \le 2\ 3", "side by side"),
        (r"x != y", r"write \ne"),
        (r"\ln^{-1} x > 0", "inverse"),
        (r"x \le O(n)", "asymptotic"),
        (r"x \approx 1", "not a comparison"),
        (r"a \le 2 \quad (b+c)", "wide space"),
        (r"a \le 2 \quad (bc)", "wide space"),
        (r"\ln x \le x, \quad x > 0", "a condition or a second claim"),
        (r"a \le b \quad (c + 1 \le d)", "a condition or a second claim"),
        (r"a \le b, \text{ but also } c^2 \le d", "cannot read the words"),
        (r"a \le b \text{ with probability } 1-\delta", "cannot read the words"),
        (r"1/n < x \quad\text{as } n \to \infty", "cannot read the words"),
        (r"\left(x\right] > 0", "does not match"),
        (r"\frac{1}{2 > 0", "never closed"),
        (r"\foo > 0", r"\foo is outside the grammar"),
        (r"x + 1", "expected a comparison"),
        (r"x \le", "missing"),
        (r"x \in A \cup B \cap C", "add brackets"),
        ("x < 50% y", "comment"),
        ("\frac12 > 0", "backslash"),
        ("", "empty"),
        (r"2^{10^{20}} > 0", "limit"),
        ("f(" + "x, " * 3000 + "x) > 0", "too large"),
        ("9" * 2000 + " > 0", "limit"),
        ("x" + " < x" * 1200, "more relations than the limit"),
        ("x" * 300 + " > 0", "more factors than the limit"),
        ("n (n-1) \\cdots (n-" + "9" * 5000 + ") > 0", "more digits than the limit"),
        ("(" * 5000 + "x" + ")" * 5000 + " > 0", "limit"),
        (r"\ln" * 5000 + " x > 0", "limit"),
        (r"1 \over " * 5000 + " x > 0", "needs braces"),
        (r"\rm" * 5000 + " x > 0", "limit"),
        (r"\lnot(" * 5000 + "x > 0" + ")" * 5000, "limit"),
        ("+".join(f"a/b{c}" for c in "cdfghk") + " > 0", "more readings than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_their_cause(latex, cause):
    with pytest.raises(InputError) as refusal:
        parse_latex_claim(latex)
    assert cause in refusal.value.message


@pytest.mark.parametrize(("opener", "closer"), [("(", ")"), (r"\sqrt{", "}"), (r"\ln(", ")"), ("f(1,", ")")])
def test_nesting_just_within_the_limit_is_read(opener, closer):
    assert readings(opener * (MAX_TEX_DEPTH - 1) + "x" + closer * (MAX_TEX_DEPTH - 1) + " > 0")


def test_a_refusal_points_at_its_column():
    with pytest.raises(InputError) as refusal:
        parse_latex_claim("x > 0", ["y > 0", r"x \le \foo"])
    assert (str(refusal.value.span), refusal.value.source_line) == ("given 2:1:7", r"x \le \foo")


@pytest.mark.parametrize(
    ("given", "meanings", "integers"),
    [
        (r"\delta \in (0,1]", ["0 < delta <= 1"], []),
        (r"x \in \left[0, \infty\right)", ["0 <= x"], []),
        (r"\epsilon, \delta \in (0,1)", ["0 < eps < 1, 0 < delta < 1"], []),
        (r"0 < \epsilon, \delta < 1", ["0 < eps < 1, 0 < delta < 1"], []),
        (r"a \le b, c \le d", ["a <= b, c <= d"], []),
        (r"x, y > 0 \text{ and } z < 1.", ["x > 0, y > 0, z < 1"], []),
        (r"k \in \mathbb{N}", ["k >= 1", "k >= 0"], ["k"]),
        (r"k \in \mathbb{N}_0", ["k >= 0"], ["k"]),
        (r"k \in \mathbb Z_{\geq 2}", ["k >= 2"], ["k"]),
        (r"x \in \mathbb{R}_+", ["x > 0", "x >= 0"], []),
        (r"x \in \mathbb{R} \setminus \{0\}", ["x != 0"], []),
        (r"i \in \{1, \ldots, n\}", ["1 <= i <= n"], ["i"]),
        (r"y \in \{-1, +1\}", ["y == -1 or y == 1"], ["y"]),
        (r"i \ge x \text{ for all } i \in [n]", ["i >= x for all i in 1..n"], []),
    ],
)
def test_givens(given, meanings, integers):
    found, _ = parse_latex_claim("1 < 2", [given])
    read = list(dict.fromkeys(each.assumptions[0] for each in (*found.special, *found.general)))
    meant = [parse_claim(meaning, integers=integers).claim for meaning in meanings]
    assert [set(conjuncts(formula)) for formula in read] == [set(conjuncts(formula)) for formula in meant]


@pytest.mark.parametrize(
    "latex",
    [
        r"\ln x \le x \text{ for all } x > 0",
        r"\ln x \le x \quad \forall x > 0.",
        r"\ln x \le x \qquad (x > 0)",
        r"\ln x \le x \quad \text{for $x > 0$}",
        r"\forall x > 0: \ln x \le x",
        r"\forall x > 0, \quad \ln x \le x",
        r"\text{if } x > 0 \text{ then } \ln x \le x",
        r"\[ x > 0 \implies \ln x \le x \]",
    ],
)
def test_a_side_condition_is_a_given(latex):
    read = reading(latex)
    assert (str(read.claim), *map(str, read.assumptions)) == ("ln(x) <= x", "x > 0")


@pytest.mark.parametrize("spelling", [r"\varepsilon_{1}", r"\epsilon_1", "eps_1", "ε_1"])
def test_an_integer_is_named_in_any_spelling(spelling):
    assert reading(r"\epsilon_1 > 0", [], [spelling]).claim.free == {("eps_1", "int")}


def test_an_integer_that_appears_nowhere_is_refused():
    with pytest.raises(InputError, match="n is declared an integer but appears nowhere"):
        parse_latex_claim("m > 0", [], ["n"])


def test_different_names_stay_apart_and_the_plain_grammar_reads_them():
    names = r"x x_1 x_{12} x_{1,2} x_{i_1} x_{i,1} x_{i+1} x_{i-1} \hat{x} \bar{x} x' x'' x^* x^+ x_* X"
    names += r" \mathcal{X} |\mathcal{X}| x_{\max} x^{\max} x_{\ell} x_l x_{<t} x_{>t} x_{\hat{i}} x_i"
    claim = reading(" + ".join(names.split()) + " > 0").claim
    assert len(set(claim.args[0].args)) == len(names.split())
    assert all(parse_term(name).name == name for name, _ in claim.free)


def test_both_shapes_of_epsilon_are_one_name_and_the_reader_says_so():
    found, remarks = parse_latex_claim(r"\epsilon < 2\varepsilon")
    assert str(found.general[0].claim) == "eps < 2*eps"
    assert "read as one name" in remarks[0]


@pytest.mark.parametrize(
    ("left", "right", "same"),
    [
        (r"\Pr[X>t]", r"\Pr\left( X > t \right)", True),
        (r"\Pr[X>t]", r"\Pr[X \ge t]", False),
        (r"\Pr[X>t]", r"\Pr[t>X]", False),
        (r"\Pr[X>t]", r"\mathbb{E}[X>t]", False),
        (r"\Pr[\mathrm{bad}]", r"\Pr[\mathrm{good}]", False),
        (r"\mathbb{E}[X^2]", r"\mathbb{E}[X]^2", False),
        (r"P(A \cap B)", r"Q(A \cap B)", False),
        (r"\sum_{i=1}^2 a_{ij}", r"\sum_{i=1}^2 a_{ji}", False),
        (r"\sum_{i=1}^2 \Pr[A_i]", r"\sum_{i=1}^2 \Pr[B_i]", False),
    ],
)
def test_terms_are_equal_only_if_they_say_the_same(left, right, same):
    sides = parse_latex_claim(f"{left} = {right}")[0].general[0].claim.args
    assert (sides[0] is sides[1]) == same


@pytest.mark.parametrize(
    "body", [r"\Pr[A_i]", "x_i", "x^{(i)}", r"|\mathcal{H}_i|", "f_i(x)", r"\|w_{i,j}\|"]
)
def test_a_term_under_a_sum_depends_on_the_index_inside_it(body):
    summand, index, *_ = reading(rf"\sum_{{i=1}}^n {body} > 0").claim.args[0].args
    assert summand.mentions(index)
