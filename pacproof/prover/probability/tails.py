"""Bounds on the chance of a large value: by Hoeffding, Chernoff, Chebyshev or Markov."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pacproof.logic.build import expectation, indicator, probability
from pacproof.logic.relations import DESCENDING, ORDERS, WEAK
from pacproof.logic.term import (
    ZERO,
    Term,
    absolute,
    add,
    all_of,
    any_of,
    apply,
    bound_var,
    eq,
    exp,
    implies,
    pattern_var,
)
from pacproof.logic.traversal import at, substitute
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.probability import hoeffding
from pacproof.prover.probability.events import included, rare_events
from pacproof.prover.rewrite.atoms import apart, foreign_in, polynomial
from pacproof.prover.rewrite.equations import follows
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.scope import FULL, Scope, Theory, function_of
from pacproof.prover.sets.comparing import through_a_bound
from pacproof.prover.sets.linear import termwise

_SPENT, _ONE_TAIL = "tail bound", "first tail bound"


@dataclass(frozen=True)
class _Tail:
    """The event, at the outcome x ~ D, says that the value is at least the level, or above it."""

    event: Term
    value: Term
    level: Term
    x: Term
    D: Term

    @property
    def chance(self) -> Term:
        return probability(self.event, self.x, self.D)


def _tails(scope: Scope, goal: Term) -> Iterator[_Tail]:
    for event, x, D in rare_events(scope, goal) if _SPENT not in scope.spent else ():
        if event.op not in ORDERS:
            continue
        fixed, moving = apart(facts.gap(event), x)
        if len(moving) == 1 and moving[0][1].op == "abs" and scope.prove(moving[0][0] > 0):
            yield _Tail(event, moving[0][1], polynomial(-fixed / moving[0][0]).term, x, D)
        else:
            yield _Tail(event, add(*(c * term for c, term in moving)), polynomial(-fixed).term, x, D)


def _sides(tail: _Tail) -> list[Term]:
    return [tail.value.args[0], -tail.value.args[0]] if tail.value.op == "abs" else [tail.value]


def _below_a_mean(scope: Scope, event: Term, body: Term, x: Term, D: Term) -> Fact | None:
    """Markov's argument: the body is at least the event's indicator."""
    mean, chance = expectation(body, x, D), probability(event, x, D)
    order = termwise(scope, expectation(indicator(event), x, D), mean, "<=", FULL)
    return order and follows(chance <= mean, order, lemma("Pr_means", function_of(chance), D))


def _covered(scope: Scope, tail: _Tail, chances: Term) -> Fact | None:
    """The tail's chance is at most that of its one side, or the sum for its two."""
    if chances.op == "Pr":
        return included(scope, tail.chance, chances, FULL)
    p, q = (pattern_var(name, function(tail.x.sort, "bool")) for name in "pq")
    D = pattern_var("D", tail.D.sort)
    either, one, other = (
        probability(event, tail.x, D) for event in (any_of(p(tail.x), q(tail.x)), p(tail.x), q(tail.x))
    )
    values = {p: function_of(chances.args[0]), q: function_of(chances.args[1]), D: tail.D}
    rule = scope.instance_of(either <= one + other, values, _SPENT)
    within = rule and included(scope, tail.chance, rule.formula.args[0], FULL)
    return rule and within and hence(tail.chance <= chances, rule, within)


def _side_by_side(
    scope: Scope, goal: Term, effort: int, one_sided: Callable[[Scope, Term, Term, Term, Term], Fact | None]
) -> Fact | None:
    """`one_sided` bounds Pr(x ~ D, value >= level)."""
    inner = scope.knowing(spent=[_SPENT])
    for tail in _tails(scope, goal):
        bounds = []
        for value in _sides(tail):
            if (bound := one_sided(inner, value, tail.level, tail.x, tail.D)) is None:
                break
            bounds.append(bound)
        else:
            chances, limits = (add(*(bound.formula.args[k] for bound in bounds)) for k in (0, 1))
            # Another tail may be left, as where the two sides are written apart.
            spent = _SPENT if _ONE_TAIL in scope.spent else _ONE_TAIL
            enough = through_a_bound(scope, goal, tail.chance <= limits, effort + (spent != _SPENT), spent)
            if covered := enough and _covered(inner, tail, chances):
                return enough and hence(goal, enough, covered, *bounds)
    return None


def _by_hoeffding(scope: Scope, goal: Term, effort: int) -> Fact | None:
    applies = scope.search.attempt.uses_library and goal.nesting > 1
    return _side_by_side(scope, goal, effort, hoeffding.upper_tail) if applies else None


