"""From a row of floats to an exact point, and from there to the simplest point that fails the same way."""

import itertools
import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np

from pacproof.kernel.confirmation import Counterexample, Oracle, examine
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import OO, ZERO, Term, num
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.values import MAX_SUMMED_TERMS, bounds, value
from pacproof.prover.numeric.floats import Array, Points
from pacproof.prover.numeric.sampling import Sampler
from pacproof.prover.work import charge

# Each variable's value: a number, or a term in earlier variables that puts it on a boundary.
Plan = dict[Term, Term]

_PLAIN = [
    Fraction(text) for text in ("0", "1", "2", "1/2", "-1", "3", "1/4", "4", "5", "-2", "10", "1/10", "3/4")
]
_MOST_SIMPLIFICATIONS = 300
# Long sums are added up only at a point that already looks false.
FEW_TERMS = 600
_NESTED_TERMS = 5000


def simplest_plans(sampler: Sampler, points: Points, mask: Array, count: int) -> Iterator[Plan]:
    """Plans for up to `count` of the masked rows, those with the plainest numbers first."""
    rows = np.flatnonzero(mask)
    if not len(rows):
        return
    awkwardness = np.zeros(len(rows))
    with np.errstate(all="ignore"):
        for column in points.columns.values():
            values = np.abs(column.value[rows])
            size = np.abs(np.log10(np.where(values > 0, values, 1)))
            distance = np.abs(values - np.rint(values))
            nearly_whole = -np.log10(np.where(distance > 0, distance, 1)) * (values > 0.5)
            awkwardness += (size + nearly_whole).astype(float) + 2 * (values * 8 != np.rint(values * 8))
    distinct = np.unique(awkwardness, return_index=True)[1]
    for row in rows[distinct[:count]]:
        yield from _plans_for(sampler, points, int(row))


def _plans_for(sampler: Sampler, points: Points, row: int) -> Iterator[Plan]:
    """The row on its boundaries, and then just off them on either side."""
    exact: Plan = {}
    ties: Plan = {}
    for x in sampler.order:
        here = points[x].value[row]
        exact[x] = num(Fraction(np.format_float_scientific(here, precision=17)))
        for mark in sampler.landmarks[x] if x.sort != "int" else ():
            if abs(points[mark].value[row] - here) <= 1e-17 * abs(here):
                ties.setdefault(x, mark)
        if x.sort == "int":
            exact[x] = num(round(exact[x].value))
    yield exact | ties
    loose = [x for x in ties if x not in sampler.pinned and (ties[x].free or ties[x].op != "num")]
    for factor in (1 + Fraction(1, 10**12), 1 - Fraction(1, 10**12)) if loose else ():
        yield exact | ties | {x: num(exact[x].value * factor) for x in loose}


def realize(plan: Plan) -> Model | None:
    point: dict[Term, Term] = {}
    for x, term in plan.items():
        if term.op != "num":
            term = substitute(term, point)
            try:
                result = value(term)
            except ArithmeticError:
                return None
            term = num(result) if isinstance(result, Fraction) else term
        point[x] = term
    return Model(tuple(point.items()))


def examined(
    problem: Problem, point: Model, oracle: Oracle | None = None, most_terms: int = FEW_TERMS
) -> Counterexample | None:
    """As `examine`, with its work counted. A sum is taken to be as long as the largest integer."""
    loops = [part for part in subterms(*problem.givens, problem.claim) if part.op in ("sum", "forall")]
    length = max((abs(number.value) for x, number in point.values if x.sort == "int"), default=0)
    if most_terms < _longest_sum(loops, point) <= MAX_SUMMED_TERMS:
        return None  # the kernel would add it up all the same, at a price that is not counted
    if any(loop.nesting > 1 for loop in loops):
        most_terms = min(most_terms, _NESTED_TERMS)
    terms = sum(loop.size * min(length**loop.nesting, most_terms) for loop in loops)
    charge(int(3 * terms) if length <= most_terms else 0)
    return examine(problem, point, oracle, most_terms)


def _longest_sum(loops: list[Term], point: Model) -> Fraction:
    lengths, values = [Fraction(0)], dict(point.values)
    for s in loops:
        if (
            s.op == "sum"
            and not (span := substitute(s.args[3] - s.args[2] if s.args[3] is not OO else ZERO, values)).free
        ):
            with suppress(ArithmeticError):
                lengths.append(bounds(value(span))[1])
    return max(lengths)


def simplified(problem: Problem, plan: Plan, found: Counterexample, sampler: Sampler) -> Counterexample:
    tries = itertools.count()
    for x in [x for x in plan if x not in sampler.pinned] * 2:
        for candidate in _simpler(dict(found.model.values)[x], x.sort == "int"):
            if next(tries) == _MOST_SIMPLIFICATIONS:
                return found
            point = realize({**plan, x: num(candidate)})
            better = None if point is None else examined(problem, point)
            if better and bool(better.undefined) == bool(found.undefined):
                plan, found = {**plan, x: num(candidate)}, better
                break
    return found


def _simpler(current: Term, whole: bool) -> list[Fraction]:
    if current.op == "num" and current.value in _PLAIN[:4]:
        return []
    try:
        x = bounds(value(current))[0]
    except ArithmeticError:
        return []
    options = list(_PLAIN)
    if x:
        magnitude = math.floor(math.log10(abs(x.numerator)) - math.log10(x.denominator))
        options += [
            Fraction(10) ** k * (1 if x > 0 else -1) for k in (magnitude // 4, magnitude // 2, magnitude)
        ]
        for digits in (0, 1, 2, 3, 5, 8):
            step = Fraction(10) ** (magnitude - digits)
            options += [math.floor(x / step) * step, math.ceil(x / step) * step]
    options = [option for option in dict.fromkeys(options) if option.denominator == 1 or not whole]
    return options[: options.index(x)] if current.op == "num" and x in options else options
