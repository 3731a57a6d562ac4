"""A function against one term of its power series, or against a partial sum of any length."""

from itertools import product

from pacproof.logic.relations import STRICT
from pacproof.logic.term import OO, ZERO, Term, absolute, add, eq, factorial, total
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.prover.facts import Fact, gap, hence, lemma, sides
from pacproof.prover.normal.written import multiples
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying, extended, inside, linear_form, split
from pacproof.prover.sums.derived import ratio_test


def by_one_term(context: Context, formula: Term, effort: int) -> Fact | None:
    """A combination of exponentials is at least any one term of its series, if none is negative."""
    parts = list(subterms(formula, under_binders=False))
    orders = [part.args[0] for part in parts if part.op == "factorial" and part.free]
    pairs, rest = linear_form(gap(formula), [part for part in parts if part.op == "exp" and part.free])
    if len(orders) != 1 or not pairs or formula.op in STRICT:
        return None
    k = context.new_variable("int")
    terms = [(c, atom.args[0] ** k / factorial(k)) for c, atom in pairs]
    series = total(add(*(c * term for c, term in terms)), k, ZERO, OO)
    one = series.with_args((*series.args[:2], orders[0], orders[0]))
    inner, _, body = inside(context, series)
    if not inner.allows(body >= 0) or (enough := context.prove(one + rest >= 0, effort - 1)) is None:
        return None
    values = [context.use(lemma("exponential_series", atom.args[0], k)) for _, atom in pairs]
    known = [context.learn(value) for value in values if value is not None]
    linear = applying(context, "sum_linear", k, ZERO, OO, *(x for pair in terms for x in pair))
    below = linear and extended(context, one, ZERO, OO, effort)
    if linear is None or below is None:
        return None
    whole = add(*(c * atom for c, atom in pairs)) + rest
    hidden = [one, rest, *(c for c, _ in pairs if c.free)]
    shown = hence(
        whole >= 0, enough, below, linear, *known, theory="real", opaque=[x for x in hidden if x.free]
    )
    return conclude(context, formula, whole, shown)


def by_remainder(context: Context, formula: Term, effort: int) -> Fact | None:
    """The error of a Taylor polynomial is the tail of the series, and a geometric series bounds that."""
    small, _ = sides(formula)
    sums = [part for part in subterms(formula, under_binders=False) if part.op == "sum"]
    if len(sums) != 1 or sums[0].args[3].sort != "int":
        return None
    [s] = sums
    weight = sum(c for c, part in multiples(gap(formula)) if part is s)
    if small.op != "abs" and not (weight and _stands_alone(s, gap(formula))):
        return None
    inner, k, term = inside(context, s)
    bases = [p.args[0] for p in subterms(term) if p.op == "pow" and not p.args[0].mentions(k)]
    for x, name, shift in product(bases[:1], ("exponential_series", "logarithmic_series"), (0, 1)):
        rule = lemma(name, x, k)
        series, value = next(p for p in subterms(rule.formula, under_binders=False) if p.op == "==").args
        if context.normal(s.args[2] + shift - series.args[2]).number != 0:
            continue
        if not inner.prove(eq(term, at(series, k + shift)), 0):
            continue
        errors = (context.normal.equal(small.args[0], e) for e in (value - s, s - value) if not weight)
        if not (error := next(filter(None, errors), None)) and not weight:
            return None
        known, last = context.use(rule), context.normal(s.args[3] + shift).term
        size = absolute(substitute(series.args[0], {series.args[1]: last + 1}))
        rate = absolute(x) / (last + 2) if name == "exponential_series" else absolute(x)
        if weight and not context.allows(
            substitute(formula, {s: value - (1 if weight > 0 else -1) * size / (1 - rate)})
        ):
            return None
        cut = known and context.learn(known) and split(context, series, last)
        if cut is None:
            return None
        head, tail = cut.formula.args[1].args
        same, bounded = applying(context, "sum_same", s, head, shift), ratio_test(context, tail, rate, effort)
        if same is None or bounded is None:
            return None
        size = bounded.formula.args[1].args[1]
        worst = {s: value - size if weight > 0 else value + size} if weight else {small: size}
        enough = context.prove(substitute(formula, worst), effort)
        return enough and hence(formula, enough, *filter(None, (error, known, cut, same, bounded)))
    return None


def _stands_alone(s: Term, term: Term) -> bool:
    """Whether the sum is in no summand but itself, and the others have a function that it could expand."""
    others = list(subterms(*(part for _, part in multiples(term) if part is not s)))
    return s not in others and any(part.op in ("exp", "ln") for part in others)
