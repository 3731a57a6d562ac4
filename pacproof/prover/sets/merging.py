"""A comparison between several sums or expectations, proved inside one of them.

The gap is replaced by its tangent plane in those atoms. For a linear gap that loses nothing, and gives
linearity, monotonicity, the union bound and Markov's inequality. For any other it is Jensen's argument.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import filterfalse, permutations

from pacproof.kernel.derivatives import derivative
from pacproof.logic.build import finite, indicator, member
from pacproof.logic.relations import ascending
from pacproof.logic.term import ONE, ZERO, Term, add, apply, eq, ne
from pacproof.logic.traversal import at, substitute
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Ratio
from pacproof.prover.rewrite.atoms import foreign_in, names_for, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, forwards, leibniz, part, result
from pacproof.prover.rewrite.knowledge import hypotheses, instances
from pacproof.prover.rewrite.normalising.normal import assumption
from pacproof.prover.rewrite.scalars import Algebra
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, with_body
from pacproof.prover.rewrite.tactics.logic import values_at_hand
from pacproof.prover.sets.linear import combination, from_each

# An atom, shown to equal a sum or an expectation.
View = Callable[[Scope, Term], Fact | None]


def as_it_is(op: str) -> View:
    return lambda _, atom: hence(eq(atom, atom)) if atom.op == op else None


def as_sum(scope: Scope, atom: Term) -> Fact | None:
    if atom.op == "card":
        counted = scope.law("card_counts", atom.args[0])
        return counted and part(counted, 0)
    return as_it_is("sum_over")(scope, atom)


@dataclass
class _Plane:
    """gap == the sum of slope*atom, plus the rest."""

    scope: Scope
    goal: Term
    views: dict[Term, Fact]
    slopes: dict[Term, Term]
    rest: Term
    equation: Fact | None

    @property
    def like(self) -> Term:
        return next(iter(self.views.values())).formula.args[1]

    def merged(self, *extra: tuple[Term, Term]) -> Fact | None:
        """One binder, equal to the sum of slope*atom and of each extra coefficient times its binder."""
        x = self.scope.opened(self.like)[0]
        binders = [(self.slopes[atom], view.formula.args[1]) for atom, view in self.views.items()]
        terms = [(c, at(binder, x)) for c, binder in (*binders, *extra)]
        whole = combination(self.scope, self.like, x, terms)
        if whole is None:
            return None
        scaled = [
            facts.congruence(self.slopes[atom] * atom, [view]) if view.formula.args[1] is not atom else None
            for atom, view in self.views.items()
        ]
        if any(s and s.formula.args[1].args[0] is not s.formula.args[0].args[0] for s in scaled):
            return None
        total = add(*(self.slopes[atom] * atom for atom in self.views), *(c * b for c, b in extra))
        return follows(eq(whole.formula.args[0], total), whole, *scaled)

    def against_zero(self, merged: Fact, relation: str, effort: int) -> Fact | None:
        """0 compared with the right side of `merged`."""
        scope, binder = self.scope, merged.formula.args[0]
        x, guard, body = assumption(scope, binder)
        inner = scope.assuming(guard, x, spent=[("merged", atom) for atom in self.views])
        each = inner.prove(apply(relation, ZERO, body), effort)
        zero = with_body(binder, ZERO, x)
        order = each and from_each(scope, zero, binder, x, each)
        return order and follows(
            apply(relation, ZERO, merged.formula.args[1]), order, merged, scope.normal(zero)
        )

    def conclude(self, *shown: Fact | None) -> Fact:
        return follows(self.goal, self.equation, *shown)


def _planes(scope: Scope, goal: Term, view: View) -> Iterator[_Plane]:
    if not is_comparison(goal):
        return
    small, large = facts.compared(goal)
    gap, groups = large - small, dict[tuple[object, ...], dict[Term, Fact]]()
    for atom in foreign_in(gap):
        if ("merged", atom) not in scope.spent and (found := view(scope, atom)):
            binder = found.formula.args[1]
            groups.setdefault((binder.args[2], binder.args[1].sort), {})[atom] = found
    if groups:
        yield from scope.remember(
            ("planes", goal, view), lambda: list(_tangents(scope, goal, gap, groups)), []
        )


def _tangents(
    scope: Scope, goal: Term, gap: Term, groups: dict[tuple[object, ...], dict[Term, Fact]]
) -> Iterator[_Plane]:
    algebra = Algebra(scope, gap)
    plain = algebra.ratio(gap).term
    for views in groups.values():
        slopes = {atom: _slope(algebra, plain, atom) for atom in views}
        views = {atom: fact for atom, fact in views.items() if slopes[atom] is not ZERO}
        if not any(atom.nesting for atom in views):
            continue
        linear = add(*(slopes[atom] * atom for atom in views))
        rest = algebra.ratio(gap - linear).term
        if equation := algebra.equal(gap, linear + rest):
            yield _Plane(scope, goal, views, slopes, rest, equation)


def _slope(algebra: Algebra, gap: Term, atom: Term) -> Term:
    names = names_for(foreign_in(gap))
    if atom not in names:
        return ZERO
    slope = derivative(substitute(gap, names), names[atom])
    return algebra.ratio(substitute(slope, {x: other for other, x in names.items()})).term


def _relation(goal: Term) -> str:
    return ascending(goal.op)


def _is_a_tail_bound(plane: _Plane) -> bool:
    """One probability against a formula, which no argument outcome by outcome can settle."""
    is_alone = len(plane.views) == 1 and plane.like.args[0].op == "indicator"
    return is_alone and bool(plane.rest.free) and not plane.rest.nesting


def under_one_expectation(view: View) -> Callable[[Scope, Term, int], Fact | None]:
    def tactic(scope: Scope, goal: Term, effort: int) -> Fact | None:
        for plane in filterfalse(_is_a_tail_bound, _planes(scope, goal, view)):
            one = with_body(plane.like, ONE, plane.like.args[1])
            merged = plane.merged((plane.rest, one))
            if merged and (order := plane.against_zero(merged, _relation(goal), effort)):
                value = facts.congruence(plane.rest * one, filter(None, [scope.normal(one)]))
                return plane.conclude(order, value)
        return None

    return tactic


def under_one_sum(scope: Scope, goal: Term, effort: int) -> Fact | None:
    return _term_by_term(filter(_is_plain, _planes(scope, goal, as_sum)), effort)


def beside_other_binders(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """As `under_one_sum`, with other binders among the rest. It is mostly better to deal with those first."""
    return _term_by_term(filterfalse(_is_plain, _planes(scope, goal, as_sum)), effort)


def _term_by_term(planes: Iterator[_Plane], effort: int) -> Fact | None:
    shown = (way(plane, effort) for plane in planes for way in (_with_the_rest_apart, _with_the_rest_spread))
    return next(filter(None, shown), None)


def _is_plain(plane: _Plane) -> bool:
    return all(not atom.nesting or atom in plane.views for atom in foreign_in(plane.rest))


def _with_the_rest_apart(plane: _Plane, effort: int) -> Fact | None:
    """No term is negative, and the rest is not either, or else one term makes up for it."""
    scope, relation, merged = plane.scope, _relation(plane.goal), plane.merged()
    if merged is None:
        return None
    if plane.rest is ZERO or relation == "==":
        order = plane.against_zero(merged, relation, effort) if plane.rest is ZERO else None
        return order and plane.conclude(order)
    binder = merged.formula.args[0]
    alone = scope.prove(apply(relation, ZERO, plane.rest), min(effort, FULL))
    values = [
        y for y in values_at_hand(scope, binder.args[1], plane.goal)[:4] if _is_member(scope, y, binder)
    ]
    if not (alone or values) or (order := plane.against_zero(merged, "<=", effort)) is None:
        return None
    if alone:
        return plane.conclude(order, alone)
    for y in values:
        enough = scope.prove(apply(relation, ZERO, at(binder, y) + plane.rest), effort)
        if enough and (one := one_term(scope, binder, y, effort, [("merged", atom) for atom in plane.views])):
            return plane.conclude(merged, enough, one)
    return None


def _is_member(scope: Scope, y: Term, binder: Term) -> Fact | None:
    return scope.prove(member(y, binder.args[2]), EVIDENT)


def one_term(scope: Scope, total: Term, y: Term, effort: int, spent: list[tuple[str, Term]]) -> Fact | None:
    """One term of a sum is at most the whole, if none is negative."""
    x, guard, body = scope.opened(total)
    signed, inside = scope.assuming(guard, x, spent).prove(body >= ZERO, effort), _is_member(scope, y, total)
    if signed is None or inside is None:
        return None
    term = at(total, y)
    point = scope.learn(lemma("sum_over_point", term, y, total.args[2]))
    alone = indicator(eq(x, y)) * term
    hidden = [t for t in (term, body, inside.formula) if t.args]
    each = hence(alone <= body, signed, leibniz(body, x, x, y), theory="real", opaque=hidden)
    order = from_each(scope, with_body(total, alone, x), total, x, each)
    return order and hence(term <= total, order, point, inside, theory="real", opaque=hidden)


def by_one_term(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A sum under a logarithm or a root, or below a fraction bar, against a term that the goal speaks of."""
    if not is_comparison(goal) or goal.op == "==" or "one term" in scope.spent:
        return None
    atoms, found = foreign_in(goal), list[Fact | None]()
    for total in (atom for atom in atoms if atom.op == "sum_over"):
        for y in values_at_hand(scope, total.args[1], goal)[:2]:
            if not set(foreign_in(at(total, y))).isdisjoint(a for a in atoms if a.mentions(y)):
                found.append(one_term(scope, total, y, FULL, []))
    known = list(filter(None, found))
    return scope.knowing(*known, spent=["one term"]).prove(goal, min(effort, FULL)) if known else None


