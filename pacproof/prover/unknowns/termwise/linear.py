"""Linear reasoning across sums. These are proposals: none is proved until it is used."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations, product

from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.term import ONE, OO, TRUE, ZERO, Term, add, any_of, num
from pacproof.logic.traversal import substitute
from pacproof.prover.analysis.anchors import ends
from pacproof.prover.arithmetic.estimates import Estimate, from_fact
from pacproof.prover.facts import Fact, discharge, gap, generalize, hence, sides
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge, monomial_term
from pacproof.prover.normal.written import summands
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import extended, linear_form
from pacproof.prover.unknowns.abstraction import Abstraction
from pacproof.prover.unknowns.instances import family
from pacproof.prover.unknowns.ranges import Range, by_range, range_of
from pacproof.prover.unknowns.termwise.mirrors import reflections

_ORDERS = (*ORDERS, "==")
_MOST_MULTIPLIERS = 400
MOST_PIECES = 12


def merges(
    context: Context, formula: Term, sums: Sequence[Term], view: Abstraction
) -> Iterator[list[Estimate]]:
    """The goal, less multiples of the hypotheses about sums, holds term by term."""
    hypotheses = [
        fact.formula for fact in context.stated() if fact.formula.op in _ORDERS and _has_sums(fact.formula)
    ]
    tried = set()
    for normal in (False, True):
        target, *others = (_gap(context, f, normal=normal) for f in (formula, *hypotheses))
        if (target, *others) in tried:
            continue
        tried.add((target, *others))
        groups = by_range(context, (u for u in leaves(target, *others) if u.op == "sum"))
        for span, group in groups.items():
            goal, forms = linear_form(target, group), [linear_form(other, group) for other in others]
            usable = [(f.op, form) for f, form in zip(hypotheses, forms, strict=True) if form[0]][-4:]
            if goal[0] or (usable and not sums):
                yield from islice(_multiplied(span, formula.op in STRICT, goal, usable), 2)
    yield from _isolated(context, formula, sums)


def _has_sums(formula: Term) -> bool:
    return any(u.op == "sum" for u in leaves(formula))


def _gap(context: Context, formula: Term, *, normal: bool) -> Term:
    with suppress(Stuck, TooLarge):
        if normal:
            return context.normal(gap(formula)).term
    return gap(formula)


_Form = tuple[list[tuple[Term, Term]], Term]


def _multiplied(
    span: Range, strict: bool, goal: _Form, usable: list[tuple[str, _Form]]
) -> Iterator[list[Estimate]]:
    forms = [goal, *(form for _, form in usable)]
    options = []
    for relation, (pairs, _) in usable:
        ratios = [c if d is ONE else c / d for c, _ in goal[0] for d, _ in pairs[:2]]
        found = [ZERO, ONE, num(-1), *(_tidy(span.context, r) for ratio in ratios for r in (ratio, -ratio))]
        options.append(
            [m for m in dict.fromkeys(found) if relation == "==" or not (m.op == "num" and m.value < 0)]
        )
    terms = [x for pairs, rest in forms for x in (rest, *(y for c, s in pairs for y in (c, span.term_of(s))))]
    typical = span.typical(*terms, *([] if span.hi is OO else [span.count]))
    choices = sorted(
        islice(product(*options), _MOST_MULTIPLIERS), key=lambda ms: sum(m is not ZERO for m in ms)
    )
    for shared in (False, True) if span.is_inhabited else (False,):
        for multipliers in choices:
            weighted = [(-m, form) for m, form in zip(multipliers, forms[1:], strict=True) if m is not ZERO]
            combination = [(c, span.term_of(s)) for c, s in goal[0]]
            combination += [(m * c, span.term_of(s)) for m, (pairs, _) in weighted for c, s in pairs]
            rest = add(goal[1], *(m * own for m, (_, own) in weighted))
            combination += [(rest / span.count, ONE)] if shared else []
            each = add(*(c * body for c, body in combination))
            signs = [m >= 0 for m, (relation, _) in zip(multipliers, usable, strict=True) if relation != "=="]
            if combination and all(
                map(typical.bears_out, [*signs, each >= 0, *([] if shared else [rest >= 0])])
            ):
                never_zero = typical.points_for(each)[typical.forward(each)].value.all()
                if strict and never_zero and span.is_inhabited:
                    yield [span.estimate(combination, strict=True)]
                yield [span.estimate(combination)]


def _tidy(context: Context, term: Term) -> Term:
    try:
        return context.normal(term).term
    except Stuck:
        return ZERO


def _isolated(context: Context, formula: Term, sums: Sequence[Term]) -> Iterator[list[Estimate]]:
    """A sum inside a monotone function: each term keeps to its share of where the two sides would meet."""
    for s in sums if len(sums) == 1 else ():
        span, x = range_of(context, s), context.new_variable()
        if span.is_inhabited and not linear_form(gap(formula), [s])[0]:
            for bound in meeting_points(*(substitute(side, {s: x}) for side in formula.args), x)[:1]:
                term, share = span.term_of(s), bound / span.count
                for sign in (ONE, num(-1)):
                    if span.typical(term, share).bears_out(sign * (share - term) >= 0):
                        yield [span.estimate([(sign * share, ONE), (-sign, term)])]


def expansion(span: Range, body: Term) -> list[tuple[Term, Term]]:
    """The term as a combination of monomials in what depends on the index."""
    k, found = span.index, dict[Term, Ratio]()
    for sign, summand in summands(body):
        ratio = span.inner.normal(summand if sign > 0 else -summand)
        fixed, varying = Ratio(Poly.constant(1)), Poly.constant(1)
        scale, factors = Ratio(ratio.bottom).factors()
        for part, power in factors:
            if part.mentions(k):
                varying *= part**power
            else:
                fixed *= Ratio(part) ** power
        for monomial, c in ratio.top.scaled(1 / scale).grouped(lambda atom: atom.mentions(k)).items():
            piece = span.inner.normal(monomial_term(monomial) / varying.term).term
            found[piece] = Ratio(c) * fixed**-1 + found.get(piece, Ratio(Poly()))
    return [(c.term, piece) for piece, c in found.items() if c.top.terms]


def expanded(span: Range, s: Term) -> list[Estimate]:
    """The sum is the combination of the sums of its monomials, if it has several."""
    try:
        pieces = expansion(span, span.term_of(s))
    except (Stuck, TooLarge):
        return []
    return [span.splitting(s, pieces)] if 1 < len(pieces) <= MOST_PIECES else []


def expansions(context: Context, view: Abstraction) -> list[Estimate]:
    groups = by_range(context, view.written_sums).items()
    return [e for span, group in groups for s in group for e in expanded(span, s)] + reflections(
        context, view
    )


def comparisons(context: Context, view: Abstraction) -> list[Estimate]:
    """Sums that compare term by term, with or without a change of sign, and bounds on each value put in."""
    found = []
    for span, group in by_range(context, view.normal_sums).items():
        terms = [span.term_of(s) for s in group[:6]]
        typical = span.typical(*terms)
        for (small, large), sign in product(permutations(terms, 2), (1, -1)):
            plain = (sign < 0 and typical.allows(small >= 0)) or typical.allows(sign * small <= 0)
            if typical.allows(sign * small <= large) and not (plain and typical.allows(large >= 0)):
                found.append(span.estimate([(ONE, large), (num(-sign), small)]))
        for term in terms:
            for bound, sign in product(with_bounds(span, typical, term), (1, -1)):
                if span.typical(term, bound).bears_out(sign * (bound - term) >= 0) and is_known(
                    span, bound, view
                ):
                    found.append(span.estimate([(num(sign), bound), (num(-sign), term)]))
    return found


def bounds_on(typical: Abstraction, u: Term) -> list[Term]:
    """The closest bound above a value and the closest below it, as far as there are any."""
    return [typical.back(end) for side in (1, -1) for end in ends(typical.plain, typical.names[u], side)[:1]]


def with_bounds(span: Range, typical: Abstraction, term: Term) -> list[Term]:
    """The term with some of its values replaced by bounds on them."""
    values = [u for u in leaves(term) if is_unknown(u) and u.mentions(span.index)]
    bounds = {u: bounds_on(typical, u) for u in values[:3]}
    choices = list(product(*([u, *found] for u, found in bounds.items())))[1:]
    return list(dict.fromkeys(substitute(term, dict(zip(bounds, choice, strict=True))) for choice in choices))


def is_known(span: Range, body: Term, view: Abstraction) -> bool:
    """Whether the sum of this term is made of sums that are already spoken of, and is not just 0."""
    try:
        normal = span.context.normal(span.total(body)).term
    except (Stuck, TooLarge):
        return False
    return normal is not ZERO and all(u in view.names for u in leaves(normal) if u.op == "sum")


def places_in(context: Context, s: Term, view: Abstraction) -> list[Term]:
    """The indices at which the sum's term holds a value that is spoken of."""
    body, i, _, _ = s.args
    values = [u for u in dict.fromkeys([*view.names, *leaves(*context.facts)]) if u.op == "app"]
    patterns = [u for u in leaves(body) if u.op == "app" and u.mentions(i)]
    pairs = [
        (u, v) for u in patterns for v in values if family(u) == family(v) and len(u.args) == len(v.args)
    ]
    places = [
        z
        for u, v in pairs
        for a, b in zip(u.args, v.args, strict=True)
        if a.sort == "int"
        for z in meeting_points(a, b, i)
        if z.sort == "int"
    ]
    return list(dict.fromkeys(context.normal(z).term for z in places))


