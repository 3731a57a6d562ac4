import pickle
from fractions import Fraction

import pytest

from pacproof.logic import term as t
from pacproof.logic.term import forall, num, total, var
from pacproof.logic.traversal import substitute, subterms, unfold, variables
from pacproof.logic.values import value

x, y, i, j, n = var("x"), var("y"), var("i", "int"), var("j", "int"), var("n", "int")


def test_terms_are_interned_also_through_pickle():
    assert pickle.loads(pickle.dumps(t.ln(x) + n / 2)) is t.ln(x) + n / 2
    assert var("n") is not n


def test_building_keeps_holes():
    assert [(x / x).op, (0 * t.ln(x)).op, (num(1) / 0).op] == ["div", "mul", "div"]


def test_a_formula_has_no_python_truth():
    with pytest.raises(TypeError):
        bool(x > 0)


def test_only_what_is_always_an_integer_has_that_sort():
    assert {term.sort for term in (n * i - 3, n**2, t.floor(x), t.maximum(n, 0), num(4) / 2)} == {"int"}
    assert {term.sort for term in (n / 2, n**-1, 2**n, n + x, t.sqrt(n), t.minimum(n, x))} == {"real"}


def test_an_index_is_bound_in_the_body_and_not_in_the_limits():
    assert variables(total(i * x, i, 1, n)) == [x, n]
    assert substitute(total(i, i, 1, i), {i: n}) is total(i, i, 1, n)
    assert substitute(forall(i, i > n), {i: j}) is forall(i, i > n)


def test_substitution_is_simultaneous():
    assert substitute(x - y, {x: y, y: x}) is y - x


def test_substitution_captures_nothing_even_when_the_fresh_name_is_bound_inside():
    primed = var("i'", "int")
    moved = substitute(total(total(n * i * primed, primed, 1, 2), i, 1, 3), {n: i})
    assert value(moved, {i: Fraction(10)}) == 10 * 6 * 3


def test_a_term_about_the_outer_variable_is_not_replaced_under_its_binder():
    assert substitute(i**2 + total(i**2, i, 1, n), {i**2: x}) is x + total(i**2, i, 1, n)


def test_subterms_come_once_and_children_first():
    assert list(subterms(x * x + y)) == [x, x * x, y, x * x + y]


def test_unfolding_leaves_the_meaning():
    assert unfold(t.named("f", (x,), t.named("g", (), x + 1)) * 2) is (x + 1) * 2
