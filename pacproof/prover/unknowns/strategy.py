"""The order in which techniques are tried on a formula with unknown values."""

from collections.abc import Callable
from functools import partial
from itertools import product

from pacproof.kernel.definedness import defined
from pacproof.logic.relations import ORDERS, RELATIONS, ascending
from pacproof.logic.signature import PIECEWISE
from pacproof.logic.term import OO, ZERO, Term, apply, negation
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover.arithmetic.structure import as_written
from pacproof.prover.facts import Fact, hence, sides
from pacproof.prover.normal.atoms import leaves
from pacproof.prover.search.combining import by_cases, opposite
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.sums.comparing import split
from pacproof.prover.unknowns.abstraction import Abstraction, abstraction
from pacproof.prover.unknowns.instances import family, universals
from pacproof.prover.unknowns.ranges import range_of
from pacproof.prover.unknowns.stepwise.induction import by_a_potential, by_induction, by_solving, downwards
from pacproof.prover.unknowns.stepwise.recurrences import recurrent, with_invariants
from pacproof.prover.unknowns.termwise import linear
from pacproof.prover.unknowns.termwise.across import (
    across_sums,
    between_indices,
    by_norms,
    by_pairs,
    by_vanishing,
    own_sums,
    with_estimates,
)

_SHARE = 0.75


def prove_with_unknowns(context: Context, formula: Term, effort: int) -> Fact | None:
    if fact := _as_variables(context, formula, effort):
        return fact
    if effort <= SIDE_EFFORT or formula.op not in RELATIONS or context.attempt.automation == "algebra":
        return None
    if (informed := with_invariants(context)) is not context:
        return informed.prove(formula, effort)
    # Where the search first branches, no way may use up what the others need.
    budget, is_inner = context.attempt.budget, context.is_summand or context.is_inductive
    for way in _ways(context, formula):
        share = 1 if is_inner else _SHARE / 2 if way is _part_by_part and formula.op in ORDERS else _SHARE
        if way is across_sums and (cases := _empty_or_not(context, formula)):
            return by_cases(context, formula, cases, effort)
        with budget.at_most(share * budget.left):
            if fact := way(context, formula, effort):
                return fact
    return None


def _ways(context: Context, formula: Term) -> list[Callable[[Context, Term, int], Fact | None]]:
    ways = [_part_by_part, _with_both_signs, _with_ranges_aligned, across_sums]
    if context.is_inductive and formula.op in ORDERS:
        ways.reverse()  # a step's two sides have one shape, but seldom compare part by part
    if context.attempt.automation != "full":
        return [*ways, _by_cases]
    stepwise = [by_induction, *([] if context.is_summand else [by_solving, by_a_potential, downwards])]
    steps = not recurrent(context).isdisjoint(family(u) for u in leaves(formula) if u.op == "app")
    ways = stepwise + ways if context.attempt.reordered != steps else ways + stepwise
    first = [_with_terms_bounded, by_pairs, by_norms, between_indices, by_vanishing]
    return [*first, *ways, _by_cases, partial(_part_by_part), partial(by_induction, is_plain=False)]


def _empty_or_not(context: Context, formula: Term) -> list[Term]:
    """The two cases, if the formula's first sum may have no terms."""
    if formula.op not in ORDERS:
        return []
    known = (fact.formula for fact in abstraction(context, formula).known)
    for lo, hi in (s.args[2:] for s in (own_sums(context, formula) or own_sums(context, *known))[:1]):
        if hi is not OO and not context.prove(lo <= hi) and not context.prove(hi < lo):
            return [hi < lo, lo <= hi]
    return []


