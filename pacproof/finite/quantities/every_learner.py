"""A lower bound such as Lemma 6's, beside the best that any learner can do."""

from collections.abc import Iterable
from fractions import Fraction
from typing import cast

from pacproof.finite.clock import Clock
from pacproof.finite.quantities.looseness import shown
from pacproof.finite.quantities.overrun import least_overrun, least_overrun_by_z3
from pacproof.language.document import Definition
from pacproof.language.library import bundled_document, find
from pacproof.logic.term import Term, num, var
from pacproof.logic.traversal import unfold
from pacproof.logic.values import bounds, holds, value
from pacproof.results import Result, Verdict

VARIABLES = (var("d", "int"), var("n", "int"), var("eps"), var("delta"))


def lemma_6() -> Term:
    return unfold(cast(Definition, find("overrun", bundled_document("soloveichik"))).applied(*VARIABLES))


def every_learner(
    bound: Term, sizes: Iterable[tuple[int, int]], eps: Fraction, delta: Fraction, by_z3: bool, clock: Clock
) -> Result:
    """That on d points every learner has a target on which it draws more than n samples that often."""
    notes, rows = [], []
    for d, n in sizes:
        clock.check()
        optimum = least_overrun(d, n, eps, delta)
        if by_z3:
            assert least_overrun_by_z3(d, n, eps, delta, clock) == optimum, "Z3 and symmetry agree"
        point = dict(zip(VARIABLES, (Fraction(d), Fraction(n), eps, delta), strict=True))
        claimed = value(bound, point)
        note = f"the bound is {shown(claimed)}, and the true optimum {shown(optimum)}"
        if not holds(bound <= num(optimum), point):
            witness = {variable.name: str(number) for variable, number in point.items()}
            return Result("overrun", Verdict.FAIL, "finite", witness=witness, notes=(note,))
        notes.append(f"d = {d}, n = {n}: {note}")
        rows.append({"d": d, "n": n, "bound": float(bounds(claimed)[0]), "optimum": float(optimum)})
    method = "by a linear program in Z3" if by_z3 else "by symmetry"
    covered = f"the least chance of drawing more than n samples, {method}, at eps = {eps}, delta = {delta}"
    return Result(
        "overrun",
        Verdict.PASS,
        "finite",
        notes=(f"{covered}; no other size was tried", *notes),
        data={"optima": rows},
    )
