"""Points that satisfy some formulas, rich in boundaries, simple values and extreme scales."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from pacproof.logic.relations import REFLEXIVE
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import Term, all_of
from pacproof.logic.text import index_range
from pacproof.logic.traversal import at, conjuncts, substitute, subterms, variables
from pacproof.logic.types import NUMBERS, is_subtype
from pacproof.prover.numeric.floats import UNIT, Approx, Array, Float, Points, exactly
from pacproof.prover.numeric.landmarks import comparisons, meeting_points

_SIMPLE = np.array([0, 1, 1, 2, 3, 0.5, 0.5, 0.25, 0.75, 4, 5, 10, 1.5, 0.125, 100], Float)
_PROPOSALS = (2, 6)  # for each row, at the first try and at the second
_POOL = 8192
_LARGEST_DEFINITION = 40
# How many powers of ten a step may be from 1. One of them is drawn for each step.
WIDE = (0.6, 0.6, 1.2, 1.2, 1.2, 2, 3, 3, 6, 13) * 5 + (45, 320)
MODERATE = (0.6, 0.6, 0.6, 1.2, 1.2, 1.2, 2, 3)
NARROW = (0.3, 0.6, 0.6, 1.2)

_EVALUATED = SCALAR_OPERATORS - {"forall", "converges"}


@lru_cache(maxsize=8192)
def can_evaluate(formula: Term) -> bool:
    return all(
        part.sort in NUMBERS if part.op == "var" else part.op == "num" or part.op in _EVALUATED
        for part in subterms(formula)
    )


@lru_cache(maxsize=4096)
def has_sums(*formulas: Term) -> bool:
    """A sum takes a hundred times as long to evaluate as its term."""
    return any(part.op == "sum" for part in subterms(*formulas))


class Sampler:
    """Chooses the variables one after another. A formula constrains the last of its variables.

    `interests` are further formulas whose boundaries are worth visiting. `sorts` allows another order.
    """

    def __init__(
        self,
        formulas: Sequence[Term],
        order: Sequence[Term],
        interests: Sequence[Term] = (),
        spreads: tuple[float, ...] = WIDE,
        *,
        sorts: bool = False,
    ) -> None:
        self._spreads = spreads
        parts = [part for formula in formulas for part in conjuncts(_at_some_indices(formula))]
        order = [x for x in order if x.sort in NUMBERS]
        constraints = [part for part in parts if can_evaluate(part)]
        constraints, defined = _with_definitions_put_in(
            constraints, order, _LARGEST_DEFINITION if sorts else 1
        )
        order = [x for x in order if x not in defined]
        order, pinned = _with_equations_solved(
            constraints, _freest_last(constraints, order) if sorts else order
        )
        self.order, self.pinned = [*order, *defined], pinned | {x: (y,) for x, y in defined.items()}
        self._closed = [formula for formula in constraints if not formula.free]
        self._constraints = {x: self._owned(x, constraints) for x in self.order}
        self.landmarks = {
            x: self.pinned.get(x) or _landmarks(x, [*self._constraints[x], *self._owned(x, interests)])
            for x in self.order
        }

    def _owned(self, x: Term, formulas: Sequence[Term]) -> list[Term]:
        later = self.order[self.order.index(x) + 1 :]
        return [f for f in formulas if f.mentions(x) and not any(f.mentions(y) for y in later)]

    def draw(self, rows: int, rng: np.random.Generator, near: Points | None = None) -> Points:
        """Up to `rows` points. With `near`, row k starts from a nudged copy of its row k."""
        return self.extend(Points({}, rows), rng, near)

    def extend(self, points: Points, rng: np.random.Generator, near: Points | None = None) -> Points:
        """Add this sampler's variables to each row, dropping the rows where none fit."""
        if not all(Points({}, 1).truth(formula).plausible[0] for formula in self._closed):
            points = points.select(np.zeros(points.rows, bool))
        alive = np.arange(points.rows)
        with np.errstate(all="ignore"):
            for x in self.order:
                if not points.rows:
                    points = points.with_column(x, exactly(np.zeros(0)))
                    continue
                start = None if near is None else near[x].value[alive]
                points, kept = self._choose(points, x, rng, start)
                alive = alive[kept]
        return points

    def _choose(
        self, points: Points, x: Term, rng: np.random.Generator, start: Array | None
    ) -> tuple[Points, Array]:
        """Two proposals a row, and more where those fail. The first that fits is kept."""
        constraints, marks = self._constraints[x], [points[mark] for mark in self.landmarks[x]]
        values, doubts = (np.array([m[k] for m in marks], Float).reshape(-1, points.rows) for k in (0, 1))
        needed = {y: c for y, c in points.columns.items() if any(f.mentions(y) for f in constraints)}
        others, chosen = Points(needed, points.rows), exactly(np.zeros(points.rows))
        waiting = np.arange(points.rows)
        has_choice = constraints and (x not in self.pinned or len(marks) > 1)
        for tries in (1,) if not has_choice else _PROPOSALS[:1] if has_sums(*constraints) else _PROPOSALS:
            origin = np.concatenate([waiting] * tries)
            near = None if start is None else start[origin]
            proposal = self._proposal(x, values.take(origin, 1), doubts.take(origin, 1), rng, near)
            good, trial = np.isfinite(proposal.value), others.select(origin).with_column(x, proposal)
            for constraint in constraints:
                good &= trial.truth(constraint).plausible
            good = good.reshape(tries, -1)
            found = good.any(axis=0)
            first = good.argmax(axis=0) * len(waiting) + np.arange(len(waiting))
            chosen.value[waiting], chosen.error[waiting] = proposal.value[first], proposal.error[first]
            waiting, start = waiting[~found], None
            if not len(waiting):
                return points.with_column(x, chosen), np.arange(points.rows)
        kept = np.delete(np.arange(points.rows), waiting)
        return points.with_column(x, chosen).select(kept), kept

    def _proposal(
        self, x: Term, marks: Array, doubts: Array, rng: np.random.Generator, near: Array | None
    ) -> Approx:
        (count, rows), whole = marks.shape, x.sort == "int"
        if x in self.pinned:
            choice = (_below(count, rows, rng), np.arange(rows)) if count > 1 else 0
            value, error = marks[choice], doubts[choice]
        else:
            value = (
                _proposals(marks, whole, self._spreads, rng)
                if near is None
                else _nudged(near, marks, whole, rng)
            )
            error = np.zeros(rows, Float)
            if doubts.any():  # a value on a boundary is only as certain as the boundary
                on_boundary = (np.abs(marks - value) <= 8 * doubts) & np.isfinite(marks + doubts)
                error = np.where(on_boundary, 4 * doubts, 0).max(axis=0)
        if whole:
            value = np.rint(value)
            error = np.where(np.abs(value) < 1e12, 0, error + UNIT * np.abs(value))
        return Approx(value, error)


