"""The normal form of a sum: a closed form if there is one, and else a canonical atom."""

from collections.abc import Iterator

from pacproof.logic import term as t
from pacproof.logic.term import ONE, OO, ZERO, Term, eq, total
from pacproof.logic.traversal import at, substitute
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import has_unknowns, is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.normal.rewrites import whole_offset
from pacproof.prover.numeric.sampling import can_evaluate
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying, inside, split
from pacproof.prover.sums.derived import reflection
from pacproof.prover.sums.proposals import antidifference
from pacproof.prover.sums.shapes import Shape, shape_of

_MOST_UNROLLED = 24


def simplify_sum(context: Context, s: Term) -> Fact | None:
    lo, hi = s.args[2:]
    if hi is not OO:
        span = context.normal(hi - lo).number
        if (span is None or span < 0) and context.prove(hi < lo, 1):
            return context.use(lemma("sum_empty", s))
        if span is not None and span < _MOST_UNROLLED:
            return context.use(lemma("sum_last", s))
    inner, k, term = inside(context, s)
    try:
        shape = shape_of(inner, term, k)
    except Stuck:
        return None
    known = _shifted if is_unknown(s) else _known_series if hi is OO else _known_sum
    for step in (_telescoped, _canonical, known, _by_parts):
        if fact := step(context, s, shape):
            return fact
    if hi is not OO and whole_offset(context.normal(hi)):
        return context.use(lemma("sum_last", s))
    return None


def _equal_to(context: Context, s: Term, value: Fact | None, shift: int = 0) -> Fact | None:
    """From `other == value` for a sum with the same terms, s == value."""
    if value is None:
        return None
    other, result = next(part for part in (value.formula, *value.formula.args) if part.op == "==").args
    context.learn(value)
    same = applying(context, "sum_same", s, other, shift) if other is not s else value
    return same and hence(eq(s, result), same, value)


def _canonical(context: Context, s: Term, shape: Shape) -> Fact | None:
    """Constant factors outside, and normal limits."""
    _, k, _ = inside(context, s)
    body = shape.varying.term
    lo, hi = (limit if limit is OO else context.normal(limit).term for limit in s.args[2:])
    atom = total(body, k, lo, hi)
    if atom is s:
        return None
    if shape.coefficient.number == 0 and hi is OO:
        atom = total(1 / 2**k, k, lo, OO)  # any series that converges
    elif hi is OO and context.recall(t.converges(s)) and context.nonzero(shape.coefficient.term):
        # What is known of the series as written need not be sought again for its normal form.
        scaled = applying(
            context, "sum_linear", s.args[1], *s.args[2:], 1 / shape.coefficient.term, s.args[0]
        )
        if scaled:
            applying(context, "sum_same", scaled.formula.args[0].args[0], atom, 0)
    return _equal_to(
        context,
        s,
        applying(context, "sum_linear", atom.args[1], lo, hi, shape.coefficient.term, atom.args[0]),
    )


def _shifted(context: Context, s: Term, shape: Shape) -> Fact | None:
    """The index moves until the earliest unknown value in the term is taken at the index itself."""
    _, k, term = inside(context, s)
    places = [arg for u in leaves(term) if u.op == "app" for arg in u.args[1:] if arg.mentions(k)]
    offsets = [
        context.normal(place - k) for place in places if place.sort == "int" and not has_unknowns(place)
    ]
    if not offsets or any(offset.term.mentions(k) for offset in offsets):
        return None
    distances = [(offset + -offsets[0]).number for offset in offsets]
    if None in distances:
        return None
    shift = min(zip(distances, offsets, strict=True), key=lambda pair: pair[0] or 0)[1].term
    if shift is ZERO or shift.sort != "int":
        return None
    lo, hi = s.args[2:]
    other = total(substitute(term, {k: k - shift}), k, lo + shift, hi if hi is OO else hi + shift)
    same = applying(context, "sum_same", s, other, shift)
    return same and hence(eq(s, other), same)


def _telescoped(context: Context, s: Term, shape: Shape) -> Fact | None:
    """The term is plainly g(k + 1) - g(k)."""
    _, k, term = inside(context, s)
    whole = shape.coefficient * shape.varying
    pieces = list(term.args) if term.op == "add" else []
    if len(whole.top) == 2:
        pieces += [Ratio(Poly([item]), whole.bottom).term for item in whole.top.terms.items()]
    guesses = [
        g for piece in pieces[:4] if piece.mentions(k) for g in (-piece, substitute(piece, {k: k - 1}))
    ]
    return next(filter(None, (_with_antidifference(context, s, g) for g in guesses)), None)


