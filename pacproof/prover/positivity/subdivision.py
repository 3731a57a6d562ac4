"""Successive difference substitution: cut a cone into pieces on which no coefficient is negative.

In a piece the polynomial is a form in coordinates that are linear in the unknowns and not negative.
A cut compares two coordinates, and replaces the larger by their difference.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice

from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx

from pacproof.logic.term import Term
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.positivity.system import UNIT, Constraint, System, as_combination, times
from pacproof.prover.work import WorkBudget, charge

_DEEPEST = 24
_PRICE_OF_A_MONOMIAL = 100  # for its line in the certificate, and for the replay of that line


@dataclass(frozen=True)
class _Piece:
    form: fmpq_mpoly
    walls: tuple[fmpq_mpoly, ...]  # linear hypotheses that may still pass through it
    flat: frozenset[int] = frozenset()  # coordinates that the hypotheses force to be 0

    def live(self, poly: fmpq_mpoly) -> fmpq_mpoly:
        return poly.subs(dict.fromkeys(sorted(self.flat), 0)) if self.flat else poly

    def half(self, i: int, j: int, ratio: fmpq) -> _Piece:
        """Where coordinate i is at least `ratio` times coordinate j."""
        gens = self.form.context().gens()
        images = [x + ratio * gens[j] if k == i else x for k, x in enumerate(gens)]
        charge(60 + 3 * len(self.form))
        return _Piece(
            self.form.compose(*images), tuple(wall.compose(*images) for wall in self.walls), self.flat
        )

    def negative_share(self) -> float:
        coefficients = self.live(self.form).coeffs()
        return sum(c < 0 for c in coefficients) / max(1, len(coefficients))


@dataclass(frozen=True)
class _Cut:
    i: int
    j: int
    ratio: fmpq
    above: _Cut | _Piece
    below: _Cut | _Piece


class _GivingUp(Exception):
    pass


def by_subdivision(
    system: System, target: fmpq_mpoly, most_monomials: int, budget: WorkBudget
) -> Fact | None:
    """The target's term is not negative on the polyhedron of the linear hypotheses."""
    linear = [c for c in system.inequalities if c.poly.total_degree() == 1]
    if (start := _first_cone(system, target, linear)) is None:
        return None
    coordinates, piece = start
    try:
        tree = _Search(most_monomials, budget).divide(piece, 0)
    except _GivingUp:
        return None
    return _proof(system, system.term(target), tree, coordinates, [c.fact for c in linear])


def _first_cone(
    system: System, target: fmpq_mpoly, linear: list[Constraint]
) -> tuple[list[Constraint], _Piece] | None:
    """The simplicial cone of some hypotheses through which the fewest of the others pass."""
    count, degree = len(system.atoms), int(target.total_degree())
    affine = any(c.poly(*[0] * count) for c in linear) or any(sum(m) < degree for m in target.monoms())
    candidates = [*linear, *[Constraint(system.ring.constant(1), UNIT)] * affine]
    size = count + affine
    units = [tuple(int(k == j) for k in range(count)) for j in range(size)]
    rows = [[c.poly[unit] for unit in units] for c in candidates]
    bases = [
        b for b in islice(combinations(range(len(rows)), size), 300) if fmpq_mat([rows[k] for k in b]).det()
    ]
    if not bases:
        return None

    def in_coordinates(basis: Sequence[int]) -> list[list[fmpq]]:
        return list((fmpq_mat(rows) * fmpq_mat([rows[k] for k in basis]).inv()).tolist())

    basis = min(bases, key=lambda b: sum(x < 0 for row in in_coordinates(b) for x in row))
    ring = fmpq_mpoly_ctx.get(("y", size), "lex")

    def linear_form(row: Sequence[fmpq]) -> fmpq_mpoly:
        return sum((c * y for c, y in zip(row, ring.gens(), strict=True)), ring.constant(0))

    images = map(linear_form, fmpq_mat([rows[k] for k in basis]).inv().tolist())
    form = ring.from_dict({(*m, degree - sum(m))[:size]: c for m, c in target.terms()}).compose(*images)
    return [candidates[k] for k in basis], _Piece(form, tuple(map(linear_form, in_coordinates(basis))))