def _with_the_rest_spread(plane: _Plane, effort: int) -> Fact | None:
    """The rest is shared among the terms: equally, or in proportion to weights whose sum is known."""
    scope = plane.scope
    for shares, known in _shares(plane):
        merged = plane.merged(*shares)
        if merged and (order := plane.against_zero(merged, _relation(plane.goal), effort)):
            plain = forwards(order, scope.normal(order.formula, tidy=False))
            spent = [("merged", atom) for atom in plane.views]
            if fact := scope.knowing(plain, *known, spent=spent).prove(plane.goal, FULL):
                return fact
    return None


def _shares(plane: _Plane) -> Iterator[tuple[list[tuple[Term, Term]], list[Fact]]]:
    """Multiples of sums whose values are known, which add up to the rest, with the facts that say so."""
    sums = list(_weights(plane)) if plane.rest is not ZERO or plane.goal.op != "==" else []
    for weights, whole, known in sums if plane.rest is not ZERO else ():
        share = Ratio(polynomial(plane.rest)) * Ratio(polynomial(whole)) ** -1
        if not share.bottom.atoms or plane.scope.prove(ne(whole, 0)):
            yield [(share.term, weights)], known
    # Two distributions have the same mass, as in Gibbs's inequality.
    for (one, whole, known), (other, same, more) in permutations(sums, 2) if plane.rest is ZERO else ():
        if whole is same:
            yield [(ONE, one), (-ONE, other)], [*known, *more]


def _weights(plane: _Plane) -> Iterator[tuple[Term, Term, list[Fact]]]:
    scope, like = plane.scope, plane.like
    summands = [view.formula.args[1] for view in plane.views.values()]
    known = hypotheses(scope)
    general = [fact for rule in known.rules for fact in instances(scope, rule, summands, SIDE)]
    seen = set()
    for fact in (*known.ground, *general):
        for total, value in (
            (fact.formula.args, fact.formula.args[::-1]) if is_comparison(fact.formula) else ()
        ):
            same_range = total.op == "sum_over" and total.args[2] is like.args[2]
            if same_range and not value.nesting and value is not ZERO and total not in seen:
                seen.add(total)
                yield total, value, [fact]
    ones = with_body(like, ONE, like.args[1])
    if scope.prove(finite(like.args[2])):
        yield ones, result(ones, scope.normal(ones)), []
