"""Bounds on the chance of a large value: by Hoeffding, by an exponential moment, by Chebyshev or by Markov."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pacproof.logic.build import expectation, probability
from pacproof.logic.term import ZERO, Term, add, exp
from pacproof.logic.traversal import substitute
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.probability import hoeffding
from pacproof.prover.probability.events import rare_events
from pacproof.prover.rewrite.atoms import foreign_in, polynomial
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.scope import FULL, Scope, Theory, at
from pacproof.prover.sets.comparing import through_a_bound

_SPENT = "tail bound"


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
        if event.op not in ("<", "<=", ">", ">="):
            continue
        gap = polynomial(facts.gap(event))
        level = -gap.grouped(lambda atom, x=x: atom.mentions(x)).get(frozenset(), Poly())  # type: ignore[misc]
        value = gap + level
        if len(value) == 1 and len(value.atoms) == 1 and value.items[0][1] > 0:
            value, level = (poly.scaled(1 / value.items[0][1]) for poly in (value, level))
        yield _Tail(event, value.term, level.term, x, D)


def _sides(tail: _Tail) -> list[Term]:
    return [tail.value.args[0], -tail.value.args[0]] if tail.value.op == "abs" else [tail.value]


def _concluded(scope: Scope, goal: Term, tail: _Tail, bound: Term, effort: int, *known: Fact) -> Fact | None:
    """The goal, if this bound on the tail is enough, and can be proved from what is known."""
    enough = through_a_bound(scope, goal, tail.chance <= bound, effort, _SPENT)
    shown = enough and scope.knowing(*known, spent=[_SPENT]).prove(tail.chance <= bound, FULL + 3)
    return enough and shown and hence(goal, enough, shown)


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
            enough = through_a_bound(scope, goal, tail.chance <= limits, effort, _SPENT)
            if covered := enough and inner.prove(tail.chance <= chances, FULL + 2):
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
        small, large = facts.sides(formula) if formula.op in ("<=", ">=") else (ZERO, ZERO)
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
    whole = polynomial(term)
    return whole - whole.grouped(lambda atom: atom.mentions(x)).get(frozenset(), Poly())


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
        moment, chance = expectation(exp(rate * value), x, D), probability(value >= level, x, D)
        known = scope.prove(rate >= 0, FULL) and scope.prove(moment <= bound, FULL + 2)
        markov = known and scope.prove(chance <= exp(-rate * level) * moment, FULL + 2)
        if known and markov:
            scale = scope.law("exp_positive", -rate * level)
            factor = exp(-rate * level)
            return scale and hence(
                chance <= factor * bound, known, markov, scale, theory="real", opaque=[factor]
            )
    return None


def _by_chernoff(scope: Scope, goal: Term, effort: int) -> Fact | None:
    return _side_by_side(scope, goal, effort, _by_a_moment)


def _by_markov(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """With the second moment or the first, where the goal itself has no moment to compare with."""
    if sum(atom.op == "E" for atom in foreign_in(goal)) != 1:
        return None
    for tail in _tails(scope, goal):
        if scope.prove(tail.level > 0, FULL):
            core = tail.value.args[0] if tail.value.op == "abs" else tail.value
            for body, scale in ((core**2, tail.level**2), (tail.value, tail.level)):
                if fact := _concluded(
                    scope, goal, tail, expectation(body, tail.x, tail.D) / scale, effort + 1
                ):
                    return fact
    return None


THEORY = Theory(tactics=[_by_hoeffding, _by_chernoff, hoeffding.by_the_lemma])
LAST_RESORTS = Theory(tactics=[_by_markov])
