"""Tangents, chords and planes, each derived by summing an inequality between single terms."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations, product

import numpy as np

from pacproof.kernel.derivatives import derivative
from pacproof.logic.term import ONE, Term, add, all_of, is_whole, ln, num
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover import facts
from pacproof.prover.analysis.anchors import ends
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.atoms import is_smooth, is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.numeric.floats import Approx
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import Abstraction
from pacproof.prover.unknowns.instances import family
from pacproof.prover.unknowns.ranges import Combination, Range, by_range, combined
from pacproof.prover.unknowns.termwise.linear import bounds_on, expansion, is_known

_MOST_SUMS = 5


@dataclass(frozen=True)
class Tangent:
    """`bound` holds under the `conditions`, which speak of the `sums` that the main one is compared with."""

    bound: Estimate
    conditions: tuple[Term, ...]
    sums: tuple[Term, ...]


def tangents(context: Context, sums: Sequence[Term]) -> Iterator[Tangent]:
    """One sum's term is a convex or concave function of others' terms: take the tangent at their means."""
    for span, group in by_range(context, sums).items():
        terms = sorted(
            dict.fromkeys(map(span.term_of, group[:_MOST_SUMS])), key=lambda term: -_weight(span, term)
        )
        for main in terms:
            others = [term for term in reversed(terms) if term is not main]
            plain = {family(term) for term in others if term.op == "app"}
            others += [u for u in _values(span, main) if family(u) in plain and u not in terms]  # shifted
            for size in (1, 2, 3, 4):
                for chosen in combinations(others, size):
                    means = [context.remember(("mean", j), context.attempt.new_variable) for j in range(size)]
                    features = dict(zip(means, chosen, strict=True))
                    if function := _in_terms_of(span, main, features) or _weighted(span, main, features):
                        yield from _tangent(span, main, function, features)


def _values(span: Range, term: Term) -> list[Term]:
    return [u for u in leaves(term) if u.mentions(span.index)]


def _weight(span: Range, term: Term) -> int:
    return 100 * len(_values(span, term)) + term.size


def _in_terms_of(span: Range, main: Term, features: dict[Term, Term]) -> Term | None:
    """The main term as a smooth function of a variable for each feature, solving for one value at a time."""
    waiting, function, x = dict(features), main, span.inner.new_variable()
    while waiting:
        mean = min(waiting, key=lambda mean: len(_values(span, waiting[mean])))
        feature = waiting.pop(mean)
        parts = [
            p for p in subterms(feature, under_binders=False) if p.sort != "bool" and p.mentions(span.index)
        ]
        shared = set(subterms(function, *waiting.values()))
        for part in reversed([p for p in parts if p in shared and p is not span.index]):
            # The largest shared part that leaves nothing of its own values behind, such as f(k) - g(k).
            own, rest = (
                _values(span, part),
                [substitute(t, {part: x}) for t in (feature, function, *waiting.values())],
            )
            alone = is_unknown(part) or not any(u in own for t in rest for u in _values(span, t))
            if alone and (solutions := meeting_points(rest[0], mean, x)):
                function, *remaining = (substitute(t, {x: solutions[0]}) for t in rest[1:])
                waiting = dict(zip(waiting, remaining, strict=True))
                break
        else:
            return None
    function = _smoothed(function)
    fits = not function.mentions(span.index) and all(
        function.mentions(m) and is_smooth(function, m) for m in features
    )
    return function if fits else None


def _weighted(span: Range, main: Term, features: dict[Term, Term]) -> Term | None:
    """Where one value makes up both features, the first is a weight, and the second a weighted value."""
    if len(features) != 2 or len(_values(span, add(main, *features.values()))) != 1:
        return None
    (w, weight), (m, feature) = features.items()
    with suppress(Stuck, TooLarge):
        each, value = (span.inner.normal(term / weight).term for term in (main, feature))
        function = _in_terms_of(span, each, {m: value})
        return function and w * substitute(function, {m: m / w})
    return None


def _smoothed(term: Term) -> Term:
    """On the branch where each abs does nothing, in the operators that can be differentiated."""
    if is_unknown(term) or not term.args:
        return term
    x, *rest = map(_smoothed, term.args)
    if term.op in ("abs", "sqrt", "log2"):
        return x if term.op == "abs" else x ** Fraction(1, 2) if term.op == "sqrt" else ln(x) / ln(2)
    return term.with_args((x, *rest))


def _tangent(span: Range, main: Term, function: Term, features: dict[Term, Term]) -> Iterator[Tangent]:
    slopes = {m: derivative(function, m) for m in features}
    offset = function - add(*(slope * m for m, slope in slopes.items()))
    typical = span.typical(main, *features.values())
    points = typical.points_for(main, *features.values())
    for m, feature in features.items():
        # The values at another sample point stand in for the means.
        column = points[typical.forward(feature)]
        points = points.with_column(m, Approx(np.roll(column.value, 7), np.roll(column.error, 7)))
    for piece in _domain(features, function, *slopes.values()):
        # That point has other parameters, so its value may lie beyond a pole.
        beside = (points.signs(typical.forward(x)) for x in (piece, substitute(piece, features)))
        points = points.select(~(np.multiply(*beside) < 0))
    height = main - offset - add(*(slopes[m] * feature for m, feature in features.items()))
    signs = points.signs(typical.forward(height))
    if (signs > 0).any() == (signs < 0).any():
        return
    sign = num(1 if (signs > 0).any() else -1)
    # A function of degree 1 has the same tangent all along a ray, so the number of terms does not matter.
    homogeneous = not (np.abs(points.signs(typical.forward(offset))) == 1).any()
    if not homogeneous and not span.is_inhabited:
        return
    conditions = _bounds(span, typical, features, homogeneous)
    for piece in _domain(features, function, *slopes.values()):
        seen = points.signs(typical.forward(piece))
        if (seen > 0).any() == (seen < 0).any():
            return
        conditions.append(piece > 0 if (seen > 0).any() else piece < 0)
    combination = [(sign, main), *((-sign * slopes[m], feature) for m, feature in features.items())]
    combination += [] if homogeneous else [(-sign * offset, ONE)]
    means = {m: span.total(f) if homogeneous else span.total(f) / span.count for m, f in features.items()}
    value = substitute(function, means) if homogeneous else span.count * substitute(function, means)
    formula = span.total(main) >= value if sign is ONE else span.total(main) <= value
    justify = partial(_at_the_means, span, combination, _essential(span.context, conditions), means, formula)
    needed = tuple(substitute(condition, means) for condition in _essential(span.context, conditions))
    yield Tangent(Estimate(formula, justify), needed, tuple(map(span.total, features.values())))


def _bounds(span: Range, typical: Abstraction, features: dict[Term, Term], homogeneous: bool) -> list[Term]:
    """A function may be convex only between the bounds on a value. The value's mean lies there too."""
    means = list(features.items())
    if len(means) != 1 + homogeneous:
        return []
    (m, feature), (w, weight) = means[-1], means[0] if homogeneous else (ONE, ONE)
    with suppress(Stuck, TooLarge):
        values = [u for u in _values(span, feature) if is_unknown(u)]
        for u in (u for u in values if span.inner.normal(feature - weight * u).number == 0):
            if len(both := bounds_on(typical, u)) == 2 and not any(end.mentions(span.index) for end in both):
                return [m <= both[0] * w, m >= both[1] * w]
    return []


