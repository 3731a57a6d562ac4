"""Asking Z3, so that its `unknown` is never taken for a yes or a no."""

from fractions import Fraction
from typing import Any, TypeAlias

import z3

from pacproof.runtime.budget import Budget, OutOfTime, Unsettled

Expr: TypeAlias = Any  # a Z3 term; the package ships no types
Model: TypeAlias = Any

_LONGEST_MILLISECONDS = 2**32 - 1
_ALGEBRAIC_DIGITS = 20


def find_model(solver: Any, budget: Budget, *assumptions: Expr) -> Model | None:
    """A model, or None if Z3 refutes the constraints."""
    budget.check()
    solver.set("timeout", int(min(budget.left * 1000 + 1, _LONGEST_MILLISECONDS)))
    answer = solver.check(*assumptions)
    if answer == z3.unknown:
        reason = solver.reason_unknown()
        if "keyboard" in reason:  # Z3 catches Ctrl-C itself
            raise KeyboardInterrupt
        if budget.left <= 0 or reason in ("timeout", "canceled"):
            raise OutOfTime
        raise Unsettled(f"Z3 gave up: {reason}")
    return solver.model() if answer == z3.sat else None


def solve(budget: Budget, *constraints: Expr, linear: bool = True) -> Model | None:
    """One question. The simple solver starts far faster, but only the full one decides polynomials."""
    solver = z3.SimpleSolver() if linear else z3.Solver()
    solver.add(*constraints)
    return find_model(solver, budget)


def rational(model: Model, term: Expr) -> Fraction:
    """The term's value: 0 or 1 for a Boolean, and a nearby rational for an irrational."""
    value = model.eval(term, model_completion=True)
    if z3.is_bool(value):
        return Fraction(z3.is_true(value))
    if z3.is_algebraic_value(value):
        value = value.approx(_ALGEBRAIC_DIGITS)
    return Fraction(value.as_string())


def real(number: Fraction | int) -> Expr:
    return z3.RealVal(str(number))


def least(a: Expr, b: Expr) -> Expr:
    return z3.If(a <= b, a, b)


def greatest(a: Expr, b: Expr) -> Expr:
    return z3.If(a >= b, a, b)
