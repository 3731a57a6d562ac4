"""Hoeffding's inequality and his lemma, from the library, wherever their hypotheses have been stated."""

from dataclasses import dataclass

from pacproof.logic.build import expectation, lam, probability, sum_over
from pacproof.logic.term import ONE, ZERO, Term, absolute, add, eq, num, var
from pacproof.logic.traversal import conjuncts, substitute, variables
from pacproof.logic.types import parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.library import HOEFFDING, HOEFFDINGS_LEMMA, named_theorem
from pacproof.prover.normal.polynomials import Poly
from pacproof.prover.probability.independence import families
from pacproof.prover.rewrite.atoms import foreign_in, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, result
from pacproof.prover.rewrite.normal import enter
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, at
from pacproof.prover.sets.bounding import bounds_on, magnitude
from pacproof.prover.sets.comparing import with_facts


def _applied(scope: Scope, name: str, **values: Term) -> Fact | None:
    problem = named_theorem(name).problem
    own = variables(*problem.givens, problem.claim)
    rule = facts.instance(facts.cite(name, problem), {x: values[x.name] for x in own})
    shown = scope.use(rule, FULL + 2)
    return shown and hence(conjuncts(shown.formula)[-1], shown)


@dataclass(frozen=True)
class _Range:
    low: Term
    high: Term


def _range_of(scope: Scope, value: Term, x: Term, D: Term) -> _Range | None:
    """Bounds that hold almost surely. They are tightest for a multiple of one random term, plus a constant."""
    poly = polynomial(value)
    groups = poly.grouped(lambda atom: atom.mentions(x))
    shift, moving = groups.pop(frozenset(), Poly()).term, list(groups)
    if len(moving) == 1 and len(moving[0]) == 1 and (term := next(iter(moving[0])))[1] == 1:
        scale = groups[moving[0]].term
        if (own := _stated_range(scope, term[0], x, D)) is not None:
            ends = scale * own.low + shift, scale * own.high + shift
            if scope.prove(scale >= 0, SIDE):
                return _Range(*ends)
            if scope.prove(scale <= 0, SIDE):
                return _Range(*ends[::-1])
            middle, radius = (
                scale * (own.low + own.high) / 2 + shift,
                absolute(scale) * (own.high - own.low) / 2,
            )
            return _Range(middle - radius, middle + radius)
    inner, y, body = enter(scope, expectation(value - shift, x, D))
    size = magnitude(inner, body, y)
    return size and _Range(shift - size.formula.args[1], shift + size.formula.args[1])


def _stated_range(scope: Scope, term: Term, x: Term, D: Term) -> _Range | None:
    inner, y, body = enter(scope, expectation(term, x, D))
    stated = [bound for bound in dict.fromkeys(bounds_on(inner, body)) if not bound.mentions(y)][:4]

    def surely(formula: Term) -> Fact | None:
        return scope.prove(eq(probability(formula, x, D), 1), FULL)

    low = next((bound for bound in (*stated, ZERO, num(-1)) if surely(term >= bound)), None)
    high = low and next((bound for bound in (*stated, ONE) if surely(term <= bound)), None)
    return low and high and _Range(low, high)


def _mean_of(scope: Scope, value: Term, x: Term, D: Term) -> Term:
    """The expectation, with what the hypotheses call its parts."""
    whole = expectation(value, x, D)
    mean = result(whole, scope.normal(whole))
    names = {
        atom: name
        for atom in foreign_in(mean)
        for name in [bound for bound in bounds_on(scope, atom) if atom.op == "E" and not bound.nesting][:4]
        if scope.prove(eq(atom, name), FULL)
    }
    return substitute(mean, names)


def upper_tail(scope: Scope, value: Term, level: Term, x: Term, D: Term) -> Fact | None:
    """A bound on Pr(value >= level), where the value is a sum of independent bounded terms."""
    poly = polynomial(value)
    sums = [atom for atom in poly.atoms if atom.op == "sum_over" and atom.mentions(x)]
    if not sums or any(
        atom.args[1].sort != sums[0].args[1].sort or atom.args[2] is not sums[0].args[2] for atom in sums
    ):
        return None
    k, guard, _ = scope.opened(sums[0])
    outcome, members = var("#outcome", x.sort), sums[0].args[2]
    each, terms = scope.assuming(guard, k), []
    for atom in sums:
        line = poly.in_powers_of(atom)
        if max(line) != 1 or line[1].mentions(x):
            return None
        terms.append(line[1].term * at(substitute(atom, {x: outcome}), k))
        poly = line.get(0, Poly())
    term = add(*terms)
    if poly.mentions(x) or members.mentions(x):
        return None
    for indices, family in families(scope, expectation(value, x, D)):
        drawn = var("#value", parts(parts(family.sort)[1])[1])
        hidden = substitute(term, {family(k, outcome): drawn}) if parts(family.sort)[0] == k.sort else term
        if hidden.mentions(outcome) or (limits := _range_of(each, term, outcome, D)) is None:
            continue
        named = sum_over(_mean_of(each, term, outcome, D), k, members)
        total = scope.prove(eq(sum_over(expectation(term, outcome, D), k, members), named), FULL + 2)
        excess = level - poly.term - result(named, scope.normal(named))
        shown = total and _applied(
            scope,
            HOEFFDING,
            D=D,
            U=members,
            J=indices,
            X=family,
            f=lam(k, lam(drawn, hidden)),
            a=lam(k, limits.low),
            b=lam(k, limits.high),
            t=excess,
        )
        if total and shown:
            chance = probability(value >= level, x, D)
            within = scope.knowing(total).prove(chance <= shown.formula.args[0], FULL + 2)
            return within and follows(chance <= shown.formula.args[1], within, shown)
    return None


def by_the_lemma(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """An exponential moment of a bounded value, against an exponential."""
    if (
        not scope.search.attempt.uses_library
        or not is_comparison(goal)
        or goal.op == "=="
        or "lemma" in scope.spent
    ):
        return None
    small, large = facts.sides(goal)
    moments = [atom for atom in foreign_in(small) if atom.op == "E" and atom.args[0].op == "exp"]
    if len(moments) != 1 or any(atom.op == "E" and atom.args[0].op == "exp" for atom in foreign_in(large)):
        return None
    x, D = var("#outcome", moments[0].args[1].sort), moments[0].args[2]
    exponent = at(moments[0], x).args[0]
    if exponent.nesting or (limits := _range_of(scope, exponent, x, D)) is None:
        return None
    shown = _applied(scope, HOEFFDINGS_LEMMA, D=D, f=lam(x, exponent), a=limits.low, b=limits.high, t=ONE)
    return shown and with_facts(scope, goal, [shown], FULL + 1, "lemma")
