"""Classes by name. One more argument puts a class over the reals on a grid, which makes it finite."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from pacproof.finite.classes.base import ConceptClass, Point, point_text
from pacproof.finite.classes.boolean import BooleanClass, Conjunctions, DecisionLists, KDnf
from pacproof.finite.classes.geometric import Boxes, Halfspaces, Thresholds, Unions
from pacproof.finite.table import Table
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.limits import MAX_GRID_POINTS, require_at_most


@dataclass(frozen=True)
class Grid:
    """A class on finitely many points. `table` lists it, which may take a while."""

    title: str
    points: tuple[Point, ...]
    concepts: ConceptClass | None  # None for every labeling

    def table(self, budget: Budget) -> Table:
        if self not in _tables:
            everything = range(1 << len(self.points))
            masks = everything if self.concepts is None else self.concepts.labelings(self.points, budget)
            _tables[self] = Table(self.title, tuple(map(point_text, self.points)), tuple(sorted(masks)))
        return _tables[self]


_tables: dict[Grid, Table] = {}


@dataclass(frozen=True)
class _Parameter:
    name: str
    default: int
    limit: int


def _all_labelings(count: int) -> Grid:
    return Grid(f"all_labelings({count})", _lattice(count, 1), None)


_FAMILIES: dict[str, tuple[Callable[..., ConceptClass | Grid], tuple[_Parameter, ...]]] = {
    "thresholds": (Thresholds, ()),
    "intervals": (lambda: Boxes(1), ()),
    "unions": (Unions, (_Parameter("k", 2, 16),)),
    "rectangles": (lambda: Boxes(2), ()),
    "boxes": (Boxes, (_Parameter("n", 3, 10),)),
    "halfspaces": (Halfspaces, (_Parameter("n", 2, 32),)),
    "conjunctions": (Conjunctions, (_Parameter("n", 4, 16),)),
    "k_dnf": (KDnf, (_Parameter("n", 3, 8), _Parameter("k", 2, 4))),
    "decision_lists": (DecisionLists, (_Parameter("n", 3, 8),)),
    "all_labelings": (_all_labelings, (_Parameter("N", 4, 16),)),
}
_CALL = re.compile(r"\s*([A-Za-z][\w-]*)\s*(?:\(([^()]*)\))?\s*")


def parse_name(text: str) -> tuple[str, tuple[int, ...]]:
    """A name such as "k-dnf(4, 2)", as its family and arguments."""
    if not (call := _CALL.fullmatch(text)):
        raise InputError(f"{text!r} is not a class such as rectangles or boxes(3); a formula needs --point")
    arguments = [part.strip() for part in call[2].split(",")] if (call[2] or "").strip() else []
    if not all(re.fullmatch("[0-9]{1,9}", part) for part in arguments):
        raise InputError(f"the arguments of {call[1]} must be small whole numbers, not {call[2]!r}")
    return call[1].lower().replace("-", "_"), tuple(map(int, arguments))


def family_parameters(family: str) -> list[str]:
    if family not in _FAMILIES:
        hint = suggestion(family, _FAMILIES) or f"; the classes are {', '.join(_FAMILIES)}"
        raise InputError(f"unknown class {family}{hint}")
    return [parameter.name for parameter in _FAMILIES[family][1]]


@cache
def named_class(family: str, arguments: tuple[int, ...]) -> ConceptClass | Grid:
    """Arguments that are left out take their defaults."""
    count = len(family_parameters(family))
    build, parameters = _FAMILIES[family]
    values = [*arguments[:count], *(parameter.default for parameter in parameters[len(arguments) :])]
    if any(value < 1 for value in arguments):
        raise InputError(f"the arguments of {family} must be at least 1")
    for parameter, value in zip(parameters, values, strict=True):
        require_at_most(parameter.limit, value, f"{parameter.name} in {family}")
    concepts = build(*values)
    if len(arguments) <= count:
        return concepts
    if isinstance(concepts, BooleanClass | Grid) or len(arguments) > count + 1:
        raise InputError(f"too many arguments in {_call_text(family, arguments)}")
    return Grid(_call_text(family, arguments), _lattice(arguments[-1], concepts.dimension), concepts)


def finite_class(family: str, arguments: tuple[int, ...]) -> Grid:
    concepts = named_class(family, arguments)
    if isinstance(concepts, Grid):
        return concepts
    if isinstance(concepts, BooleanClass):
        return cube(concepts)
    wanted = _call_text(family, [*family_parameters(family), "N"])
    raise InputError(f"{_call_text(family, arguments)} is infinite; {wanted} has N values on each axis")


def cube(concepts: BooleanClass) -> Grid:
    return Grid(concepts.title, _lattice(2, concepts.dimension), concepts)


def _lattice(side: int, dimension: int) -> tuple[Point, ...]:
    require_at_most(MAX_GRID_POINTS, side**dimension, "the number of points")
    return tuple(product(map(Fraction, range(side)), repeat=dimension))


def _call_text(family: str, arguments: Sequence[object]) -> str:
    return f"{family}({', '.join(map(str, arguments))})" if arguments else family
