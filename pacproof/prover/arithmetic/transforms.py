"""Comparing A and B through an increasing function of both: ln, exp, or a power."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from pacproof.logic.term import Term, absolute, eq, exp, ln
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover import facts
from pacproof.prover.arithmetic.estimates import sides_by_sign
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import is_root, root_degree
from pacproof.prover.normal.polynomials import Poly, factor
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.search.goals import Goal, Move, transcendental


def _splits(goal: Goal, atoms: list[Term]) -> list[tuple[Poly, Poly]]:
    """Ways to write the goal as A - B with A apparently not negative, each isolating one of the atoms."""
    options = [sides_by_sign(goal.context, goal.poly)]
    for atom in atoms:
        parts = goal.poly.in_powers_of(atom)
        if len(parts) == 2:
            low, high = (c * Poly.of(atom, k) for k, c in parts.items())
            options += [(high, -low), (low, -high)]
    return [
        (a, b)
        for a, b in dict.fromkeys(options)
        if a.terms and b.terms and goal.context.allows(a.term >= 0) and _may_be_positive(goal, b.term)
    ]


def _may_be_positive(goal: Goal, term: Term) -> bool:
    """It may also be too large for floats everywhere."""
    signs = goal.points.signs(term)
    return bool((signs > 0).any() or (len(signs) and np.isnan(signs).all()))


def _trapped(sides: tuple[Poly, Poly], atoms: list[Term]) -> int:
    """How many of the atoms stay inside a sum, where the transform cannot reach them."""
    sums = [part for side in sides for part, _ in factor(side)[1] if len(part) > 1]
    return sum(any(atom in part.atoms for part in sums) for atom in atoms)


def logarithms(goal: Goal) -> Iterator[Move]:
    atoms = [atom for atom in transcendental(goal.poly) if atom.op in ("exp", "factorial")]
    if any(atom.op in ("sum", "binom", "floor", "ceil") for atom in goal.poly.atoms):
        return  # inside a logarithm they would be out of reach
    splits = sorted(_splits(goal, atoms) if atoms else [], key=lambda sides: _trapped(sides, atoms))
    for sides in splits[:2]:
        trapped = _trapped(sides, atoms)
        if trapped < len(atoms):
            # A lone exp(x) among polynomials, with x plain or small, yields more easily to other tactics.
            products = max(map(len, sides)) == 1
            x = atoms[0].args[0]
            plain = len(atoms) == 1 and not products and (x.size < 4 or goal.context.allows(absolute(x) <= 3))
            cost = 2 if plain or sides is not splits[0] else 0 if products else 1
            yield Move(cost, partial(_compare, goal, *sides, _through_logarithms))


def squares(goal: Goal) -> Iterator[Move]:
    roots = [atom for atom in transcendental(goal.poly) if is_root(atom)]
    options = []
    for sides in _splits(goal, roots) if roots else []:
        degree = max(map(root_degree, roots))
        remaining = transcendental(goal.context.normal(sides[0].term ** degree - sides[1].term ** degree).top)
        options.append((sum(map(is_root, remaining)), sides, degree))
    for left, sides, degree in sorted(options, key=lambda option: option[0])[:2]:
        if left <= len(roots):
            yield Move(
                1 if left < len(roots) else 2,
                partial(_compare, goal, *sides, partial(_through_power, degree)),
            )


def raised_to_a_hypothesis(goal: Goal) -> Iterator[Move]:
    """Two products compare as their powers do, which a hypothesis may say."""
    if len(goal.poly) != 2:
        return
    stated = {known.poly.primitive()[1] for known in goal.context.hypotheses.known if len(known.poly) == 2}
    first, second = (Poly([item]) for item in goal.poly.terms.items())
    for a, b in ((first, -second), (second, -first)) if stated else ():
        for degree in _degrees(stated, a):
            if (a**degree - b**degree).primitive()[1] in stated:
                yield Move(0, partial(_compare, goal, a, b, partial(_through_power, degree)))


def _degrees(stated: set[Poly], base: Poly) -> list[int]:
    own = sum(k for _, k in base.items[0][0])
    totals = {sum(k for _, k in monomial) for poly in stated for monomial in poly.terms}
    return sorted(total // own for total in totals if own and total > own and total % own == 0)


def without_a_surd(goal: Goal) -> Iterator[Move]:
    """A*sqrt(2) + B is not negative if A is not, and 2*A^2 is at least B^2."""
    atoms = [atom for atom in goal.poly.atoms if atom.op != "var"]
    surds = [atom for atom in atoms if is_root(atom) and not atom.free and root_degree(atom) == 2]
    if len(surds) != 1 or len(goal.variables) < 2 or any(a.op != "abs" for a in atoms if a not in surds):
        return
    parts = goal.poly.in_powers_of(surds[0])
    if list(parts) != [0, 1]:
        return
    sides = parts[0].term, parts[1].term * surds[0]
    for large, small in (sides, sides[::-1]):
        signed = {atom: atom.args[0] for atom in atoms if atom.op == "abs"}
        if len(goal.poly.grouped(signed.__contains__)) <= 2 and goal.context.allows(large >= 0):
            squared = goal.like(large**2 - substitute(small, signed) ** 2)
            same_size = eq(small**2, substitute(small, signed) ** 2)
            if goal.context.allows(squared) and goal.context.allows(same_size):
                yield Move(0, partial(_by_squares, goal, large, small, substitute(small, signed)))


def _by_squares(goal: Goal, large: Term, small: Term, signed: Term, effort: int) -> Fact | None:
    """`signed` is `small` up to its sign."""
    context = goal.context
    shown = context.prove_all([large >= 0, goal.like(large**2 - signed**2)], effort)
    size = shown and context.prove(small >= -absolute(signed), SIDE_EFFORT)
    if shown is None or size is None:
        return None
    hidden = [x for x in (large, small, signed) if x.args]
    return goal.conclude(
        large + small, hence(goal.like(large + small), shown, size, theory="real", opaque=hidden)
    )


def exponentials(goal: Goal) -> Iterator[Move]:
    """A rational combination of logarithms is the logarithm of one product."""
    context = goal.context
    logs = [atom for atom in transcendental(goal.poly) if atom.op == "ln"]
    coefficients = [c for monomial, c in goal.poly.grouped(logs.__contains__).items() if monomial]
    if not logs or len(coefficients) > len(logs) or any(c.atoms for c in coefficients):
        return
    exponent = goal.term / min(abs(c.constant_term) for c in coefficients)
    inner = {part.op for part in subterms(*logs)}
    only_logs = all(atom in logs or not atom.free for atom in goal.poly.atoms)
    frees_an_exp = "exp" in inner and not any(atom.op == "exp" for atom in goal.poly.atoms)
    if (
        "factorial" in inner
        or not (only_logs or frees_an_exp)
        or any(goal.poly.in_powers_of(a).keys() - {0, 1} for a in logs)
    ):
        return

    def run(effort: int) -> Fact | None:
        shown = context.prove(goal.like(exp(exponent) - exp(0)), effort)
        return shown and hence(goal.formula, shown, lemma("exp_increasing", exponent, 0))

    simple = only_logs or all(len(atom.args[0].free) > 1 for atom in logs)
    yield Move(1 if simple else 3, run)


Transform = Callable[[Goal, Context, Term, Term, int], Fact | None]


def _compare(goal: Goal, plus: Poly, minus: Poly, transform: Transform, effort: int) -> Fact | None:
    """Where B <= 0 there is nothing to show."""
    context, a, b = goal.context, plus.term, minus.term
    if context.prove(b > 0):
        order = transform(goal, context, a, b, effort)
    else:
        easy = context.assuming(b <= 0).prove(goal.like(a), max(effort, 2))
        hard = easy and transform(goal, context.assuming(b > 0), a, b, effort)
        branches = easy and hard and (facts.discharge(easy, b <= 0), facts.discharge(hard, b > 0))
        order = branches and hence(hard.formula, *branches) if hard else None
    return order and goal.conclude(a - b, order)


def _through_logarithms(goal: Goal, context: Context, a: Term, b: Term, effort: int) -> Fact | None:
    rule = context.use(lemma("ln_increasing", a, b), max(effort, 2))
    shown = rule and context.prove(goal.like(ln(a) - ln(b)), effort)
    return rule and shown and hence(a > b if goal.strict else a >= b, rule, shown)


def _through_power(degree: int, goal: Goal, context: Context, a: Term, b: Term, effort: int) -> Fact | None:
    signs = context.prove_all([a >= 0, b >= 0], max(effort, 2))
    shown = signs and context.prove(goal.like(a**degree - b**degree), effort)
    order = a > b if goal.strict else a >= b
    return signs and shown and hence(order, signs, shown, theory="real", opaque=[x for x in (a, b) if x.args])
