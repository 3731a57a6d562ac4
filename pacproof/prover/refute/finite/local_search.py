"""Values for cells that meet some constraints: a small evolutionary search among plain numbers."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from pacproof.logic.models.folding import truth
from pacproof.logic.term import Term, num
from pacproof.logic.traversal import subterms, variables
from pacproof.prover.refute.finite.scores import Floats, Scores
from pacproof.prover.refute.finite.unknowns import Allowance

# The plainest first. Shrinking moves toward the start of this list.
_PLAIN_TEXT = "0 1 2 -1 1/2 3 -2 1/4 3/4 4 -1/2 1/3 3/2 5 10 1/10 9/10 -3 8 1/8 1/100 99/100 100 -10"
_PLAIN = np.array([float(Fraction(text)) for text in _PLAIN_TEXT.split()])
_FACTORS = np.array([2, 0.5, -1, 10, 0.1, 1.25, 0.8, 4, 0.25])
_STEPS = np.array([1, -1, 0.5, -0.5, 0.1, -0.1, 2, -2])
_ROWS, _ELITE = 160, 12
_DENSE = 1500
_MOST_WORK = 250_000


def components(constraints: Sequence[Term]) -> list[list[Term]]:
    """Groups of constraints that share no cell with the others."""
    groups: list[tuple[frozenset[object], list[Term]]] = []
    for constraint in constraints:
        near = [group for group in groups if not group[0].isdisjoint(constraint.free)]
        groups = [group for group in groups if group[0].isdisjoint(constraint.free)]
        groups.append(
            (
                constraint.free.union(*(cells for cells, _ in near)),
                [*(c for _, g in near for c in g), constraint],
            )
        )
    return [members for _, members in groups]


class LocalSearch:
    def __init__(self, constraints: Sequence[Term], rng: np.random.Generator, share: float = 1) -> None:
        self._constraints, self._rng, self._allowance = constraints, rng, Allowance(round(share * _MOST_WORK))
        self._cells = variables(*constraints)
        self._is_whole = np.array([x.sort != "real" for x in self._cells], bool)
        self._is_truth = np.array([x.sort == "bool" for x in self._cells], bool)
        self._reads = np.array([[c.mentions(x) for x in self._cells] for c in constraints], float)
        self._pools = np.array([self._pool(x) for x in self._cells]).reshape(len(self._cells), len(_PLAIN))
        self._samples = 40

    def _pool(self, cell: Term) -> Floats:
        """Plain values that meet the constraints on this cell alone, repeated to a fixed length."""
        own = [c for c in self._constraints if c.free == cell.free and not c.nesting]
        marks = [float(part.value) for part in subterms(*own) if part.op == "num" and abs(part.value) < 1e300]
        values = np.array([*_PLAIN, *(x for m in marks for x in (m, m + 1, m - 1, m / 2, 2 * m))])
        values = (
            values[:2]
            if cell.sort == "bool"
            else values[values == np.rint(values)]
            if cell.sort == "int"
            else values
        )
        scores = Scores({cell: values})
        fits = sum((scores.miss(c) for c in own), 0 * values) == 0
        self._allowance.spend(20 + scores.work[0])
        values = values[fits] if fits.any() else values
        return np.resize(values, len(_PLAIN))

    def _misses(self, rows: Floats, samples: int = 0) -> Floats:
        """For each constraint and each row, which is a column of values for the cells."""
        scores = Scores(dict(zip(self._cells, rows, strict=True)), samples or self._samples)
        found = np.empty((len(self._constraints), rows.shape[1]))
        for k, constraint in enumerate(self._constraints):
            found[k] = scores.miss(constraint)
        self._allowance.spend(300 + scores.work[0])
        return found

    def solution(self, generations: int, *, shrink: bool) -> dict[Term, Term] | None:
        for _ in range(2):
            if (row := self._evolved(generations)) is None:
                return None
            row = self._shrunk(row) if shrink else row
            # "For all" was tried at a few values only. Seeking a proof of what is false would cost more.
            if not any(c.nesting for c in self._constraints) or not self._misses(row[:, None], _DENSE).any():
                return {
                    x: truth(v > 0.5) if x.sort == "bool" else num(_exact(v))
                    for x, v in zip(self._cells, row, strict=True)
                }
            self._samples *= 6
        return None

    def _drawn(self, count: int) -> Floats:
        """Each row has its own taste, from nearly all plainest to any."""
        taste = self._rng.choice([1, 1.5, 2.5, 5, 12], count)
        picks = (self._rng.random((len(self._cells), count)) ** taste * len(_PLAIN)).astype(int)
        return np.take_along_axis(self._pools, picks, axis=1)

    def _evolved(self, generations: int) -> Floats | None:
        rows, weights = self._drawn(_ROWS if self._cells else 1), np.ones(len(self._constraints))
        rows[:, 0] = self._pools[:, 0]
        for _ in range(generations if self._cells else 1):
            misses = self._misses(rows)
            order = np.argsort(weights @ misses, kind="stable")
            unmet = misses[:, order[0]] > 0
            if not unmet.any():
                good = rows[:, ~misses.any(axis=0)]
                return good[:, _awkwardness(good).argmin()]
            # What stays unmet weighs more and more, which moves the search off a plateau.
            weights += 0.5 * unmet
            rows = self._offspring(rows[:, order[:_ELITE]], unmet @ self._reads) if self._cells else rows
        return None

    def _offspring(self, elite: Floats, blame: Floats) -> Floats:
        rng, size = self._rng, (len(self._cells), _ROWS)
        one, other = (elite[:, (rng.random(_ROWS) ** 2 * elite.shape[1]).astype(int)] for _ in range(2))
        best = elite[:, :1]
        # Two children of the best row that mended different things are joined.
        rows = np.where((other != best) & (rng.random(_ROWS) < 0.4), other, one)
        chance = (blame + 0.05) / (blame + 0.05).sum()
        changes = rng.random(size) < chance[:, None] * rng.choice([1, 1.5, 2, 4, len(self._cells) / 2], _ROWS)
        moves = [
            self._drawn(_ROWS),
            self._drawn(_ROWS),
            rows * rng.choice(_FACTORS, size),
            rows + rng.choice(_STEPS, size),
            rng.permutation(rows),
            np.where((rows > 0.5) & (rows < 1), 1 - (1 - rows) / 4, rows * rng.choice(_FACTORS, _ROWS)),
        ]
        moved = np.choose(rng.integers(len(moves), size=size), moves)
        moved = np.where(
            self._is_truth[:, None], 1 - rows, np.where(self._is_whole[:, None], np.rint(moved), moved)
        )
        rows = np.where(changes, moved, rows)
        rows[:, :2] = elite[:, :2]
        return rows

    def _shrunk(self, row: Floats) -> Floats:
        """Try every plainer value for every cell, and keep as many good changes as go together."""
        for _ in range(8):
            moves = [
                (k, x)
                for k, here in enumerate(row)
                for x in _plainer(here, self._pools[k], self._is_whole[k])
            ]
            if not moves:
                break
            rows = np.repeat(row[:, None], len(moves), axis=1)
            rows[[k for k, _ in moves], range(len(moves))] = [x for _, x in moves]
            works = self._misses(rows).sum(axis=0) == 0
            best = dict(reversed([move for move, is_good in zip(moves, works, strict=True) if is_good]))
            if not best:
                break
            rows = np.repeat(row[:, None], len(best), axis=1)
            for count, (k, x) in enumerate(best.items()):
                rows[k, count:] = x
            row = rows[:, np.flatnonzero(~self._misses(rows).any(axis=0)).max(initial=0)]
        return row


def _awkwardness(rows: Floats) -> Floats:
    matches = rows[..., None] == _PLAIN
    return np.asarray(
        np.sqrt(np.where(matches.any(axis=-1), matches.argmax(axis=-1), 2 * len(_PLAIN))).sum(axis=0)
    )


def _plainer(x: float, pool: Floats, is_whole: bool) -> list[float]:
    options = [*dict.fromkeys(pool[:12].tolist()), *(float(f"{x:.{digits}g}") for digits in (1, 2, 3))]
    options = [y for y in dict.fromkeys(options) if not is_whole or y == round(y)]
    return options[: options.index(x)] if x in options else options


def _exact(x: float) -> Fraction:
    near = Fraction(x).limit_denominator(10_000)
    return near if abs(near - Fraction(x)) <= 1e-14 * abs(x) else Fraction(f"{x:.15g}")
