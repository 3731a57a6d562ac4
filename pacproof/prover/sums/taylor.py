"""A combination of exponentials is at least any one term of its power series, if none is negative."""

from pacproof.logic.term import OO, ZERO, Term, add, factorial, total
from pacproof.logic.traversal import subterms
from pacproof.prover.facts import Fact, gap, hence, lemma
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying, extended, inside, linear_form


def by_one_term(context: Context, formula: Term, effort: int) -> Fact | None:
    parts = list(subterms(formula, under_binders=False))
    orders = [part.args[0] for part in parts if part.op == "factorial" and part.free]
    pairs, rest = linear_form(gap(formula), [part for part in parts if part.op == "exp" and part.free])
    if len(orders) != 1 or not pairs or formula.op[-1] != "=":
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
