"""What sums and expectations share: both are linear and monotone in their bodies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flint import fmpq

from pacproof.logic.build import expectation, indicator, lam
from pacproof.logic.roles import Role
from pacproof.logic.term import ONE, ZERO, Term, add, apply, eq, pattern_var
from pacproof.logic.traversal import at, conjuncts
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge, factor, monomial_term
from pacproof.prover.rewrite.atoms import polynomial
from pacproof.prover.rewrite.equations import chain, follows, part, result
from pacproof.prover.rewrite.knowledge import facts_about
from pacproof.prover.rewrite.normalising.certainty import condition_of, relied_on
from pacproof.prover.rewrite.normalising.normal import enter, same_values
from pacproof.prover.rewrite.scalars import Algebra
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, for_all, function_of, with_body

_MOST_TERMS = 24


@dataclass(frozen=True)
class Laws:
    exists: str  # the predicate that the binder has a value
    linear: str
    scaled: str
    monotone: str


LAWS = {
    "E": Laws("integrable", "E_linear", "E_scaled", "E_monotone"),
    "sum_over": Laws("summable", "sum_over_linear", "sum_over_scaled", "sum_over_monotone"),
}
Terms = Sequence[tuple[Term, Term]]  # coefficients, each with a body


def combination(scope: Scope, like: Term, x: Term, terms: Terms) -> Fact | None:
    """The binder of c1*f1 + 1*(c2*f2 + ...) equals c1*binder(f1) + c2*binder(f2) + ..."""
    laws, over = LAWS[like.op], like.args[2]
    (c, f), *rest = terms
    if not rest:
        return lemma(laws.scaled, c, lam(x, f), over)
    parts = [c * with_body(like, f, x) for c, f in terms]
    (c, body), steps = terms[-1], []
    for a, f in reversed(terms[:-1]):
        if (rule := scope.law(laws.linear, a, lam(x, f), c, lam(x, body), over)) is None:
            return None
        steps.append(part(rule, 1))
        c, body = ONE, a * f + c * body
    return follows(eq(with_body(like, body, x), add(*parts)), *steps)


def separated(algebra: Algebra, body: Term, x: Term) -> list[tuple[Term, Term]]:
    """The body as a sum of coefficients that do not mention x, times products of what does."""
    groups: dict[Term, Ratio] = {}
    for monomial, number in polynomial(body).items:
        ratio = algebra.ratio(monomial_term(monomial))
        scale, factors = factor(ratio.bottom)
        fixed, varying = Poly.constant(scale / number), Poly.constant(1)
        for divisor, k in factors:
            fixed, varying = (
                (fixed, varying * divisor**k) if divisor.mentions(x) else (fixed * divisor**k, varying)
            )
        for moving, coefficient in ratio.top.grouped(lambda atom: atom.mentions(x)).items():
            shape = Ratio(Poly([(moving, fmpq(1))]), varying)
            key, lead = _monic(shape)
            groups[key] = groups.get(key, Ratio(Poly())) + Ratio(coefficient, fixed) * lead
    return [(c.term, f) for f, c in groups.items() if c.top.terms] or [(ZERO, ONE)]


def _monic(shape: Ratio) -> tuple[Term, Ratio]:
    lead = shape.top.items[0][1]
    return Ratio(shape.top.scaled(1 / lead), shape.bottom).term, Ratio(Poly.constant(lead))


def split(scope: Scope, binder: Term) -> Fact | None:
    """Sums are taken apart and constant factors out, until each body is one product."""
    if not binder.args[0].mentions(binder.args[1]):
        return None
    inner, x, body = enter(scope, binder)
    try:
        algebra = Algebra(inner, body)
        terms = separated(algebra, body, x)
    except (Stuck, TooLarge):
        return None
    if len(terms) == 1 and terms[0][0] is ONE and result(terms[0][1], inner.normal(terms[0][1])) is body:
        return None
    whole = combination(scope, binder, x, terms) if len(terms) <= _MOST_TERMS else None
    same = whole and algebra.equal(body, at(whole.formula.args[0], x))
    if whole is None or same is None:
        return None
    return whole if same.formula.args[1] is body else chain(same_values(scope, binder, x, same), whole)


def has_value(scope: Scope, binder: Term, effort: int = SIDE) -> Fact | None:
    return scope.prove(apply(LAWS[binder.op].exists, *binder.args), effort)


def by_linearity(scope: Scope, goal: Term, op: str, effort: int) -> Fact | None:
    """That a body is summable or integrable, because each of its terms is."""
    like = apply(op, *goal.args)
    inner, x, body = enter(scope, goal)
    algebra = Algebra(inner, body)
    terms = separated(algebra, body, x)
    if len(terms) == 1 and terms[0][0] is ONE and terms[0][1].size >= body.size:
        return None
    whole = combination(scope, like, x, terms if len(terms) > 1 else [*terms, (ZERO, terms[0][1])])
    same = whole and algebra.equal(body, at(whole.formula.args[0], x))
    step = same and same_values(scope, goal, x, same)
    known = step and scope.recall(step.formula.args[1])
    return known and follows(goal, step, known)


def termwise(scope: Scope, small: Term, large: Term, relation: str, effort: int) -> Fact | None:
    """Two sums or expectations over one range compare as their bodies do."""
    inner, x, below = enter(scope, small, large)
    each = inner.prove(apply(relation, below, at(large, x)), effort)
    return each and from_each(scope, small, large, x, each)


def from_each(scope: Scope, small: Term, large: Term, x: Term, each: Fact) -> Fact | None:
    """`each` compares the two bodies, in the scope that `enter` gives."""
    relation, (below, above) = each.formula.op, each.formula.args
    if relation == "==":
        return hence(eq(small, large)) if small is large else same_values(scope, small, x, each)
    if sure := relied_on(scope, small, x, each):
        return _almost_surely(scope, small, large, x, each, condition_of(sure, x))
    guard = scope.opened(small)[1]
    rule = lemma(LAWS[small.op].monotone, function_of(small), function_of(large), small.args[2])
    steps = [has_value(scope, large, FULL), has_value(scope, small, FULL)]
    if None in steps:
        return None
    weakly = for_all(follows(below <= above, each, hiding=[below, above]), x, guard)
    order = hence(rule.formula.args[1], rule, weakly, *filter(None, steps))
    if relation == "<=":
        return part(order, 0)
    inner = scope.knowing(for_all(each, x, guard))
    strictly = order.formula.args[1]
    if small.op == "sum_over":
        some = inner.prove(strictly.args[0], SIDE + 2)
        return some and hence(small < large, order, some)
    never = inner.prove(eq(strictly.args[1].args[0], 0), SIDE + 2)
    return never and hence(small < large, order, never)


def _almost_surely(scope: Scope, small: Term, large: Term, x: Term, each: Fact, guard: Term) -> Fact | None:
    """Where the certain condition fails, the smaller body is replaced by something below the larger."""
    below, above = each.formula.args
    patched = apply("if", guard, below, above - 1)
    assumed = facts.together(*map(facts.assume, conjuncts(guard)))
    agrees = follows(eq(below, patched), hence(guard, assumed), hiding=[guard, below])
    step = same_values(scope, small, x, agrees)
    exists = same_values(scope, apply("integrable", *small.args), x, agrees)
    known = has_value(scope, small), has_value(scope, large)
    if step is None or exists is None or None in known:
        return None
    always = follows(patched <= above, facts.discharge(each, guard), hiding=[guard, below, above])
    rule = lemma("E_monotone", lam(x, patched), function_of(large), small.args[2])
    weak = follows(small <= large, rule, step, exists, facts.generalize(always, x), *known)
    if each.formula.op == "<=":
        return weak
    strict = follows(patched < above, facts.discharge(each, guard), hiding=[guard, below, above])
    never = scope.knowing(facts.generalize(strict, x)).prove(
        eq(apply("Pr", eq(patched, above), x, small.args[2]), 0), SIDE + 2
    )
    return never and follows(small < large, rule, step, exists, facts.generalize(always, x), never, *known)


def sign(scope: Scope, atom: Term) -> Iterator[Fact | None]:
    """A body that is not negative has a sum or an expectation that is not, and a probability is at most 1."""
    x = scope.opened(atom)[0]
    if atom.op == "E" and atom.args[0].op == "indicator" and atom.args[0].args[0].role is not Role.PATTERN:
        event, D = pattern_var("event", function(x.sort, "bool")), pattern_var("D", atom.args[2].sort)
        values = {event: lam(x, at(atom, x).args[0]), D: atom.args[2]}
        for general in facts_about(scope.bare(), expectation(indicator(event(x)), x, D)):
            yield facts.instance(general, values)
        return
    factors = atom.args[0].args if atom.args[0].op == "mul" else atom.args[:1]
    is_probability = atom.op == "E" and all(factor.op == "indicator" for factor in factors)
    for value in (ZERO, ONE) if is_probability else (ZERO,):
        constant = with_body(atom, value, x)
        order = termwise(scope, *((constant, atom) if value is ZERO else (atom, constant)), "<=", SIDE)
        yield order and follows(atom >= 0 if value is ZERO else atom <= 1, order, scope.normal(constant))
