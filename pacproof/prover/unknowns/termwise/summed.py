"""What is known of each step, added up over a range."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ONE, OO, ZERO, Term, num
from pacproof.logic.text import index_range
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.prover.arithmetic.estimates import Estimate, from_fact
from pacproof.prover.facts import Fact, hence, sides
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import extended
from pacproof.prover.unknowns.abstraction import Abstraction
from pacproof.prover.unknowns.instances import at, family, scheme_of, universals
from pacproof.prover.unknowns.ranges import Range, by_range, combined, range_of
from pacproof.prover.unknowns.stepwise.recurrences import sequences
from pacproof.prover.unknowns.stepwise.steps import induct_plainly
from pacproof.prover.unknowns.templates import Demand, combination
from pacproof.prover.unknowns.termwise.linear import MOST_PIECES, expanded, expansion

_ORDERS = (*ORDERS, "==")


def summed_hypotheses(context: Context, view: Abstraction) -> list[Estimate]:
    """Each hypothesis about every index, added up over the range of a sum. Recurrences then telescope."""
    found = []
    for span, group in by_range(context, view.written_sums).items():
        present = {family(u) for s in group for u in leaves(s.args[0]) if is_unknown(u)}
        for part in about_each(span):
            own = [u for u in leaves(part) if is_unknown(u)]
            if len(own) > 1 and any(family(u) in present for u in own):
                found += _summed(span, part)
    return found


def increments(context: Context, formula: Term) -> list[Estimate]:
    """Each bound on a step of a sequence, added up between two of its values in the formula."""
    found, values = [], [u for u in leaves(formula) if u.op == "app" and u.args[-1].sort == "int"]
    simple = [general for general in universals(context) if len(scheme_of(general.formula).indices) == 1]
    for u, v in permutations(values[:4], 2):
        lo, hi = u.args[-1], v.args[-1]
        if u.args[:-1] == v.args[:-1] and context.normal(hi - lo).number is None and context.prove(lo <= hi):
            span = Range(context, context.normal(lo).term, context.normal(hi - 1).term)
            for part in about_each(span):
                if sum(family(w) == family(u) and w.mentions(span.index) for w in leaves(part)) == 2:
                    found += _summed(span, part, u)
            for fact in (fact for general in simple for fact in at(context, general, [hi])):
                if found and fact.formula.op in _ORDERS and sides(fact.formula)[0].op == "abs":
                    found.append(from_fact(hence(sides(fact.formula)[1] >= 0, fact)))
    return found


def about_each(span: Range) -> Iterator[Term]:
    """The comparisons that hypotheses make at a typical index. A bound on an absolute value is two."""
    for general in universals(span.context):
        if ranged := index_range(general.formula):
            for part in conjuncts(substitute(ranged[2], {general.formula.args[1]: span.index})):
                small, large = sides(part) if part.op in _ORDERS else (ZERO, ZERO)
                if small.op == "abs" and part.op != "==":
                    yield from (small.args[0] <= large, -small.args[0] <= large)
                elif part.op in _ORDERS:
                    yield part


def _summed(span: Range, formula: Term, telescoping: Term | None = None) -> list[Estimate]:
    """The values of the `telescoping` sequence stay together in one sum."""
    small, large = sides(formula)
    try:
        pieces = expansion(span, large - small)
    except (Stuck, TooLarge):
        return []
    if not 0 < len(pieces) <= MOST_PIECES or not span.typical(formula).allows(formula):
        return []
    if steps := [
        (c, x) for c, x in pieces if telescoping and family(x) == family(telescoping) and not c.free
    ]:
        pieces = [(ONE, span.inner.normal(combined(steps)).term), *(p for p in pieces if p not in steps)]
    both = [pieces, [(-c, piece) for c, piece in pieces]] if formula.op == "==" else [pieces]
    return [span.estimate(one) for one in both]


def distances(context: Context, view: Abstraction) -> Iterator[list[Estimate]]:
    """By Cauchy-Schwarz, a sum of squared steps bounds how far each value is from the first."""
    for s in view.written_sums:
        span = range_of(context, s)
        k, term = span.index, span.term_of(s)
        values = [u for u in leaves(term) if u.op == "app"]
        for u, v in permutations(values) if len(values) == 2 and span.hi is not OO else ():
            is_next = context.normal(v - substitute(u, {k: k + 1})).number == 0
            if is_next and context.normal(term - (v - u) ** 2).number == 0:
                distance = (v - substitute(u, {k: span.lo})) ** 2
                whole = span.estimate([(s, k - span.lo + 1), (num(-1), distance)])
                bound = Estimate(whole.formula, partial(_from_the_first, span, s, distance, whole))
                yield [bound, *expanded(span, span.total(distance))]


def _from_the_first(span: Range, s: Term, distance: Term, whole: Estimate, effort: int) -> Fact | None:
    k, inner = span.index, span.inner
    head, count = s.with_args((*s.args[:3], k)), k - span.lo + 1
    near = induct_plainly(inner, distance <= count * head, k, span.lo, effort)
    longer, counted = extended(inner, head, s.args[2], s.args[3], effort), inner.prove(count >= 0)
    if near is None or longer is None or counted is None:
        return None
    each = s * count + -1 * distance >= ZERO * ONE
    inner.learn(hence(each, near, longer, counted, theory="real"))
    return whole.justify(effort)


def fitted_steps(context: Context, view: Abstraction) -> Iterator[Estimate]:
    """Bounds on the step of a recurrence's value, or of its square, by the terms of the sums at hand."""
    for span, group in by_range(context, view.written_sums).items():
        k, terms = span.index, list(dict.fromkeys(map(span.term_of, group[:4])))
        for value, index, _, _ in sequences(context) if span.hi is not OO else ():
            now, later = (substitute(value, {index: place}) for place in (k, k + 1))
            typical = span.typical(now, later, *terms)
            for step, sign in product((later - now, later**2 - now**2), (ONE, num(-1))):
                if found := combination([Demand(typical, [ONE], terms, sign * step)], 3):
                    yield span.estimate([(sign, step), *((-c, terms[j]) for c, j in found)])
