"""Sums of radicals, by Hölder's inequality: each radical is compared with its share of the other side.

The shares are in proportion to weights, which are chosen by trial at sample points.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product

import numpy as np

from pacproof.logic.relations import STRICT
from pacproof.logic.term import ONE, Term, add, all_of, mul, num
from pacproof.logic.traversal import substitute, subterms, variables
from pacproof.prover.facts import Fact, gap, hence
from pacproof.prover.normal.atoms import is_root, root_degree
from pacproof.prover.normal.written import multiples
from pacproof.prover.numeric.floats import Array, Points, exactly
from pacproof.prover.search.context import Context
from pacproof.prover.work import charge

_MOST_TRIED = 3
_MOST_WEIGHTS = 2500


@dataclass(frozen=True)
class _Sum:
    """The radicals add up to at least the bound if `sign` is 1, and to at most the bound if it is -1."""

    radicals: tuple[Term, ...]
    bound: Term
    sign: int
    degree: int


def by_weights(context: Context, formula: Term, effort: int) -> Fact | None:
    if (
        sum(
            p.op == "sqrt" or (p.op == "pow" and p.args[1].sort == "real")
            for p in subterms(formula)
            if p.free
        )
        < 2
    ):
        return None
    for problem, weights in context.collect(("weights", formula), lambda: _plans(context, formula)):
        if shown := _by_tangents(context, formula, problem, weights, effort):
            return shown
    for parts in context.collect(("parts of", formula), lambda: _in_parts(context, formula)):
        if formula.op not in STRICT and (shown := context.prove_all(parts, effort)):
            return hence(formula, shown)
    return None


def _sides(context: Context, formula: Term) -> tuple[list[Term], list[Term], Term] | None:
    """The radicals that are added, those that are subtracted, and the rest."""
    added: list[Term] = []
    subtracted: list[Term] = []
    rest = []
    for c, term in multiples(gap(formula)):
        atoms = context.normal(term).atoms
        if not all(atom.op == "var" or is_root(atom) for atom in atoms):
            return None
        if any(is_root(atom) and atom.free for atom in atoms):
            (added if c > 0 else subtracted).append(term if abs(c) == 1 else abs(c) * term)
        else:
            rest.append(c * term)
    return added, subtracted, add(*rest)


def _plans(context: Context, formula: Term) -> Iterator[tuple[_Sum, list[Term]]]:
    if (found := _sides(context, formula)) is None:
        return
    added, subtracted, rest = found
    for sign, own, other in ((1, added, subtracted), (-1, subtracted, added)):
        roots = [atom for term in own for atom in context.normal(term).atoms if is_root(atom)]
        degree = math.lcm(*map(root_degree, roots))
        plain = all(root.args[0].op in ("var", "num") for root in roots)  # those are powers of new unknowns
        if plain or not 2 <= len(own) <= 5 or len(other) > 1 or degree > 4:
            continue
        problem = _Sum(tuple(own), add(*other) - sign * rest, sign, degree)
        powers = [context.normal(term**degree) for term in own]
        if not any(is_root(atom) for power in powers for atom in power.atoms):
            yield from ((problem, weights) for weights in _good_weights(context, problem))


def _points(context: Context, formula: Term) -> Points:
    """The context's points, and many more near the diagonal and its faces, where such claims are tight."""
    own, rng = context.points_for(formula), np.random.default_rng(0)
    logs = rng.normal(size=(600, len(own.columns))) * rng.choice([0.02, 0.2, 0.7, 2, 5], size=(600, 1))
    logs *= rng.random(logs.shape) < 0.75
    more = Points({x: exactly(np.exp(logs[:, k])) for k, x in enumerate(own.columns)}, 600)
    return own.joined(more.select(more.truth(all_of(*context.facts)).plausible))


def _renamings(points: Points, terms: Sequence[Term]) -> list[dict[Term, Term]] | None:
    """For each term, a permutation of the variables that turns the first into it. Rotations come first."""
    names = variables(*terms)
    rotations = [(*names[k:], *names[:k]) for k in range(len(names))]
    found = []
    for term in terms if len(names) <= 5 else ():
        options = (dict(zip(names, order, strict=True)) for order in (*rotations, *permutations(names)))
        found.append(
            next(
                (o for o in options if not (np.abs(points.signs(substitute(terms[0], o) - term)) == 1).any()),
                None,
            )
        )
    return None if not found or None in found else [renaming for renaming in found if renaming is not None]


