"""Induction, and taking the smallest values one at a time."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from pacproof.logic.relations import ASCENDING, DESCENDING
from pacproof.logic.signature import ROUNDINGS
from pacproof.logic.term import Term, eq, fresh_var, implies
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.prover import facts
from pacproof.prover.analysis.anchors import ends
from pacproof.prover.analysis.one_variable import grid, numeric_end, signs_on
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import has_unknowns, is_smooth
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.search.goals import Goal, Move, transcendental

# From the context of a step, the formula before and after it, and the effort, to their implication.
Step = Callable[[Context, Term, Term, int], Fact | None]

_MOST_CASES = 64
# Bound in every formula where it occurs; its name cannot be typed.
_COUNTER = fresh_var("k", "int")


def by_induction(goal: Goal) -> Iterator[Move]:
    context = goal.context
    sums = [atom for atom in goal.poly.atoms if atom.op == "sum"]

    def rank(n: Term) -> tuple[bool, int]:
        """Best is a variable that only counts: terms of a sum, or factors of a power."""
        exponents = [atom.args[-1] for atom in goal.poly.atoms if atom.op in ("pow", "exp")]
        return any(s.args[0].mentions(n) for s in sums), -sum(_counts(n, x) for x in exponents)

    for n in sorted(goal.variables, key=rank):
        if n.sort == "int" and transcendental(goal.poly, n) and not context.is_inductive:
            starts = [start for start in ends(context, n, -1) if start.sort == "int"]
            for start in (s for s in starts[:2] if context.allows(substitute(goal.formula, {n: s}))):
                cost = 3 if is_smooth(goal.term, n) or any(s.args[2].mentions(n) for s in sums) else 1
                yield Move(cost, partial(induct, context, goal.formula, n, start))
                break


def _counts(n: Term, exponent: Term) -> bool:
    return exponent is n or (exponent.op in ("mul", "add") and n in exponent.args)


def induct(
    context: Context, formula: Term, n: Term, start: Term, effort: int, advancing: Step | None = None
) -> Fact | None:
    """Induction up to n, so that whatever the hypotheses say about n bounds the counter too."""
    claim = implies(n >= _COUNTER, substitute(formula, {n: _COUNTER}))
    rule = lemma("induction", claim, _COUNTER, start)
    base, step = rule.formula.args[0].args
    at_start = context.prove(base.args[1], effort)
    if at_start is None:
        return None
    k = context.new_variable("int")
    ranged, before, after = inductive_step(context, formula, n, start)
    advance = (advancing or _next_from_previous)(ranged, before, after, effort)
    if advance is None:
        return None
    advance = facts.discharge(facts.discharge(advance, k + 1 <= n), k >= start)
    each = facts.generalize(hence(at(step, k), advance), k, _COUNTER)
    everywhere = hence(rule.formula.args[1], rule, hence(base, at_start), each)
    reached = context.prove(n >= start)
    return reached and hence(formula, facts.specialize(everywhere, n), reached)


def inductive_step(context: Context, formula: Term, n: Term, start: Term) -> tuple[Context, Term, Term]:
    """The context of a step, and the formula before and after it."""
    k = context.new_variable("int")
    ranged = context.assuming(k >= start).assuming(k + 1 <= n)
    ranged.is_inductive = True
    return ranged, substitute(formula, {n: k}), substitute(formula, {n: k + 1})


def _next_from_previous(context: Context, before: Term, after: Term, effort: int) -> Fact | None:
    if before.op in ASCENDING and not has_unknowns(before):
        (small, large), (next_small, next_large) = before.args, after.args
        moved = large <= next_large if small is next_small else next_small <= small
        if (small is next_small or large is next_large) and (step := context.prove(moved, effort)):
            return hence(implies(before, after), step)
    kinds = {part.op for part in subterms(before, under_binders=False)}
    multiplies = "factorial" in kinds and "sum" not in kinds
    if multiplies and (step := context.prove(implies(before, after), effort)):
        return step
    compares = before.op in DESCENDING or (before.op in ASCENDING and _grows_by_blocks(before))
    if compares and (growth := context.prove(_growth(context, before, after), effort)):
        whole = conclude(context, facts.gap(after) >= facts.gap(before), growth.gap, growth)
        return whole and hence(implies(before, after), whole)
    return context.prove(implies(before, after), effort)


def _grows_by_blocks(formula: Term) -> bool:
    limits = [part.args[3] for part in subterms(formula, under_binders=False) if part.op == "sum"]
    return any(part.op in ("pow", "mul") for part in subterms(*limits))


def _growth(context: Context, before: Term, after: Term) -> Term:
    """With unknown values, in normal form: that leaves only the new terms of each sum."""
    if has_unknowns(before):
        return context.normal(facts.gap(after) - facts.gap(before)).term >= 0
    return facts.gap(after) >= facts.gap(before)


def by_rounding(goal: Goal) -> Iterator[Move]:
    """A whole number is not negative if it exceeds -1, which leaves room to take the roundings off."""
    poly = goal.poly
    roundings = [atom for atom in poly.atoms if atom.op in ROUNDINGS and atom.free]
    is_whole = all(atom.sort == "int" for atom in poly.atoms) and all(c.q == 1 for c in poly.terms.values())
    if len(roundings) > 1 and is_whole and not goal.strict:
        yield Move(0, partial(_with_room, goal))


def _with_room(goal: Goal, effort: int) -> Fact | None:
    shown = goal.context.prove(goal.term + 1 > 0, effort)
    return shown and hence(goal.formula, shown)


def by_small_cases(goal: Goal) -> Iterator[Move]:
    for n in (x for x in goal.variables if x.sort == "int"):
        lo, hi = numeric_end(goal, n, -1), numeric_end(goal, n, 1)
        if lo is None:
            continue
        first = math.ceil(lo)
        counts = [(2, 1), (3, 4)] if transcendental(goal.poly, n) and goal.context.depth < 12 else []
        if hi is not None and hi - first < _MOST_CASES:
            counts = [(1 if len(goal.variables) == 1 else 3, math.floor(hi) - first + 1)]
        elif goal.variables == [n] and is_smooth(goal.term, n):
            # Between integers the claim may fail: cut the range there.
            places = grid(lo, hi)
            false = np.flatnonzero(signs_on(goal.term, n, places) < 0)
            if len(false) and places[false[-1]] < 1e12:
                cut = math.floor(places[false[-1]])
                yield goal.split(1, n <= cut, n >= cut + 1)
        for cost, count in counts:
            cases = [*(eq(n, first + k) for k in range(count)), n >= first + count]
            if bounded := goal.context.prove(n >= first):
                yield goal.split(cost, *cases, cover=(bounded,))
