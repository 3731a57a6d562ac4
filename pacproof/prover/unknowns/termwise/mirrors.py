"""Sums in which some values run backwards."""

from collections.abc import Iterator, Sequence
from functools import partial

from pacproof.logic.term import ONE, ZERO, Term
from pacproof.logic.traversal import substitute
from pacproof.prover.arithmetic.estimates import Estimate, from_fact
from pacproof.prover.facts import Fact, gap
from pacproof.prover.normal.atoms import leaves
from pacproof.prover.search.combining import by_cases
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import linear_form
from pacproof.prover.sums.derived import reflection
from pacproof.prover.unknowns.abstraction import Abstraction, abstraction
from pacproof.prover.unknowns.ranges import Range, by_range, combined, range_of


def _axes(span: Range, s: Term) -> list[Term]:
    places = [a for u in leaves(span.term_of(s)) if u.op == "app" for a in u.args[1:] if a.sort == "int"]
    axes = [span.context.normal(place + span.index).term for place in places if place.mentions(span.index)]
    return [axis for axis in axes if not axis.mentions(span.index)][:1]


def reflections(context: Context, view: Abstraction) -> list[Estimate]:
    """Each such sum, turned round."""
    turned = (
        reflection(context, s, axis) for s in view.written_sums for axis in _axes(range_of(context, s), s)
    )
    return list(map(from_fact, filter(None, turned)))


def paired_with_mirror_images(
    context: Context, formula: Term, sums: Sequence[Term]
) -> Iterator[list[Estimate]]:
    """The goal holds of each term together with the term at the other end."""
    for span, group in by_range(context, sums).items():
        k, (pairs, _) = span.index, linear_form(gap(formula), group)
        for axis in [axis for s in group for axis in _axes(span, s)][:1] if pairs else ():
            own = [(c, span.term_of(s)) for c, s in pairs]
            both = own + [(c, substitute(term, {k: axis - k})) for c, term in own]
            each, halves = combined(both) >= ZERO * ONE, [2 * k <= axis, 2 * k >= axis]
            if abstraction(span.inner.assuming(halves[0]), each).bears_out(each):
                turned = map(from_fact, filter(None, (reflection(context, s, axis) for _, s in pairs)))
                whole = span.estimate(both)
                yield [*turned, Estimate(whole.formula, partial(_in_each_half, span, each, halves, whole))]


def _in_each_half(span: Range, each: Term, halves: list[Term], whole: Estimate, effort: int) -> Fact | None:
    shown = by_cases(span.inner, each, halves, effort)
    return shown and span.inner.learn(shown) and whole.justify(effort)
