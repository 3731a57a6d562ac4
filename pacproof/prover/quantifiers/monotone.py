"""An inequality between two terms of one shape, from inequalities between their parts."""

from collections.abc import Callable
from typing import TypeAlias

from pacproof.logic.build import bounded, lam, nonempty
from pacproof.logic.term import Term, all_of, implies, mul
from pacproof.logic.traversal import at
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.atoms import is_closed
from pacproof.prover.rewrite.equations import chain, follows, part
from pacproof.prover.rewrite.normalising.normal import enter, same_values
from pacproof.prover.rewrite.scope import Scope, for_all, function_of, with_body
from pacproof.prover.sets.linear import from_each

Prove: TypeAlias = Callable[[Scope, Term], Fact | None]


def by_parts(scope: Scope, small: Term, large: Term, prove: Prove, side: Prove) -> Fact | None:
    """small <= large. `prove` compares the parts, and `side` shows the conditions for that to be enough."""
    goal = small <= large
    if small.op == "Pr" and small.args[2:] == large.args[2:] and large.op == "Pr":
        means = [lemma("Pr_means", function_of(term), term.args[2]) for term in (small, large)]
        order = by_parts(scope, means[0].formula.args[1], means[1].formula.args[1], prove, side)
        return order and follows(goal, order, *means)
    if small.op == large.op and small.op in ("E", "sum_over") and small.args[2] is large.args[2]:
        return _termwise(scope, small, large, prove, side)
    if small.op == large.op == "indicator":
        shown = prove(scope, implies(small.args[0], large.args[0]))
        return shown and follows(goal, shown, hiding=[*small.args, *large.args])
    if small.op == large.op == "prod_over" and small.args[2] is large.args[2]:
        x, guard, below = scope.opened(small)
        each = prove(scope.assuming(guard, x), below <= at(large, x))
        rule = lemma("prod_monotone", function_of(small), function_of(large), small.args[2])
        sign = each and side(scope.assuming(guard, x), below >= 0)
        finite = sign and side(scope, rule.formula.args[0].args[0])
        if each is None or sign is None or finite is None:
            return None
        return hence(goal, rule, finite, for_all(facts.together(sign, each), x, guard))
    if small.op == large.op == "exp":
        order = prove(scope, small.args[0] <= large.args[0])
        return order and hence(goal, order, lemma("exp_increasing", small.args[0], large.args[0]))
    if small.op == large.op and small.op in ("add", "mul", "div") and small.nesting:
        return _in_one_argument(scope, small, large, prove, side)
    if small.op == large.op == "sup" and small.args[2] is large.args[2]:
        return _value_by_value(scope, small, large, prove, side) or _each_value(
            scope, small, large, prove, side
        )
    if small.op in ("sup", "max_over"):
        return _each_value(scope, small, large, prove, side)
    if "E" in (small.op, large.op) and not (small.nesting and large.nesting and small.op == large.op):
        return _against_a_constant(scope, small, large, prove, side)
    return None


def draws(term: Term) -> list[Term]:
    """The distributions of expectations that stand directly inside each other."""
    return [term.args[2], *draws(term.args[0])] if term.op == "E" and is_closed(term.args[2]) else []


def drawn_first(scope: Scope, mean: Term, D: Term, side: Prove) -> Fact | None:
    """Nested expectations equal those with the first draw from D moved to the front."""
    inner, x, body = enter(scope, mean)
    step = None
    if body.args[2] is not D:
        if (each := drawn_first(inner, body, D, side)) is None:
            return None
        step, body = same_values(scope, mean, x, each), each.formula.args[1]
    rule = lemma("E_exchange", lam(x, function_of(body)), mean.args[2], D)
    met = side(scope, rule.formula.args[0])
    return met and chain(step, part(hence(rule.formula.args[1], rule, met), 1))


def _termwise(scope: Scope, small: Term, large: Term, prove: Prove, side: Prove) -> Fact | None:
    inner, x, below = enter(scope, small)
    if (each := prove(inner, below <= at(large, x))) is None:
        return None
    exists = "integrable" if small.op == "E" else "summable"
    values = side(scope, all_of(*(with_body(term, at(term, x), x, exists) for term in (small, large))))
    return values and scope.learn(values) and from_each(scope, small, large, x, each)


def _against_a_constant(scope: Scope, small: Term, large: Term, prove: Prove, side: Prove) -> Fact | None:
    mean, other = (small, large) if small.op == "E" else (large, small)
    constant = part(scope.learn(lemma("E_constant", other, mean.args[2])), 1)
    pair = (mean, constant.formula.args[0]) if mean is small else (constant.formula.args[0], mean)
    order = _termwise(scope, *pair, prove, side)
    return order and follows(small <= large, order, constant, hiding=[other])


def _value_by_value(scope: Scope, small: Term, large: Term, prove: Prove, side: Prove) -> Fact | None:
    (x, guard, body), members = scope.opened(small), small.args[2]
    each = prove(scope.assuming(guard, x), body <= at(large, x))
    values = each and side(scope, all_of(nonempty(members), bounded(*large.args)))
    if each is None or values is None:
        return None
    above = lemma("sup_above", function_of(large), members, x)
    below = for_all(hence(body <= large, each, above, values, facts.assume(guard)), x, guard)
    return hence(small <= large, lemma("sup_least", function_of(small), members, large), below, values)


def _each_value(scope: Scope, small: Term, large: Term, prove: Prove, side: Prove) -> Fact | None:
    x, guard, body = scope.opened(small)
    f, members = function_of(small), small.args[2]
    each = prove(scope.assuming(guard, x), body <= large)
    inhabited = each and side(scope, nonempty(members))
    if each is None or inhabited is None:
        return None
    laws = lemma("sup_least", f, members, large), lemma("max_is_sup", f, members)
    return hence(small <= large, *laws, for_all(each, x, guard), inhabited)


def _in_one_argument(scope: Scope, small: Term, large: Term, prove: Prove, side: Prove) -> Fact | None:
    """Sums are compared term by term. In a product all factors but one have to be the same."""
    if len(small.args) != len(large.args):
        return None
    pairs = [(a, b) for a, b in zip(small.args, large.args, strict=True) if a is not b]
    if small.op != "add" and (len(pairs) != 1 or (small.op == "div" and pairs[0][0] is not small.args[0])):
        return None
    shown = []
    for a, b in pairs:
        shown.append(prove(scope, b.args[0] <= a.args[0] if a.op == b.op == "neg" else a <= b))
        if shown[-1] is None:
            return None
    if small.op == "add":
        return follows(small <= large, *shown)
    rest = [a for a, b in zip(small.args, large.args, strict=True) if a is b]
    sign = side(scope, rest[0] > 0 if small.op == "div" else mul(*rest) >= 0)
    hidden = [term for term in (*rest, *pairs[0]) if term.args]
    return sign and hence(small <= large, sign, *filter(None, shown), theory="real", opaque=hidden)