def _factor_lists(
    context: Context, problem: _Sum, points: Points
) -> Iterator[tuple[list[list[Term]], list[list[Term]]]]:
    """Factors for the weights, and variables for one more linear factor: each as a list by radical."""
    powers = [context.normal(term**problem.degree) for term in problem.radicals]
    if renamings := _renamings(points, problem.radicals):
        parts = [part.term for part, _ in powers[0].factors()[1]][-5:]
        names = variables(*problem.radicals)
        renamed_parts, renamed_names = (
            [[substitute(term, renaming) for renaming in renamings] for term in terms]
            for terms in (parts, names)
        )
        yield renamed_parts, renamed_names
    else:
        columns = [[power.top.term for power in powers], [power.bottom.term for power in powers]]
        outside = [[mul(*(part.term for part, k in p.factors()[1] if k >= problem.degree)) for p in powers]]
        yield columns + outside, [[num(int(j == k)) for j in range(len(powers))] for k in range(len(powers))]


def _good_weights(context: Context, problem: _Sum) -> Iterator[list[Term]]:
    points, k = _points(context, add(*problem.radicals, problem.bound)), problem.degree

    def values(terms: Sequence[Term]) -> Array:
        return np.array([points[term].value for term in terms])

    factors, names = next(_factor_lists(context, problem, points))
    radicals, bound, tried = values(problem.radicals), points[problem.bound].value, 0
    factor_values, name_values = [values(column) for column in factors], [values(column) for column in names]
    slopes = [c for c in product(range(5 if len(names) < 4 else 3), repeat=len(names)) if math.gcd(*c) == 1]
    exponents = sorted(product((0, 1, -1, 2), repeat=len(factors)), key=lambda e: sum(map(abs, e)))[:80]

    def degree(choice: tuple[tuple[int, ...], tuple[int, ...] | None]) -> int:
        sizes = (
            abs(e) * (1 + (e < 0)) * column[0].size for e, column in zip(choice[0], factors, strict=True)
        )
        return sum(sizes) + (2 + sum(choice[1]) // 2 if choice[1] else 0)

    for powers, slope in sorted(product(exponents, (None, *slopes)), key=degree)[:_MOST_WEIGHTS]:
        charge(120)
        with np.errstate(all="ignore"):
            weights = math.prod(
                (v**e for v, e in zip(factor_values, powers, strict=True) if e), start=radicals * 0 + 1
            )
            weights = weights * (sum(c * v for c, v in zip(slope, name_values, strict=True)) if slope else 1)
            shares = weights / weights.sum(axis=0)
            ratios = radicals / (shares * bound)
            ratios = 1 / ratios if problem.sign > 0 else ratios
            fails = ((shares * math.prod([ratios] * k)).sum(axis=0) > 1 + 1e-13).any() or (weights < 0).any()
        if not fails and (weights > 0).sum() > 0.6 * weights.size:
            yield [
                mul(
                    *(column[j] ** e for column, e in zip(factors, powers, strict=True) if e),
                    add(*(c * column[j] for c, column in zip(slope, names, strict=True) if c))
                    if slope
                    else ONE,
                )
                for j in range(len(radicals))
            ]
            if (tried := tried + 1) == _MOST_TRIED:
                return


def _by_tangents(
    context: Context, formula: Term, problem: _Sum, weights: list[Term], effort: int
) -> Fact | None:
    k, bound, whole = problem.degree, problem.bound, add(*weights)
    lines, shown = [], []
    for radical, weight in zip(problem.radicals, weights, strict=True):
        share = bound * weight / whole
        signs = context.prove_all([share > 0, radical > 0 if problem.sign > 0 else radical >= 0])
        if signs is None:
            return None
        if problem.sign > 0:
            line = share * (k + 1 - share**k / radical**k) / k
        else:
            line = share * (k - 1 + radical**k / share**k) / k
        order = radical >= line if problem.sign > 0 else radical <= line
        shown.append(hence(order, signs, theory="real", opaque=[radical, share]))
        lines.append(line)
    rest = (add(*lines) - bound) * problem.sign
    enough = context.prove(rest > 0 if formula.op in STRICT else rest >= 0, effort)
    return enough and hence(formula, enough, *shown)


def _in_parts(context: Context, formula: Term) -> Iterator[list[Term]]:
    """With as many radicals on each side, each on one side may exceed the mean of two on the other."""
    found = _sides(context, formula)
    if found is None or not 2 < len(found[0]) == len(found[1]) <= 4 or context.normal(found[2]).number != 0:
        return
    for sign, own, other in ((1, *found[:2]), (-1, found[1], found[0])):
        pairs = list(combinations(other, 2))
        options = [[p for p in pairs if context.allows(sign * (2 * term - add(*p)) >= 0)] for term in own]
        for choice in product(*options):
            if all(sum(term in pair for pair in choice) == 2 for term in other):
                yield [sign * (2 * term - add(*pair)) >= 0 for term, pair in zip(own, choice, strict=True)]
                return
