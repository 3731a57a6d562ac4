"""Arguments from derivatives. The goal is first divided by something positive that simplifies them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

import numpy as np

from pacproof.kernel.derivatives import derivative
from pacproof.logic.relations import DESCENDING
from pacproof.logic.term import ONE, ZERO, Term, eq, fresh_var, num
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover.analysis.anchors import ends, zeros
from pacproof.prover.facts import Fact, discharge, hence, lemma
from pacproof.prover.normal.atoms import is_smooth
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge, factor
from pacproof.prover.numeric.floats import Approx
from pacproof.prover.search.combining import by_cases
from pacproof.prover.search.context import Context
from pacproof.prover.search.goals import Goal, Move, transcendental

# Bound in every formula where it occurs; its name cannot be typed.
DUMMY = fresh_var("t")


@dataclass(frozen=True)
class Scaled:
    """f = goal/scale as a function of x. `difficulty` ranks its derivative as a goal."""

    x: Term
    scale: Term
    f: Term
    slope: Ratio
    difficulty: tuple[int, int]

    def at(self, value: Term) -> Term:
        return substitute(self.f, {self.x: value})


def scalings(goal: Goal) -> list[Scaled]:
    def find() -> Iterator[Scaled]:
        for x in goal.variables:
            linear = not transcendental(goal.poly, x) and max(goal.poly.in_powers_of(x)) == 1
            for scale in _scales(goal, x) if is_smooth(goal.term, x) and not linear else ():
                f = goal.term if scale is ONE else goal.term / scale
                try:
                    slope = goal.context.normal(derivative(f, x))
                    yield Scaled(x, scale, f, slope, _difficulty(slope.top))
                except (Stuck, TooLarge):
                    continue

    return goal.context.collect(("scalings", goal.term), lambda: sorted(find(), key=lambda s: s.difficulty))


def _difficulty(poly: Poly) -> tuple[int, int]:
    sums = [part for part, k in factor(poly)[1] if len(part) > 1 and k % 2]
    atoms = {atom for part in sums for atom in transcendental(part)}
    return sum(1 if atom.op == "pow" else 2 for atom in atoms), sum(part.term.size for part in sums)


def _scales(goal: Goal, x: Term) -> list[Term]:
    """1, and whatever multiplies an atom: dividing by it lets the derivative remove that atom."""
    candidates = []
    for atom in (atom for atom in goal.poly.atoms if atom.mentions(x)):
        parts = goal.poly.in_powers_of(atom)
        if atom.op == "exp":
            candidates += [Poly.of(atom, k) for k in parts if k]
            candidates += [c * Poly.of(atom, k) for k, c in parts.items()] if len(parts) == 2 else []
        elif transcendental(goal.poly, x) and (atom is not x or max(parts) == 1):
            candidates.append(parts[max(parts)])
    found = [ONE]
    for candidate in candidates:
        scale = Poly.constant(1)
        for part, k in factor(candidate)[1]:
            signs = goal.points.signs(part.term)
            if part.mentions(x) and not ((signs > 0).any() and (signs < 0).any()):
                scale *= part.scaled(-1 if (signs < 0).any() else 1) ** k
        found.append(scale.term)
    return list(dict.fromkeys(found))


def monotone_options(goal: Goal) -> list[tuple[Scaled, Term]]:
    """Pairs of a function and an anchor, where the function seems fine and from which it seems to rise."""

    def find() -> Iterator[tuple[Scaled, Term]]:
        for scaled in scalings(goal):
            anchor = next((a for a in _anchors(goal, scaled) if _rises_from(goal.context, scaled, a)), None)
            if anchor is not None:
                yield scaled, anchor

    return goal.context.collect(("monotone", goal.term), find)


def by_monotonicity(goal: Goal) -> Iterator[Move]:
    before = _difficulty(goal.poly)
    for scaled, anchor in monotone_options(goal)[:4]:
        cost = 1 if scaled.difficulty[0] <= before[0] and before[0] else 2
        # Put into a logarithm, a quotient of sums of logarithms leaves a goal that is worse than this one.
        divisors = [
            part.args[1] for part in subterms(anchor) if part.op == "div" and part.args[1].op == "add"
        ]
        cost += 2 * any(part.op == "ln" and part.free for part in subterms(*divisors))
        yield Move(cost, partial(_from_anchor, goal, scaled, anchor))


def between_anchors(goal: Goal) -> Iterator[Move]:
    """The least value may be at a bound or at a critical point, or at either of two bounds, by cases."""
    context = goal.context
    for scaled in scalings(goal) if not monotone_options(goal) and len(goal.variables) > 1 else ():
        x = scaled.x
        critical = [
            z for part, _ in factor(scaled.slope.top)[1] if part.mentions(x) for z in zeros(context, part, x)
        ]
        for side in (-1, 1):
            bounds = ends(context, x, side)
            for a, b in (*product(bounds, critical), *combinations(bounds, 2)):
                signs = context.points_for(a, b).signs(a - b)
                cases = (a <= b, a >= b)
                if (
                    (signs > 0).any()
                    and (signs < 0).any()
                    and all(
                        any(_rises_from(context.assuming(case), scaled, anchor) for anchor in (a, b))
                        for case in cases
                    )
                ):
                    yield goal.split(1, *cases)
                    return


def _anchors(goal: Goal, scaled: Scaled) -> Iterator[Term]:
    context, x = goal.context, scaled.x
    yield from (*ends(context, x, -1), *ends(context, x, 1))
    for part, _ in factor(scaled.slope.top)[1]:
        yield from zeros(context, part, x) if part.mentions(x) else ()
    yield from (ZERO, ONE, num(1) / 2, *(y for y in goal.variables if y is not x))
    for atom in transcendental(goal.poly, x):
        if atom.op in ("exp", "ln"):
            yield from zeros(context, context.normal(atom.args[0] - int(atom.op == "ln")).top, x)


def _rises_from(context: Context, scaled: Scaled, anchor: Term) -> bool:
    points = context.points_for(scaled.f, anchor)
    start = points.signs(scaled.at(anchor))
    defined = np.isfinite(start) | ~np.isfinite(points.signs(scaled.f))
    if not points.rows or (start < 0).any() or defined.mean() < 0.9:
        return False
    here, there = points[scaled.x].value, points[anchor].value
    direction = points.signs(scaled.x - anchor)
    for share in (1, context.attempt.rng.random(points.rows), context.attempt.rng.random(points.rows) ** 6):
        with np.errstate(all="ignore"):
            place = there + (here - there) * share
        moved = points.with_column(scaled.x, Approx(place, np.abs(place) * 1e-18))
        if (moved.signs(scaled.slope.term) * direction < 0).any():
            return False
    return True


def _from_anchor(goal: Goal, scaled: Scaled, anchor: Term, effort: int) -> Fact | None:
    context, x = goal.context, scaled.x
    positive = context.prove(scaled.scale > 0, max(effort, 2))
    if positive is None:
        # The scale vanishes somewhere: that place is a case of its own.
        cases = [eq(scaled.scale, 0), scaled.scale > 0]
        weakly = context.prove(scaled.scale >= 0)
        return weakly and by_cases(context, goal.formula, cases, effort, weakly)
    start = context.prove(goal.like(scaled.at(anchor)), effort)
    strictly = start is None and goal.strict
    start = start or (context.prove(scaled.at(anchor) >= 0, effort) if strictly else None)
    if start is None:
        return None
    right, left = (anchor < x, x < anchor) if strictly else (anchor <= x, x <= anchor)
    side = next((order for order in (right, left) if context.prove(order, max(effort, 2))), None)
    if side is None:
        cases = [x < anchor, x > anchor, eq(x, anchor)] if strictly else [x <= anchor, x >= anchor]
        branches = _both_sides(goal, scaled, anchor, cases, strictly, effort)
        shown = hence(goal.like(scaled.f), start, *branches) if branches else None
    else:
        rise = _rise(context, scaled, anchor, side is right, strictly, effort)
        shown = rise and hence(goal.like(scaled.f), start, rise)
    return goal.conclude(scaled.f * scaled.scale, shown, positive) if shown else None


def _both_sides(
    goal: Goal, scaled: Scaled, anchor: Term, cases: list[Term], strictly: bool, effort: int
) -> list[Fact]:
    branches = []
    for case in cases:
        inner = goal.context.assuming(case)
        if case.op == "==" or not inner.points.rows:
            fact = inner.prove(goal.like(scaled.f), max(effort, 3))
        else:
            fact = _rise(inner, scaled, anchor, case.op in DESCENDING, strictly, effort)
        if fact is None:
            return []
        branches.append(discharge(fact, case))
    return branches


def _rise(
    context: Context, scaled: Scaled, anchor: Term, rightwards: bool, strictly: bool, effort: int
) -> Fact | None:
    """f(anchor) <= f(x), in one form or another."""
    t = DUMMY
    name = "strictly_increasing" if strictly else "increasing"
    rule = (
        lemma(name, scaled.at(t), t, anchor, scaled.x)
        if rightwards
        else lemma(name, -scaled.at(t), t, scaled.x, anchor)
    )
    return context.use(rule, effort)


def by_concavity(goal: Goal) -> Iterator[Move]:
    context = goal.context
    for scaled in scalings(goal):
        x = scaled.x
        if not transcendental(goal.poly, x) or not context.allows(derivative(scaled.slope.term, x) <= 0):
            continue
        fine = ([z for z in ends(context, x, side) if _is_fine_at(context, scaled, z)] for side in (-1, 1))
        lower, upper = fine
        if lower and upper:
            yield Move(1, partial(_between_ends, goal, scaled, lower[0], upper[0]))
            return


def _is_fine_at(context: Context, scaled: Scaled, end: Term) -> bool:
    signs = context.points_for(scaled.f, end).signs(scaled.at(end))
    return bool(len(signs) and not (signs < 0).any() and np.isfinite(signs).mean() > 0.5)


def _between_ends(goal: Goal, scaled: Scaled, lower: Term, upper: Term, effort: int) -> Fact | None:
    context, t = goal.context, DUMMY
    at_ends = context.prove_all([goal.like(scaled.at(lower)), goal.like(scaled.at(upper))], effort)
    positive = at_ends and context.prove(scaled.scale > 0)
    rule = positive and context.use(lemma("concave", scaled.at(t), t, lower, upper, scaled.x), effort)
    if not (at_ends and positive and rule):
        return None
    return goal.conclude(scaled.f * scaled.scale, hence(goal.like(scaled.f), at_ends, rule), positive)
