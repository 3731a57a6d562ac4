"""What the code assumes of its libraries. A release that behaves otherwise fails here first."""

import pickle
from fractions import Fraction

import pytest
import sympy
import z3
from flint import arb, ctx

from pacproof.classes.exact.solving import solve
from pacproof.kernel.solver import ask
from pacproof.language.formulas import parse_claim, parse_term
from pacproof.logic.term import var
from pacproof.logic.values import Undecided, holds, value
from pacproof.prover.sums.sympy_bridge import Bridge, Untranslatable
from pacproof.runtime.budget import Budget, Unsettled


def test_overlapping_balls_answer_no_to_every_comparison():
    wide = arb(0, 1)
    assert not any([wide > 0, wide >= 0, wide < 0, wide <= 0, wide == 0, wide != 0, wide == wide])


@pytest.mark.parametrize("relation", ["<", "<=", "==", "!="])
def test_a_tie_between_balls_is_never_settled_by_evaluation(relation):
    with pytest.raises(Undecided):
        holds(parse_claim(f"exp(ln(3)) {relation} 3").claim)


def test_precision_rises_as_needed_and_is_put_back():
    before = ctx.prec
    assert holds(parse_claim("exp(1e-100) > 1").claim)
    with pytest.raises(ArithmeticError):
        value(parse_term("ln(pi - 4)"))
    assert ctx.prec == before


def test_a_ball_with_no_value_is_not_finite_and_raises_nothing():
    assert not any(x.is_finite() for x in (arb(-1).log(), arb(1) / arb(0, 1), arb(-1).sqrt()))


def test_z3_divides_by_zero_so_definedness_is_ours_to_show():
    assert ask("real", "(declare-const x Real)(assert (= (/ 1 x) 7))(assert (= x 0))", 60_000) != "unsat"
    assert solve(Budget(), z3.RealVal(1) / z3.RealVal(0) == 7, linear=False) is not None


def test_a_script_with_an_error_is_not_a_refutation():
    assert ask("linear", "(assert false)", 60_000) == "unsat"
    assert ask("linear", "(assert undeclared)(assert false)", 60_000) != "unsat"


def test_one_problem_leaves_nothing_behind_for_the_next():
    ask("linear", "(declare-const x Real)(assert false)", 60_000)
    assert ask("linear", "(declare-const x Int)(assert (> x 0))", 60_000) == "sat"


def test_z3s_unknown_is_neither_a_model_nor_a_refutation():
    x = z3.Real("x")
    with pytest.raises(Unsettled):
        solve(Budget(1), 2**x == 3, linear=False)


def test_sympy_loses_holes_so_its_answers_are_only_proposals():
    bridge = Bridge(var("x"))
    assert value(bridge.from_sympy(bridge.to_sympy(parse_term("x/x")))) == Fraction(1)


@pytest.mark.parametrize("answer", [sympy.zoo, sympy.oo, sympy.nan, sympy.I, sympy.Float(0.1)])
def test_sympys_other_numbers_never_become_terms(answer):
    with pytest.raises(Untranslatable):
        Bridge(var("x")).from_sympy(answer)


def test_errors_cross_between_processes_with_their_place():
    with pytest.raises(ValueError, match="claim:1:4") as refusal:
        parse_claim("x <")
    assert vars(pickle.loads(pickle.dumps(refusal.value))) == vars(refusal.value)
