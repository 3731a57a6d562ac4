"""Classes on finitely many points. One more argument in a name puts a class over the reals on a grid."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from pacproof import classes
from pacproof.classes.catalog import by_name, call_text, family_parameters
from pacproof.classes.exact.cube import BooleanEncoding
from pacproof.classes.exact.encoding import Encoding, Point, point_text
from pacproof.finite.table import Table
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_GRID_POINTS, require_at_most


@dataclass(frozen=True)
class Grid:
    """A class on finitely many points. `table` lists it, which may take a while."""

    title: str
    points: tuple[Point, ...]
    concepts: Encoding | None  # None for every labeling

    def table(self, budget: Budget) -> Table:
        if self not in _tables:
            everything = range(1 << len(self.points))
            masks = everything if self.concepts is None else self.concepts.labelings(self.points, budget)
            _tables[self] = Table(self.title, tuple(map(point_text, self.points)), tuple(sorted(masks)))
        return _tables[self]


_tables: dict[Grid, Table] = {}


@cache
def named_class(family: str, arguments: tuple[int, ...]) -> Encoding | Grid:
    count = len(family_parameters(family))
    concepts = by_name(family, arguments[:count])
    exact = None if isinstance(concepts, classes.Table) else concepts.encoding(*concepts.dimensions)
    if len(arguments) > count + (exact is not None and not isinstance(exact, BooleanEncoding)):
        raise InputError(f"too many arguments in {call_text(family, arguments)}")
    if isinstance(concepts, classes.Table):
        return Grid(f"all_labelings({concepts.rows.shape[1]})", _lattice(concepts.rows.shape[1], 1), None)
    assert exact is not None
    if len(arguments) <= count:
        return exact
    if arguments[-1] < 1:
        raise InputError(f"the arguments of {family} must be at least 1")
    return Grid(call_text(family, arguments), _lattice(arguments[-1], exact.dimension), exact)


def finite_class(family: str, arguments: tuple[int, ...]) -> Grid:
    concepts = named_class(family, arguments)
    if isinstance(concepts, Grid):
        return concepts
    if isinstance(concepts, BooleanEncoding):
        return cube(concepts)
    wanted = call_text(family, [*family_parameters(family), "N"])
    raise InputError(f"{call_text(family, arguments)} is infinite; {wanted} has N values on each axis")


def cube(concepts: BooleanEncoding) -> Grid:
    return Grid(concepts.title, _lattice(2, concepts.dimension), concepts)


def _lattice(side: int, dimension: int) -> tuple[Point, ...]:
    require_at_most(MAX_GRID_POINTS, side**dimension, "the number of points")
    return tuple(product(map(Fraction, range(side)), repeat=dimension))
