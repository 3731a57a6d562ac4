"""The weighted inequality of the means, also with symbolic weights, as in Young's inequality."""

from collections.abc import Iterator
from functools import partial

from pacproof.logic.term import Term, add, eq, ln
from pacproof.logic.types import Sort
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import is_root
from pacproof.prover.normal.polynomials import UNIT, Monomial, Poly, Ratio, monomial_term, powers
from pacproof.prover.search.goals import Goal, Move

Names = frozenset[tuple[str, Sort]]


def by_weighted_means(goal: Goal) -> Iterator[Move]:
    """One negative term, whose logarithm is a weighted mean of the logarithms of the positive ones."""
    context = goal.context
    for parameters in _parameter_sets(goal):
        groups = goal.poly.grouped(lambda atom: not atom.free <= parameters)  # noqa: B023
        terms = {monomial: c.term * monomial_term(monomial) for monomial, c in groups.items()}
        negative = [monomial for monomial, term in terms.items() if not context.allows(term >= 0)]
        if len(negative) != 1 or not 3 <= len(terms) <= 6 or not context.allows(terms[negative[0]] <= 0):
            continue
        positive = [monomial for monomial in terms if monomial != negative[0]]
        logarithms = [_exponents(goal, monomial, parameters) for monomial in (*positive, *negative)]
        weights = _solved([[row.get(key, _NOTHING) for row in logarithms] for key in _keys(logarithms)])
        if weights is None or not all(context.allows(weight >= 0) for weight in weights):
            continue
        parts, mean = [terms[monomial] for monomial in positive], -terms[negative[0]]
        # A weight that cancels here may be 0.
        ratios = [context.normal(x) * context.normal(w) ** -1 for x, w in zip(parts, weights, strict=True)]
        cancels = all(context.prove_all([z.bottom.term > 0, z.top.term > 0]) for z in ratios)
        needed = [mean] if cancels else [*weights, mean, *parts]
        if vanishing := next((x for x in needed if not context.prove(x > 0)), None):
            if weakly := context.prove(vanishing >= 0):
                yield goal.split(0, eq(vanishing, 0), vanishing > 0, cover=(weakly,))
        else:
            yield Move(0, partial(_by_tangents, goal, [z.term / mean for z in ratios], weights, mean))
        return


def _parameter_sets(goal: Goal) -> list[Names]:
    """The variables that the weights may depend on: those in exponents, or those that are factors too."""
    exponents = [goal.context.normal(atom.args[0]).atoms for atom in goal.poly.atoms if atom.op == "exp"]
    in_powers = [atom for atoms in exponents if any(a.op == "ln" for a in atoms) for atom in atoms]
    shared = [atom for atoms in exponents if len(atoms) > 1 for atom in atoms if atom in goal.poly.atoms]
    options = (frozenset().union(*(x.free for x in atoms if x.op == "var")) for atoms in (in_powers, shared))
    roots = any(is_root(atom) and atom.free for atom in goal.poly.atoms) and len(goal.variables) > 2
    return [names for names in dict.fromkeys(options) if names or roots]


_NOTHING = Ratio(Poly())


def _exponents(goal: Goal, monomial: Monomial, parameters: Names) -> dict[Monomial, Ratio]:
    """Its logarithm by unknown. The constant is replaced by 1, so that the weights add up to 1."""
    logarithm = goal.context.normal(add(*(k * ln(atom) for atom, k in powers(monomial))))
    groups = logarithm.top.grouped(lambda atom: not atom.free <= parameters)
    return {key: Ratio(c, logarithm.bottom) for key, c in groups.items()} | {UNIT: Ratio(Poly.constant(1))}


def _keys(rows: list[dict[Monomial, Ratio]]) -> list[Monomial]:
    return list(dict.fromkeys(key for row in rows for key in row))


def _solved(rows: list[list[Ratio]]) -> list[Term] | None:
    """The only solution of a linear system whose last column is its right side, if no part of it is 0."""
    count = len(rows[0]) - 1
    for j in range(count):
        k = next((k for k in range(j, len(rows)) if rows[k][j].top.terms), None)
        if k is None:
            return None
        pivot = [x * rows[k][j] ** -1 for x in rows[k]]
        rows[k] = rows[j]
        rows = [[x + -(row[j] * y) for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[j] = pivot
    solved = all(bool(row[-1].top.terms) == (k < count) for k, row in enumerate(rows))
    return [row[-1].term for row in rows[:count]] if solved else None


def _by_tangents(goal: Goal, ratios: list[Term], weights: list[Term], mean: Term, effort: int) -> Fact | None:
    context = goal.context
    rest = context.prove(goal.like(add(*(w * ln(z) for w, z in zip(weights, ratios, strict=True)))), effort)
    signs = [context.prove(mean > 0), *(context.prove(weight >= 0) for weight in weights)]
    rules = [context.use(lemma("ln_tangent", z)) for z in ratios] if rest else []
    if rest is None or None in (*signs, *rules):
        return None
    slacks = [hence(z - 1 - ln(z) >= 0, rule) for z, rule in zip(ratios, rules, strict=True) if rule]
    skeleton = mean * add(rest.gap, *(w * slack.gap for w, slack in zip(weights, slacks, strict=True)))
    return goal.conclude(skeleton, rest, *slacks, *filter(None, signs))
