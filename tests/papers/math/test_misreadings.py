"""Different notation never reads alike, and nothing is read as more than the page says."""

from itertools import combinations, product

import pytest

from pacproof.logic.traversal import subterms
from pacproof.papers.math.api import elaborate, parse_formula
from pacproof.papers.math.syntax import Property, Says
from pacproof.papers.tex.tokens import tokenize


def parsed(latex):
    return parse_formula(list(tokenize(latex, "formula"))) if isinstance(latex, str) else latex


def read(claim, *assumptions):
    return elaborate(parsed(claim), list(map(parsed, assumptions)))


def are_alike(left, right):
    """In every general reading, so that the equation would be proved."""
    claims = [reading.claim for reading in read(f"{left} = {right}").general]
    return all(claim.op == "==" and claim.args[0] is claim.args[1] for claim in claims)


def can_be_refuted(claim, *assumptions):
    special = read(claim, *assumptions).special
    return bool(special) and not any(each.opaque & dict(each.claim.free).keys() for each in special)


FONTS = [
    "{}",
    r"\hat{{{}}}",
    r"\bar{{{}}}",
    r"\tilde{{{}}}",
    r"\mathbf{{{}}}",
    r"\mathrm{{{}}}",
    r"\mathsf{{{}}}",
]
SCRIPTS = ["", "'", "''", "^*", "^+", "_1", "_{12}", "_{1,2}", "_{(1)}", "_i", "_{i+1}", "_{ij}", "_{ji}"]
SCRIPTS += ["_{i_1}", "_{<i}", "_{-i}", "_{1:i}", "^{(i)}", "_*", r"_{\max}", r"^{\max}", r"_{\mathrm{hat}}"]


@pytest.mark.parametrize("letter", ["x", r"\mu"])
def test_every_decoration_of_a_letter_makes_another_name(letter):
    names = [font.format(letter) + script for font, script in product(FONTS, SCRIPTS)]
    names = [name for name in names if not name.startswith(r"\mathrm{\mu")]  # Greek has no upright form
    for reading in read(f"f({', '.join(names)}) = 0").general:
        assert len(set(reading.claim.args[0].args[1:])) == len(names)


OPERATORS = [
    *(r"\mathbb{E}[#]", r"\mathbb{E}[# \mid Y]", r"\mathbb{E}_t[#]", r"\mathbb{E}_Q[#]", r"\mathrm{Var}(#)"),
    *(r"\sum_{i=1}^n (#)", r"\sum_{i=0}^n (#)", r"\sum_{i \in S} (#)", r"\prod_{i=1}^n (#)", r"\max_i (#)"),
    *(r"\sup_i (#)", r"\inf_{i \in S} (#)", r"\lim_{i \to \infty} (#)", r"\limsup_{i \to \infty} (#)"),
    *(r"\int_0^1 (#) \, di", r"\int_0^\infty (#) \, di", r"\int (#) \, d\mu(i)", r"\int (#) \, d\nu(i)"),
    *(r"\|#\|_1", r"\|#\|_\infty", r"\|#\|_p", "|#|", r"\ln(#)", r"\ln^{(2)}(#)", r"\ln^2(#)", "(#)_+"),
]
BODIES = ["X_i", "X_i + c", "c X_i", "X_i^2", "X_{i+1}", "f(X_i)", "f(X_i; c)", "f(X_i, c)"]


@pytest.mark.parametrize("first", OPERATORS)
def test_different_operators_never_read_alike(first):
    later = OPERATORS[OPERATORS.index(first) + 1 :]
    assert [other for other in later if are_alike(first.replace("#", "X_i"), other.replace("#", "X_i"))] == []
    assert are_alike(first.replace("#", "X_i"), first.replace("#", "X_{i}"))


@pytest.mark.parametrize("operator", OPERATORS)
def test_an_operator_keeps_its_body_and_takes_in_no_more(operator):
    terms = [operator.replace("#", body) for body in BODIES] + [operator.replace("#", "X_i") + " + c"]
    for reading in read(f"g({', '.join(terms)}) = 0").general:
        assert len(set(reading.claim.args[0].args[1:])) == len(terms)


