"""A term that recurs, and that alone holds some variable, is as good as a variable itself."""

from collections.abc import Sequence
from functools import partial

from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term
from pacproof.logic.traversal import substitute, subterms, variables
from pacproof.prover.facts import Fact
from pacproof.prover.numeric.sampling import can_evaluate
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import Abstraction

_HIDDEN = ("sqrt", "pow", "exp", "ln", "log2", "div", "abs")


def by_generalising(context: Context, formula: Term, effort: int) -> Fact | None:
    if not all(f.op in RELATIONS and can_evaluate(f) for f in (formula, *context.facts)):
        return None
    view = context.remember(("generalised", formula), partial(_generalised, context, formula))
    budget = context.attempt.budget
    if view is not None:
        with budget.at_most(budget.left / 2):
            return view.prove(formula, effort)
    return None


def _generalised(context: Context, formula: Term) -> Abstraction | None:
    names: dict[Term, Term] = {}
    known = list(context.facts.values())
    parts = [part for part in subterms(formula, under_binders=False) if part.op in _HIDDEN and part.free]
    for part in sorted(parts, key=lambda part: -part.size):
        # What is said of its variables alone gives way to what follows for the term.
        kept = [f for f in known if not f.formula.free <= part.free or _count(part, [f.formula])]
        stated = [substitute(x, names) for x in (formula, *(fact.formula for fact in kept))]
        if _count(part, stated) < 2:
            continue
        y = context.attempt.new_variable(part.sort)
        left = variables(*(substitute(x, {part: y}) for x in stated))
        if private := [x for x in variables(part) if x not in left]:
            known = [f for f in known if f in kept or not any(map(f.formula.mentions, private))]
            known += _bounds(context, part)
            names[part] = y
    view = Abstraction(context, [formula], known, names) if names else None
    return view if view and view.points_for(formula).rows and view.allows(formula) else None


def _count(part: Term, terms: Sequence[Term]) -> int:
    """How many different terms have it as an argument."""
    return sum(part in other.args for other in subterms(*terms, under_binders=False))


def _bounds(context: Context, part: Term) -> list[Fact]:
    signs = (context.sign(x) for x in (part, part - 1))
    return [signed.fact for signed in signs if signed]
