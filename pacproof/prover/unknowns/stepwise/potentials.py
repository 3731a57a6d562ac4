"""A potential: room to spare in a claim, chosen so that each step of an induction pays for itself.

It is a combination of terms in the sequences' last values and partial sums, fitted at sample points.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ONE, ZERO, Term, add, ln, mul
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.prover.arithmetic.integers import inductive_step
from pacproof.prover.facts import gap, sides
from pacproof.prover.normal.atoms import has_unknowns, is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.normal.written import factors, multiples
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import linear_form
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.instances import family
from pacproof.prover.unknowns.ranges import Range
from pacproof.prover.unknowns.templates import Demand, bare, combination
from pacproof.prover.unknowns.termwise.linear import about_each, expansion

_MOST_SHAPES, _MOST_COLUMNS, _MOST_TERMS = 48, 240, 4


def potentials(context: Context, formula: Term, n: Term, start: Term) -> Iterator[Term]:
    """Terms in n that seem to be at most the formula's gap, and never to fall as n grows."""
    with suppress(Stuck, TooLarge):
        whole = context.normal(gap(formula))
        gaps = [gap(formula)]
        if whole.bottom.mentions(n) and (signed := context.sign(whole.bottom.term)):
            gaps.insert(0, whole.top.scaled(signed.sign).term)
        for room in gaps:
            yield from _Search(context, room, n, start).solutions()


