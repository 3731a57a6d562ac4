"""The normal form of an expectation, and when it exists."""

from pacproof.language.tasks import EXPECTATIONS_EXIST
from pacproof.logic.build import integrable, lam
from pacproof.logic.term import ONE, ZERO, Term, absolute, add, apply, bound_var, eq, mul
from pacproof.logic.traversal import at
from pacproof.logic.types import parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.probability.independence import of_a_family
from pacproof.prover.rewrite.atoms import polynomial
from pacproof.prover.rewrite.equations import backwards, chain, follows, part
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.normalising.normal import enter, same_values
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, Theory, function_of
from pacproof.prover.sets.bounding import magnitude
from pacproof.prover.sets.comparing import pulled_out
from pacproof.prover.sets.linear import by_linearity, sign, split
from pacproof.prover.sets.merging import under_one_expectation


def _particular(scope: Scope, term: Term) -> Fact | None:
    body, x, D = term.args
    if not body.mentions(x):
        return part(lemma("E_constant", body, D), 1) if parts(D.sort)[0] == x.sort else None
    rule = None
    if D.op == "pushforward":
        return part(lemma("E_pushforward", function_of(term), function_of(D), D.args[2]), 0)
    if D.op == "uniform":
        rule = scope.law("E_uniform", function_of(term), D.args[0])
    elif D.op == "bernoulli" and x.sort == "int":
        rule = scope.law("E_bernoulli", function_of(term), D.args[0])
    return rule and part(rule, 1)


def as_expectation(scope: Scope, atom: Term) -> Fact | None:
    """An atom that is an expectation or, once exchanged, a finite sum of expectations."""
    if atom.op == "E":
        return hence(eq(atom, atom))
    if atom.op != "sum_over" or atom.nesting < 2:
        return None
    inner, x, body = enter(scope, atom)
    poly = polynomial(body)
    means = [a for a in poly.atoms if a.mentions(x) and as_expectation(inner, a)]
    if len(poly) != 1 or len(means) != 1 or list(poly.in_powers_of(means[0])) != [1]:
        return None
    view = as_expectation(inner, means[0])
    step = (
        None
        if view is None or means[0].op == "E"
        else facts.congruence(body, [view])
        if body is not means[0]
        else view
    )
    first = step and same_values(scope, atom, x, step)
    second = pulled_out(scope, first.formula.args[1] if first else atom, "E")
    return second and chain(first, second)


def _integrable(scope: Scope, goal: Term, effort: int) -> Fact | None:
    body, x, D = goal.args
    f = function_of(goal)
    if scope.search.expectations_exist:
        assumed = facts.cite(*EXPECTATIONS_EXIST)
        general = hence(assumed.formula.args[1], assumed)
        return facts.instance(general, {function_of(general.formula): f, general.formula.args[2]: D})
    if not body.mentions(x) and parts(D.sort)[0] == x.sort:
        return part(lemma("E_constant", body, D), 0)
    if D.op in ("uniform", "bernoulli") and (rule := scope.law(f"E_{D.op}", f, D.args[0])):
        return part(rule, 0)
    if effort < SIDE:
        return None
    if D.op == "pushforward":
        step = part(lemma("E_pushforward", f, function_of(D), D.args[2]), 1)
        shown = scope.prove(step.formula.args[1], effort)
        return shown and backwards(step, shown)
    if fact := _bounded(scope, goal):
        return fact
    if scope.normal(goal) is not None:
        return None  # it is asked again in normal form
    return (
        by_linearity(scope, goal, "E", effort)
        or _composed(scope, goal)
        or of_a_family(scope, goal)
        or _dominated(scope, goal)
    )


