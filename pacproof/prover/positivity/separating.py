"""Products whose factors fall into two groups with nothing in common: each group is bounded on its own."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from pacproof.logic.relations import STRICT
from pacproof.logic.term import Term, num, sqrt
from pacproof.logic.types import Sort
from pacproof.prover.facts import Fact, hence, sides
from pacproof.prover.normal import written
from pacproof.prover.search.combining import conclude, product
from pacproof.prover.search.context import Context

_Names = frozenset[tuple[str, Sort]]


def by_separating(context: Context, formula: Term, effort: int) -> Fact | None:
    """u*v >= k follows from u >= c and v >= k/c."""
    small, large = sides(formula)
    if formula.op in STRICT or not {small.op, large.op} & {"mul", "div"} or len(formula.free) < 4:
        return None
    groups = _groups(
        [*(part.free for side in (small, large) for _, part in written.factors(side)), *_ties(context)]
    )
    groups = [names for names in groups if names & formula.free]
    if len(groups) != 2 or (positive := context.prove_all([small > 0, large > 0])) is None:
        return None
    factors = [(part.term, k) for part, k in context.normal(large / small).factors()[1]]
    u, v = (product(1, [(part, k) for part, k in factors if part.free & names]) for names in groups)
    least = context.normal(u * v * small / large).term
    if least.free or u.free & v.free:
        return None
    for c in _constants(context, u, least):
        bounds = [u >= c, v >= least / c, c > 0, least > 0]
        if all(map(context.allows, bounds)) and (shown := context.prove_all(bounds, effort)):
            whole = hence(
                u * v / least >= 1, shown, theory="real", opaque=[x for x in (u, v, c, least) if x.args]
            )
            return conclude(context, formula, small * whole.gap, whole, hence(small > 0, positive))
    return None


def _ties(context: Context) -> list[_Names]:
    return [formula.free for formula in context.facts]


def _groups(sets: list[_Names]) -> list[_Names]:
    """The connected components."""
    groups: list[_Names] = []
    for names in sets:
        touched = [group for group in groups if group & names]
        groups = [*(group for group in groups if not group & names), names.union(*touched)]
    return groups


def _constants(context: Context, u: Term, least: Term) -> Iterator[Term]:
    """An equal share, or a simple number at the least value that was seen."""
    yield context.normal(sqrt(least)).term
    values = context.points_for(u)[u].value
    if np.isfinite(seen := float(values[np.isfinite(values)].min(initial=np.inf))):
        yield from (num(Fraction(int(seen * q + 1e-9), q)) for q in (1, 12))
