"""Sauer's lemma for every class at once: a Boolean for each possible concept on a few points."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import combinations
from math import floor
from typing import cast

import z3

from pacproof.classes.exact.encoding import labels_of
from pacproof.classes.exact.solving import Expr, find_model, rational
from pacproof.finite.quantities.instances import quantities_in
from pacproof.finite.table import Table, column_names
from pacproof.language.document import Statement
from pacproof.language.library import bundled_document, find
from pacproof.logic.term import Term, num, var
from pacproof.logic.traversal import substitute
from pacproof.logic.values import bounds, holds, value
from pacproof.results import Details, Result, Verdict
from pacproof.runtime.budget import Budget

M, D = var("m", "int"), var("d", "int")


@dataclass(frozen=True)
class Attainment(Details):
    """At how many of the pairs (m, d) some class meets the bound exactly."""

    pairs: int
    attained: int

    def as_json(self) -> dict[str, object]:
        return asdict(self)


def cited_bound() -> Term:
    """The right side of the bundled fact, in m and d."""
    right = cast(Statement, find("sauer", bundled_document("facts"))).problem.claim.args[1]
    return substitute(right, dict.fromkeys(quantities_in(right), D))


def sauer_bound(m: int, d: int) -> int:
    return _most_concepts(cited_bound(), m, d)


def _most_concepts(bound: Term, m: int, d: int) -> int:
    """The greatest whole number that the bound allows."""
    point = {M: Fraction(m), D: Fraction(d)}
    most = floor(bounds(value(bound, point))[1])
    return most if holds(num(most) <= bound, point) else most - 1


def every_class(bound: Term, points: int, budget: Budget) -> Result:
    """That no class of VC dimension d >= 1 on m <= `points` points has more concepts than the bound."""
    pairs = [(m, d) for m in range(1, points + 1) for d in range(1, m + 1)]
    attained = 0
    for m, d in pairs:
        most = _most_concepts(bound, m, d)
        if table := class_of(most + 1, m, d, budget):
            assert len(table.largest_shattered(budget)) == d, "the search confirms Z3's class"
            rows = " ".join("".join(map(str, labels_of(concept, m))) for concept in table.concepts)
            note = f"this class has {len(table.concepts)} concepts, and the bound allows {most}: {rows}"
            return Result("sauer", Verdict.FAIL, "finite", witness={"m": str(m), "d": str(d)}, notes=(note,))
        attained += class_of(most, m, d, budget) is not None
    notes = (
        f"Z3 finds no class of VC dimension d on m points with more than {bound} concepts, "
        f"for 1 <= d <= m <= {points}; larger m was not tried",
        f"some class meets the bound exactly at {attained} of these {len(pairs)} pairs",
    )
    return Result("sauer", Verdict.PASS, "finite", notes=notes, details=(Attainment(len(pairs), attained),))


def class_of(size: int, m: int, d: int, budget: Budget) -> Table | None:
    """A class on m points, of VC dimension d, with `size` concepts or more; None if Z3 refutes it."""
    concepts = range(1 << m)
    if size > len(concepts):
        return None
    present = [z3.Bool(f"concept{concept}") for concept in concepts]

    def shatters(chosen: int) -> Expr:
        labelings = {concept & chosen for concept in concepts}
        return z3.And([z3.Or([present[c] for c in concepts if c & chosen == y]) for y in labelings])

    solver = z3.SolverFor("QF_FD")
    solver.add(shatters((1 << d) - 1))  # the shattered points may as well come first
    solver.add([z3.Not(shatters(sum(bits))) for bits in combinations([1 << x for x in range(m)], d + 1)])
    solver.add(z3.AtLeast(*present, max(size, 0)))
    if (model := find_model(solver, budget)) is None:
        return None
    return Table("Z3's class", column_names(m), tuple(c for c in concepts if rational(model, present[c])))
