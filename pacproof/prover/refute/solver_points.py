"""Candidate points from Z3, which sees only the polynomial part of a problem."""

from collections.abc import Iterator
from fractions import Fraction

import z3

from pacproof.kernel.smtlib import Encoding
from pacproof.logic.models import folding
from pacproof.logic.models.model import Model, Root
from pacproof.logic.term import ZERO, Term, num

_DIGITS = 30


def solver_points(formulas: list[Term], wanted: list[Term]) -> Iterator[Model]:
    """Each with rationals in place of algebraic numbers and then, if it has any, with those themselves."""
    for theory in ("real", "mixed") if any(x.sort == "int" for x in wanted) else ("real",):
        encoding = Encoding(theory)
        for formula in formulas:
            encoding.require(formula)
        solver = z3.Solver(ctx=z3.Context())
        solver.set(rlimit=70_000, timeout=2000)  # the time is a backstop
        solver.from_string("\n".join(encoding.lines))
        if solver.check() == z3.sat:
            model = solver.model()
            named = {name.name(): model[name] for name in model}
            values = {x: named.get(encoding.unknowns.get(x)) for x in wanted}
            yield Model(tuple((x, _number(value)) for x, value in values.items()))
            roots = {x: _root(x, v) for x, v in values.items() if v is not None and z3.is_algebraic_value(v)}
            if roots:
                rational = tuple((x, _number(value)) for x, value in values.items() if x not in roots)
                yield Model(rational, roots=tuple(roots.values()))


def _number(value: z3.ExprRef | None) -> Term:
    if value is None:
        return ZERO
    return num(Fraction((value.approx(_DIGITS) if z3.is_algebraic_value(value) else value).as_string()))


def _root(x: Term, value: z3.AlgebraicNumRef) -> Root:
    powers = [folding.times(_number(c), folding.fold("pow", x, num(k))) for k, c in enumerate(value.poly())]
    step = Fraction(1, 10 ** (_DIGITS - 2))
    near = round(_number(value).value / step) * step
    return Root(x, folding.plus(*reversed(powers)), num(near - step), num(near + step))
