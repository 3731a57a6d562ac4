"""Candidate points from Z3, which sees only the polynomial part of a problem."""

from collections.abc import Iterator
from fractions import Fraction

import z3

from pacproof.kernel.smtlib import Encoding
from pacproof.logic.term import Term, num


def models(formulas: list[Term], wanted: list[Term]) -> Iterator[dict[Term, Term]]:
    for theory in ("real", "mixed") if any(x.sort == "int" for x in wanted) else ("real",):
        encoding = Encoding(theory)
        for formula in formulas:
            encoding.require(formula)
        solver = z3.Solver(ctx=z3.Context())
        solver.set(rlimit=70_000, timeout=2000)  # the time is a backstop
        solver.from_string("\n".join(encoding.lines))
        if solver.check() == z3.sat:
            model = solver.model()
            values = {name.name(): model[name] for name in model}
            yield {x: _number(values.get(encoding.unknowns.get(x))) for x in wanted}


def _number(value: z3.ExprRef | None) -> Term:
    if value is None:
        return num(0)
    return num(Fraction((value.approx(30) if z3.is_algebraic_value(value) else value).as_string()))
