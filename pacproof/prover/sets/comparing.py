"""Relating binders to each other: term by term, over a common range, reindexed, or in the other order."""

from collections.abc import Iterator
from itertools import combinations, permutations

from pacproof.logic.build import image, lam, range_
from pacproof.logic.term import ONE, OO, TRUE, Term, absolute, apply, eq, var
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.rewrite.atoms import foreign_in, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import (
    backwards,
    chain,
    inside,
    part,
    rewritten,
    turned,
)
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.normal import enter, same_values, with_equal_body
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, at, function_of, with_body
from pacproof.prover.sets.bounding import bounds_on_body
from pacproof.prover.sets.linear import LAWS, termwise
from pacproof.prover.sets.merging import as_sum
from pacproof.prover.sets.sums import as_limits

_COMPARABLE = ("E", "sum_over", "prod_over", "sup")


def side_by_side(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Both sides are one binder over one range: compare their bodies, as the author wrote them."""
    small, large = goal.args if goal.op == "==" else facts.sides(goal)
    if small.op != large.op or not small.nesting or small.args[2:] != large.args[2:]:
        return None
    if (
        small.op not in (*_COMPARABLE, "sum", "Pr", "max_over", "min_over", "inf")
        or small.args[1].sort != large.args[1].sort
    ):
        return None
    relation = goal.op.replace(">", "<")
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
    order = termwise(scope, small, large, relation, effort) if small.op in LAWS else None
    return order and hence(goal, order)


def through(scope: Scope, goal: Term, steps: dict[Term, Fact], effort: int, *spent: object) -> Fact | None:
    """The goal, by proving it with these atoms rewritten."""
    step = rewritten(goal, steps)
    shown = step and scope.knowing(spent=spent).prove(step.formula.args[1], effort)
    return shown and backwards(step, shown)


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
        x, k = scope.fresh("int"), var("?index", "int")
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
        steps = {}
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
    y = var("#inner", within.args[1].sort)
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


def by_exchanging(scope: Scope, goal: Term, effort: int) -> Fact | None:
    nested = [atom for atom in foreign_in(goal) if atom.op in LAWS and atom.nesting > 1]
    for atom in nested if "exchanged" not in scope.spent and len(nested) > 1 else ():
        step = pulled_out(scope, atom, atom.op)
        if step and (fact := through(scope, goal, {atom: step}, effort, "exchanged")):
            return fact
    return None


def by_lifting(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Bounds on bodies become bounds on their binders, wherever those stand."""
    if not is_comparison(goal) or "lifted" in scope.spent:
        return None
    atoms = [atom for atom in foreign_in(goal) if atom.op in _COMPARABLE][:5]
    found = []
    for atom in atoms:
        x = scope.opened(atom)[0]
        others = [with_body(atom, body, x) for body in bounds_on_body(scope, atom)[:4]]
        others += [b for b in atoms[atoms.index(atom) + 1 :] if (b.op, b.args[2]) == (atom.op, atom.args[2])]
        for other in others:
            found += filter(None, (_ordered(scope, *pair, effort) for pair in _helpful(goal, atom, other)))
    found += [fact for atom in atoms for fact in _classical(scope, atom, atoms, effort) if fact]
    return with_facts(scope, goal, found, effort, "lifted")


def by_a_stated_bound(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The commonest estimate: a hypothesis bounds the probability or the mean in each term of one sum."""
    atoms = [atom for atom in foreign_in(goal) if atom.nesting] if is_comparison(goal) else []
    if len(atoms) != 1 or (atom := atoms[0]).op != "sum_over" or atom.nesting < 2 or "lifted" in scope.spent:
        return None
    x = scope.opened(atom)[0]
    for body in [body for body in bounds_on_body(scope, atom) if not body.nesting and body.free][:2]:
        for pair in _helpful(goal, atom, with_body(atom, body, x)):
            order = _ordered(scope, *pair, effort)
            if order and (fact := with_facts(scope, goal, [order], effort, "lifted")):
                return fact
    return None


def _helpful(goal: Term, atom: Term, other: Term) -> list[tuple[Term, Term]]:
    """The orders between the two that could help, each with the smaller first."""
    line = polynomial(facts.gap(goal)).in_powers_of(atom) if goal.op != "==" else {}
    elsewhere = any(atom in foreign_in(poly.term) for poly in line.values())
    if max(line, default=0) != 1 or line[1].atoms or elsewhere:
        return [(atom, other), (other, atom)]
    return [(atom, other) if line[1].constant_term < 0 else (other, atom)]


def _ordered(scope: Scope, small: Term, large: Term, effort: int) -> Fact | None:
    if small.op == "sup":
        return scope.knowing(spent=["lifted"]).prove(small <= large, effort + 1)
    return side_by_side(scope, small <= large, min(effort, FULL + (small.nesting > 1)))


def _classical(scope: Scope, atom: Term, atoms: list[Term], effort: int) -> Iterator[Fact | None]:
    """The triangle inequality, and Cauchy-Schwarz for a body whose square is a product of two others."""
    if atom.op not in LAWS:
        return
    x, _, body = scope.opened(atom)
    inner = scope.knowing(spent=["lifted"])
    if body.op == "abs":
        yield inner.prove(absolute(with_body(atom, body.args[0], x)) <= atom, effort + 1)
    peers = [with_body(atom, ONE, x), *(a for a in atoms if (a.op, a.args[2]) == (atom.op, atom.args[2]))]
    for a, b in combinations(peers, 2):
        if atom not in (a, b) and not (polynomial(at(a, x) * at(b, x)) - polynomial(body**2)).terms:
            yield cauchy_schwarz(inner, a, b, atom, effort)


def cauchy_schwarz(scope: Scope, a: Term, b: Term, c: Term, effort: int) -> Fact | None:
    """c^2 <= a*b, as t^2*a - 2*t*c + b is not negative for any t."""
    t = scope.fresh("real")
    inner = scope.assuming(TRUE, t)
    always, signed = inner.prove(t**2 * a - 2 * t * c + b >= 0, effort + 1), scope.prove(a >= 0, effort + 1)
    if always is None or signed is None:
        return None
    general = facts.generalize(always, t)
    cases = [facts.specialize(general, value) for value in (c / a, (b + 1) / (2 * c))]
    return hence(c**2 <= a * b, signed, *cases, theory="real")
