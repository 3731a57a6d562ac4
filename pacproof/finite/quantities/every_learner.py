"""A lower bound such as Lemma 6's, beside the best that any learner can do."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import cast

from pacproof.finite.quantities.looseness import shown
from pacproof.finite.quantities.overrun import least_overrun, least_overrun_by_z3
from pacproof.language.document import Definition
from pacproof.language.library import bundled_document, find
from pacproof.logic.term import Term, num, var
from pacproof.logic.traversal import unfold
from pacproof.logic.values import bounds, holds, value
from pacproof.results import Details, Result, Verdict
from pacproof.runtime.budget import Budget

VARIABLES = (var("d", "int"), var("n", "int"), var("eps"), var("delta"))


@dataclass(frozen=True)
class Optimum:
    d: int
    n: int
    bound: float
    optimum: float


@dataclass(frozen=True)
class Optima(Details):
    rows: tuple[Optimum, ...]

    def as_json(self) -> dict[str, object]:
        return {"optima": [asdict(row) for row in self.rows]}


def lemma_6() -> Term:
    return unfold(cast(Definition, find("overrun", bundled_document("soloveichik"))).applied(*VARIABLES))


def every_learner(
    bound: Term, sizes: Iterable[tuple[int, int]], eps: Fraction, delta: Fraction, by_z3: bool, budget: Budget
) -> Result:
    """That on d points every learner has a target on which it draws more than n samples that often."""
    notes, rows = [], []
    for d, n in sizes:
        budget.check()
        optimum = least_overrun(d, n, eps, delta)
        if by_z3:
            assert least_overrun_by_z3(d, n, eps, delta, budget) == optimum, "Z3 and symmetry agree"
        point = dict(zip(VARIABLES, (Fraction(d), Fraction(n), eps, delta), strict=True))
        claimed = value(bound, point)
        note = f"the bound is {shown(claimed)}, and the true optimum {shown(optimum)}"
        if not holds(bound <= num(optimum), point):
            witness = {variable.name: str(number) for variable, number in point.items()}
            return Result("overrun", Verdict.FAIL, "finite", witness=witness, notes=(note,))
        notes.append(f"d = {d}, n = {n}: {note}")
        rows.append(Optimum(d, n, float(bounds(claimed)[0]), float(optimum)))
    method = "by a linear program in Z3" if by_z3 else "by symmetry"
    covered = f"the least chance of drawing more than n samples, {method}, at eps = {eps}, delta = {delta}"
    return Result(
        "overrun",
        Verdict.PASS,
        "finite",
        notes=(f"{covered}; no other size was tried", *notes),
        details=(Optima(tuple(rows)),),
    )
