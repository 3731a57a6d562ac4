"""Estimates from the hypotheses: bounds on bodies become bounds on binders, wherever those stand."""

from collections.abc import Iterator
from itertools import combinations

from pacproof.logic.term import ONE, TRUE, Term, absolute, eq, implies
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.rewrite.atoms import foreign_in, polynomial, replaced, unknowns_in
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.normalising.normal import enter
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, with_body
from pacproof.prover.sets.bounding import bounds_on_body
from pacproof.prover.sets.comparing import COMPARABLE, side_by_side, through, through_a_bound, with_facts
from pacproof.prover.sets.linear import LAWS


def by_lifting(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if not is_comparison(goal) or "lifted" in scope.spent:
        return None
    atoms = [atom for atom in foreign_in(goal) if atom.op in COMPARABLE][:5]
    found: list[Fact] = []
    for atom in atoms:
        x = scope.opened(atom)[0]
        others = [with_body(atom, body, x) for body in bounds_on_body(scope, atom, goal)[:4]]
        for other in others if goal.op == "==" else ():
            same = side_by_side(scope, eq(atom, other), FULL)
            if same and (fact := through(scope, goal, {atom: same}, effort, "lifted")):
                return fact
        tops = {at(top, x): top for top in atoms if top.op == "sup" and top.args[1:] == atom.args[1:]}
        if atom.op != "sup" and (capped := substitute(at(atom, x), tops)) is not at(atom, x):
            others.append(with_body(atom, capped, x))
        others += [b for b in atoms[atoms.index(atom) + 1 :] if (b.op, b.args[2]) == (atom.op, atom.args[2])]
        for other in others:
            found += filter(None, (_ordered(scope, *pair, effort) for pair in _helpful(goal, atom, other)))
    found += [fact for atom in atoms for fact in _classical(scope, atom, atoms, effort) if fact]
    return with_facts(scope, goal, found, effort, "lifted")


def by_cauchy_schwarz(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The square of one binder against the product of two others."""
    atoms = [atom for atom in foreign_in(goal) if atom.op in LAWS] if is_comparison(goal) else []
    if len(atoms) != 3 or goal.op == "==" or "lifted" in scope.spent:
        return None
    squared = [atom for atom in atoms if max(polynomial(facts.gap(goal)).in_powers_of(atom), default=0) == 2]
    found = [fact for atom in squared[:1] for fact in _classical(scope, atom, atoms, effort) if fact]
    return with_facts(scope, goal, found, FULL, "lifted")


def by_a_stated_bound(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The commonest estimate: a hypothesis bounds the probability or the mean in each term of one sum."""
    atoms = [atom for atom in foreign_in(goal) if _has_a_mean(atom)] if is_comparison(goal) else []
    if len(atoms) != 1 or (atom := atoms[0]).op != "sum_over" or goal.op == "==":
        return None
    for estimate in _with_stated_bounds(scope, atom):
        for small, large in _helpful(goal, atom, estimate):
            order = _ordered(scope, small, large, effort)
            written = order and (small <= large if small is atom else large >= small)
            if order and written is not None and (enough := through_a_bound(scope, goal, written, effort)):
                return hence(goal, order, enough)
    return None


def _has_a_mean(term: Term) -> bool:
    return any(part.op == "E" or (part.op == "sup" and part is not term) for part in subterms(term))


def _with_stated_bounds(scope: Scope, total: Term) -> list[Term]:
    """The sum, which may be one of sums, with what bounds its terms in their place."""
    inner, x, body = enter(scope, total)
    if nested := [atom for atom in foreign_in(body) if atom.op in LAWS and _has_a_mean(atom.args[0])]:
        bodies = [replaced(body, {nested[0]: bound}) for bound in _with_stated_bounds(inner, nested[0])]
    else:
        bodies = [bound for bound in bounds_on_body(scope, total) if not bound.nesting and bound.free]
    return [with_body(total, bound, x) for bound in bodies[:2]]


def by_what_is_bounded(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A number that bounds or names a sum or a mean is replaced by it, if the goal gets no weaker."""
    if not is_comparison(goal) or "replaced" in scope.spent:
        return None
    stronger = goal
    links: list[Fact] = []
    for fact in hypotheses(scope).ground:
        if (
            not is_comparison(fact.formula)
            or not fact.formula.nesting
            or scope.normal(fact.formula, tidy=False)
        ):
            continue
        kept = {atom: atom for atom in foreign_in(stronger)}
        for number, meaning in _solved(fact.formula, stronger):
            changed = substitute(stronger, {**kept, number: meaning})
            if changed is not stronger and (link := scope.prove(implies(changed, stronger), SIDE)):
                stronger, links = changed, [*links, link]
                break
    shown = scope.knowing(spent=["replaced"]).prove(stronger, effort) if links else None
    return shown and hence(goal, shown, *links)


def _solved(hypothesis: Term, goal: Term) -> Iterator[tuple[Term, Term]]:
    """The hypothesis as an equation, solved for its plain side or for a number that the goal has."""
    for plain, other in (hypothesis.args, hypothesis.args[::-1]):
        if not plain.nesting and plain.free:
            yield plain, other
    gap = polynomial(hypothesis.args[0] - hypothesis.args[1])
    for number in (atom for atom in gap.atoms if not atom.nesting and atom in unknowns_in(goal)):
        line = gap.in_powers_of(number)
        if max(line) == 1 and not line[1].atoms:
            yield number, Ratio(-line.get(0, Poly()), line[1]).term


def _helpful(goal: Term, atom: Term, other: Term) -> list[tuple[Term, Term]]:
    """The orders between the two that could help, each with the smaller first."""
    line = polynomial(facts.gap(goal)).in_powers_of(atom) if goal.op != "==" else {}
    elsewhere = any(atom in foreign_in(poly.term) for poly in line.values())
    if max(line, default=0) != 1 or line[1].atoms or elsewhere:
        return [(atom, other), (other, atom)]
    return [(atom, other) if line[1].constant_term < 0 else (other, atom)]


def _ordered(scope: Scope, small: Term, large: Term, effort: int) -> Fact | None:
    if small.op == "sup":
        return scope.knowing(spent=["lifted"]).prove(small <= large, effort + 1)
    return side_by_side(
        scope, small <= large, min(effort, FULL + 2 * (max(small.nesting, large.nesting) > 1))
    )


def _classical(scope: Scope, atom: Term, atoms: list[Term], effort: int) -> Iterator[Fact | None]:
    """The triangle inequality, and Cauchy-Schwarz for a body whose square is a product of two others."""
    if atom.op not in LAWS:
        return
    x, _, body = scope.opened(atom)
    inner = scope.knowing(spent=["lifted"])
    if body.op == "abs":
        yield inner.prove(absolute(with_body(atom, body.args[0], x)) <= atom, effort + 1)
    peers = [with_body(atom, ONE, x), *(a for a in atoms if (a.op, a.args[2]) == (atom.op, atom.args[2]))]
    for a, b in combinations(peers, 2):
        if atom not in (a, b) and _is_a_square(scope, atom, at(a, x) * at(b, x)):
            yield cauchy_schwarz(inner, a, b, atom, effort)


def _is_a_square(scope: Scope, atom: Term, product: Term) -> bool:
    inner, _, body = enter(scope, atom)
    return set(foreign_in(product)) == set(foreign_in(body)) and bool(inner.prove(eq(product, body**2), SIDE))


def cauchy_schwarz(scope: Scope, a: Term, b: Term, c: Term, effort: int) -> Fact | None:
    """c^2 <= a*b, as t^2*a - 2*t*c + b is not negative for any t."""
    t = scope.fresh("real")
    inner = scope.assuming(TRUE, t)
    always, signed = inner.prove(t**2 * a - 2 * t * c + b >= 0, effort + 1), scope.prove(a >= 0, effort + 1)
    if always is None or signed is None:
        return None
    general = facts.generalize(always, t)
    cases = [facts.specialize(general, value) for value in (c / a, (b + 1) / (2 * c))]
    return hence(c**2 <= a * b, signed, *cases, theory="real")
