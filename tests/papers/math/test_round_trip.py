"""What we print as LaTeX reads back, in one way only, as the same term."""

from fractions import Fraction

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML

from pacproof.language.formulas import parse_claim
from pacproof.language.sizes import past_limit
from pacproof.logic import term as t
from pacproof.logic.latex import to_latex
from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import FUNCTIONS
from pacproof.logic.traversal import subterms, variables
from pacproof.logic.types import function
from pacproof.papers.math.api import parse_latex_claim

NAMES = ["x", "d", "f", "l", "n", "O", "eps", "Delta", "ell", "m_0", "x1", "x'", "eps_hat_t", "h_star"]
NAMES += ["d_VC", "my_long_name", "w_alpha"]
GROWTH = t.var("growth", function("real", "real", "real"))
INDEX = t.var("i", "int")
numbers = st.sampled_from([0, 1, 2, 3, -1, 100, 1234, Fraction(1, 2), Fraction(-2, 3), Fraction(241, 100)])
leaves = numbers.map(t.num) | st.sampled_from([t.E, t.PI, t.var("card_H", "int"), *map(t.var, NAMES)])


def larger(parts):
    unary = st.sampled_from(["neg", *(name for name, count in FUNCTIONS.items() if count == 1)])
    binary = st.sampled_from(["add", "mul", "div", "pow", "min", "max", "binom"])
    return st.one_of(
        st.builds(t.apply, unary, parts),
        st.builds(t.apply, binary, parts, parts),
        st.builds(t.apply, st.sampled_from(["add", "mul"]), parts, parts, parts),
        st.builds(
            lambda body, lo, hi: t.total(body * INDEX, INDEX, lo, hi), parts, leaves, parts | st.just(t.OO)
        ),
        st.builds(lambda a, b: GROWTH(a + 1, b + 1), parts, parts),
    )


terms = st.recursive(leaves, larger, max_leaves=10)


def read_back(formula):
    integers = [variable.name for variable in variables(formula) if variable.sort == "int"]
    (reading,) = parse_latex_claim(to_latex(formula), integers=integers)[0].general
    return reading.claim


@settings(max_examples=300, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(st.sampled_from(RELATIONS), terms, terms)
def test_any_comparison_reads_back_and_converts_to_mathml(relation, left, right):
    formula = t.apply(relation, left, right)
    assume(not any(map(past_limit, subterms(formula))))
    assert read_back(formula) is formula, to_latex(formula)
    assert "<math" in LatexToMathML().convert_with_local_state(to_latex(formula), displaystyle=True)


x, y = t.var("x"), t.var("y")


@pytest.mark.parametrize(
    "formula",
    [
        parse_claim("0 < x <= y < 1").claim,
        parse_claim("x <= 1e-9, y >= 1e12").claim,
        t.any_of(x < 0, y > 1),
        t.negation(x < y),
        t.all_of(t.integer(x), t.any_of(x < 0, x > 1)),
    ],
    ids=str,
)
def test_connectives_read_back(formula):
    assert read_back(formula) is formula


@pytest.mark.parametrize(
    ("plain", "latex"),
    [
        ("2*e*m/d <= eps^2", r"\frac{2 e m}{d} \le \varepsilon^{2}"),
        ("m*(1 - x) != 2*3", r"m \cdot (1 - x) \ne 2 \cdot 3"),
        ("ln(2/delta) > abs(x_hat_1)", r"\ln\left(\frac{2}{\delta}\right) > \lvert \hat{x}_{1}\rvert"),
        ("i > 0 for all i in 1..n", r"i > 0 \text{ for all } i \in \{1, \dots, n\}"),
    ],
)
def test_formulas_print_as_authors_write_them(plain, latex):
    assert to_latex(parse_claim(plain).claim) == latex
