"""Each rule accepts a right inference and refuses the wrong ones nearest to it."""

from fractions import Fraction

import pytest

from pacproof.kernel import rules
from pacproof.kernel.algebra import check_identity
from pacproof.kernel.certificate import Line, Rejected
from pacproof.kernel.definedness import obligation
from pacproof.kernel.replay import replay
from pacproof.kernel.smtlib import THEORIES, refutation_problem
from pacproof.kernel.solver import ask
from pacproof.logic import term as t
from pacproof.logic.problem import Problem
from pacproof.logic.term import OO, eq, forall, ne, num, total, var

x, y, n, m, H = var("x"), var("y"), var("n", "int"), var("m", "int"), var("H", "class")
SUM = total(n, n, 1, y)


def fact(formula):
    return rules.following([], formula)


def by_arithmetic(problem, *lemmas, theory="mixed"):
    goal = Line("arithmetic", theory, (obligation(problem),), tuple(range(len(lemmas))))
    return replay(problem, (*lemmas, goal), {"positive": Problem((x > 1,), t.ln(x) > 0)})


def test_discharge_removes_only_its_own_assumption():
    both = rules.following([rules.assume(x > 0), rules.assume(y > 0)], x * y > 0)
    assert rules.discharge(both, x > 0).assumptions == {y > 0}
    assert rules.discharge(both, t.any_of(x > 0, y > 0)).assumptions == both.assumptions


def test_generalize():
    assert rules.generalize(fact(x**2 >= 0), x, y).formula is forall(y, y**2 >= 0)
    for premise, variable, bound in [
        (rules.assume(x > 0), x, x),
        (fact(n**2 >= n), n, x),
        (fact(x + y >= y + x), x, y),
        (fact(t.exp(x) > 0), t.exp(x), y),
    ]:
        with pytest.raises(Rejected):
            rules.generalize(premise, variable, bound)


def test_an_integer_variable_is_specialized_only_to_integers():
    assert rules.specialize(fact(forall(n, n**2 >= n)), m).formula is (m**2 >= m)
    assert rules.specialize(fact(forall(n, n**2 >= n)), x).formula is t.implies(t.integer(x), x**2 >= x)
    for premise, value in [(x > 0, y), (forall(x, x >= x), H), (forall(x, x >= x), y > 0)]:
        with pytest.raises(Rejected):
            rules.specialize(fact(premise), value)


def test_specializing_captures_nothing():
    instance = rules.specialize(fact(forall(m, eq(total(m, n, 1, 2), 2 * m))), n).formula
    assert instance.args[0].args[0] is n and instance.args[0].args[1] is not n


def test_congruence_needs_equations():
    assert rules.congruence([fact(eq(x, y))], t.exp(x)).formula is eq(t.exp(x), t.exp(y))
    with pytest.raises(Rejected):
        rules.congruence([fact(x <= y)], t.exp(x))


def test_logic_runs_forwards_only():
    assert rules.follows_by_logic([x > 1, t.implies(x > 1, y > 0)], y > 0)
    assert not rules.follows_by_logic([y > 0, t.implies(x > 1, y > 0)], x > 1)
    assert not rules.follows_by_logic([t.any_of(x > 1, y > 0)], x > 1)


@pytest.mark.parametrize(
    ("left", "right", "enough", "too_little"),
    [
        (x / x, num(1), [ne(x, 0)], [x >= 0]),
        (x * x**-1, num(1), [x < 0], [x < 1]),
        ((x**2 - 1) / (x - 1), x + 1, [x**2 - 1 > 0], [x + 1 > 0]),
        (1 / (1 / x), x, [ne(x * y, 0)], [ne(x + y, 0)]),
        (t.exp(x) * 2, y * 2, [eq(t.exp(x), y)], [t.exp(x) <= y]),
        # Certificates of version 1 rename an index by such an equation, whose two sums are one term.
        (SUM * x, SUM, [eq(SUM, 1 * total(m, m, 1, y)), eq(x, 1)], [eq(SUM, 1 * SUM), eq(x, 2 * x - 1 + y)]),
        ((x ** Fraction(1, 2)) ** 4, x**2, [eq((x ** Fraction(1, 2)) ** 2, x)], []),
    ],
    ids=str,
)
def test_algebra_needs_its_premises(left, right, enough, too_little):
    check_identity(left, right, enough)
    with pytest.raises(Rejected):
        check_identity(left, right, too_little)


@pytest.mark.parametrize(
    "huge", [((x + y + n + 1) ** 200) ** 200, ((((x + 3 - x) ** 200) ** 200) ** 200) ** 200]
)
def test_algebra_refuses_an_expansion_that_would_exhaust_memory(huge):
    with pytest.raises(Rejected, match="too large"):
        check_identity(huge, x, [])


