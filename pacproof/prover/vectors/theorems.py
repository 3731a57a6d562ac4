"""Distances, the length of a sum or a mean, and the sup of a linear function over a ball."""

from functools import cache

from pacproof.logic import build as b
from pacproof.logic.build import inner, norm
from pacproof.logic.signature import A
from pacproof.logic.term import ZERO, Term, all_of, eq, implies, ne, placeholder
from pacproof.logic.types import dist, function, set_of
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.equations import part
from pacproof.prover.rewrite.scope import for_all, function_of
from pacproof.prover.vectors.metrics import PLAIN
from pacproof.prover.work import uncounted

_u, _v, _w = (placeholder(name, "vector") for name in "uvw")
_a, _c = placeholder("a"), placeholder("c")


@cache
@uncounted()
def _apart() -> Fact:
    """At distance 0, Cauchy and Schwarz make all their inner products agree."""
    gap = b.vector_add(_u, b.scale(-1, _v))
    linear = lemma("inner_add", *gap.args, _w), lemma("inner_scale", -1, _v, _w)
    near = facts.assume(norm(gap) <= 0)
    steps = PLAIN.cauchy_schwarz(gap, _w), PLAIN.means(gap), near, *linear
    each = facts.generalize(hence(eq(inner(_u, _w), inner(_v, _w)), *steps, theory="real"), _w)
    same = facts.discharge(hence(eq(_u, _v), lemma("same_vector", _u, _v), each), near.formula)
    positive = all_of(norm(gap) > 0, inner(gap, gap) > 0)
    return hence(implies(ne(_u, _v), positive), same, PLAIN.means(gap), theory="real")


def apart(u: Term, v: Term) -> Fact:
    """If they differ, their distance and its square are positive."""
    return facts.instance(_apart(), {_u: u, _v: v})


@cache
@uncounted()
def _long_triangle(op: str) -> Fact:
    """|s|^2 is the sum of the <f(x), s>, which is at most |s| times the sum of the |f(x)|."""
    x, f, is_sum = placeholder("x", A), placeholder("f", function(A, "vector")), op == "vector_sum"
    over = placeholder("over", set_of(A) if is_sum else dist(A))
    whole = (b.vector_sum if is_sum else b.vector_mean)(f(x), x, over)
    condition = b.finite(over) if is_sum else b.integrable(norm(f(x)), x, over)
    guard = b.member(x, over) if is_sum else all_of()
    product, length, bound, zero = (
        b.lam(x, y) for y in (inner(f(x), whole), norm(f(x)), norm(whole) * norm(f(x)), ZERO * norm(f(x)))
    )
    below = hence(
        product(x) <= bound(x),
        PLAIN.cauchy_schwarz(f(x), whole),
        facts.algebra(bound(x), norm(f(x)) * norm(whole), []),
    )
    sign = hence(zero(x) <= length(x), lemma("norm_means", f(x)))
    name = "sum_over" if is_sum else "E"
    steps = [
        facts.assume(condition),
        lemma("inner_sum" if is_sum else "inner_mean", f, over, whole),
        for_all(below, x, guard),
        for_all(sign, x, guard),
        lemma(f"{name}_monotone", product, bound, over),
        lemma(f"{name}_monotone", zero, length, over),
        *(lemma(f"{name}_scaled", c, length, over) for c in (norm(whole), ZERO)),
    ]
    if is_sum:
        steps += [lemma("finite_sum", g, over) for g in (product, bound, zero, length)]
    else:
        steps += [_multiple_is_integrable(c, length, over) for c in (norm(whole), ZERO)]
    total = (b.sum_over if is_sum else b.expectation)(length(x), x, over)
    both = hence(all_of(inner(whole, whole) <= norm(whole) * total, total >= 0), *steps)
    shown = hence(norm(whole) <= total, both, lemma("norm_means", whole), theory="real")
    return facts.discharge(shown, condition)


def _multiple_is_integrable(c: Term, f: Term, under: Term) -> Fact:
    x = placeholder("x", A)
    linear = lemma("E_linear", c, f, 0, f, under)
    longer, wanted = linear.formula.args[1].args[0], b.integrable(c * f(x), x, under)
    each = facts.generalize(hence(eq(c * f(x) + 0 * f(x), c * f(x))), x)
    return hence(
        implies(b.integrable(f(x), x, under), wanted), linear, each, lemma("same_values", longer, wanted)
    )


def long_triangle(whole: Term) -> Fact:
    """If it has a value, the length of a sum or a mean is at most the sum or the mean of the lengths."""
    general = _long_triangle(whole.op)
    f, over = (
        placeholder("f", function(A, "vector")),
        placeholder("over", set_of(A) if whole.op == "vector_sum" else dist(A)),
    )
    return facts.instance(general, {f: function_of(whole), over: whole.args[2]})


@cache
@uncounted()
def _dual_norm() -> Fact:
    """The bound is Cauchy and Schwarz's, and it is reached at a multiple of v."""
    ball, f = b.such_that(_w, norm(_w) <= _a), b.lam(_w, inner(_w, _v))
    radius, best = facts.assume(_a >= 0), b.scale(_c, _v)

    def inside(x: Term) -> Fact:
        return lemma("in_set", x, function_of(ball))

    bound = [
        PLAIN.cauchy_schwarz(_w, _v),
        part(lemma("norm_means", _v), 0),
        inside(_w),
        facts.assume(b.member(_w, ball)),
    ]
    below = for_all(hence(f(_w) <= _a * norm(_v), *bound, theory="real"), _w, b.member(_w, ball))
    about = [
        PLAIN.homogeneous(_c, _v),
        lemma("inner_scale", _c, _v, _v),
        lemma("norm_means", _v),
        inside(best),
    ]
    fits = all_of(_a >= 0, _c >= 0, implies(norm(_v) > 0, eq(_c * norm(_v), _a)))
    reached = hence(
        implies(fits, all_of(b.member(best, ball), f(best) >= _a * norm(_v))), *about, theory="real"
    )
    factor = b.if_(norm(_v) > 0, _a / norm(_v), 0)
    reached = facts.instance(reached, {_c: factor})
    there = hence(reached.formula.args[1], reached, hence(reached.formula.args[0], radius, theory="real"))
    point = b.scale(factor, _v)
    none = lemma("exists_means", b.lam(_w, b.member(_w, ball)))
    nobody = none.formula.args[1].args[0]
    denied = facts.discharge(facts.specialize(facts.assume(nobody), point), nobody)
    steps = [
        below,
        there,
        none,
        denied,
        lemma("nonempty_means", ball),
        lemma("sup_least", f, ball, _a * norm(_v)),
        lemma("sup_above", f, ball, point),
    ]
    value = eq(b.sup(f(_w), _w, ball), _a * norm(_v))
    return facts.discharge(
        hence(all_of(value, b.bounded(f(_w), _w, ball), b.nonempty(ball)), *steps), _a >= 0
    )


def dual_norm(radius: Term, v: Term) -> Fact:
    """For a radius of at least 0: the sup of <w, v> over the ball, that it is bounded, and has a point."""
    return facts.instance(_dual_norm(), {_a: radius, _v: v})
