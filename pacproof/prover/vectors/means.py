"""Sums and means of vectors: what is stated of them, when they exist, and Jensen's inequality."""

from collections.abc import Iterator

from pacproof.logic import build as b
from pacproof.logic.term import ONE, ZERO, Term, absolute, apply, eq, mul
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.atoms import outside_binders
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import chain, follows, result, turned
from pacproof.prover.rewrite.knowledge import hypotheses, instances
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.normalising.definitions import definitions
from pacproof.prover.rewrite.normalising.normal import enter, same_values
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, function_of, with_body
from pacproof.prover.sets.linear import from_each
from pacproof.prover.vectors import relations, words
from pacproof.prover.vectors.expanding import equal, tested
from pacproof.prover.vectors.geometry import by_geometry
from pacproof.prover.vectors.metrics import PLAIN
from pacproof.prover.vectors.normal import flat

_OF_VECTORS = {"E": "vector_mean", "sum_over": "vector_sum"}
_OF_NUMBERS = {vector: number for number, vector in _OF_VECTORS.items()}
_MOST_LIFTED = 3


def by_stated_mean(scope: Scope, binder: Term) -> Fact | None:
    """The mean of <V, z> is <g, z>, if that of V is said to be g."""
    if binder.args[0].op != "inner" or not (rules := relations.equations(scope)):
        return None
    x, _, body = scope.opened(binder)
    for v, z in words.splits(body) if all(map(words.is_plain, body.args)) else ():
        whole = with_body(binder, v, x, _OF_VECTORS[binder.op])
        for rule, side in ((rule, side) for rule in rules for side in (0, 1) if not z.mentions(x)):
            pattern, other = rule.conclusion.args[side], rule.conclusion.args[1 - side]
            is_unfolded = scope.search.unfolds and (rule.conclusion, 1 - side) in _defining(scope)
            if pattern.op != whole.op or other.nesting or is_unfolded:
                continue
            for binding in Matcher(rule.unknowns).match(pattern, whole, {}):
                stated = rule.at(scope, binding, SIDE) if len(binding) == len(rule.unknowns) else None
                if stated and stated.formula.args[side] is whole:
                    return _through(scope, binder, turned(stated) if side else stated, z)
    return None


def _defining(scope: Scope) -> list[tuple[Term, int]]:
    return [(rule.conclusion, side) for rule, side in definitions(scope)]


def _through(scope: Scope, binder: Term, stated: Fact, z: Term) -> Fact | None:
    whole, (x, _, body) = stated.formula.args[0], scope.opened(binder)
    law = scope.law("inner_mean" if binder.op == "E" else "inner_sum", function_of(whole), whole.args[2], z)
    other = b.inner(function_of(whole)(x), z)
    same = None if other is body else equal(body, other)
    if law is None or (same is None and other is not body):
        return None
    first = same and same_values(scope, binder, x, same)
    return chain(first, turned(facts.parts(law)[-1]), tested(stated, against=z))


