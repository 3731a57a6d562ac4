"""Proving a comparison of sums from the relations that are proposed between them."""

from collections.abc import Iterator, Sequence
from functools import partial

from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.term import FALSE, ZERO, Term, all_of, eq, implies
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.arithmetic.estimates import Estimate, from_fact
from pacproof.prover.arithmetic.solving import from_premises
from pacproof.prover.facts import Fact, hence, sides
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.search.combining import by_cases
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.sums.comparing import extended, sum_sign
from pacproof.prover.unknowns.abstraction import Abstraction, abstraction
from pacproof.prover.unknowns.ranges import by_range, range_of
from pacproof.prover.unknowns.stepwise.recurrences import recurrent
from pacproof.prover.unknowns.termwise import convexity, linear, outside, pairs, powers, squares
from pacproof.prover.unknowns.termwise.mirrors import paired_with_mirror_images
from pacproof.prover.unknowns.termwise.multipliers import fitted_multipliers
from pacproof.prover.unknowns.termwise.summed import distances, fitted_steps, increments, summed_hypotheses


def across_sums(context: Context, formula: Term, effort: int) -> Fact | None:
    if formula.op not in ORDERS:
        return None
    sums, stated = own_sums(context, formula), [u for u in leaves(*context.facts) if u.op == "sum"]
    if not sums and not stated:
        return None
    view = abstraction(context, formula)
    pieces = context.collect(("parts", formula), lambda: linear.parts_of_sums(context, view, stated))
    if fact := with_estimates(context, formula, pieces, effort):
        return fact
    if not (sums := sums or own_sums(context, *(fact.formula for fact in view.known))):
        return None
    for group in _proposals(context, formula, sums, view, pieces):
        if fact := with_estimates(context, formula, group, effort):
            return fact
    for candidates in dict.fromkeys([tuple(view.written_sums), tuple(view.normal_sums)]):
        for tangent in context.collect(
            ("tangents", candidates), partial(convexity.tangents, context, candidates)
        ):
            if fact := _with_tangent(context, formula, tangent, effort, pieces):
                return fact
    for group in context.collect(("linearised", formula), partial(outside.linearised, context, formula)):
        if fact := with_estimates(context, formula, group, effort):
            return fact
    exact = _expansions(context, view)
    # An algebraic piece of one sum, such as that of p^2/q in (p - q)^2/q, may be what another is convex in.
    wider = _wider(context, formula, exact).normal_sums
    algebraic = [s for s in wider if s not in view.names and all(part.op != "ln" for part in subterms(s))]
    candidates = tuple(dict.fromkeys([*view.written_sums, *algebraic]))
    for tangent in (
        context.collect(("tangents", candidates), partial(convexity.tangents, context, candidates))
        if algebraic
        else ()
    ):
        if fact := _with_tangent(context, formula, tangent, effort, exact):
            return fact
    return _with_all_tangents(context, formula, tuple(view.written_sums), effort) if len(sums) > 1 else None


def own_sums(context: Context, *terms: Term) -> list[Term]:
    """Inside a sum, one that does not depend on the index is only a constant."""
    sums = [u for u in leaves(*terms) if u.op == "sum"]
    return [s for s in sums if not context.is_summand or context.origin(s).is_summand]


def _with_all_tangents(context: Context, formula: Term, sums: tuple[Term, ...], effort: int) -> Fact | None:
    """Each side may need a tangent of its own, at the mean of one sum whose value is given."""
    tangents = context.collect(("tangents", sums), partial(convexity.tangents, context, sums))
    given = {u for stated in context.facts if stated.op == "==" for u in leaves(stated)}
    if len(by_range(context, sums)) > 1:
        given |= set(leaves(formula))
    anchored = [t for t in tangents if given.issuperset(t.sums) and context.prove_all(t.conditions)]
    if len(by_range(context, sums)) > 1:  # the first in each range is that of its most involved sum
        anchored = list({range_of(context, t.sums[0]): t for t in reversed(anchored)}.values())
    return (
        with_estimates(context, formula, [t.bound for t in anchored], effort) if len(anchored) > 1 else None
    )


