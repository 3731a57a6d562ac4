"""Relating binders to each other: term by term, over a common range, reindexed, or in the other order."""

from functools import reduce
from itertools import combinations, permutations

from pacproof.logic.build import card, image, lam, range_
from pacproof.logic.relations import STRICT, ascending
from pacproof.logic.term import ONE, OO, Term, apply, bound_var, eq, implies, mul, pattern_var
from pacproof.logic.traversal import at
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.normal.written import factors
from pacproof.prover.rewrite.atoms import foreign_in, outside_binders, polynomial, replaced
from pacproof.prover.rewrite.equations import (
    backwards,
    chain,
    follows,
    inside,
    part,
    result,
    rewritten,
    turned,
)
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.normalising.normal import enter, same_values, with_equal_body
from pacproof.prover.rewrite.scalars import by_solver
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, for_all, function_of, with_body
from pacproof.prover.sets.linear import LAWS, termwise
from pacproof.prover.sets.merging import as_sum
from pacproof.prover.sets.sums import as_limits

COMPARABLE = ("E", "sum_over", "prod_over", "sup")
_EXTREMES = ("sup", "inf", "max_over", "min_over")


def side_by_side(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Both sides are one binder over one range: compare their bodies, as the author wrote them."""
    small, large = facts.compared(goal)
    if small.op != large.op or not small.nesting or small.args[2:] != large.args[2:]:
        return None
    if small.op not in (*COMPARABLE, *_EXTREMES, "sum", "Pr") or small.args[1].sort != large.args[1].sort:
        return None
    relation = ascending(goal.op)
    if relation == "==":
        return with_equal_body(scope, small, at(large, scope.opened(small)[0]), effort)
    if small.op == "sum":
        rule = scope.law("sum_compare", small, large, effort=effort) if relation == "<=" else None
        return rule and hence(goal, rule)
    if small.op == "prod_over" and relation == "<=":
        rule = scope.law(
            "prod_monotone", function_of(small), function_of(large), small.args[2], effort=effort
        )
        return rule and hence(goal, rule)
    if small.op in _EXTREMES and relation == "<=":
        return _extremes_compare(scope, goal, effort)
    order = termwise(scope, small, large, relation, effort) if small.op in LAWS else None
    return order and hence(goal, order)


def _extremes_compare(scope: Scope, goal: Term, effort: int) -> Fact | None:
    small, large = facts.compared(goal)
    if (key := ("side by side", small)) in scope.spent:
        return None
    x, guard, body = scope.opened(small)
    each = scope.assuming(guard, x).prove(body <= at(large, x), effort + 1)
    return each and scope.knowing(for_all(each, x, guard), spent=[key]).prove(goal, effort + 1)


def by_the_count(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A sum against a product that has the number of its terms as a factor: each term against the rest."""
    small, large = facts.compared(goal)
    for total, other in ((small, large), (large, small)):
        if total.op not in ("sum", "sum_over") or other.op not in ("mul", "div") or goal.op in STRICT:
            continue
        count = card(total.args[2]) if total.op == "sum_over" else total.args[3] - total.args[2] + 1
        above = [factor for power, factor in factors(other) if power > 0 and _may_count(factor)]
        for some in [*combinations(above, 1), *combinations(above, 2)] if OO not in total.args else ():
            if not any(factor.free for factor in some) or not scope.prove(eq(mul(*some), count), EVIDENT):
                continue
            even = with_body(total, reduce(_without, some, other), total.args[1])
            pair = (total, even) if total is small else (even, total)
            same = scope.prove(eq(even, other), FULL)
            if same and (order := side_by_side(scope, apply(ascending(goal.op), *pair), effort)):
                return follows(goal, order, same, hiding=[other])
    return None


def _may_count(factor: Term) -> bool:
    return factor.op in ("var", "card", "num") or (factor.op == "add" and not foreign_in(factor))


def _without(term: Term, factor: Term) -> Term:
    if term is factor:
        return ONE
    k = next(k for k, arg in enumerate(term.args) if factor in [part for _, part in factors(arg)])
    rest = (*term.args[:k], _without(term.args[k], factor), *term.args[k + 1 :])
    return mul(*(arg for arg in rest if arg is not ONE)) if term.op == "mul" else term.with_args(rest)


def through(scope: Scope, goal: Term, steps: dict[Term, Fact], effort: int, *spent: object) -> Fact | None:
    """The goal, by proving it with these atoms rewritten."""
    step = rewritten(goal, steps)
    shown = step and scope.knowing(spent=spent).prove(step.formula.args[1], effort)
    return shown and backwards(step, shown)


def through_a_bound(scope: Scope, goal: Term, bound: Term, effort: int, *spent: object) -> Fact | None:
    """That the bound implies the goal: one side of it, an atom of the goal, is replaced by the other."""
    step = scope.normal(bound, tidy=False)
    plain, atoms = result(bound, step), foreign_in(goal)
    gap = polynomial(facts.gap(plain))
    for atom in (atom for atom in gap.atoms if atom in atoms and atom in foreign_in(plain.args[0])):
        line = gap.in_powers_of(atom)
        if max(line) == 1 and not line[1].atoms:
            estimate = replaced(goal, {atom: Ratio(-line.get(0, Poly()), line[1]).term})
            enough = scope.knowing(spent=spent).prove(estimate, effort)
            if enough is None:
                return None
            shown = by_solver(scope, goal, [facts.assume(plain), enough])
            shown = shown or scope.assuming(plain).knowing(enough).prove(goal, FULL)
            return shown and follows(implies(bound, goal), facts.discharge(shown, plain), step)
    return None


def with_facts(scope: Scope, goal: Term, found: list[Fact], effort: int, *spent: object) -> Fact | None:
    return scope.knowing(*found, spent=spent).prove(goal, effort) if found else None


def _sums(scope: Scope, goal: Term) -> list[Term]:
    return [atom for atom in foreign_in(goal) if atom.op == "sum_over"]


def _is_range(atom: Term) -> bool:
    limits = atom.args[2].args if atom.args[2].op == "range" else ()
    return (
        bool(limits) and atom.args[1].sort == "int" and limits[0].sort == "int" and limits[1].sort != "real"
    )


def by_reindexing(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """One sum's terms are another's, shifted or in reverse."""
    for a, b in permutations(filter(_is_range, _sums(scope, goal)), 2):
        x, k = scope.fresh("int"), pattern_var("index", "int")
        if a.args[0] is b.args[0] or ("reindexed", a) in scope.spent:
            continue
        for binding in Matcher([k]).match(at(a, k), at(b, x), {}):
            place = polynomial(binding.get(k, x))
            slope = place.in_powers_of(x).get(1)
            if place.term is not x and slope and not slope.atoms and abs(slope.constant_term) == 1:
                step = _reindexed(scope, a, x, place.term, int(slope.constant_term))
                if step and (
                    fact := through(scope, goal, {a: step}, effort + 1, ("reindexed", a), ("reindexed", b))
                ):
                    return fact
                return None
    return None


def _reindexed(scope: Scope, atom: Term, x: Term, place: Term, slope: int) -> Fact | None:
    lo, hi = atom.args[2].args
    offset = polynomial(place - slope * x).term
    if slope > 0:
        limits = [limit if limit is OO else polynomial(limit - offset).term for limit in (lo, hi)]
    elif hi is not OO:
        limits = [polynomial(offset - limit).term for limit in (hi, lo)]
    else:
        return None
    members = range_(*limits)
    same = scope.prove(eq(atom.args[2], image(place, x, members)), FULL + 2)
    rule = same and scope.law("sum_over_image", function_of(atom), lam(x, place), members)
    return rule and chain(inside(atom, [same]), rule)


def by_cutting(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A sum is cut where another's range begins or ends."""
    if sum(key == "cut" or (isinstance(key, tuple) and key[0] == "cut") for key in scope.spent) > 5:
        return None
    pairs = permutations(filter(_is_range, _sums(scope, goal)), 2)
    for a, b in sorted(pairs, key=lambda pair: pair[0].args[0] is not pair[1].args[0]):
        (lo, hi), (other_lo, other_hi) = a.args[2].args, b.args[2].args
        for end, own, k in ((other_lo, lo, other_lo - 1), (other_hi, hi, other_hi)):
            if end is own or end is OO or ("cut", a) in scope.spent:
                continue
            within = k <= hi if hi is not OO else lo <= lo
            is_inside = scope.prove(end > lo if own is lo else end < hi if hi is not OO else within, EVIDENT)
            link = is_inside and as_limits(scope, a)
            if link is None:
                continue
            link = part(scope.learn(link), 0)
            if cut := scope.law("sum_split", link.formula.args[1], polynomial(k).term):
                step = chain(link, part(cut, 0))
                return step and through(scope, goal, {a: step}, effort + 1, ("cut", a))
    return None


def by_a_common_set(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Sums over parts of one set become sums over all of it."""
    views = {atom: view for atom in foreign_in(goal) if (view := as_sum(scope, atom))}
    sets = list(dict.fromkeys(view.formula.args[1].args[2] for view in views.values()))
    wholes = [*sets, *(apply("union", a, b) for a, b in combinations(sets[:3], 2) if a.sort == b.sort)]
    for whole in wholes if len(sets) > 1 and "common set" not in scope.spent else ():
        steps: dict[Term, Fact] = {}
        for atom, view in views.items():
            binder = view.formula.args[1]
            if binder.args[2] is not whole and binder.args[2].sort == whole.sort:
                rule = scope.law("sum_over_part", function_of(binder), binder.args[2], whole)
                step = rule and chain(view, part(rule, 0))
                steps |= {atom: step} if step else {}
        if len(steps) == sum(view.formula.args[1].args[2] is not whole for view in views.values()):
            return through(scope, goal, steps, effort + 1, "common set")
    return None


def pulled_out(scope: Scope, binder: Term, op: str) -> Fact | None:
    """A binder whose body has a sum or an expectation among its factors, with the two exchanged."""
    inner, x, body = enter(scope, binder)
    poly = polynomial(body)
    nested = [a for a in poly.atoms if a.op == op and a.mentions(x) and not a.args[2].mentions(x)]
    if len(poly) != 1 or not nested:
        return None
    atom, [(power, rest)] = nested[-1], poly.in_powers_of(nested[-1]).items()
    others = (rest * polynomial(atom) ** (power - 1)).term
    scaled = facts.lemma(LAWS[op].scaled, others, function_of(atom), atom.args[2])
    regrouped = inner.prove(eq(body, others * atom), SIDE)
    step = regrouped and same_values(scope, binder, x, chain(regrouped, turned(scaled)) or regrouped)
    if step is None:
        return None
    within = scaled.formula.args[0]
    y = bound_var("inner", within.args[1].sort)
    own, swapped = lam(x, lam(y, at(within, y))), lam(y, lam(x, at(within, y)))
    match binder.op, op:
        case "sum_over", "sum_over":
            rule = scope.law("sums_exchange", own, binder.args[2], atom.args[2])
        case "E", "E":
            rule = scope.law("E_exchange", own, binder.args[2], atom.args[2], effort=FULL)
        case "E", _:
            rule = scope.law("E_of_sum", own, atom.args[2], binder.args[2])
        case _:
            rule = scope.law("E_of_sum", swapped, binder.args[2], atom.args[2])
            return rule and chain(step, turned(part(rule, 1)))
    return rule and chain(step, part(rule, 1))


def by_the_last_term(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """One sum as written is another with a term more, whatever the terms are."""
    sums = [part for part in outside_binders(goal) if part.op == "sum" and part.args[0].nesting]
    for longer, shorter in permutations(sums, 2):
        if longer.args[:3] != shorter.args[:3] or OO in (longer.args[3], shorter.args[3]):
            continue
        if polynomial(longer.args[3] - shorter.args[3]).term is ONE and (
            rule := scope.law("sum_last", longer)
        ):
            same = scope.prove(eq(rule.formula.args[1].args[0], shorter), FULL)
            step = same and hence(eq(longer, shorter + rule.formula.args[1].args[1]), rule, same)
            return step and through(scope, goal, {longer: step}, effort + 1)
    return None


def in_the_other_order(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Two double sums, each of which has the other's inner range outside."""

    def ranges(total: Term) -> list[tuple[Term, Term]]:
        return [
            (total.args[2], inner.args[2]) for inner in foreign_in(total.args[0]) if inner.op == "sum_over"
        ]

    for one, other in combinations(_sums(scope, goal), 2) if "exchanged" not in scope.spent else ():
        if any(a is not b and (b, a) in ranges(other) for a, b in ranges(one)):
            step = pulled_out(scope, one, "sum_over")
            return step and through(scope, goal, {one: step}, effort + 1, "exchanged")
    return None


def by_exchanging(scope: Scope, goal: Term, effort: int) -> Fact | None:
    nested = [atom for atom in foreign_in(goal) if atom.op in LAWS and atom.nesting > 1]
    for atom in nested if "exchanged" not in scope.spent else ():
        step = pulled_out(scope, atom, atom.op)
        if step and (fact := through(scope, goal, {atom: step}, effort, "exchanged")):
            return fact
    return None