def _below(scope: Scope, goal: Term, x: Term, each: Fact) -> Fact | None:
    """From abs(body) <= g in the scope that `enter` gives, where g is integrable."""
    (size, larger), D = each.formula.args, goal.args[2]
    known = scope.prove(integrable(larger, x, D))
    if known is None:
        return None
    body = size.args[0]
    # Clipped, the body is dominated everywhere and not just almost surely.
    clipped = apply("if", size <= larger, body, ZERO)
    same = same_values(scope, goal, x, follows(eq(body, clipped), each, hiding=[body, larger]))
    always = facts.generalize(follows(absolute(clipped) <= absolute(larger), hiding=[body, larger]), x)
    rule = lemma("integrable_dominated", lam(x, clipped), lam(x, larger), D)
    return same and follows(goal, rule, known, always, same)


def _bounded(scope: Scope, goal: Term) -> Fact | None:
    inner, x, body = enter(scope, goal)
    each = magnitude(inner, body, x)
    return each and _below(scope, goal, x, each)


def _composed(scope: Scope, goal: Term) -> Fact | None:
    """The laws about sums, products and nested expectations each say that their parts are integrable."""
    inner, x, body = enter(scope, goal)
    D = goal.args[2]
    if body.op == "abs":
        return scope.law("integrable_dominated", function_of(goal), lam(x, body.args[0]), D)
    if body.op == "sum_over" and not body.args[2].mentions(x):
        rule = scope.law("E_of_sum", lam(x, function_of(body)), body.args[2], D)
        return rule and part(rule, 0)
    if (
        body.op == "E"
        and body.args[2].op == "given"
        and body.args[2].args[2] is D
        and not body.args[0].mentions(x)
    ):
        rule = scope.law("tower", function_of(body), function_of(body.args[2]), D)
        return scope.recall(goal) if rule else None
    if body.op == "E" and not body.args[2].mentions(x):
        y = bound_var("inner", body.args[1].sort)
        rule = scope.law("E_exchange", lam(y, lam(x, at(body, y))), body.args[2], D)
        return rule and scope.recall(goal)
    if body.op == "mul":
        sizes = {factor: magnitude(inner, factor, x) for factor in body.args}
        unbounded = [factor for factor, size in sizes.items() if size is None]
        if 0 < len(unbounded) < len(sizes):
            rest, small = mul(*unbounded), mul(*(factor for factor in sizes if factor not in unbounded))
            size, same = magnitude(inner, small, x), inner.prove(eq(body, small * rest))
            if size and same:
                larger = size.formula.args[1] * absolute(rest)
                hidden = [t for t in (body, small, rest) if t.args and t is not small * rest]
                return _below(
                    scope, goal, x, hence(absolute(body) <= larger, size, same, theory="real", opaque=hidden)
                )
    return None


def _dominated(scope: Scope, goal: Term) -> Fact | None:
    """By what is known to be integrable, as x is by 1 + x^2, and x*y by x^2 + y^2."""
    if "dominating" in scope.spent:
        return None
    scope = scope.knowing(spent=["dominating"])
    inner, x, body = enter(scope, goal)
    names = {name for name, _ in body.free} - {x.name}
    stated = [fact.formula for fact in hypotheses(scope).ground]
    near = [f for f in stated if f.op == "integrable" and f.args[2] is goal.args[2] and f is not goal]
    bodies = [absolute(at(f, x)) for f in near if any(name in names for name, _ in f.args[0].free)]
    factors = [a for a in polynomial(body).atoms if a.mentions(x)]
    squares = [a**2 for a in factors if a**2 is not body] if body.op == "mul" or body in factors else []
    for larger in (add(ONE, *squares) if squares else None, add(ONE, *bodies[:3]) if bodies else None):
        each = larger and inner.prove(absolute(body) <= larger, FULL)
        if each and (fact := _below(scope, goal, x, each)):
            return fact
    return None


THEORY = Theory(
    steps={
        "Pr": [lambda _, term: lemma("Pr_means", function_of(term), term.args[2])],
        "Var": [lambda _, term: lemma("Var_means", function_of(term), term.args[2])],
        "E": [_particular, split],
    },
    facts={"E": [sign]},
    predicates={"integrable": _integrable},
    tactics=[under_one_expectation(as_expectation)],
)
SUMS_OUTSIDE = Theory(steps={"E": [lambda scope, term: pulled_out(scope, term, "sum_over")]})