def _moments(scope: Scope, value: Term, x: Term, D: Term) -> Iterator[tuple[Term, Term, Term]]:
    """What is stated of E exp(s*value): the rate s, the bound, and the rate's variable if it has one."""
    known = hypotheses(scope)
    stated = [(fact.formula, ()) for fact in known.ground] + [(r.conclusion, r.unknowns) for r in known.rules]
    for formula, unknowns in stated:
        small, large = facts.sides(formula) if formula.op in WEAK else (ZERO, ZERO)
        if small.op != "E" or small.args[2] is not D or small.args[0].op != "exp" or large.nesting:
            continue
        exponent, others = at(small, x).args[0], [u for u in unknowns if u.sort != "real"]
        for binding in _alike(exponent, value, others, x):
            own, wanted = (_varying(term, x) for term in (substitute(exponent, binding), value))
            rate = Ratio(own, wanted).term
            if not rate.mentions(x):
                free = [u for u in unknowns if rate.mentions(u)]
                yield rate, substitute(large, binding), free[0] if len(free) == 1 else ZERO


def _alike(pattern: Term, term: Term, unknowns: list[Term], x: Term) -> Iterator[dict[Term, Term]]:
    patterns, terms = ([a for a in foreign_in(t) if a.mentions(x)][:1] for t in (pattern, term))
    for one, other in zip(patterns, terms, strict=False):
        yield from map(dict, Matcher(unknowns).match(one, other, {}))


def _varying(term: Term, x: Term) -> Poly:
    return polynomial(add(*(c * moving for c, moving in apart(term, x)[1])))


def _best_rate(rate: Term, bound: Term, s: Term, level: Term) -> Term | None:
    """Where a quadratic exponent, less rate*level, is least."""
    exponent = polynomial(bound.args[0] - rate * level).in_powers_of(s) if bound.op == "exp" else {}
    if max(exponent, default=0) != 2 or any(poly.mentions(s) for poly in exponent.values()):
        return None
    return Ratio(-exponent.get(1, Poly()), exponent[2].scaled(2)).term


def _by_a_moment(scope: Scope, value: Term, level: Term, x: Term, D: Term) -> Fact | None:
    """Chernoff's method, with a stated bound on an exponential moment."""
    for rate, bound, s in _moments(scope, value, x, D):
        if s is not ZERO:
            if (best := _best_rate(rate, bound, s, level)) is None:
                continue
            rate, bound = (substitute(term, {s: best}) for term in (rate, bound))
        moment, factor = expectation(exp(rate * value), x, D), exp(-rate * level)
        known = scope.prove(rate >= 0, FULL) and scope.prove(moment <= bound, FULL + 2)
        markov = known and _below_a_mean(scope, value >= level, factor * exp(rate * value), x, D)
        if known and markov:
            laws = lemma("exp_positive", -rate * level), lemma("E_scaled", factor, function_of(moment), D)
            wanted = markov.formula.args[0] <= factor * bound
            return hence(wanted, known, markov, *laws, theory="real", opaque=[bound] * bool(bound.args))
    return None


def _by_chernoff(scope: Scope, goal: Term, effort: int) -> Fact | None:
    return _side_by_side(scope, goal, effort, _by_a_moment)


def _by_markov(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """With the second moment or the first, where the goal itself has no moment to compare with."""
    if sum(atom.op == "E" for atom in foreign_in(goal)) != 1:
        return None
    for tail in _tails(scope, goal):
        core = tail.value.args[0] if tail.value.op == "abs" else tail.value
        bodies = (
            (core**2 / tail.level**2, tail.value / tail.level) if scope.prove(tail.level > 0, FULL) else ()
        )
        for body in bodies:
            bound = _below_a_mean(scope.knowing(spent=[_SPENT]), tail.event, body, tail.x, tail.D)
            if bound and (enough := through_a_bound(scope, goal, bound.formula, effort + 1, _SPENT)):
                return hence(goal, enough, bound)
    return None


def _by_chebyshev(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The goal names the variance of the very value that deviates, whose normal form would scatter."""
    small, large = facts.sides(goal) if goal.op in WEAK else (ZERO, ZERO)
    if small.op != "Pr" or small.args[0].op not in DESCENDING or _SPENT in scope.spent:
        return None
    x, D = bound_var("outcome", small.args[1].sort), small.args[2]
    size, level = at(small, x).args
    for spread in (atom for atom in foreign_in(large) if atom.op == "Var" and atom.args[2] is D):
        value = at(spread, x)
        terms = size.args[0].args if size.op == "abs" and size.args[0].op == "add" else ()
        if len(terms) != 2 or terms[0] is not value or terms[1].mentions(x) or level.mentions(x):
            continue
        X, shift, t, law = (
            pattern_var("X", function(x.sort, "real")),
            pattern_var("c"),
            pattern_var("t"),
            pattern_var("D", D.sort),
        )
        event = apply(small.args[0].op, absolute(X(x) + shift), t)
        general = implies(
            all_of(t > 0, eq(expectation(X(x), x, law) + shift, 0)),
            probability(event, x, law) <= apply("Var", X(x), x, law) / t**2,
        )
        values = {X: function_of(spread), shift: terms[1], t: level, law: D}
        if bound := scope.instance_of(general, values, _SPENT, effort):
            enough = scope.prove(bound.formula.args[1] <= large, effort)
            return enough and follows(goal, bound, enough)
    return None


THEORY = Theory(as_written=[_by_chebyshev], tactics=[_by_hoeffding, _by_chernoff, hoeffding.by_the_lemma])
LAST_RESORTS = Theory(tactics=[_by_markov])