def _with_antidifference(context: Context, s: Term, g: Term | None) -> Fact | None:
    inner, k, term = inside(context, s)
    lo, hi = s.args[2:]
    if g is None or not inner.prove(eq(term, substitute(g, {k: k + 1}) - g), 0):
        return None
    if hi is not OO:
        return _equal_to(context, s, applying(context, "telescope", g, k, lo, hi))
    return _equal_to(context, s, vanishing_telescope(context, g, k, lo))


def vanishing_telescope(context: Context, g: Term, k: Term, lo: Term, effort: int = 3) -> Fact | None:
    bound = 4 * substitute(g, {k: lo}) ** 2 * (lo**2 + 1)
    return applying(context, "telescope_series", g, k, lo, bound, effort=effort)


def _known_sum(context: Context, s: Term, shape: Shape) -> Fact | None:
    _, k, term = inside(context, s)
    lo, hi = s.args[2:]
    if n := shape.top_of_binomial(k):
        if hi is not n and context.prove(hi >= n, 1):
            return split(context, s, n)
        if hi is n and lo is not ZERO and context.prove(lo >= 0) and t.is_whole(lo):
            return _without_head(context, s, total(*s.args[:2], 0, n), None)
        if lo is ZERO and shape.varying.term is t.binom(n, k) and context.normal(n - 2 * hi).number == 1:
            return _half_a_row(context, s, n)
        bases = [a.args[0] for a in shape.rest.atoms if a.op == "pow"] or [ONE]
        if hi is n and lo is ZERO:
            name = "binomial_mean" if k in shape.rest.atoms else "binomial_theorem"
            return _equal_to(context, s, applying(context, name, shape.rate, bases[0], n, k))
        return None
    if not term.mentions(k):
        return _with_antidifference(context, s, term * k)
    if shape.rest.number == 1:
        return _with_antidifference(context, s, term / (shape.rate - 1))
    body = shape.rest.term if shape.rate is ONE else shape.rest.term * shape.rate**k
    return _with_antidifference(context, s, antidifference(body, k))


def _half_a_row(context: Context, s: Term, n: Term) -> Fact | None:
    """The other half of an odd row of binomials is its mirror image."""
    whole = total(*s.args[:2], 0, n)
    cut = split(context, whole, s.args[3])
    mirrored = cut and reflection(context, cut.formula.args[1].args[1], n)
    same = mirrored and applying(context, "sum_same", s, mirrored.formula.args[1], 0)
    return cut and mirrored and same and hence(eq(s, whole / 2), cut, mirrored, same)


def _known_series(context: Context, s: Term, shape: Shape) -> Fact | None:
    inner, k, term = inside(context, s)
    for rule, shift in _series_like(shape, k) if can_evaluate(term) else ():
        series = rule.formula.args[1].args[0].args[0]
        if s.args[2].free and "geometric" not in rule.name:
            continue  # that would only trade the tail for a head that has no closed form
        if inner.prove(eq(term, at(series, k + shift)), 0):
            value = context.use(rule)
            return value and _without_head(context, s, series, context.learn(value), shift)
    return _with_antidifference(context, s, antidifference(term, k)) if shape.rate is ONE else None


def _series_like(shape: Shape, k: Term) -> Iterator[tuple[Fact, int]]:
    if shape.rate is not ONE:
        yield from ((lemma(f"{kind}geometric_series", shape.rate, k), 0) for kind in ("", "weighted_"))
    yield lemma("exponential_series", shape.rate, k), 0
    if shape.rate is not ONE:
        yield lemma("logarithmic_series", shape.rate, k), 0
    else:
        yield from ((lemma("euler_series", power, k), shift) for power in (2, 4) for shift in (0, 1, -1, 2))


def _without_head(context: Context, s: Term, whole: Term, value: Fact | None, shift: int = 0) -> Fact | None:
    """s is the tail of a sum whose value is known."""
    cut = split(context, whole, s.args[2] + (shift - 1))
    if cut is None:
        return None
    head, tail = cut.formula.args[1].args
    result = value.formula.args[1].args[1] if value else whole
    return _equal_to(context, s, hence(eq(tail, result - head), cut, *filter(None, [value])), shift)


def _by_parts(context: Context, s: Term, shape: Shape) -> Fact | None:
    """Term by term, when that leaves no more than one sum."""
    _, k, _ = inside(context, s)
    top, bottom = shape.varying.top, shape.varying.bottom
    if not 1 < len(top) <= 8:
        return None
    parts = [Ratio(Poly([item]), bottom).term for item in top.terms.items()]
    left = [context.normal(total(part, k, *s.args[2:])).atoms for part in parts]
    if sum(any(atom.op == "sum" for atom in atoms) for atoms in left) > 1:
        return None
    pairs = (x for part in parts for x in (shape.coefficient.term, part))
    return _equal_to(context, s, applying(context, "sum_linear", k, *s.args[2:], *pairs))