def _domain(features: dict[Term, Term], *functions: Term) -> list[Term]:
    """What has to keep its sign for the functions to have values."""
    pieces = []
    for part in subterms(*functions, under_binders=False):
        if part.op == "div":
            pieces.append(part.args[1])
        elif part.op == "ln" or (
            part.op == "pow" and not (is_whole(part.args[1]) and part.args[1].value >= 0)
        ):
            pieces.append(part.args[0])
    return [piece for piece in dict.fromkeys(pieces) if any(map(piece.mentions, features))]


def _essential(context: Context, conditions: list[Term]) -> list[Term]:
    kept: list[Term] = []
    for condition in conditions:
        if not kept or not context.assuming(all_of(*kept)).prove(condition):
            kept.append(condition)
    return kept


def _at_the_means(
    span: Range,
    combination: list[tuple[Term, Term]],
    conditions: list[Term],
    means: dict[Term, Term],
    formula: Term,
    effort: int,
) -> Fact | None:
    context = span.context
    anywhere = Range(context.assuming(all_of(*conditions)), span.lo, span.hi)
    renamed = [(c, substitute(body, {span.index: anywhere.index})) for c, body in combination]
    summed = anywhere.estimate(renamed).justify(effort)
    there = summed and context.use(
        facts.instantiate(facts.discharge(summed, all_of(*conditions)), means), effort
    )
    same = there and context.normal.equal(facts.gap(formula), there.gap)
    return there and same and hence(formula, there, same)


def chords(context: Context, view: Abstraction) -> Iterator[Estimate]:
    """A term that is convex or concave in a bounded value lies on one side of its chord."""
    for span, group in by_range(context, view.normal_sums).items():
        for term in map(span.term_of, group[:_MOST_SUMS]):
            typical = span.typical(term)
            for u in filter(is_unknown, _values(span, term)):
                bounds = (ends(typical.plain, typical.names[u], side)[:1] for side in (-1, 1))
                for a, b in product(*(map(typical.back, found) for found in bounds)):
                    with suppress(Stuck, TooLarge):
                        yield from _chord(span, view, term, u, a, b)


def _chord(span: Range, view: Abstraction, term: Term, u: Term, a: Term, b: Term) -> Iterator[Estimate]:
    if a is b:
        return
    line = ((b - u) * substitute(term, {u: a}) + (u - a) * substitute(term, {u: b})) / (b - a)
    # For a polynomial the divisor cancels, and the bound holds where the ends meet too.
    pieces = expansion(span, span.inner.assuming(a < b).normal(line).term)
    if len(pieces) > 1:
        yield from _on_one_side(span, view, term, line, pieces)


def _on_one_side(
    span: Range, view: Abstraction, term: Term, bound: Term, pieces: Combination
) -> Iterator[Estimate]:
    if pieces and all(body is not term and is_known(span, body, view) for _, body in pieces):
        for sign in (ONE, num(-1)):
            combination = [(-sign, term), *((sign * c, body) for c, body in pieces)]
            if span.typical(term, bound).bears_out(combined(combination) >= 0):
                yield span.estimate(combination)


def planes(context: Context, view: Abstraction) -> Iterator[Estimate]:
    """McCormick's bounds on a product of two bounded values: one plane through each corner of their box."""
    for span, group in by_range(context, view.normal_sums).items():
        for term in map(span.term_of, group[:_MOST_SUMS]):
            typical, values = span.typical(term), filter(is_unknown, _values(span, term))
            boxes = {u: both for u in values if len(both := bounds_on(typical, u)) == 2}
            for u, v in combinations(boxes, 2):
                for a, b in product(boxes[u], boxes[v]):
                    plane = (
                        substitute(term, {u: a}) + substitute(term, {v: b}) - substitute(term, {u: a, v: b})
                    )
                    with suppress(Stuck, TooLarge):
                        yield from _on_one_side(span, view, term, plane, expansion(span, plane))
