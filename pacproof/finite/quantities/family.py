"""The targets and distributions over which a worst case is sought.

No finite family holds every distribution, so its worst case is only a lower bound on the true one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

import numpy as np

from pacproof.classes.exact.encoding import labels_of
from pacproof.finite.quantities.missing import Array, masses
from pacproof.finite.table import Table
from pacproof.runtime.budget import Budget

MOST_TARGETS = 64
# Targets times sets of points, for one distribution: large domains get fewer targets.
_MOST_WORK = 2**22

WORDS = (
    "distributions that are uniform, or that put eps or eps/2 on each of some points and the rest on one, "
    f"with every target (at most {MOST_TARGETS}, evenly spread, and fewer past 16 points)"
)


@dataclass(frozen=True)
class Case:
    """A target and a distribution. `bad` holds the error sets of mass at least eps, lightest first."""

    words: str
    mass: Array
    bad: tuple[int, ...]


def cases(table: Table, eps: Fraction, budget: Budget) -> Iterator[Case]:
    for weights in _distributions(table, eps, budget):
        support, total = list(weights), sum(weights.values())
        mass = masses(list(weights.values()))
        concept_with = dict(zip(table.on(support), table.concepts, strict=True))
        labelings = np.array(sorted(concept_with))
        spread = _in_words(table, weights)
        least_bad = ceil(eps * total)
        for target in _evenly(labelings.tolist(), min(MOST_TARGETS, _MOST_WORK // len(mass))):
            budget.check()
            errors = labelings ^ target
            bad = errors[mass[errors] >= least_bad]
            labels = "".join(map(str, labels_of(concept_with[target], len(table.points))))
            lightest_first = bad[np.argsort(mass[bad], kind="stable")]
            yield Case(f"the target {labels} and {spread}", mass, tuple(lightest_first.tolist()))


def _distributions(table: Table, eps: Fraction, budget: Budget) -> Iterator[dict[int, int]]:
    """Whole-number weights by point."""
    points, shattered = list(range(len(table.points))), table.largest_shattered(budget)
    found = [dict.fromkeys(points, 1), dict.fromkeys(shattered, 1)]
    middle = len(points) // 2
    for order in (points, points[::-1], points[middle:] + points[:middle], shattered):
        for light in (eps, eps / 2) if order else ():
            heavy, *others = order
            weights = dict.fromkeys(others[: int(1 / light)], light.numerator)
            if rest := light.denominator - sum(weights.values()):
                weights[heavy] = rest
            found.append(weights)
    yield from (weights for i, weights in enumerate(found) if weights and weights not in found[:i])


def _in_words(table: Table, weights: dict[int, int]) -> str:
    names: dict[Fraction, list[str]] = {}
    for point, weight in sorted(weights.items()):
        names.setdefault(Fraction(weight, sum(weights.values())), []).append(table.points[point])
    if len(names) == 1 and len(weights) == len(table.points):
        return "the uniform distribution"
    return "mass " + " and ".join(
        f"{share} on {'each of ' * (len(on) > 1)}{', '.join(on)}" for share, on in names.items()
    )


def _evenly(items: Sequence[int], most: int) -> Sequence[int]:
    """At most this many, from the middles of equal stretches."""
    if len(items) <= most:
        return items
    return [items[(2 * i + 1) * len(items) // (2 * most)] for i in range(most)]