def _at_some_indices(formula: Term) -> Term:
    if (ranged := index_range(formula)) is None:
        return formula
    return all_of(*(at(formula, ranged[0] + k) for k in (0, 1, 9, 999)))


def _landmarks(x: Term, formulas: Sequence[Term]) -> tuple[Term, ...]:
    found = (meeting_points(*part.args, x) for formula in formulas for part in comparisons(formula))
    return tuple(dict.fromkeys(point for points in found for point in points))


def _with_definitions_put_in(
    constraints: list[Term], order: list[Term], largest: int
) -> tuple[list[Term], dict[Term, Term]]:
    """A variable that equals a term hands its constraints to the term's variables, which can still move."""
    defined: dict[Term, Term] = {}
    for equation in (f for f in constraints if f.op == "=="):
        x, y = (substitute(side, defined) for side in equation.args)
        fits = x in order and is_subtype(y.sort, x.sort) and y.size <= largest and not y.mentions(x)
        if fits and y.free and all(z in order for z in variables(y)):
            defined = {other: substitute(term, {x: y}) for other, term in defined.items()} | {x: y}
    renamed = dict.fromkeys(substitute(f, defined) for f in constraints) if defined else constraints
    return [f for f in renamed if f.op not in REFLEXIVE or f.args[0] is not f.args[1]], defined


def _freest_last(constraints: list[Term], order: list[Term]) -> list[Term]:
    """A variable that has to meet several constraints at once often cannot."""
    waiting, placed = [x for x in reversed(order) if x.sort != "int"], list[Term]()
    links = [f for f in constraints if len(f.free) > 1]
    while waiting:
        x = min(waiting, key=lambda x: sum(f.mentions(x) for f in links))
        links = [f for f in links if not f.mentions(x)]
        waiting.remove(x)
        placed.append(x)
    return [*(x for x in order if x.sort == "int"), *reversed(placed)]


