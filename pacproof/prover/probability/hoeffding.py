"""Hoeffding's inequality and his lemma, from the library, wherever their hypotheses have been stated."""

from dataclasses import dataclass

from pacproof.language.inequalities import HOEFFDING, HOEFFDINGS_LEMMA, named_theorem
from pacproof.logic.build import expectation, lam, probability, sum_over
from pacproof.logic.term import ONE, ZERO, Term, absolute, add, all_of, bound_var, eq, exp, num
from pacproof.logic.traversal import at, conjuncts, substitute, variables
from pacproof.logic.types import parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.probability.events import included
from pacproof.prover.probability.independence import families
from pacproof.prover.rewrite.atoms import apart, foreign_in, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, result
from pacproof.prover.rewrite.normalising.normal import enter
from pacproof.prover.rewrite.scalars import Algebra
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope
from pacproof.prover.sets.bounding import bounds_on, magnitude
from pacproof.prover.sets.comparing import through_a_bound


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
    """Bounds that hold almost surely. They are tightest for a line in one random term."""
    shift, moving = apart(value, x)
    if len(moving) == 1:
        scale, term = moving[0]
        if (own := _stated_range(scope, term, x, D)) is not None:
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
    high = low and next(
        (bound for bound in (*stated, ONE) if bound is not low and surely(term <= bound)), None
    )
    return low and high and _Range(low, high)


def _mean_of(scope: Scope, value: Term, x: Term, D: Term) -> Term:
    """The expectation, with what the hypotheses call its parts."""
    whole = expectation(value, x, D)
    mean = result(whole, scope.normal(whole))
    names = {
        atom: name
        for atom in foreign_in(mean)
        for name in [bound for bound in bounds_on(scope, atom) if atom.op == "E" and not bound.nesting][:4]
        if scope.prove(eq(atom, name), EVIDENT)
    }
    return substitute(mean, names)


def upper_tail(scope: Scope, value: Term, level: Term, x: Term, D: Term) -> Fact | None:
    """A bound on Pr(value >= level), where the value is a sum of independent bounded terms."""
    shift, moving = apart(value, x)
    sums = [atom for _, atom in moving]
    if not sums or any(atom.op != "sum_over" or atom.args[2] is not sums[0].args[2] for atom in sums):
        return None
    k, guard, _ = scope.opened(sums[0])
    outcome, members, each = bound_var("outcome", x.sort), sums[0].args[2], scope.assuming(guard, k)
    term = add(*(c * at(substitute(atom, {x: outcome}), k) for c, atom in moving))
    if members.mentions(x):
        return None
    for indices, family in families(scope, expectation(value, x, D)):
        drawn = bound_var("value", parts(parts(family.sort)[1])[1])
        hidden = substitute(term, {family(k, outcome): drawn}) if parts(family.sort)[0] == k.sort else term
        if hidden.mentions(outcome) or (limits := _range_of(each, term, outcome, D)) is None:
            continue
        named = sum_over(_mean_of(each, term, outcome, D), k, members)
        total = scope.prove(eq(sum_over(expectation(term, outcome, D), k, members), named), FULL + 2)
        excess = level - shift - result(named, scope.normal(named))
        excess = Algebra(scope, excess).ratio(excess).term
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
            within = included(scope.knowing(total), chance, shown.formula.args[0], FULL)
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
    x, D = bound_var("outcome", moments[0].args[1].sort), moments[0].args[2]
    exponent = at(moments[0], x).args[0]
    shift, moving = apart(exponent, x)
    rate, value = moving[0] if shift is ZERO and len(moving) == 1 else (ONE, exponent)
    if value.nesting or (limits := _range_of(scope, value, x, D)) is None:
        return None
    low, high = (polynomial(end).term for end in (limits.low, limits.high))
    bound = moments[0] <= exp(rate * _mean_of(scope, value, x, D) + rate**2 * (high - low) ** 2 / 8)
    enough = through_a_bound(scope, goal, bound, effort, "lemma")
    shown = enough and _applied(scope, HOEFFDINGS_LEMMA, D=D, f=lam(x, value), a=low, b=high, t=rate)
    if enough is None or shown is None:
        return None
    same = scope.prove(all_of(*map(eq, shown.formula.args, bound.args)), FULL + 1)
    return same and follows(goal, enough, shown, same)
