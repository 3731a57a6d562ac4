"""Sums of squares, each multiplied by a product of hypotheses."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, combinations_with_replacement, product

import numpy as np
from flint import fmpq, fmpq_mpoly

from pacproof.logic.term import ZERO, eq
from pacproof.prover.facts import Fact, hence
from pacproof.prover.numeric.floats import Array
from pacproof.prover.positivity.semidefinite import decompose
from pacproof.prover.positivity.system import UNIT, Constraint, System, as_combination, times
from pacproof.prover.work import WorkBudget, charge

_MOST_CANDIDATES = 4000
_MOST_ENTRIES = 4000
_MOST_ZEROS = 40
_SIMPLE = [
    fmpq(*pair) for pair in ((1, 1), (0, 1), (1, 2), (1, 3), (1, 4), (2, 1), (3, 1), (2, 3), (3, 2), (-1, 1))
]
Factors = tuple[Constraint, ...]


def by_squares(system: System, target: fmpq_mpoly, level: int, budget: WorkBudget) -> Fact | None:
    """The target's term is not negative. Each level raises the degree of the certificate."""
    constrained = bool(system.others or system.equations) and not _holds_by_signs(system, target)
    others, equations = (system.others, system.equations) if constrained else ([], [])
    scale = None if constrained or not level else _positive_scale(system, target, level)
    scaled = target * scale.poly if scale else target
    given = [c.poly for c in (*others, *equations)]
    degree = max(int(poly.total_degree()) for poly in (scaled, *given)) + (level if constrained else 0)
    homogeneous = all(map(_is_homogeneous, (scaled, *given)))
    if homogeneous:
        degree = int(scaled.total_degree())
    elif constrained and not system.signed:
        degree += degree % 2
    if (level and not scale and (homogeneous or not constrained)) or _count(
        system, degree // 2
    ) > _MOST_CANDIDATES:
        return None
    bases = {
        factors: _monomials(system, (degree - used) // 2, exactly=homogeneous)
        for factors, used in _products(system, others, degree)
        if not (homogeneous and (degree - used) % 2)
    }
    bases = bases if constrained else _within_newton_polytope(scaled, bases)
    if sum(len(basis) ** 2 for basis in bases.values()) > 2 * _MOST_ENTRIES:
        return None
    ring, blocks = system.ring, []
    for factors, basis in bases.items():
        weight = reduce(lambda poly, c: poly * c.poly, factors, ring.constant(1))
        blocks.append([[weight * ring.term(1, tuple(map(int, a + b))) for a in basis] for b in basis])
    vanishing = [
        (c, ring.term(1, tuple(map(int, m))))
        for c in equations
        for m in _monomials(system, degree - int(c.poly.total_degree()), exactly=homogeneous)
    ]
    zeros = _zeros(system, scaled, others, equations)
    found = decompose(scaled, blocks, [c.poly * m for c, m in vanishing], budget, zeros)
    if found is None:
        return None
    parts = []
    for (factors, basis), squares in zip(bases.items(), found.squares, strict=True):
        sign = reduce(times, (c.fact for c in factors), UNIT)
        for size, vector in squares:
            root = system.term(ring.from_dict({tuple(map(int, basis[k])): x for k, x in vector.items()}))
            square = hence(root**2 >= 0, theory="real", opaque=[root] if root.op != "num" else [])
            parts.append(
                (size * root.value.numerator**2 / root.value.denominator**2, sign)
                if root.op == "num"
                else (size, times(sign, square))
            )
    for c in equations:
        pieces = (m * x for (other, m), x in zip(vanishing, found.multiples, strict=True) if other is c)
        multiple = system.term(sum(pieces, ring.constant(0)))
        opaque = [term for term in (multiple, c.term) if term.op != "num"]
        parts.append((fmpq(1), hence(eq(multiple * c.term, ZERO), c.fact, theory="real", opaque=opaque)))
    term = system.term(target)
    if scale is None:
        return as_combination(term, parts)
    return hence(
        term >= 0,
        as_combination(term * scale.term, parts),
        scale.fact,
        theory="real",
        opaque=[term, scale.term],
    )


def _is_homogeneous(poly: fmpq_mpoly) -> bool:
    return len({sum(monomial) for monomial in poly.monoms()}) <= 1


def _values(poly: fmpq_mpoly, points: Array) -> tuple[Array, Array]:
    """Its values at the rows, and the sizes of its terms there."""
    charge(200 + len(poly) * points.size // 40)
    powers = np.array([[int(k) for k in monomial] for monomial in poly.monoms()])
    terms = (points[:, None, :] ** powers).prod(axis=2) * np.array([float(c) for c in poly.coeffs()])
    return terms.sum(axis=1), np.abs(terms).sum(axis=1)


def _holds_by_signs(system: System, target: fmpq_mpoly) -> bool:
    """Whether the goal seems to need no hypothesis but the signs of its unknowns."""
    rng, count = np.random.default_rng(0), len(system.atoms)
    points = np.exp(rng.normal(size=(400, count)) * rng.choice([0.1, 0.5, 2], size=(400, 1)))
    points *= np.where([k in system.signed for k in range(count)], 1, rng.choice([-1, 1], size=(400, count)))
    values, sizes = _values(target, points)
    return not (values < -1e-12 * sizes).any()


def _zeros(
    system: System, target: fmpq_mpoly, others: Sequence[Constraint], equations: Sequence[Constraint]
) -> list[tuple[fmpq, ...]]:
    """Where the goal is tight, among the points that have only two simple values."""
    count = len(system.atoms)
    masks = list(product((0, 1), repeat=count)) if count <= 5 else [(0,) * count]
    places = list(
        dict.fromkeys(
            tuple(pair[k] for k in mask) for pair in combinations(range(len(_SIMPLE)), 2) for mask in masks
        )
    )
    values, sizes = _values(target, np.array([float(x) for x in _SIMPLE])[np.array(places)])
    points = [tuple(_SIMPLE[k] for k in places[j]) for j in np.flatnonzero(np.abs(values) <= 1e-12 * sizes)]
    return [
        point
        for point in points
        if all(c.poly(*point) >= 0 for c in (*system.signed.values(), *others))
        and not any(poly(*point) for poly in (target, *(c.poly for c in equations)))
    ][:_MOST_ZEROS]


def _positive_scale(system: System, target: fmpq_mpoly, level: int) -> Constraint | None:
    """A polynomial that is not a sum of squares often becomes one when multiplied by this."""
    gens, constant = system.ring.gens(), int(not _is_homogeneous(target))
    linear = len(system.signed) == len(gens)
    base = sum((x if linear else x**2 for x in gens), system.ring.constant(constant))
    if level > 2 or not (constant or any(c.fact.strict for c in system.signed.values())):
        return None
    term = system.term(base)
    fact = hence(term > 0, *(c.fact for c in system.signed.values()), theory="real")
    return (
        Constraint(base, fact)
        if level == 1
        else Constraint(base**2, hence(term**2 > 0, fact, theory="real", opaque=[term]))
    )


def _products(system: System, others: Sequence[Constraint], degree: int) -> Iterator[tuple[Factors, int]]:
    every = [*system.signed.values(), *others]
    for size in range(len(every) + 1 if not others else 4):
        for factors in combinations(every, size):
            if (used := sum(int(c.poly.total_degree()) for c in factors)) <= degree:
                yield factors, used


def _count(system: System, degree: int) -> int:
    return int(np.prod([(degree + k) / k for k in range(1, len(system.atoms) + 1)]))


def _monomials(system: System, degree: int, *, exactly: bool) -> Array:
    count = len(system.atoms)
    choices = combinations_with_replacement(range(count + (not exactly)), degree) if degree >= 0 else ()
    return np.array([[choice.count(k) for k in range(count)] for choice in choices], int).reshape(-1, count)


def _within_newton_polytope(target: fmpq_mpoly, bases: dict[Factors, Array]) -> dict[Factors, Array]:
    """A monomial is useless if its square is not in the target, and no product of two others cancels it."""
    support = np.array([[int(k) for k in monomial] for monomial in target.monoms()])
    directions = np.random.default_rng(0).integers(-3, 4, size=(support.shape[1], 150))
    reach, present = (support @ directions).max(axis=0), set(map(tuple, support))
    shifts = {
        f: sum((np.array([int(k) for k in c.poly.monoms()[0]]) for c in f), 0 * support[0]) for f in bases
    }
    bases = {
        f: basis[((2 * basis + shifts[f]) @ directions <= reach).all(axis=1)] for f, basis in bases.items()
    }
    for factors, basis in bases.items():
        while len(basis) < 120:
            charge(2 * len(basis) ** 2)
            crossed = present | {tuple(a + b + shifts[factors]) for a, b in combinations(basis, 2)}
            if (useful := np.array([tuple(2 * a + shifts[factors]) in crossed for a in basis], bool)).all():
                break
            bases[factors] = basis = basis[useful]
    return {factors: basis for factors, basis in bases.items() if len(basis)}