class _Search:
    def __init__(self, most_monomials: int, budget: WorkBudget) -> None:
        self._left, self._budget = most_monomials, budget

    def divide(self, piece: _Piece, depth: int) -> _Cut | _Piece:
        self._budget.check_time()
        form, size = piece.live(piece.form), piece.form.context().nvars()
        if all(c > 0 for c in form.coeffs()):
            self._left -= len(piece.form) + 10
            if self._left < 0:
                raise _GivingUp
            return piece
        for wall in piece.walls:
            slopes = {m.index(1): c for m, c in piece.live(wall).terms()}
            up, down = ([k for k, c in slopes.items() if c * sign > 0] for sign in (1, -1))
            if down and not up:
                return self.divide(_Piece(piece.form, piece.walls, piece.flat | set(down)), depth)
            if down:
                return self._cut(piece, up[0], down[0], -slopes[down[0]] / slopes[up[0]], depth)
        alive = [k for k in range(size) if k not in piece.flat]
        faces = [face for n in range(len(alive), 0, -1) for face in combinations(alive, n)]
        heights = {face: form(*(int(k in face) for k in range(size))) for face in faces}
        if depth == _DEEPEST or min(heights.values()) < 0:
            raise _GivingUp
        # A point where the goal is tight must become a corner.
        tight = next((face for face in faces if len(face) > 1 and heights[face] == 0), alive)
        one = fmpq(1)
        i, j = min(
            combinations(tight, 2),
            key=lambda p: (
                piece.half(p[0], p[1], one).negative_share() + piece.half(p[1], p[0], one).negative_share()
            ),
        )
        return self._cut(piece, i, j, one, depth + 1)

    def _cut(self, piece: _Piece, i: int, j: int, ratio: fmpq, depth: int) -> _Cut:
        return _Cut(
            i,
            j,
            ratio,
            self.divide(piece.half(i, j, ratio), depth),
            self.divide(piece.half(j, i, 1 / ratio), depth),
        )


def _proof(
    system: System, term: Term, node: _Cut | _Piece, coordinates: list[Constraint], walls: list[Fact]
) -> Fact:
    if isinstance(node, _Piece):
        return _by_coefficients(term, node, coordinates, walls)
    branches = []
    for child, i, j, ratio in (
        (node.above, node.i, node.j, node.ratio),
        (node.below, node.j, node.i, 1 / node.ratio),
    ):
        difference = coordinates[i].poly - ratio * coordinates[j].poly
        case = system.term(difference) >= 0
        narrowed = [
            Constraint(difference, facts.assume(case)) if k == i else c for k, c in enumerate(coordinates)
        ]
        branches.append(facts.discharge(_proof(system, term, child, narrowed, walls), case))
    return hence(term >= 0, *branches)


def _by_coefficients(term: Term, piece: _Piece, coordinates: list[Constraint], walls: list[Fact]) -> Fact:
    signs = [c.fact for c in coordinates]

    @cache
    def product(monomial: tuple[int, ...]) -> Fact:
        k = next((k for k, power in enumerate(monomial) if power), None)
        return UNIT if k is None else times(product(_lowered(monomial, k)), signs[k])

    parts = []
    charge((_PRICE_OF_A_MONOMIAL + 10 * int(piece.form.total_degree())) * len(piece.form))
    for monomial, c in piece.form.terms():
        if c > 0:
            parts.append((c, product(tuple(monomial))))
        else:
            k = next(k for k in sorted(piece.flat) if monomial[k])
            parts.append(
                (-c, times(product(_lowered(monomial, k)), hence(-coordinates[k].term >= 0, *signs, *walls)))
            )
    return as_combination(term, parts)


def _lowered(monomial: Sequence[int], k: int) -> tuple[int, ...]:
    return tuple(power - (j == k) for j, power in enumerate(monomial))
