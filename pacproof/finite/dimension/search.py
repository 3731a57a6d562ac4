"""The search for a class's VC dimension, which always has bounds to show for itself."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from pacproof.classes import ConceptClass
from pacproof.classes.exact.cube import BooleanEncoding
from pacproof.classes.exact.encoding import Encoding, Point, labels_of, point_text
from pacproof.classes.exact.solving import solve
from pacproof.classes.instance import dimension_of
from pacproof.finite.dimension.dependence import refutes_shattering
from pacproof.finite.dimension.growth import Growth, most_labelings
from pacproof.finite.dimension.own_class import OwnClass, sampled
from pacproof.finite.dimension.sauer import sauer_bound
from pacproof.finite.dimension.shattering import ConceptChooser, shattered_set
from pacproof.finite.grids import Grid, cube
from pacproof.finite.table import Table
from pacproof.results import Details
from pacproof.runtime.budget import Budget, Unsettled
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_SHATTERED

Subject: TypeAlias = Encoding | Grid | Table | OwnClass

_MOST_POINTS_LISTED = 6


@dataclass(frozen=True)
class Labeling:
    """One labeling of the shattered set, and a concept that gives it."""

    labels: list[int]
    text: str
    concept: dict[str, str]


@dataclass(frozen=True)
class Dimension(Details):
    """What is known of a VC dimension. `shattered` holds columns of a table, or else coordinates."""

    title: str
    shattered: tuple[int, ...] | tuple[Point, ...] = ()
    names: tuple[str, ...] = ()  # of the shattered points
    upper: int | None = None
    why_upper: str = ""
    labelings: tuple[Labeling, ...] = ()
    growth: tuple[Growth, ...] = ()
    stopped: str = ""  # why the search ended early

    @property
    def lower(self) -> int:
        return len(self.shattered)

    @property
    def vc(self) -> int | None:
        """The VC dimension, once the bounds meet."""
        return self.lower if self.lower == self.upper else None

    def sentences(self) -> list[str]:
        """The evidence for each bound."""
        lower = f"{{{', '.join(self.names)}}} is shattered" if self.names else "the empty set is shattered"
        upper = (
            "no upper bound was reached" if self.upper is None else f"at most {self.upper}: {self.why_upper}"
        )
        return [f"at least {self.lower}: {lower}", upper, *filter(None, [self.stopped])]

    def as_json(self) -> dict[str, object]:
        return {
            "class": self.title,
            "vc": self.vc,
            "lower": self.lower,
            "upper": self.upper,
            "why_upper": self.why_upper,
            "shattered": [x if isinstance(x, int) else list(map(str, x)) for x in self.shattered],
            "names": list(self.names),
            "labelings": list(map(asdict, self.labelings)),
            "growth": list(map(asdict, self.growth)),
            "stopped": self.stopped or None,
        }


def search(subject: Subject, budget: Budget, growth: int = 0) -> Iterator[Dimension]:
    """Ever better knowledge: the bounds, and then the growth function at 1 to `growth` points."""
    known = Dimension(subject.title)
    yield known
    try:
        if isinstance(subject, OwnClass):
            concepts = subject.opened()
            if (exact := concepts.encoding(max(concepts.dimensions, default=1))) is None:
                for known in _of_samples(known, concepts, budget):  # noqa: B020
                    yield known
                if known.vc is None or growth:
                    raise Unsettled("the class has no formula, so its concepts and points were only sampled")
                return
            subject = exact
        subject = subject.table(budget) if isinstance(subject, Grid) else subject
        if isinstance(subject, Table):
            bounds = _of_table(known, subject, budget)
        else:
            bounds = _of_class(known, subject, budget)
        for known in bounds:
            yield known
        for m in range(1, growth + 1):
            yield (known := replace(known, growth=(*known.growth, _growth(known, subject, m, budget))))
    except Unsettled as cause:
        yield replace(known, stopped=str(cause))


def _of_table(known: Dimension, table: Table, budget: Budget) -> Iterator[Dimension]:
    count, width = len(table.concepts), len(table.points)
    upper = min(count.bit_length() - 1, width)
    why = (
        f"there are only {count:,} distinct concept{'s' * (count > 1)} on {width:,} point{'s' * (width > 1)}"
    )
    yield (known := replace(known, upper=upper, why_upper=why))
    while known.vc is None:
        if (columns := table.shattered_set(known.lower + 1, budget)) is None:
            why = f"an exhaustive search finds no shattered set of {known.lower + 1}"
            known = replace(known, upper=known.lower, why_upper=why)
        else:
            known = replace(known, shattered=columns, names=tuple(table.points[i] for i in columns))
        yield known


def _of_samples(known: Dimension, concepts: ConceptClass, budget: Budget) -> Iterator[Dimension]:
    table, points = sampled(concepts, budget)
    if (count := concepts.cardinality(dimension_of(points))) is not None:
        if count < len(table.concepts):
            raise InputError(
                f"`cardinality` of {concepts.name} is {count}, but {len(table.concepts)} concepts differ"
            )
        why = f"by its own `cardinality`, there are only {count:,} concepts"
        known = replace(known, upper=count.bit_length() - 1, why_upper=why)
    while known.vc is None and (columns := table.shattered_set(known.lower + 1, budget)) is not None:
        rows = points[list(columns)].tolist()
        places = tuple(tuple(map(Fraction, row)) for row in rows) if points.ndim == 2 else columns
        yield (known := replace(known, shattered=places, names=tuple(table.points[i] for i in columns)))
    yield known


def _of_class(known: Dimension, concepts: Encoding, budget: Budget) -> Iterator[Dimension]:
    some_of_each = concepts.allows(concepts.concept("c")), concepts.in_domain(concepts.point("x"))
    if solve(budget, *some_of_each, linear=concepts.linear) is None:
        raise InputError("the givens hold nowhere, so the class has no concepts or no points")
    if (rank := concepts.rank()) is not None and refutes_shattering(rank + 1, budget):
        why = (
            f"any {rank + 1} points are linearly dependent, and Z3 refutes the labeling of Radon's partition"
        )
        yield (known := replace(known, upper=rank, why_upper=why))
    while known.vc is None:
        size = known.lower + 1
        if size > MAX_SHATTERED:
            raise Unsettled(f"the search stops at {MAX_SHATTERED} points")
        if (points := shattered_set(concepts, size, budget)) is None:
            known = replace(
                known, upper=size - 1, why_upper=f"Z3 refutes that any set of {size} is shattered"
            )
        else:
            known = replace(
                known, shattered=tuple(points), names=tuple(map(point_text, points)), labelings=()
            )
            if size <= _MOST_POINTS_LISTED:
                yield known
                known = replace(known, labelings=tuple(_labelings(concepts, points, budget)))
        yield known


def _labelings(concepts: Encoding, points: Sequence[Point], budget: Budget) -> Iterator[Labeling]:
    chooser = ConceptChooser(concepts, points)
    for mask in range(1 << len(points)):
        values = chooser.concept_for(mask, budget)
        assert values is not None, "the set is shattered"
        parameters = {name: str(value) for name, value in values.items()}
        yield Labeling(labels_of(mask, len(points)), concepts.describe(values), parameters)


def _growth(known: Dimension, subject: Encoding | Table, m: int, budget: Budget) -> Growth:
    sauer = sauer_bound(m, known.lower)
    if m <= known.lower:
        return Growth(m, 2**m, True, sauer)
    if isinstance(subject, BooleanEncoding):
        with suppress(InputError):  # too large to list
            subject = cube(subject).table(budget)
    if isinstance(subject, Table):
        return Growth(m, subject.growth(m, budget), True, sauer)
    try:
        count, exact = most_labelings(subject, m, sauer, budget)
    except InputError as past_limit:
        raise Unsettled(past_limit.message) from None
    return Growth(m, max(count, known.growth[-1].labelings if known.growth else 1), exact, sauer)
