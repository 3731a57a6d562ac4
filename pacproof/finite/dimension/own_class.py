"""A user's own concept class, as a subject for `vc`. Its code runs only in a worker."""

import pickle
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from pacproof.classes import ConceptClass
from pacproof.classes.catalog import own_class
from pacproof.classes.exact.encoding import mask_of, point_text
from pacproof.classes.instance import dimension_of, first_occurrences
from pacproof.finite.table import Table
from pacproof.learners import Array
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError
from pacproof.runtime.generation import generate

_LAYOUTS, _POINTS = 600, 64


@dataclass(frozen=True)
class OwnClass:
    """`source` is FILE.py:NAME, or the class in a pickle."""

    title: str
    source: str | bytes

    def opened(self) -> ConceptClass:
        concepts: ConceptClass = (
            own_class(self.source) if isinstance(self.source, str) else pickle.loads(self.source)
        )
        return concepts


def sampled(concepts: ConceptClass, budget: Budget) -> tuple[Table, Array]:
    """Some of its concepts on some of its points, with as many features as it offers, and those points."""
    layouts: dict[int, list[tuple[Any, Array]]] = defaultdict(list)
    try:
        for target, rows in (
            one.value for one in generate(concepts.layouts(), _LAYOUTS, 0, each=budget.check)
        ):
            if len(points := np.asarray(rows, dtype=concepts.dtype)):
                layouts[dimension_of(points)].append((target, points))
        widest = layouts[max(layouts, default=0)]
        # The first points of each layout come first, so that no one layout fills the table.
        ranks = np.concatenate([np.arange(len(points)) for _, points in widest])
        points = np.concatenate([points for _, points in widest])[ranks.argsort(kind="stable")]
        points = points[first_occurrences(points)[:_POINTS]]
        masks = {
            mask_of(concepts.labels(target, points))
            for target, _ in widest
            if concepts.admits(target, points)
        }
    except (ArithmeticError, AttributeError, LookupError, NameError, TypeError, ValueError) as error:
        raise InputError(
            f"cannot sample the class {concepts.name}: {type(error).__name__}: {error}"
        ) from None
    names = (point_text(point) if isinstance(point, list) else repr(point) for point in points.tolist())
    return Table(concepts.name, tuple(names), tuple(sorted(masks or {0}))), points
