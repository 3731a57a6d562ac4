"""The terms that a potential may be made of, with their likely coefficients."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ONE, Term, ln, mul
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.prover.facts import compared, gap
from pacproof.prover.normal.atoms import has_unknowns, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.normal.written import factors, multiples
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import linear_form
from pacproof.prover.unknowns.instances import family
from pacproof.prover.unknowns.ranges import Range
from pacproof.prover.unknowns.templates import bare, tidy
from pacproof.prover.unknowns.termwise.linear import expansion
from pacproof.prover.unknowns.termwise.summed import about_each

_MOST_SHAPES = 56


class Shapes:
    """The `terms` are in n, as are the `states` after the last step. The room may shrink at the `rates`."""

    def __init__(self, context: Context, room: Term, n: Term, start: Term) -> None:
        self._context, self._room, self._n, self._start = context, room, n, start
        self._span = span = Range(context, start + 1, n - 1)
        self._own = own = [x for _, x in multiples(room) if not linear_form(x, _sums_in(x))[0]]
        self._sums = [s for s in _sums_in(room, *context.facts) if s.args[3].mentions(n)]
        self._top = next((s.args[3] for s in self._sums), n - 1)
        growth = substitute(room, {n: span.index + 1}) - substitute(room, {n: span.index})
        gained = self._pieces(span, tidy(span.inner, growth))
        powers = [p.args[0] for p in subterms(*own) if p.op == "pow" and p.args[1].mentions(n)]
        self.rates = list(dict.fromkeys([ONE, *(rate for rate in powers if not rate.mentions(n))]))
        scales = [ONE, *(c for c, _ in gained), *(c for c in map(_weight, own) if not c.mentions(n))]
        self.coefficients = dict.fromkeys(bare(context, c) for c in scales)
        stepped = [x for given in about_each(span) for x in self._stepped(span, given, gained)]
        self.states = [substitute(x, {span.index: self._top + 1}) for x in stepped if x.op == "app"]
        self.terms = self._distinct(self._candidates(stepped))[:_MOST_SHAPES]

    def _candidates(self, stepped: list[Term]) -> Iterator[Term]:
        context, k, top = self._context, self._span.index, self._top
        terms = [at(s, k) for s in self._sums]
        values = [u for u in leaves(*terms, *stepped) if u.op == "app" and u.mentions(k)]
        yield from (ONE, *self._moved_on(self._own, values), *self._own, *self._sums)
        for given in context.facts:
            if given.op in (*ORDERS, "==") and given.mentions(self._n) and has_unknowns(given):
                small, large = compared(given)
                yield from (large - small, large**2 - small**2, ln(large) - ln(small))
        for x in self._at_an_index(terms, values, stepped):
            yield from (substitute(x, {k: place}) for place in (top, top + 1))
        # Summation by parts leaves a partial sum times a last value.
        slacks = [substitute(gap(given), {k: top}) for given in about_each(self._span) if _sums_in(given)]
        yield from (s * substitute(u, {k: top}) for s in (*slacks, *self._sums) for u in values)
        yield from (self._n * s for s in slacks)
        starting = [tidy(context, substitute(u, {k: self._start + j})) for u in values for j in (0, 1)]
        yield from (x for u in starting if _is_given(context, u) for x in (u, u * u))

    def _at_an_index(self, terms: list[Term], values: list[Term], stepped: list[Term]) -> Iterator[Term]:
        k = self._span.index
        written = (x for x in subterms(*terms, under_binders=False) if x.op == "add" and x.mentions(k))
        sizes = [x.args[0] for x in stepped if x.op == "abs"]
        sizes += [x for x in written if x.size < 8 and not set(stepped).isdisjoint(leaves(x))][:1]
        yield from (*values, *(u * u for u in (*values, *sizes)), *stepped, *map(ln, values))
        for term in terms:
            yield from _integrals(term)
            if len(pieces := self._pieces(self._span, term)) == 2:
                yield from (x for _, x in pieces)
            if (weight := _weight(term)).mentions(k):
                yield from (substitute(weight, {k: j}) * x for x in stepped for j in (k, k - 1))
        yield from (k * x for x in (*(x * x for x in sizes), *terms, *values))

    def _distinct(self, candidates: Iterable[Term]) -> list[Term]:
        now, found = {tidy(self._context, place) for place in (self._top, self._top + 1)}, dict[Term, Term]()
        for x in candidates:
            if self._is_current(x, now):
                found.setdefault(bare(self._context, x), x)
        return list(found.values())

    def _is_current(self, shape: Term, now: set[Term]) -> bool:
        places = [u.args[-1] for u in leaves(shape) if u.op == "app" and u.args[-1].mentions(self._n)]
        return all(tidy(self._context, place) in now for place in places)

    def _moved_on(self, own: Sequence[Term], values: Sequence[Term]) -> list[Term]:
        """What the formula allows for the first values of its sequences, as it stands after the last step."""
        families = set(map(family, values))
        first = {
            u: u.with_args((*u.args[:-1], tidy(self._context, u.args[-1] + self._n - self._start)))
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
        following = {u: v for u in values if (v := tidy(span.inner, substitute(u, {k: k + 1}))) in values}
        earlier = [(c, x) for c, x in pieces if not following.keys().isdisjoint(leaves(x))]
        for before, x in earlier:
            scales = [c * before / d for c, y in gained for d, z in pieces if y is z]
            for after in (c for c, y in pieces if y is substitute(x, following)):
                scales += [scale * after / before for scale in scales]
                if (rate := tidy(context, -before / after)).free:
                    scales += [c * top / (1 - rate) for c, _ in gained for top in (ONE, rate)]
            self.coefficients |= dict.fromkeys(bare(context, c) for c in scales)
        # An absolute value of the next value alone has no place among those.
        later = [x for x in subterms(given) if x.op == "abs" and set(leaves(x)).isdisjoint(following)]
        return [x for _, x in earlier] + [x for x in later if any(v in leaves(x) for v in following.values())]


def _weight(term: Term) -> Term:
    """Its factors that hold no unknown value; or, if none does, those below the line."""
    return mul(*(x**j for j, x in factors(term) if not has_unknowns(x) and (j < 0 or has_unknowns(term))))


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
