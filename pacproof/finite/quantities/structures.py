"""Formulas about sets, distributions and vectors, at an instance that gives them small values."""

from dataclasses import dataclass

from pacproof.kernel.confirmation import ModelChecker, by_arithmetic
from pacproof.logic.models.core import MAX_STEPS
from pacproof.logic.models.model import Model
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, subterms
from pacproof.logic.types import NUMBERS
from pacproof.runtime.budget import Budget, Unsettled

_STEPS_A_SECOND = 30_000  # on a busy machine


@dataclass(frozen=True)
class Evaluated:
    part: Term
    holds: bool
    # The part with its sides written out as numbers, if it compares numbers.
    numerical: Term | None


def model_for(*closed: Term) -> Model:
    """Closed formulas leave only the dimension to choose."""
    lengths = {len(part.args) for part in subterms(*closed) if part.op in ("coordinates", "rows")}
    if len(lengths) > 1:
        raise Unsettled("its vectors and matrices are not all of one dimension")
    return Model(dimension=lengths.pop() if lengths else 2)


def evaluated(formula: Term, budget: Budget) -> list[Evaluated]:
    """Each part of a closed formula. It raises Undefined, and Unsettled for what cannot be told."""
    checker = ModelChecker(model_for(formula), by_arithmetic)
    checker.grounding.steps = int(min(MAX_STEPS, _STEPS_A_SECOND * budget.left))
    found = []
    for part in conjuncts(formula):
        truths = (checker.truth(part, hoped) for hoped in (None, True, False))
        if (truth := next((known for known in truths if known is not None), None)) is None:
            raise Unsettled(checker.obstacle or "its sides are too near to tell apart, or it needs a proof")
        is_numerical = part.op in RELATIONS and part.args[0].sort in NUMBERS
        sides = tuple(checker.grounding.scalar(side, {}) for side in part.args) if is_numerical else None
        found.append(Evaluated(part, truth, part.with_args(sides) if sides else None))
    return found
