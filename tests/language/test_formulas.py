"""Precedence, the spellings that people type, and printing a term so that it reads back."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.language.formulas import parse_claim, parse_term
from pacproof.logic import term as t
from pacproof.logic.text import number_text
from pacproof.logic.values import value
from pacproof.runtime.errors import InputError


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-1*4", 2),
        ("8/4/2", 1),
        ("8/4*2", 4),
        ("8 - 4 - 2", 2),
        ("2 * -3 + +1", -5),
        ("- - 3", 3),
        ("1/2^2", Fraction(1, 4)),
        ("0.1 + .2", Fraction(3, 10)),
        ("max(1, 3, 2) + min(4, 5)", 7),
        ("sum(sum(j, j, 1, i), i, 1, 3)", 10),
    ],
)
def test_precedence_and_exact_decimals(text, number):
    assert value(parse_term(text)) == number


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("x**2 ≥ 0", "x^2 >= 0"),
        ("x² + x⁻¹ ≠ 0", "x^2 + x^-1 != 0"),
        ("a − b – c ⩽ −1", "a - b - c <= -1"),
        ("a × b · c ⋅ d ÷ 2 = 1", "a*b*c*d/2 == 1"),
        ("ε + ϵ + δ + λ + Δ + µ ≤ π", "eps + eps + delta + lambda + Delta + mu <= pi"),
        ("𝑥′ < x₁ + y’", "x' < x1 + y'"),
        ("dure\u0301e > 0", "durée > 0"),
        ("1e-3 < 1E+3 < 1e−3", "0.001 < 1000 < 1/1000"),
        ("x\u00a0<\u202f1\t+\u200b\r\n2;", "x < 1 + 2"),
        ("sum(1/i^2, i, 1, ∞) < 2", "sum(1/i^2, i, 1, oo) < 2"),
    ],
)
def test_a_typed_spelling_is_the_clean_formula(typed, clean):
    assert parse_claim(typed).claim is parse_claim(clean).claim


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("log(x) < x", "write ln for the natural logarithm, or log2"),
        ("log10(x) < x", "ln(x)/ln(10)"),
        ("x < 0,05", "with a point"),
        ("x < 0,5", "write it with a point"),
        ("0,05 < x", "write it with a point"),
        ("min(0,05) < x", "decimal comma"),
        ("eˣ > 0", "write the power ˣ as ^x"),
        ("xⁿ > 0", "write the power ⁿ as ^n"),
        ("½ < 1", "write ½ as 1/2"),
        ("① < 2", "is not a name"),
        ("sum(1/i^2, i, 1, inf) < 2", "write oo"),
        ("2x < 1", "a product needs *"),
        ("n! > 0", "factorial(n)"),
        (r"\frac12 < 1", "--latex"),
    ],
)
def test_a_spelling_that_could_mislead_is_refused_with_advice(text, advice):
    with pytest.raises(InputError) as refusal:
        parse_claim(text)
    assert advice in refusal.value.message


def test_names_are_real_unless_declared():
    statement = parse_claim("m*ε > n", ["m > 0, n > 0"], ["m, n"])
    assert {x.name: x.sort for x in statement.variables} == {"m": "int", "n": "int", "eps": "real"}
    assert len(statement.givens) == 2


X, Y = t.var("x"), t.var("y")
numbers = st.fractions(-50, 50, max_denominator=40) | st.sampled_from([10**7, Fraction(-3, 10**9)])
terms = st.recursive(
    st.sampled_from([X, Y]) | numbers.map(t.num),
    lambda parts: (
        st.builds(t.apply, st.sampled_from(["add", "mul", "div", "min"]), parts, parts)
        | st.builds(t.apply, st.sampled_from(["neg", "abs", "floor"]), parts)
        | st.builds(t.apply, st.just("pow"), parts, st.sampled_from([2, -1, -Y, Y * Y, Y**2]))
    ),
    max_leaves=8,
)


def at_a_point(term):
    try:
        return str(value(term, {X: Fraction(-7, 3), Y: Fraction(2)}))
    except ArithmeticError as error:
        return type(error)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(terms)
def test_printed_text_reads_back_with_the_same_value_and_holes(term):
    assert at_a_point(parse_term(str(term))) == at_a_point(term)


@pytest.mark.parametrize(
    "text",
    [
        "0 < eps <= 1/2",
        "(-2)^x != -2^x",
        "a - (b - c) == a/(b*c)",
        "(x^2)^y > x^(2^y)",
        "sum(1/i^2, i, 1, oo) < pi^2/6 + 1e-9",
        "x^i <= 1 for all i in 1..floor(x)",
    ],
)
def test_clean_text_prints_as_it_was_written(text):
    assert str(parse_claim(text).claim) == text


def test_numbers_past_pythons_limit_on_digits_are_printed():
    assert number_text(Fraction(1, 10**5000)) == "1e-5000"
    assert number_text(Fraction(10**5000 + 1, 3)) == f"1{'0' * 4999}1/3"