class _Search:
    def __init__(self, context: Context, room: Term, n: Term, start: Term) -> None:
        self._context, self._room, self._n, self._start = context, room, n, start
        self._ranged, _, _ = inductive_step(context, room >= 0, n, start)
        self._k = context.new_variable("int")
        self._coefficients: dict[Term, None] = {ONE: None}
        self._rates: dict[Term, None] = {ONE: None}

    def solutions(self) -> Iterator[Term]:
        context, k, room = self._context, self._k, self._room
        shapes = self._shapes()
        first, before, after = (
            [self._at(where, x, place) for x in (*shapes, room)]
            for where, place in ((context, self._start), (self._ranged, k), (self._ranged, k + 1))
        )
        scales = list(self._coefficients)[: _MOST_COLUMNS // len(shapes)]
        base, last = abstraction(context, *first, *scales), abstraction(context, *shapes, room, *scales)
        step = abstraction(self._ranged, *before, *after, *scales, *self._rates)
        valued = (base.has_values(first), step.has_values(before), last.has_values([*shapes, room]))
        usable = np.flatnonzero(np.all(valued, axis=0)[:-1])
        for rate in self._rates if len(usable) else ():
            growth = [y - x if rate is ONE else y - rate * x for x, y in zip(before, after, strict=True)]
            demands = (base, first), (step, growth), (last, [*(-x for x in shapes), ZERO])
            kept = [Demand(view, scales, [terms[j] for j in usable], terms[-1]) for view, terms in demands]
            if (found := combination(kept, _MOST_TERMS)) is not None:
                # The points miss the hardest steps, so the least potential that fits them may be too small.
                for guess in (found, [(2 * c, j) for c, j in found])[: 1 + len(found)]:
                    if all(demand.is_met(guess) for demand in kept):
                        yield room - add(*(c * shapes[usable[j]] for c, j in guess))
                return

    def _at(self, context: Context, term: Term, place: Term) -> Term:
        """With each unknown value in normal form, so that few variables stand for them."""
        term = substitute(term, {self._n: place})
        return substitute(term, {u: _tidy(context, u) for u in leaves(term) if is_unknown(u)})

    def _shapes(self) -> list[Term]:
        """What the formula is made of, the terms of its sums, and the terms that the givens step forward."""
        context, n, span = self._context, self._n, Range(self._context, self._start + 1, self._n - 1)
        k, own = span.index, [x for _, x in multiples(self._room) if not linear_form(x, _sums_in(x))[0]]
        stated = [s for s in _sums_in(self._room, *context.facts) if s.args[3].mentions(n)]
        top = next((s.args[3] for s in stated), n - 1)
        growth = substitute(self._room, {n: k + 1}) - substitute(self._room, {n: k})
        gained = self._pieces(span, _tidy(span.inner, growth))
        self._coefficients |= dict.fromkeys(bare(context, c) for c, _ in gained)
        for x in own:
            weights = [y**j for j, y in factors(x) if not has_unknowns(y) and (j < 0 or has_unknowns(x))]
            if not mul(*weights).mentions(n):
                self._coefficients[bare(context, mul(*weights))] = None
        powers = [p.args[0] for p in subterms(*own) if p.op == "pow" and p.args[1].mentions(n)]
        self._rates |= dict.fromkeys(rate for rate in powers if not rate.mentions(n))
        terms = [at(s, k) for s in stated]
        stepped = [x for given in about_each(span) for x in self._stepped(span, given, gained)]
        values = [u for u in leaves(*terms, *stepped) if u.op == "app" and u.mentions(k)]
        sizes = [x.args[0] for x in stepped if x.op == "abs"]
        shapes = [*values, *(u * u for u in (*values, *sizes)), *stepped, *map(ln, values)]
        shapes += [x for term in terms for x in _integrals(term)]
        shapes += [x for term in terms if len(pieces := self._pieces(span, term)) == 2 for _, x in pieces]
        shapes += [k * x for x in (*terms, *values)]
        shapes = [substitute(x, {k: place}) for x in shapes for place in (top, top + 1)]
        slacks = [substitute(gap(given), {k: top}) for given in about_each(span) if _sums_in(given)]
        shapes += [s * substitute(u, {k: top}) for s in (*slacks, *stated) for u in values]
        starting = [_tidy(context, substitute(u, {k: self._start + j})) for u in values for j in (0, 1)]
        shapes += [x for u in starting if _is_given(context, u) for x in (u, u * u)]
        final = [sides(f) for f in context.facts if f.op in ORDERS and f.mentions(n) and has_unknowns(f)]
        final_slacks = [x for a, b in final for x in (b - a, ln(b) - ln(a))]
        shapes = [ONE, *self._moved_on(own, values), *own, *final_slacks, *stated, *shapes]
        distinct = {bare(context, x): x for x in reversed(shapes)}
        now = {_tidy(context, place) for place in (top, top + 1)}
        return [x for x in dict.fromkeys(shapes) if x in distinct.values() and self._is_current(x, now)][
            :_MOST_SHAPES
        ]

    def _is_current(self, shape: Term, now: set[Term]) -> bool:
        places = [u.args[-1] for u in leaves(shape) if u.op == "app" and u.args[-1].mentions(self._n)]
        return all(_tidy(self._context, place) in now for place in places)

    def _moved_on(self, own: Sequence[Term], values: Sequence[Term]) -> list[Term]:
        """What the formula allows for the first values of its sequences, as it stands after the last step."""
        families = set(map(family, values))
        first = {
            u: u.with_args((*u.args[:-1], _tidy(self._context, u.args[-1] + self._n - self._start)))
            for u in leaves(*own)
            if u.op == "app" and family(u) in families and not u.mentions(self._n)
        }
        if self._start.op == "var":
            first = {self._start: self._n}
        return [substitute(x, first) for x in own if not first.keys().isdisjoint(leaves(x))]

    def _pieces(self, span: Range, term: Term) -> list[tuple[Term, Term]]:
        with suppress(Stuck, TooLarge):
            return expansion(span, term)[:12]
        return []

    def _stepped(self, span: Range, given: Term, gained: Sequence[tuple[Term, Term]]) -> list[Term]:
        """A given that ties a term to its next value has that term as a potential, at some scale."""
        pieces, context, k = self._pieces(span, gap(given)), span.context, span.index
        values = [u for u in leaves(*(x for _, x in pieces)) if u.op == "app"]
        following = {u: v for u in values if (v := _tidy(span.inner, substitute(u, {k: k + 1}))) in values}
        earlier = [(c, x) for c, x in pieces if not following.keys().isdisjoint(leaves(x))]
        for before, x in earlier:
            scales = [c * before / d for c, y in gained for d, z in pieces if y is z]
            for after in (c for c, y in pieces if y is substitute(x, following)):
                scales += [scale * after / before for scale in scales]
                if (rate := _tidy(context, -before / after)).free:
                    scales += [c * top / (1 - rate) for c, _ in gained for top in (ONE, rate)]
            self._coefficients |= dict.fromkeys(bare(context, c) for c in scales)
        # An absolute value of the next value alone has no place among those.
        later = [x for x in subterms(given) if x.op == "abs" and set(leaves(x)).isdisjoint(following)]
        return [x for _, x in earlier] + [x for x in later if any(v in leaves(x) for v in following.values())]


def _tidy(context: Context, term: Term) -> Term:
    with suppress(Stuck, TooLarge):
        return context.normal(term).term
    return term


def _sums_in(*terms: Term) -> list[Term]:
    return [u for u in leaves(*terms) if u.op == "sum"]


def _divides(u: Term, pieces: Sequence[Term]) -> bool:
    return any(part.op in ("div", "ln") and u in leaves(part.args[-1]) for part in subterms(*pieces))


def _is_given(context: Context, term: Term) -> bool:
    return set(leaves(term)) <= set(leaves(*(f for f in context.facts if f.op in (*ORDERS, "=="))))


def _integrals(term: Term) -> Iterator[Term]:
    """For a value times a function of the values' partial sum, what integrating that function may give."""
    for inner in _sums_in(term)[:1]:
        rest = [x**k for k, x in factors(term) if _sums_in(x)]
        for _, x in factors(term):
            base = x.args[0] if x.op in ("pow", "sqrt") else x
            if inner in leaves(base):
                yield from (base * mul(*rest), *([ln(base)] if _divides(inner, [term]) else []))
