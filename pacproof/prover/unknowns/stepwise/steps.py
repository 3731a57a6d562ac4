"""Induction whose step is plain: it holds with a variable for each value, with no look inside a sum."""

from collections.abc import Iterator
from contextlib import suppress

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import Term, eq, implies
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.prover import facts
from pacproof.prover.arithmetic.integers import induct, inductive_step
from pacproof.prover.facts import Fact, gap, hence
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import Abstraction, abstraction


def seems_inductive(context: Context, claim: Term, n: Term, start: Term) -> bool:
    base = substitute(claim, {n: start})
    views = (abstraction(context, base, reach=reach) for reach in (0, 1))
    is_based = any(all(map(view.allows, conjuncts(base))) for view in views)
    return is_based and next(_views(*inductive_step(context, claim, n, start)), None) is not None


def induct_plainly(context: Context, claim: Term, n: Term, start: Term, effort: int) -> Fact | None:
    if not seems_inductive(context, claim, n, start):
        return None
    return induct(context, claim, n, start, effort, _step)


def _views(context: Context, before: Term, after: Term) -> Iterator[Abstraction]:
    """Those in which the step seems to hold. Its sums are studied without the claim, which is quicker."""
    for reach in (0, 1):
        view = abstraction(context, after, more=facts.parts(facts.assume(before)), reach=reach)
        if not all(map(view.follows, conjuncts(after))):
            continue
        # The hardest step is from a claim that only just holds, and few points lie there.
        tight = [facts.assume(eq(*before.args))] if before.op in ("<=", ">=") else None
        if tight is None or abstraction(context, after, more=tight, reach=reach).follows(after):
            yield view


def _step(context: Context, before: Term, after: Term, effort: int) -> Fact | None:
    with suppress(Stuck, TooLarge):
        if before.op in ORDERS and (grown := _gap_grows(context, before, after, effort)):
            return hence(implies(before, after), grown)
    view = next(_views(context, before, after), None)
    shown = view.prove(after, effort) if view else None
    return shown and facts.discharge(shown, before)


def _gap_grows(context: Context, before: Term, after: Term, effort: int) -> Fact | None:
    """Most of each sum cancels in the difference."""
    growth = context.normal(gap(after) - gap(before)).term >= 0
    view = abstraction(context, growth)
    shown = view.prove(growth, effort) if view.follows(growth) else None
    return shown and conclude(context, gap(after) >= gap(before), shown.gap, shown)