def _as_variables(context: Context, formula: Term, effort: int) -> Fact | None:
    """With the least reach at which the formula seems to follow."""
    is_a_side_goal = context.is_summand and effort <= SIDE_EFFORT
    for reach in range(min(effort // 2, 3) + 1 if universals(context) and not is_a_side_goal else 1):
        view = abstraction(context, formula, reach=reach)
        if view.follows(formula) if effort > SIDE_EFFORT else view.allows(formula):
            return view.prove(formula, effort)
    return None


def _part_by_part(context: Context, formula: Term, effort: int) -> Fact | None:
    if formula.op in ORDERS:
        return as_written(context, formula, effort)
    a, b = formula.args
    if formula.op == "!=":
        shown = context.prove(a > b, effort) or context.prove(a < b, effort)
        return shown and hence(formula, shown)
    if fact := with_estimates(
        context, formula, linear.expansions(context, abstraction(context, formula)), effort
    ):
        return fact
    for is_plain in (True, False) if context.attempt.automation == "full" else ():
        if fact := by_induction(context, formula, effort, is_plain=is_plain):
            return fact
    both = context.prove_all([a <= b, a >= b], effort)
    return both and hence(formula, both)


def _with_both_signs(context: Context, formula: Term, effort: int) -> Fact | None:
    small, large = sides(formula) if formula.op in ORDERS else (ZERO, ZERO)
    if small.op != "abs" or not own_sums(context, small):
        return None
    both = [apply(ascending(formula.op), x, large) for x in (small.args[0], -small.args[0])]
    shown = context.prove_all(both, effort)
    return shown and hence(formula, shown)


def _with_ranges_aligned(context: Context, formula: Term, effort: int) -> Fact | None:
    """Where one sum covers only the start or the end of another's range, the longer one is cut there."""
    if formula.op not in ORDERS or context.is_inductive:
        return None
    own, cuts = own_sums(context, formula), dict[Term, Fact]()
    for s, part in product(dict.fromkeys([*own, *own_sums(context, *context.facts)]), own):
        (lo, hi), (first, last) = s.args[2:], part.args[2:]
        if s not in cuts and OO not in (hi, last) and (lo is first) != (hi is last):
            is_far = context.normal((hi - lo) - (last - first)).number is None
            if is_far and (cut := split(context, s, last if lo is first else first - 1)):
                cuts[s] = cut
    if all(cut.formula in context.facts for cut in cuts.values()):
        return None
    aligned = substitute(formula, {s: cut.formula.args[1] for s, cut in cuts.items()})
    stated = [cut for s, cut in cuts.items() if s in leaves(*context.facts)]
    inner = context.remember(("cut", formula), partial(context.knowing, *stated)) if stated else context
    shown = inner.prove(aligned, effort)
    return shown and Abstraction(context, [formula], [shown, *cuts.values()]).prove(formula, SIDE_EFFORT)


def _with_terms_bounded(context: Context, formula: Term, effort: int) -> Fact | None:
    """A given total bounds each term. That may be what keeps the terms of another sum away from a pole."""
    for s in own_sums(context, formula):
        span = range_of(context, s)
        conditions = [c for c in defined(span.term_of(s)) if c.op in RELATIONS]
        needed = [[c.args[0] > 0, c.args[0] < 0] if c.op == "!=" else [c] for c in conditions]
        if not all(any(map(span.typical(span.term_of(s)).allows, options)) for options in needed):
            inner = [u for u in leaves(span.term_of(s)) if u.op == "sum" and not u.mentions(span.index)]
            bounds = context.collect("terms bounded", partial(linear.bounds_on_terms, context, inner))
            if new := [fact for fact in bounds if fact.formula not in context.facts]:
                return context.remember("bounded", partial(context.knowing, *new)).prove(formula, effort)
    return None


def _by_cases(context: Context, formula: Term, effort: int) -> Fact | None:
    """On the innermost abs, min, max or condition that holds a sum or a test."""
    for part in subterms(formula, under_binders=False):
        if part.op in ("if", "indicator"):
            test = part.args[0]
            cases = [test, opposite(test) if test.op in ORDERS else negation(test)]
        elif part.op in PIECEWISE and own_sums(context, part):
            a, b = (part.args[0], ZERO) if part.op == "abs" else part.args
            cases = [a >= b, a <= b]
        else:
            continue
        if not any(map(context.prove, cases)):
            return by_cases(context, formula, cases, effort)
    return None