def _expansions(context: Context, view: Abstraction) -> list[Estimate]:
    return context.collect(("expansions", view), lambda: linear.expansions(context, view))


def _wider(context: Context, formula: Term, estimates: Sequence[Estimate]) -> Abstraction:
    return abstraction(context, formula, more=[facts.assume(estimate.formula) for estimate in estimates])


def by_pairs(context: Context, formula: Term, effort: int) -> Fact | None:
    if formula.op not in ORDERS or not recurrent(context) or context.is_inductive:
        return None
    return with_estimates(context, formula, _over_pairs(context, formula), effort)


def _over_pairs(context: Context, formula: Term) -> list[Estimate]:
    sums = own_sums(context, formula)
    return context.collect(("pairs", formula), partial(pairs.symmetrised, context, formula, sums))[:1]


def between_indices(context: Context, formula: Term, effort: int) -> Fact | None:
    if formula.op not in ORDERS or context.is_inductive:
        return None
    summed = context.collect(("increments", formula), partial(increments, context, formula))
    return with_estimates(context, formula, summed, effort)


def by_vanishing(context: Context, formula: Term, effort: int) -> Fact | None:
    """A sum of terms that are not negative is positive, if the hypotheses do not let them all be 0."""
    small, s = sides(formula)
    if formula.op not in STRICT or small is not ZERO or s.op != "sum" or (s <= 0) in context.facts:
        return None
    stated = any(u.op == "sum" for u in leaves(*context.facts))
    nothing = _where_it_vanishes(context, formula, s, effort) if stated and context.prove(s >= 0) else None
    return nothing and hence(formula, nothing)


def by_norms(context: Context, formula: Term, effort: int) -> Fact | None:
    """Hölder's or Minkowski's inequality. An exponent of 0 or 1 is a case of its own."""
    for p in (
        powers.exponents(context, formula) if formula.op in ORDERS and own_sums(context, formula) else ()
    ):
        view = abstraction(context, formula)
        for group in context.collect(
            ("norms", view, p), partial(powers.proposals, context, view.written_sums, p)
        ):
            if context.prove(p > 1):
                if fact := with_estimates(context, formula, group, effort):
                    return fact
            elif signed := context.prove(p >= (0 if p.sort == "int" else 1)):
                return by_cases(
                    context, formula, [p > 1, eq(p, 1), eq(p, 0)][: 2 + (p.sort == "int")], effort, signed
                )
    return None


def _proposals(
    context: Context, formula: Term, sums: list[Term], view: Abstraction, pieces: list[Estimate]
) -> Iterator[list[Estimate]]:
    yield from context.collect(("merges", formula), lambda: linear.merges(context, formula, sums, view))
    exact = _expansions(context, view)
    yield exact
    if summed := context.collect(("summed", view), lambda: summed_hypotheses(context, view)):
        yield exact + summed
    if chords := context.collect(("chords", view), lambda: convexity.chords(context, view)):
        bounds = context.collect(("bounds", view), lambda: linear.comparisons(context, view))
        yield from ([*exact, *more, chord] for more in ([], bounds) for chord in chords)
    if planes := context.collect(("planes", view), lambda: convexity.planes(context, view)):
        yield exact + planes
    wider = _wider(context, formula, exact + summed)
    compared = context.collect(("comparisons", view), lambda: linear.comparisons(context, wider))
    if compared:
        yield exact + summed + pieces + compared
    for candidates in dict.fromkeys(map(tuple, (view.normal_sums, wider.normal_sums, view.written_sums))):
        if found := context.collect(
            ("squares", candidates), partial(squares.cauchy_schwarz, context, candidates)
        ):
            yield exact + found
            yield exact + compared + found
    yield from context.collect(
        ("completed", formula), partial(squares.completed_squares, context, formula, view.normal_sums)
    )
    yield from context.collect(("multipliers", formula), partial(fitted_multipliers, context, formula))
    yield _over_pairs(context, formula)
    if found := context.collect(("apart", view), partial(squares.without_a_term, context, wider)):
        yield exact + found
    if found := context.collect(("steps", view), partial(fitted_steps, context, view)):
        yield found
    yield from context.collect(("distances", view), partial(distances, context, view))
    yield from context.collect(
        ("mirrored", formula), partial(paired_with_mirror_images, context, formula, sums)
    )
    for group in context.collect(
        ("covariances", view), partial(squares.covariances, context, wider.normal_sums)
    ):
        yield exact + group


