"""Rows that are worth confirming although no comparison is clearly false there."""

import numpy as np

from pacproof.kernel.definedness import defined
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import OO, Term, integer
from pacproof.logic.traversal import subterms
from pacproof.prover.numeric.floats import Array, Points


def is_in_doubt(condition: Term) -> bool:
    """False only for a condition on numbers that plainly holds, such as 2 != 0."""
    return (
        bool(condition.free)
        or not Points({}, 1).truth(condition).plausible[0]
        or condition.op not in RELATIONS
    )


def ties(points: Points, link: Term) -> Array:
    gap, error = points[link.args[0] - link.args[1]]
    tied: Array = (np.abs(gap) <= 4 * error) & (error <= 1e-13 * (1 + np.abs(points[link.args[0]].value)))
    return tied


def seems_undefined(points: Points, formula: Term) -> Array:
    suspect = np.zeros(points.rows, bool)
    for condition in defined(formula):
        if condition.op in RELATIONS:
            signs = points.signs(condition.args[0] - condition.args[1])
            suspect |= ~points.truth(condition).plausible & np.isfinite(signs)
        elif condition.op == "or":
            (x, _), y = condition.args[0].args, condition.args[2].args[1].args[0]
            base = points.signs(x)
            suspect |= ((base == 0) & (points.signs(y) < 0)) | ((base < 0) & points.truth(integer(y)).false)
        elif condition.op == "integer":
            suspect |= points.truth(condition).false
    for part in subterms(formula, under_binders=False):
        if part.op == "sum":
            value, error = points[part]
            is_short = part.args[3] is OO or np.abs(points[part.args[3]].value) <= 40
            suspect |= ~(error < 0.2 * np.abs(value) + 1e-9) & is_short
    return suspect