@pytest.mark.parametrize("theory", THEORIES)
@pytest.mark.parametrize(
    ("premises", "goal"),
    [
        ([x >= 0], x > 0),
        ([x > 0], x >= 1),
        ([n > 0], n / 2 >= 1),
        ([], t.integer(n / 2)),
        ([], eq(x / x, 1)),
        ([], ne(x**-2, 0)),
        ([], eq(x / 0 * 0, x)),
        ([eq(x, 0)], eq(x**0, 0)),
        ([], x**3 >= 0),
        ([], t.minimum(x, y) >= x),
        ([], t.maximum(x, y) <= x),
        ([], t.absolute(x) > 0),
        ([], x * Fraction(-1, 3) <= x),
        ([forall(n, n > 0)], n > 1),
        ([], eq(var("n"), n)),
        ([], t.FALSE),
    ],
    ids=str,
)
def test_arithmetic_does_not_show(theory, premises, goal):
    assert ask(theory, refutation_problem(theory, premises, goal, []), 20_000) == "sat"


@pytest.mark.parametrize(
    ("theory", "goal", "answer"),
    [
        ("linear", t.implies(n > 0, n >= 1), "unsat"),
        ("real", t.implies(n > 0, n >= 1), "sat"),
        ("real", x**2 + 1 >= 2 * x, "unsat"),
        ("linear", x**2 + 1 >= 2 * x, "sat"),
        ("real", eq(x**0, 1), "unsat"),
    ],
    ids=str,
)
def test_theories_forget_what_they_say_they_do(theory, goal, answer):
    assert ask(theory, refutation_problem(theory, [], goal, []), 20_000) == answer


def test_a_solver_error_is_no_refutation():
    assert ask("linear", "(assert false) (assert (nonsense))", 1000) != "unsat"
    assert ask("linear", "", 1000) == "sat"


@pytest.mark.parametrize(
    "term",
    [
        1 / x,
        t.ln(x),
        t.log2(x),
        t.sqrt(x - 1),
        x**-1,
        x ** (y - 1),
        (x - 1) ** Fraction(1, 3),
        t.factorial(x + Fraction(1, 2)),
        t.binom(2, -1),
        total(1 / n, n, 0, 3),
        total(1, n, 0, y),
        total(1, n, 0, OO),
    ],
    ids=str,
)
def test_a_term_with_no_value_is_not_even_equal_to_itself(term):
    for problem in (Problem((x >= 0,), eq(term, term)), Problem((x >= 0, eq(term, term)), x >= 0)):
        with pytest.raises(Rejected):
            by_arithmetic(problem)


def test_a_given_is_defined_by_the_earlier_ones_alone():
    by_arithmetic(Problem((x > 0, t.ln(x) > 0), x >= 0))
    with pytest.raises(Rejected):
        by_arithmetic(Problem((t.ln(x) > 0, x > 0), x >= 0))


def test_a_citation_is_listed_and_keeps_its_givens():
    citation = Line("cite", "positive", (), ())
    assert by_arithmetic(Problem((x > 2,), t.ln(x) > 0), citation).cited.keys() == {"positive"}
    with pytest.raises(Rejected):
        by_arithmetic(Problem((x > 0,), t.ln(x) > 0), citation)


@pytest.mark.parametrize(
    "lines",
    [
        [],
        [Line("assume", "", (t.FALSE,), ())],
        [Line("arithmetic", "linear", (t.FALSE,), (0,))],
        [Line("arithmetic", "linear", (t.FALSE,), (-1,))],
        [Line("arithmetic", "other", (t.FALSE,), ())],
        [Line("algebra", "", (t.FALSE,), ())],
        [Line("trust", "", (t.FALSE,), ())],
        [Line("cite", "anything", (), ())],
        [Line("lemma", "anything", (), ())],
        [Line("lemma", "exp_positive", (), ())],
        [Line("lemma", "exp_positive", (OO,), ())],
        [Line("lemma", "exp_positive", (x,), ())],
        [Line("assume", "", (eq(x, x + 1),), ()), Line("algebra", "", (eq(x, 0),), (0,))],
    ],
    ids=str,
)
def test_nothing_proves_false(lines):
    with pytest.raises(Rejected):
        replay(Problem((), t.FALSE), tuple(lines), {})


def test_converges_is_not_a_function_of_a_sums_value():
    series, other = total(1 / n, n, 1, OO), total(0 * n, n, 1, OO)
    with pytest.raises(Rejected):
        rules.congruence([rules.assume(t.eq(series, other))], t.converges(series))


def test_congruence_does_not_reach_under_a_binder():
    s = total(n * x, n, 1, y)
    equations = [rules.assume(t.eq(s.args[0], 0)), rules.assume(t.eq(y, 3))]
    assert rules.congruence(equations, s).formula is t.eq(s, total(n * x, n, 1, 3))


def test_only_what_rests_on_no_assumption_can_be_instantiated():
    with pytest.raises(Rejected):
        rules.instantiate(rules.assume(x > 0), {x: y})


def test_an_instance_must_fit_the_variables_type():
    always = rules.following([], t.integer(n))
    assert rules.instantiate(always, {n: n + 1}).formula is t.integer(n + 1)
    with pytest.raises(Rejected):
        rules.instantiate(always, {n: x})
