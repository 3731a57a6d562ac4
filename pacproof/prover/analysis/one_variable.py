"""Goals in few variables: ball arithmetic where there is room, and cuts around where there is none."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np

from pacproof.kernel.certificate import Rejected
from pacproof.logic.term import Term, num
from pacproof.logic.values import bounds, value
from pacproof.prover.analysis.anchors import ends
from pacproof.prover.analysis.slopes import monotone_options, scalings
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.numeric.floats import Array, Float, Points, exactly, to_float
from pacproof.prover.search.goals import Goal, Move, transcendental
from pacproof.prover.work import charge

_NEAR_AN_END = np.geomspace(1e-9, 1e-2, 60).astype(Float)
_SHARES = np.concatenate([_NEAR_AN_END, np.linspace(0.0125, 0.9875, 391), 1 - _NEAR_AN_END[::-1]])
_REACH = np.geomspace(1e-9, 1e13, 700).astype(Float)


def numeric_end(goal: Goal, x: Term, side: int) -> Fraction | None:
    """A rational at or just beyond the tightest constant bound on that side of x."""
    found = []
    for end in ends(goal.context, x, side):
        try:
            lo, hi = bounds(value(end))
        except ArithmeticError:
            continue
        found.append(lo if lo == hi else Fraction(math.floor(lo * 2**30) + 2 * (side > 0), 2**30))
    return min(found, key=lambda end: side * end, default=None)


def grid(lo: Fraction | None, hi: Fraction | None) -> Array:
    """Increasing places strictly inside the range, crowded towards its ends."""
    if lo is not None:
        return np.asarray(to_float(lo) + (_REACH if hi is None else to_float(hi - lo) * _SHARES))
    if hi is not None:
        return np.asarray(to_float(hi) - _REACH[::-1])
    return np.concatenate([-_REACH[::-1], [0], _REACH])


def signs_on(term: Term, x: Term, places: Array) -> Array:
    return Points({x: exactly(places)}, len(places)).signs(term)


def by_intervals(goal: Goal) -> Iterator[Move]:
    if not 1 <= len(goal.variables) <= 3 or any(
        atom.op in ("sum", "call", "app") for atom in goal.poly.atoms
    ):
        return
    box = {x: (numeric_end(goal, x, -1), numeric_end(goal, x, 1)) for x in goal.variables}
    sides = [(x, lo, hi) for x, (lo, hi) in box.items() if lo is not None and hi is not None and lo < hi]
    if len(sides) < len(box):
        return
    steps = {1: 401, 2: 33, 3: 11}[len(sides)]
    mesh = np.meshgrid(*(np.linspace(to_float(lo), to_float(hi), steps) for _, lo, hi in sides))
    points = Points(
        {x: exactly(axis.ravel()) for (x, _, _), axis in zip(sides, mesh, strict=True)}, mesh[0].size
    )
    if (points.signs(goal.term) > 0).all():
        yield Move(len(sides) - 1, partial(_on_box, goal, [part for side in sides for part in side]))


def _on_box(goal: Goal, box: list[Term | Fraction], effort: int) -> Fact | None:
    def enclose() -> Fact | None:
        charge(10_000 * len(box))
        try:
            return lemma("positive_on_box", goal.term, *box)
        except Rejected:
            return None

    rule = goal.context.remember(("box", goal.term), enclose)
    positive = rule and goal.context.use(rule, max(effort, 2))
    return positive and hence(goal.formula, positive)


def by_pieces(goal: Goal) -> Iterator[Move]:
    """Cut at a point where the two sides touch, or else cut off an end near which they are monotone."""
    if len(goal.variables) != 1 or not transcendental(goal.poly) or not scalings(goal):
        return
    x = goal.variables[0]
    lo, hi = numeric_end(goal, x, -1), numeric_end(goal, x, 1)
    places = grid(lo, hi)
    cost = 2 if monotone_options(goal) else 0
    if (signs_on(goal.term, x, places[15:-15]) < 0).any():
        return
    cut = _touching_point(goal, x, places)
    for end, inwards in ((lo, places), (hi, places[::-1])):
        if cut is None and (end is None or not signs_on(goal.term, x, np.array([to_float(end)]))[0] > 0):
            cut = _monotone_reach(goal, x, end, inwards)
    if cut is not None and (lo is None or lo < cut) and (hi is None or cut < hi):
        yield goal.split(cost + (goal.context.depth > 40), x <= num(cut), x >= num(cut))


def _touching_point(goal: Goal, x: Term, places: Array) -> Fraction | None:
    heights = Points({x: exactly(places)}, len(places))[goal.term].value
    dips = np.flatnonzero((heights[1:-1] <= heights[:-2]) & (heights[1:-1] <= heights[2:])) + 1
    for k in dips[:: max(1, len(dips) // 12)]:
        for denominator in (1, 4, 12, 100):
            guess = Fraction(float(places[k])).limit_denominator(denominator)
            inside = places[30] < to_float(guess) < places[-30]
            if inside and signs_on(goal.term, x, np.array([to_float(guess)]))[0] == 0:
                return guess
    return None


def _monotone_reach(goal: Goal, x: Term, end: Fraction | None, inwards: Array) -> Fraction | None:
    """A simple number, between which and the end some scaling rises from a point where it is defined."""
    direction = 1 if inwards[0] < inwards[-1] else -1
    for scaled in scalings(goal):
        rising = signs_on(scaled.slope.term, x, inwards) * direction
        clear = np.flatnonzero(np.abs(rising) == 1)
        if not len(clear):
            continue
        turns = np.flatnonzero(rising == -rising[clear[0]])
        defined = end is not None and signs_on(scaled.f, x, np.array([to_float(end)]))[0] >= 0
        if rising[clear[0]] < 0 or defined:
            middle = len(inwards) * 5 // 9 if end is None else len(inwards) * 4 // 9
            last = min(turns[0] - 2 if len(turns) else middle, len(inwards) - 70)
            if last > 12:
                return _simple_between(inwards[last - 12], inwards[last - 1])
    return None


def _simple_between(a: float, b: float) -> Fraction:
    lo, hi = sorted((Fraction(float(a)), Fraction(float(b))))
    step = Fraction(2) ** 50
    while step > 1e-30 and math.ceil(lo / step) * step > hi:
        step /= 2
    return math.ceil(lo / step) * step