PRODUCTS = [
    r"a \cdot b",
    r"a \circ b",
    r"a \otimes b",
    r"a \odot b",
    r"a \star b",
    r"a \oplus b",
    r"a \wedge b",
]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        *combinations(PRODUCTS, 2),
        (r"\mathbb{E}_S[g(S) - g(S')]", r"\mathbb{E}_{S, S'}[g(S) - g(S')]"),
        (r"\lfloor x \rceil", r"\lfloor x \rfloor"),
        ("[x]", "x"),
        (r"\textbf{x}", r"\text{x}"),
        (r"\mathbb{E}_Q[X]", r"\mathbb{E}[X]"),
        (r"f^{-1}(x)", r"(f(x))^{-1}"),
        (r"\prod_{i=1}^n a_i / c", r"\prod_{i=1}^n (a_i / c)"),
        (r"\prod_{i=1}^n a_i / \prod_{j=1}^n b_j", r"\prod_{i=1}^n (a_i / \prod_{j=1}^n b_j)"),
        (r"\Pr[\tau < \infty]", r"\Pr[\sigma < \infty]"),
    ],
)
def test_pairs_that_differ(left, right):
    assert not are_alike(left, right)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (r"f(x_1) + \dots + f(x_n)", r"\sum_{i=1}^n f(x_i)"),
        (r"1 + 3 + \dots + (2n - 1)", r"\sum_{k=1}^n (2k - 1)"),
        (r"1 + 2 + 4 + \dots + 2^n", r"\sum_{k=0}^n 2^k"),
        (r"n (n-1) \cdots (n-k+1)", r"\prod_{i=n-k+1}^n i"),
        (r"(1 - p_1) \cdots (1 - p_n)", r"\prod_{i=1}^n (1 - p_i)"),
        (r"\sum_i a_i", r"\sum_j a_j"),
        (r"\sum_{i \ne j} a_i a_j", r"\sum_{i=1}^n \sum_{j \ne i} a_i a_j"),
        (r"\min_{1 \le t \le T} a_t", r"\min_{t \in [T]} a_t"),
        (r"\Pr(A, B)", r"P(A \cap B)"),
        (r"\mathbb{E}^2[X]", r"(\mathbb{E} X)^2"),
        (r"\int X \, d\mathbb{P}", r"\mathbb{E}[X]"),
        (r"\int f(x) \, d\mu(x)", r"\int f(y) \, \mu(dy)"),
        (r"\lim_{n \to \infty} a_n", r"\lim_{m \to \infty} a_m"),
        (r"(f \circ g)(x)", "f(g(x))"),
        (r"x^\star", "x^*"),
        (r"\Pr_{i \in [n]}[a_i > 0]", r"\Pr_{j \sim \mathrm{Unif}([n])}[a_j > 0]"),
        (r"\frac{d^2}{dx^2} x^3", r"\frac{d}{dx} \frac{d}{dx} x^3"),
        (
            r"\max_{u \in K} \sum_{t=1}^T f_t(x_t) - f_t(u)",
            r"\max_{u \in K} (\sum_{t=1}^T (f_t(x_t) - f_t(u)))",
        ),
        (r"\mathbb{E}_{x \sim D} f(x) + g(x)", r"\mathbb{E}_{x \sim D}[f(x) + g(x)]"),
        (r"\mathrm{Cov}(X, Y)", r"\mathbb{E}[XY] - \mathbb{E}[X] \mathbb{E}[Y]"),
        (r"\mathbb{E}[X; X > 1]", r"\mathbb{E}[X \mathbb{1}\{X > 1\}]"),
        ("x'Ax", r"x^\top A x"),
        (
            r"\Pr[\exists t \ge 1 : X_t > 0] + \sum_{t \ge 1} a_t",
            r"\Pr[\exists t \in \mathbb{Z}, t \ge 1 : X_t > 0] + \sum_{t \ge 1} a_t",
        ),
        (r"\int_1^T \frac{dt}{t}", r"\int_1^T \frac{1}{t} \, dt"),
        (r"[x^3]_{x=a}^b", "b^3 - a^3"),
        (r"\int_a^b x \, dx + x^2 \big|_a^b", r"\int_a^b x \, dx + (b^2 - a^2)"),
        (r"\binom{m}{\le d}", r"\sum_{k=0}^d \binom{m}{k}"),
        (r"\|x\|_A^2", r"x^\top A x"),
    ],
)
def test_pairs_that_say_the_same(left, right):
    assert are_alike(left, right)


@pytest.mark.parametrize(
    "formulas",
    [
        ["AB = BA"],
        ["(A + B)^2 = A^2 + 2AB + B^2"],
        ["x y^\\top = y x^\\top"],
        ["|z|^2 = z^2", r"z \in \mathbb{C}"],
        ["e^{it} > 0"],
        ["T f g = f T g"],
        [r"(x \cdot y)^2 = (x \cdot x)(y \cdot y)"],
        [r"\mathbf{p} \cdot \mathbf{q} \le 1"],
    ],
    ids=str,
)
def test_what_may_be_no_number_meets_no_scalar_algebra(formulas):
    (reading,) = read(*formulas).general
    assert {sort for _, sort in reading.claim.free} & {"matrix", "vector"}