def parts_of_sums(context: Context, view: Abstraction, others: Sequence[Term]) -> list[Estimate]:
    """One term, or the sum over a shorter range, is at most the whole."""
    found, sums = [], list(dict.fromkeys([*view.normal_sums, *others]))
    for s in sums:
        body, i, lo, hi = s.args
        parts = [s.with_args((body, i, z, z)) for z in places_in(context, s, view)]
        parts += [
            other
            for other in sums
            if other is not s and other.args[:2] == s.args[:2] and other.args[3] is not OO
        ]
        span = range_of(context, s)
        if parts and span.typical(span.term_of(s)).allows(span.term_of(s) >= 0):
            for part in parts:
                if context.prove_all([lo <= part.args[2], *([] if hi is OO else [part.args[3] <= hi])]):
                    found += [from_fact(fact) for fact in filter(None, [extended(context, part, lo, hi, 2)])]
    return found


def bounds_on_terms(context: Context, inner: Sequence[Term]) -> Iterator[Fact]:
    """Each term of a sum of terms that are not negative is within a given bound on the sum.

    The `inner` sums are their own bounds.
    """
    bounded = [(s, s, list[Fact]()) for s in inner]
    for formula, fact in context.facts.items():
        pairs = (
            permutations(formula.args) if formula.op == "==" else [sides(formula)] * (formula.op in ORDERS)
        )
        bounded += [(s, bound, [fact]) for s, bound in pairs if s.op == "sum" and not _has_sums(bound)]
    for s, bound, given in bounded:
        span = range_of(context, s)
        k, term = span.index, span.term_of(s)
        single = s.with_args((*s.args[:2], k, k))
        # Beside another positive term, it is strictly within the bound.
        cases = (
            [k < span.hi, k > span.lo] if span.hi is not OO and context.prove(span.lo < span.hi) else [TRUE]
        )
        below = [extended(span.inner.assuming(case), single, s.args[2], s.args[3], 2) for case in cases]
        if all(below) and (same := span.inner.normal.equal(single, term)):
            shown = [discharge(fact, case) for fact, case in zip(below, cases, strict=True) if fact]
            cover = filter(None, [span.inner.prove(any_of(*cases))] * (len(cases) > 1))
            strict = all(fact and fact.strict for fact in below)
            each = hence(term < bound if strict else term <= bound, *given, same, *shown, *cover)
            yield generalize(discharge(each, span.holds(k)), k)
