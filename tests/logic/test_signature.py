import ast
import pickle
from pathlib import Path

import pytest

import pacproof
from pacproof.kernel.definedness import defined
from pacproof.logic import build as b
from pacproof.logic import term as t
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import OO, apply, forall, total, var
from pacproof.logic.traversal import substitute, with_types
from pacproof.logic.types import IllTyped, dist, function, set_of, type_variable

X, A = type_variable("X"), type_variable("A")
x, y, n, i, j = var("x"), var("y"), var("n", "int"), var("i", "int"), var("j", "int")
w, D, S, f = var("w", X), var("D", dist(X)), var("S", set_of(X)), var("f", function(X, "real"))
u, v, a = var("u", "vector"), var("v", "vector"), var("a", function("int", "real"))


@pytest.mark.parametrize(
    "build",
    [
        lambda: OO - 1,
        lambda: t.eq(OO, OO),
        lambda: total(n, n, OO, 1),
        lambda: total(x, x, 0, 1),
        lambda: total(n, n + 1, 0, 1),
        lambda: t.converges(total(n, n, 0, 1)),
        lambda: apply("exp", x, y),
        lambda: apply("add"),
        lambda: apply("tan", x),
        lambda: (x > 0) + 1,
        lambda: var("H", "class") + 1,
        lambda: t.negation(x),
        lambda: forall(x + 1, x > 0),
        lambda: u <= v,
        lambda: u * v,
        lambda: t.eq(u, x),
        lambda: t.eq(x, var("z", A)),  # the signature's own A is no wildcard
        lambda: f(x),
        lambda: f(w, w),
        lambda: b.expectation(x, x, D),
        lambda: b.sum_over(i, i, var("R", set_of("real"))),
        lambda: b.member(x, S),
    ],
)
def test_an_ill_typed_term_cannot_be_built(build):
    with pytest.raises(IllTyped):
        build()


def test_the_error_names_the_term_and_both_types():
    with pytest.raises(IllTyped, match="u has type vector, and real is needed"):
        t.exp(u)


def test_renaming_a_bound_variable_gives_the_same_term():
    assert total(total(a(i) * j, j, 1, i), i, 1, n) is total(total(a(j) * i, i, 1, j), j, 1, n)
    assert total(total(a(i) * j, j, 1, n), i, 1, n) is not total(total(a(j) * i, j, 1, n), i, 1, n)


def test_the_authors_letter_is_printed_also_after_pickling():
    k = var("k", "int")
    pickled = pickle.dumps(total(a(k) / 7, k, 1, n))
    assert str(pickle.loads(pickled)) == "sum(a(k)/7, k, 1, n)"


def test_an_opened_variable_is_not_captured_by_a_new_binder():
    body, opened = total(a(i), i, 1, n).args[:2]
    assert substitute(total(body * j, j, 1, n), {opened: n}) is total(a(n) * j, j, 1, n)


def test_a_function_is_substituted_and_applied():
    assert substitute(b.expectation(f(w), w, D), {f: b.lam(w, x)}) is b.expectation(x, w, D)
    assert b.lam(w, f(w)) is f


def test_a_function_of_integers_is_not_applied_to_a_real():
    stuck = b.lam(i, 2 * i)(x)
    assert stuck.op == "app" and defined(stuck) == [t.integer(x)]


def test_types_can_be_instantiated():
    g = var("f", function("int", "real"))
    assert with_types(b.sup(f(w), w, S), {X: "int"}) is b.sup(g(i), i, var("S", set_of("int")))


def test_a_body_needs_a_value_only_where_it_matters():
    each = b.forall_in(w, S, f(w) > 0)
    assert defined(b.sum_over(t.ln(f(w)), w, S)) == [each, b.summable(t.ln(f(w)), w, S)]
    assert defined(b.if_(x > 0, t.ln(x), 0)) == [t.implies(x > 0, x > 0)]
    assert defined(b.probability(1 / f(w) > 1, w, D)) == [t.eq(b.probability(t.ne(f(w), 0), w, D), 1)]


def _misspelt_operators(source):
    known = {*OPERATORS, "num", "var", "app", "call", "named"}
    tests = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Compare))
    for test in (test for test in tests if getattr(test.left, "attr", "") == "op"):
        said = (part for side in test.comparators for part in getattr(side, "elts", [side]))
        yield from (part.value for part in said if isinstance(part, ast.Constant) and part.value not in known)


def test_the_package_asks_only_about_operators_that_are_declared():
    assert list(_misspelt_operators('term.op == "log" or term.op in ("exp", "Sup")')) == ["log", "Sup"]
    sources = (path.read_text(encoding="utf-8") for path in Path(pacproof.__file__).parent.rglob("*.py"))
    assert [op for source in sources if ".op " in source for op in _misspelt_operators(source)] == []