@pytest.mark.parametrize(
    "claim",
    [
        r"\mathrm{KL}(P \| Q) \ge 0",
        r"p(x \mid y) p(y) = p(x, y)",
        "f(f^{-1}(x)) = x",
        r"|A \sqcup B| = |A| + |B|",
        "x^+ - x^- = x",
        "x^0 = 1",
        r"\ln \sum_{i=1}^n a_i + b_i \le c",
        r"e_i^\top x = x_i",
        r"\mathbb{E}_{i \sim p}[a_i] = \sum_{i=1}^n p_i a_i",
        r"f(x) \ge f^*",
        r"x_i \le x_{\max}",
        r"X_{(1)} \le X_{(2)}",
        r"n \bar{x} = \sum_{i=1}^n x_i",
        r"\frac{d}{dt}(t u) = u + t u'",
        "|e^{it}| = 1",
    ],
)
def test_no_counterexample_may_break_what_readers_know(claim):
    assert not can_be_refuted(claim)


@pytest.mark.parametrize("claim", [r"x \le x^*", r"\bar{x} \le y", "f(x) = f(y)", r"|A \cup B| = |A| + |B|"])
def test_plain_letters_are_free(claim):
    assert can_be_refuted(claim)


@pytest.mark.parametrize("claim", [r"\int_0^1 f \, dx = f", r"\int_0^1 H_t \, dB_t = H_t"])
def test_an_integrand_that_hides_its_variable_is_no_constant(claim):
    assert all(part.op != "integral" for part in subterms(read(claim).general[0].claim))


def test_a_random_looking_factor_may_be_random_although_it_stands_outside():
    found = read(r"\mathbb{E}[XY] = Y \mathbb{E}[X]")
    assert dict(found.general[0].claim.free)["Y"] != "real" == dict(found.special[0].claim.free)["Y"]


@pytest.mark.parametrize(
    "factor", [r"\nabla^2 f(z)", r"\mathrm{diag}(v)", r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}"]
)
def test_notation_for_a_matrix_is_no_factor_that_commutes(factor):
    claim = read(rf"x^\top {factor} y = 0").general[0].claim
    assert "act" in {part.op for part in subterms(claim)}


@pytest.mark.parametrize(
    "factor", ["e^{@}", r"\frac{1}{@}", r"\sin(@)", r"(1 - \eta @)", r"\mathrm{Cov}(@ x)", "(1 - @ t)"]
)
def test_a_function_of_a_matrix_does_not_commute(factor):
    a, b = (factor.replace("@", letter) for letter in "AB")
    (reading,) = read(f"{a} {b} = {b} {a}", r"A, B \in \mathbb{R}^{d \times d}").general
    assert reading.claim.op == "and" or reading.claim.args[0].sort == "matrix"


def test_a_complex_number_is_not_taken_for_a_real_one():
    for space, is_whole_claim in (("R", True), ("C", False)):
        (reading,) = read(r"(1 - z t)^2 \ge 0", rf"z \in \mathbb{{{space}}}").general
        assert (reading.claim.op == ">=") == is_whole_claim


@pytest.mark.parametrize(
    ("claim", "assumptions", "needs_more"),
    [
        ("x + y - y = x", [r"x, y \in [0, \infty]"], True),
        ("y < y + 1", [r"y \in \mathbb{R} \cup \{+\infty\}"], True),
        ("y / y = 1", [r"y \in \overline{\mathbb{R}}"], True),
        ("x + y - y = x", [r"x, y \in [0, \infty)"], False),
        ("x + y - y = x", [r"x, y \in [0, \infty]", r"y < \infty"], False),
        (r"x \le x + y", [r"x, y \in [0, \infty]"], False),
    ],
)
def test_what_may_be_infinite_does_not_cancel(claim, assumptions, needs_more):
    assert (read(claim, *assumptions).general[0].claim.op == "and") == needs_more


@pytest.mark.parametrize(
    ("claim", "random"),
    [
        (r"\Pr[\exists h \in H : L_S(h) - L_D(h) > \varepsilon] \le \delta", {"S"}),
        (r"\Pr[\exists h \in H : L(h) > \varepsilon] \le \delta", {"L"}),
        (r"\mathbb{E}[N(T)] \le 1", {"N"}),
    ],
)
def test_a_counterexample_keeps_the_customary_constants_fixed(claim, random):
    (reading,) = read(claim).special
    assert {name for name, sort in reading.claim.free if "Outcome ->" in str(sort)} == random


@pytest.mark.parametrize(
    "formulas",
    [
        [r"\Pr[X = x] \le 1"],
        [r"\Pr[X > n_1] \le 1", r"n_1 \in \mathbb{Z}"],
        [r"\mathbb{E}[n \sum_{i=1}^n X_i] = 0"],
    ],
    ids=str,
)
def test_values_and_counts_are_not_random(formulas):
    (reading,) = read(*formulas).general
    assert {name[0] for name, sort in reading.claim.free if "Outcome ->" in str(sort)} == {"X"}


