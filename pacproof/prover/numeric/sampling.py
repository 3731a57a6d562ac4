"""Points that satisfy some formulas, rich in boundaries, simple values and extreme scales."""

from collections.abc import Sequence

import numpy as np

from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import Term, all_of
from pacproof.logic.text import index_range
from pacproof.logic.traversal import at, conjuncts, subterms, variables
from pacproof.logic.types import NUMBERS
from pacproof.prover.numeric.floats import UNIT, Approx, Array, Float, Points, exactly
from pacproof.prover.numeric.landmarks import comparisons, meeting_points

_SIMPLE = np.array([0, 1, 1, 2, 3, 0.5, 0.5, 0.25, 0.75, 4, 5, 10, 1.5, 0.125, 100], Float)
_PROPOSALS = 6


_EVALUATED = SCALAR_OPERATORS - {"forall", "converges"}


def can_evaluate(formula: Term) -> bool:
    return all(
        part.sort in NUMBERS if part.op == "var" else part.op == "num" or part.op in _EVALUATED
        for part in subterms(formula)
    )


def has_sums(*formulas: Term) -> bool:
    """A sum takes a hundred times as long to evaluate as its term."""
    return any(part.op == "sum" for part in subterms(*formulas))


class Sampler:
    """Chooses the variables one after another. A formula constrains the last of its variables.

    `interests` are further formulas whose boundaries are worth visiting.
    """

    def __init__(
        self, formulas: Sequence[Term], order: Sequence[Term], interests: Sequence[Term] = ()
    ) -> None:
        parts = [part for formula in formulas for part in conjuncts(_at_some_indices(formula))]
        constraints = [part for part in parts if can_evaluate(part)]
        self.order, self.pinned = _with_equations_solved(constraints, [x for x in order if x.sort in NUMBERS])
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
        """Several proposals a row; the first that satisfies the constraints is kept."""
        tries = 1 if not self._constraints[x] else 2 if has_sums(*self._constraints[x]) else _PROPOSALS
        marks = [points[mark] for mark in self.landmarks[x]]
        origin = np.tile(np.arange(points.rows), tries)
        values = np.array([mark.value for mark in marks], Float).reshape(len(marks), points.rows)[:, origin]
        error = np.zeros(len(origin), Float)
        if x in self.pinned:
            choice = rng.integers(len(marks), size=len(origin))
            proposal = values[choice, np.arange(len(origin))]
            error = np.array([mark.error for mark in marks])[choice, origin]
        else:
            proposal = _proposals(values, x.sort == "int", rng)
            if start is not None:
                proposal[: 2 * points.rows] = _nudged(start[origin], values, x.sort == "int", rng)[
                    : 2 * points.rows
                ]
            # A value on a boundary is only as certain as the boundary.
            doubts = np.array([mark.error for mark in marks], Float).reshape(len(marks), points.rows)[
                :, origin
            ]
            on_boundary = (np.abs(values - proposal) <= 8 * doubts) & np.isfinite(values + doubts)
            error = np.where(on_boundary, 4 * doubts, 0).max(axis=0, initial=0)
        if x.sort == "int":
            proposal = np.rint(proposal)
            error = np.where(np.abs(proposal) < 1e12, 0, error + UNIT * np.abs(proposal))
        trial = points.select(origin).with_column(x, Approx(proposal, error))
        good = np.isfinite(proposal)
        for constraint in self._constraints[x]:
            good &= trial.truth(constraint).plausible
        good = good.reshape(tries, points.rows)
        kept = np.flatnonzero(good.any(axis=0))
        return trial.select(good.argmax(axis=0)[kept] * points.rows + kept), kept


def _at_some_indices(formula: Term) -> Term:
    if (ranged := index_range(formula)) is None:
        return formula
    return all_of(*(at(formula, ranged[0] + k) for k in (0, 1, 9, 999)))


def _landmarks(x: Term, formulas: Sequence[Term]) -> tuple[Term, ...]:
    found = (meeting_points(*part.args, x) for formula in formulas for part in comparisons(formula))
    return tuple(dict.fromkeys(point for points in found for point in points))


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


def _magnitudes(rows: int, whole: bool, rng: np.random.Generator) -> Array:
    """Mostly near 1, often within 1e±3, sometimes 1e±13, and rarely far beyond."""
    spread = np.array([0.6, 0.6, 1.2, 1.2, 1.2, 2, 3, 3, 6, 13] * 5 + [45, 320])[rng.integers(52, size=rows)]
    exponent = spread * rng.uniform(0 if whole else -1, 1, rows)
    sizes: Array = np.exp(Float(np.log(10)) * exponent)
    simple = _SIMPLE[rng.integers(len(_SIMPLE), size=rows)]
    return np.where(rng.random(rows) < 0.25, simple, sizes)


def _proposals(marks: Array, whole: bool, rng: np.random.Generator) -> Array:
    count, rows = marks.shape
    side = rng.integers(2, size=rows) * 2 - 1
    size = _magnitudes(rows, whole, rng)
    if not count:
        return side * size
    mark, other = (marks[rng.integers(count, size=rows), np.arange(rows)] for _ in range(2))
    fraction = np.where(size > 1, rng.random(rows), size)
    at_mark = mark + side * 0.499 if whole else mark
    options = [at_mark, at_mark, mark + side * size, mark + side * size, mark * (1 + side * fraction)]
    options += [mark + (other - mark) * fraction] * (3 if count > 1 else 0) + [side * size]
    chosen: Array = np.array(options)[rng.integers(len(options), size=rows), np.arange(rows)]
    return np.where(np.isfinite(chosen), chosen, side * size)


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