def with_estimates(
    context: Context, formula: Term, estimates: Sequence[Estimate], effort: int
) -> Fact | None:
    """The estimates are assumed first, and only those that the proof has used are then justified."""
    if not estimates:
        return None
    view = _wider(context, formula, estimates)
    depth = effort if view.points_for(formula).rows else SIDE_EFFORT  # nothing would guide a deeper search
    if not view.allows(formula) or (shown := view.prove(formula, depth)) is None:
        return None
    used = {e.formula: e for e in estimates if e.formula in shown.sequent.assumptions}
    reasons = []
    for estimate in used.values():
        if (reason := estimate.justify(effort)) is None:
            return None
        reasons.append(hence(estimate.formula, reason))
    return hence(formula, facts.discharge(shown, all_of(*used)), *reasons)


def _with_tangent(
    context: Context, formula: Term, tangent: convexity.Tangent, effort: int, beside: Sequence[Estimate] = ()
) -> Fact | None:
    supposed = [
        facts.assume(claim) for claim in (*tangent.conditions, *(e.formula for e in (tangent.bound, *beside)))
    ]
    if not abstraction(context, formula, more=supposed).allows(formula):
        return None
    for s in tangent.sums if not context.prove_all(c for c in tangent.conditions if c.op in STRICT) else ():
        if (weakly := context.prove(s >= 0)) and not context.prove(s > 0):
            nothing = _where_it_vanishes(context, formula, s, effort)
            positive = nothing and context.assuming(s > 0).prove(formula, effort)
            return nothing and positive and hence(formula, weakly, nothing, facts.discharge(positive, s > 0))
    met = context.prove_all(tangent.conditions, effort - 1)
    if met is None:
        return None
    known = list(map(from_fact, facts.parts(met)))
    return with_estimates(context, formula, [*known, tangent.bound, *beside], effort)


def _where_it_vanishes(context: Context, formula: Term, s: Term, effort: int) -> Fact | None:
    """`s <= 0` implies the formula, because then each term of s is 0."""
    case = context.assuming(s <= 0)
    span = range_of(case, s)
    k, term = span.index, span.term_of(s)
    single = s.with_args((*s.args[:2], k, k))
    below = extended(span.inner, single, s.args[2], s.args[3], effort)
    same = span.inner.normal.equal(single, term)
    if below is None or same is None:
        return None
    zero = hence(term <= 0, below, same, facts.assume(s <= 0))
    values = [u for u in leaves(term) if is_unknown(u) and u.mentions(k)]
    for u in values[:3]:
        if away := span.inner.prove_all([implies(u > 0, term > 0), implies(u < 0, term > 0)]):
            zero = hence(eq(u, 0), zero, away)
            break
    each = facts.generalize(facts.discharge(zero, span.holds(k)), k)
    informed = case.knowing(each)
    # Other sums may vanish with it, against what is given of them.
    others = [u for u in leaves(*context.facts) if u.op == "sum" and u is not s]
    vanished = [fact for u in others if (fact := sum_sign(informed, u, signs=[-1]))]
    absurd = from_premises(informed, FALSE, [*vanished, *context.facts.values()]) if vanished else None
    shown = hence(formula, absurd) if absurd else informed.prove(formula, effort)
    return shown and facts.discharge(shown, s <= 0)