def test_almost_surely_is_no_factor():
    assert parsed(r"0 \le X \le 1 \text{ a.s.}") == parsed(r"0 \le X \le 1")


def test_the_norm_of_a_random_number_is_not_its_absolute_value():
    assert not can_be_refuted(r"\|X\|_2^2 = \mathbb{E}[X^2]", r"X \in [0, 1]")


def test_a_binomial_series_makes_its_exponent_no_integer():
    assert read(r"\binom{\alpha}{k} > 0").general[0].claim.free == {("alpha", "real"), ("k", "int")}


def test_families_with_the_same_scripts_share_an_upper_index():
    (reading,) = read(r"\sum_{k=1}^n (R_j^k - S_j^k) \le S_j^1").special
    assert "pow" not in {part.op for part in subterms(reading.claim)}
    assert "pow" in {part.op for part in subterms(read(r"\sum_{k=1}^n R_j^k \le 1").special[0].claim)}


def test_a_maximum_with_no_range_has_that_of_the_sum_beside_it():
    assert str(read(r"\max_j a_j \le \sum_i a_i").general[0].claim).count(" in all_j, ") == 2


def test_the_risk_on_a_sample_is_not_that_under_a_distribution():
    (reading,) = read("L_S(h) = 0", r"\forall D : L_D(h) = \mathbb{E}_{z \sim D}[\ell(h, z)]").general
    assert (reading.claim.free & reading.assumptions[0].free) == {("h", dict(reading.claim.free)["h"])}


def test_a_guessed_range_in_an_assumption_leaves_the_claim_open_to_counterexamples():
    (reading,) = read(r"x \le c", r"c = \sup_\lambda (\lambda x - \lambda^2)").special
    assert reading.partial == {0}
    assert not read(r"x \le \sup_\lambda (\lambda x - \lambda^2)").special


def test_a_subgradient_lies_below_its_function():
    (reading,) = read(r"f(x) > \|x\|", r"g \in \partial f(x)").general
    assert str(reading.assumptions[0]) == "f(y) >= f(x) + inner(g, y - x) for all y : vector"


def test_the_order_of_matrices_captures_no_vector():
    assert ("x", "vector") in read(r"x x^\top \preceq I").general[0].claim.free


def test_a_convex_function_is_convex_everywhere_and_a_convex_set_is_no_function():
    function, whole = (Says(Property.CONVEX, parsed(name)) for name in ("f", r"\mathcal{K}"))
    (reading,) = read(r"f(x) \le f(y)", function, whole, r"x \in \mathcal{K}").general
    assert str(reading.assumptions[0]).count("<= 1") == 1
    assert str(reading.assumptions[1]).count("in K_cal") == 3


def test_a_chain_with_dots_orders_each_term_and_the_next():
    (reading,) = read("x_1 > 0", r"x_n > \dots > x_1 \ge 0").general
    assert (
        str(reading.assumptions[0])
        == "((1 <= i < n implies x_(i + 1) > x_(i)) for all i : int) and x_(1) >= 0"
    )


def test_coordinates_are_tied_to_a_vector_only_where_its_dimension_is_known():
    claim = r"\|x\|^2 = \sum_{i=1}^d x_i^2"
    assert list(map(str, read(claim, r"x \in \mathbb{R}^d").general[0].background)) == [
        "inner(x, x) == sum(x_(i)*x_(i), i, 1, d)"
    ]
    assert not read(claim).general[0].background


@pytest.mark.parametrize(
    ("left", "right", "is_same"),
    [
        (r"\frac{df}{dx}(x)", r"\frac{d}{dx} f(x)", True),
        (r"\frac{df}{dx}(y)", r"\frac{d}{dx} f(x)", False),
        (r"x{}^{\top} y", r"x^{\top} y", True),
        (r"R(f \circ g \circ h)", r"R(f \circ (g \circ h))", True),
        (r"\inf_{E \text{ event}} \mu(E)", r"\inf_{F \text{ event}} \mu(F)", True),
        (r"\sum_{k \text{ odd}} a_k", r"\sum_{k \text{ even}} a_k", False),
    ],
)
def test_the_notation_of_real_chapters(left, right, is_same):
    assert are_alike(left, right) == is_same


def test_the_modulus_of_a_complex_term_is_no_real_absolute_value():
    for space, is_real in ((r"\mathbb{R}", True), (r"\mathbb{C}", False)):
        claim = read(r"|1 - z|^2 = (1 - z)^2", rf"z \in {space}").general[0].claim
        assert any(part.op == "abs" for part in subterms(claim)) == is_real