def is_integrable(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A length is below 1 plus its square, and an inner product below the two squares."""
    (x, _, body), under = scope.opened(goal), goal.args[2]
    if body.op == "E" and body.args[0].op == "inner" and effort >= SIDE:
        return _with_a_mean(scope, goal, effort)
    if effort < SIDE or body.op not in ("norm", "inner") or body.args[:1] == body.args[1:]:
        return None
    u, v = body.args[0], body.args[-1]
    for one, other in ((u, v), (v, u)) if body.op == "inner" else ():
        if not other.mentions(x) and (law := scope.law("inner_mean", b.lam(x, one), under, other)):
            same = same_values(scope, goal, x, lemma("inner_symmetric", u, v)) if one is v else None
            return follows(goal, law, same)
    larger = 1 + b.inner(u, u) if body.op == "norm" else b.inner(u, u) + b.inner(v, v)
    if (known := scope.prove(b.integrable(larger, x, under), effort)) is None:
        return None
    steps = [PLAIN.means(u), PLAIN.means(v), *([PLAIN.cauchy_schwarz(u, v)] if body.op == "inner" else [])]
    each = facts.generalize(hence(absolute(body) <= absolute(larger), *steps, theory="real"), x)
    return follows(
        goal, lemma("integrable_dominated", function_of(goal), b.lam(x, larger), under), known, each
    )


def _with_a_mean(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The body is the inner product with a mean, which its normal form hides."""
    inner, x, body = enter(scope, goal)
    y, _, product = inner.opened(body)
    for v, z in (product.args, product.args[::-1]):
        mean = with_body(body, v, y, "vector_mean")
        if not z.mentions(y) and not mean.mentions(x):
            step = _through(inner, body, hence(eq(mean, mean)), z)
            same = step and same_values(scope, goal, x, step)
            found = same and is_integrable(scope, same.formula.args[1], effort)
            return found and follows(goal, same, found)
    return None


def by_jensen(scope: Scope, written: Term, effort: int) -> Fact | None:
    """What holds between each vector and a centre is added up, and the linear terms cancel."""
    if written.op == "==" or not written.nesting or not any(p.sort == "vector" for p in subterms(written)):
        return None
    found = [flat(scope, fact) for fact in (*_spreads(scope, written), *_tangents(scope, written))]
    return by_geometry(scope.knowing(*found), written, effort) if found else None


def _spreads(scope: Scope, written: Term) -> Iterator[Fact]:
    """The squared distances from the centre add up to no less than 0. That bounds the square of a mean."""
    squared = [p.args[0] for p in outside_binders(written) if p.op == "pow" and p.args[0].op == "norm"]
    for vector in [length.args[0] for length in squared][:3]:
        parts = words.combination(vector)
        for whole in [v for v in parts if v.op in _OF_NUMBERS][:1]:
            like = with_body(whole, ONE, whole.args[1], _OF_NUMBERS[whole.op])
            x, _, body = scope.opened(whole)
            weight = (
                body.args[0] if body.op == "scale" and _are_weights(scope, like, body.args[0], x) else ONE
            )
            own = body if weight is ONE else body.args[1]
            total = with_body(like, weight, x)
            deviation = b.vector_add(b.scale(result(total, scope.normal(total)), own), b.scale(-1, whole))
            yield from filter(None, [_added_up(scope, like, weight, PLAIN.not_negative(deviation))])


def _are_weights(scope: Scope, like: Term, weight: Term, x: Term) -> bool:
    return weight.mentions(x) and enter(scope, like)[0].prove(weight >= 0, SIDE) is not None


def _tangents(scope: Scope, written: Term) -> Iterator[Fact]:
    goal = result(written, scope.normal(written, tidy=False))
    centres = [p for p in outside_binders(goal) if p.op == "app" and p.args[-1].sort == "vector"]
    centres.sort(key=lambda centre: -centre.nesting)
    for like in [p for p in outside_binders(goal) if p.op in _OF_VECTORS][:2] if centres else ():
        inner, x, body = enter(scope, like)
        factors = body.args if body.op == "mul" else (body,)
        values = [p for p in factors if any(p.args[:1] == centre.args[:1] for centre in centres)]
        targets = [eq(value, centre) for value in values[:1] for centre in centres if centre.sort == "real"]
        weight, rules = mul(*(p for p in factors if p not in values)), list(hypotheses(scope).rules)
        found = [f for rule in rules if targets for f in instances(inner, rule, targets[:1], FULL)]
        for fact in [f for f in found if _is_tangent(f.formula, values[0], x)][:_MOST_LIFTED]:
            yield from filter(None, [_added_up(scope, like, weight, fact)])


def _is_tangent(formula: Term, value: Term, x: Term) -> bool:
    """Whether it bounds the value, with no other function of the moving vector in it."""
    calls = [p for p in subterms(formula) if p.op == "app" and any(a.sort == "vector" for a in p.args)]
    return is_comparison(formula) and formula.op != "==" and [p for p in calls if p.mentions(x)] == [value]


def _added_up(scope: Scope, like: Term, weight: Term, each: Fact) -> Fact | None:
    """An inequality about the binder's variable, times the weight, under that binder."""
    inner, x, _ = enter(scope, like)
    if (sign := inner.prove(weight >= 0, SIDE)) is None:
        return None
    hidden = [term for term in (weight, *each.formula.args) if term.args]
    body = weight * each.gap
    scaled = hence(apply("<=", ZERO, body), each, sign, theory="real", opaque=hidden)
    return from_each(scope, with_body(like, ZERO, x), with_body(like, body, x), x, scaled)
