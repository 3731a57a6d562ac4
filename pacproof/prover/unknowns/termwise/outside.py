"""A function of whole sums, replaced by its tangent, so that the goal becomes linear in them."""

from collections.abc import Iterator
from functools import partial

from pacproof.logic.term import Term, ln
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover.arithmetic.estimates import Estimate, from_rule
from pacproof.prover.facts import Fact, lemma
from pacproof.prover.normal.atoms import leaves
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.termwise.linear import merges
from pacproof.prover.unknowns.termwise.multipliers import fitted_multipliers


def linearised(context: Context, formula: Term) -> Iterator[list[Estimate]]:
    """Each proposal is the tangent's bound, and the formula with the tangent in the function's place."""
    parts = [
        part
        for part in subterms(formula, under_binders=False)
        if part.op in ("ln", "log2", "exp") and any(u.op == "sum" for u in leaves(part))
    ]
    for part in parts if len(parts) == 1 else ():
        [x] = part.args
        if part.op == "exp":
            options = [(lemma("exp_tangent", x), 1 + x)]
        else:
            options = [(lemma("ln_tangent", x), x - 1), (lemma("ln_tangent", 1 / x), 1 - 1 / x)]
        for rule, line in options:
            simpler = substitute(formula, {part: line / ln(2) if part.op == "log2" else line})
            bound = [estimate for estimate in from_rule(context, rule) if estimate.formula.op == "<="]
            sums = [u for u in leaves(simpler) if u.op == "sum"]
            view = abstraction(context, simpler)
            if any(merges(context, simpler, sums, view)) or any(fitted_multipliers(context, simpler)):
                yield [*bound, Estimate(simpler, partial(_briefly, context, simpler))]


def _briefly(context: Context, formula: Term, effort: int) -> Fact | None:
    return context.prove(formula, effort - 1)