def _with_equations_solved(
    constraints: list[Term], order: list[Term]
) -> tuple[list[Term], dict[Term, tuple[Term, ...]]]:
    """Each equation pins one variable, which moves behind those that it depends on."""
    pinned: dict[Term, tuple[Term, ...]] = {}
    for equation in (formula for formula in constraints if formula.op == "==" and not _is_identity(formula)):
        options = [(x, meeting_points(*equation.args, x)) for x in reversed(order) if x not in pinned]
        options.sort(key=lambda option: (option[0] not in equation.args, option[0].sort == "int"))
        for x, points in options:
            arranged = _arranged(order, {**pinned, x: points}) if points else None
            if arranged is not None:
                pinned[x], order = points, arranged
                break
    return order, pinned


def _is_identity(equation: Term) -> bool:
    """Such an equation, solved for a variable, would give 0/0."""
    rng, rows = np.random.default_rng(0), 8
    columns = {
        x: Approx(
            Float(1) * (rng.integers(2, 9, rows) if x.sort == "int" else rng.random(rows)), np.zeros(rows)
        )
        for x in variables(equation)
    }
    truth = Points(columns, rows).truth(equation)
    return bool(truth.plausible.sum() > 2 and not truth.false.any())


def _arranged(order: list[Term], pinned: dict[Term, tuple[Term, ...]]) -> list[Term] | None:
    done: list[Term] = []
    waiting = list(order)
    while waiting:
        ready = (x for x in waiting if not any(p.mentions(y) for p in pinned.get(x, ()) for y in waiting))
        if (x := next(ready, None)) is None:
            return None
        done.append(x)
        waiting.remove(x)
    return done


def _below(count: int, rows: int, rng: np.random.Generator) -> Array:
    return (rng.random(rows) * count).astype(np.intp)


@cache
def _steps(whole: bool, spreads: tuple[float, ...]) -> tuple[Array, Array]:
    """Steps of either sign to draw from, and for each a step of at most 1."""
    rng = np.random.default_rng(0)
    spread = rng.choice(spreads, _POOL)
    sizes = np.exp(Float(np.log(10)) * spread * rng.uniform(0 if whole else -1, 1, _POOL))
    sizes = np.where(rng.random(_POOL) < 0.25, rng.choice(_SIMPLE, _POOL), sizes)
    side = rng.choice([-1.0, 1.0], _POOL)
    return side * sizes, np.copysign(np.where(sizes > 1, rng.random(_POOL), sizes), side)


def _proposals(marks: Array, whole: bool, spreads: tuple[float, ...], rng: np.random.Generator) -> Array:
    """On a mark, a step or a fraction of it away, on the way to another, or anywhere."""
    count, rows = marks.shape
    drawn = _below(_POOL, rows, rng)
    step, fraction = (pool[drawn] for pool in _steps(whole, spreads))
    if not count:
        return np.asarray(step)
    mark = marks[_below(count, rows, rng), np.arange(rows)] if count > 1 else marks[0]
    kind = _below(9 if count > 1 else 6, rows, rng)
    move = np.where(kind < 2, np.copysign(0.499, fraction) if whole else 0, step)
    np.multiply(mark, fraction, out=move, where=kind == 4)
    if count > 1:
        other = marks[_below(count, rows, rng), np.arange(rows)]
        np.multiply(other - mark, np.abs(fraction), out=move, where=kind > 5)
    chosen = mark + move
    return np.where(np.isfinite(chosen) & (kind != 5), chosen, step)


def _nudged(start: Array, marks: Array, whole: bool, rng: np.random.Generator) -> Array:
    """A step of random scale, measured from the nearest landmark so that boundaries can be followed."""
    rows = len(start)
    step = rng.normal(size=rows) * 10 ** rng.uniform(-3.5, 0.5, rows) * (rng.random(rows) < 0.7)
    moved: Array = start * np.exp(step) + (whole * rng.integers(-1, 2, size=rows) * (rng.random(rows) < 0.3))
    if not len(marks):
        return moved
    mark = marks[np.nan_to_num(np.abs(marks - start), nan=np.inf).argmin(axis=0), np.arange(rows)]
    snapped = mark + (whole * 0.499 * np.sign(start - mark))
    choice = rng.random(rows)
    return np.where(
        choice < 0.25, snapped, np.where(choice < 0.5, mark + (start - mark) * np.exp(step), moved)
    )
