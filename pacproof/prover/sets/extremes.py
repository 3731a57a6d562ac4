"""sup, inf, max and min. Each is written as a sup."""

from collections.abc import Iterator
from contextlib import suppress

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.derivatives import derivative
from pacproof.logic.build import attains, forall_in, member, nonempty
from pacproof.logic.term import ZERO, Term, apply, eq
from pacproof.logic.traversal import at, substitute
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, factor, spelling
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.rewrite.atoms import foreign_in, names_for, outside_binders
from pacproof.prover.rewrite.deciding import by_cases, is_comparison
from pacproof.prover.rewrite.equations import follows, part, result
from pacproof.prover.rewrite.knowledge import gather, hypotheses
from pacproof.prover.rewrite.normalising.normal import enter
from pacproof.prover.rewrite.scalars import Algebra
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, Theory, for_all, function_of
from pacproof.prover.rewrite.tactics.logic import eliminate, may_obtain, values_at_hand
from pacproof.prover.sets.bounding import bounds_on_body, magnitude
from pacproof.prover.sets.comparing import with_facts


def _as_sup(scope: Scope, term: Term) -> Fact:
    if term.op == "inf":
        return lemma("inf_is_sup", function_of(term), term.args[2])
    return part(lemma("max_is_sup", function_of(term), term.args[2]), int(term.op == "min_over"))


def _sups(scope: Scope, goal: Term) -> list[Term]:
    """Those of the goal, and of the case that is assumed."""
    cases = [key[1] for key in scope.spent if isinstance(key, tuple) and key[0] == "case"]
    formulas = [goal, *sorted(cases, key=spelling), *(fact.formula for fact in gather(scope, goal, EVIDENT))]
    if scope.parent and goal.op == "exists":  # such a goal has no atoms by which to gather
        formulas += [result(fact.formula, scope.normal(fact.formula, tidy=False)) for fact in scope.own]
    return list(
        dict.fromkeys(atom for formula in formulas for atom in foreign_in(formula) if atom.op == "sup")
    )


def _stationary_points(scope: Scope, binder: Term) -> list[Term]:
    """The members at which an explicit function of a real number has slope 0, as an author finds them."""

    def solved() -> list[Term]:
        x, guard, body = scope.opened(binder)
        if x.sort != "real" or any(atom.mentions(x) for atom in foreign_in(body)):
            return []
        names = names_for(foreign_in(body))
        slope = substitute(derivative(substitute(body, names), x), {name: a for a, name in names.items()})
        top = Algebra(scope.assuming(guard, x), slope).ratio(slope).top
        roots = (root for poly, _ in factor(top)[1] for root in _roots(poly, x))
        return [root for root in roots if scope.prove(member(root, binder.args[2]), FULL)]

    with suppress(Rejected, Stuck):
        return scope.remember(("stationary", function_of(binder), binder.args[2]), solved, [])
    return []


def _roots(poly: Poly, x: Term) -> tuple[Term, ...]:
    line = poly.in_powers_of(x)
    if max(line, default=0) == 1 and not any(coefficient.mentions(x) for coefficient in line.values()):
        return (Ratio(-line.get(0, Poly()), line[1]).term,)
    return meeting_points(poly.term, ZERO, x) if len(poly) > 1 else ()


def _by_members(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A sup is at least its body at each member that is at hand."""
    found, spent = [], []
    for atom in _sups(scope, goal):
        for y in (*_stationary_points(scope, atom), *values_at_hand(scope, atom.args[1], goal)[:4]):
            if ("above", atom, y) not in scope.spent and scope.prove(member(y, atom.args[2])):
                spent.append(("above", atom, y))
                found.append(scope.law("sup_above", function_of(atom), atom.args[2], y, effort=FULL))
    return with_facts(scope, goal, list(filter(None, found)), effort + 1, *spent)


def _by_each_value(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A sup on the smaller side is bounded one value at a time."""
    if not is_comparison(goal) or goal.op == "==":
        return None
    gap = facts.gap(goal)
    for atom in (
        atom for atom in foreign_in(goal) if atom.op == "sup" and ("below", atom) not in scope.spent
    ):
        ratio = Algebra(scope, gap).ratio(gap)
        line = ratio.top.in_powers_of(atom)
        if max(line, default=0) != 1 or any(
            atom in foreign_in(poly.term) for poly in (*line.values(), ratio.bottom)
        ):
            continue
        weight = Ratio(-line[1], ratio.bottom).term
        if not scope.prove(weight > 0):
            if ("case", weight > 0) not in scope.spent and scope.prove(weight >= 0):
                return by_cases(scope, goal, weight > 0, effort + 1)
            continue
        bound = Ratio(line.get(0, Poly()), -line[1]).term
        if (least := _at_most(scope, atom, bound, effort)) and (
            fact := with_facts(scope, goal, [least], FULL, ("below", atom))
        ):
            return fact
    return None


def _at_most(scope: Scope, atom: Term, bound: Term, effort: int) -> Fact | None:
    x, guard, body = scope.opened(atom)
    each = scope.assuming(guard, x, [("below", atom)]).prove(body <= bound, effort)
    inhabited = each and scope.prove(nonempty(atom.args[2]), FULL + 1)
    if each is None or inhabited is None:
        return None
    rule = lemma("sup_least", function_of(atom), atom.args[2], bound)
    return hence(atom <= bound, rule, for_all(each, x, guard), inhabited)


def _by_a_maximiser(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A sup that is attained is the body at some member."""
    for atom in _sups(scope, goal):
        f, members = function_of(atom), atom.args[2]
        attained = may_obtain(scope, atom) and scope.prove(attains(*atom.args))
        if not attained:
            continue
        means = lemma("attains_means", f, members)
        existence = hence(means.formula.args[0].args[1], means, attained)
        y = scope.fresh(atom.args[1].sort)
        chosen = facts.assume(at(existence.formula, y))
        inside, best = (hence(formula, chosen) for formula in chosen.formula.args)
        inner = scope.assuming(chosen.formula, spent=[("witness", atom)])
        inhabited = inner.prove(nonempty(members))
        laws = lemma("sup_least", f, members, f(y)), lemma("sup_above", f, members, y)
        if inhabited:
            value = follows(eq(atom, f(y)), *laws, inside, best, inhabited, hiding=[f(y)])
            rest = scope.assuming(inside.formula, spent=[("witness", atom)]).assuming(value.formula)
            if shown := rest.prove(goal, effort + 1):
                closed = facts.discharge(facts.discharge(shown, value.formula), inside.formula)
                return eliminate(existence, y, hence(goal, closed, inside, value))
    return None


def _inside_a_function(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Of exp(sup f) nothing can be said value by value, so that needs the maximiser at once."""
    curved = (part for part in outside_binders(goal) if part.op in ("exp", "ln", "sqrt", "pow"))
    is_inside = any(atom.op == "sup" for part in curved for atom in foreign_in(part))
    return _by_a_maximiser(scope, goal, effort) if is_inside else None


def _a_maximiser(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Where a maximum is large, so is some member."""
    return _by_a_maximiser(scope, goal, effort - 1) if effort > FULL else None


def _attains(scope: Scope, goal: Term, effort: int) -> Fact | None:
    f, members = function_of(goal), goal.args[2]
    if (rule := scope.law("finite_attains", f, members)) and (
        inhabited := scope.prove(nonempty(members), max(effort, SIDE))
    ):
        return hence(goal, rule, inhabited)
    means = lemma("attains_means", f, members)
    some = scope.prove(means.formula.args[0].args[1], effort) if effort >= FULL else None
    return some and hence(goal, means, some)


def _bounded(scope: Scope, goal: Term, effort: int) -> Fact | None:
    f, members = function_of(goal), goal.args[2]
    if rule := scope.law("finite_attains", f, members):
        return part(rule, 0)
    if attained := scope.recall(attains(*goal.args)):
        return hence(goal, lemma("attains_means", f, members), attained)
    if effort < SIDE or "bounding" in scope.spent:
        return None
    inner, x, body = enter(scope, goal)
    size = magnitude(inner, body, x)
    if size is None and effort < FULL:
        return None
    guesses = (
        [size.formula.args[1]] if size else [b for b in bounds_on_body(scope, goal) if not b.mentions(x)]
    )
    peaks = [] if size else [at(goal, point) for point in _stationary_points(scope, goal)]
    for bound in (*peaks, *guesses, *_through_known_sups(scope, goal)):
        each = follows(body <= bound, size) if size else None
        each = each or scope.knowing(spent=["bounding"]).prove(
            forall_in(x, members, body <= bound), effort + 1
        )
        if each:
            everywhere = for_all(each, x, member(x, members)) if size else each
            return hence(goal, lemma("sup_least", f, members, bound), everywhere)
    return None


def _through_known_sups(scope: Scope, goal: Term) -> Iterator[Term]:
    """The body with each part that is known to be bounded replaced by its sup."""
    x, _, body = scope.opened(goal)
    known = [fact.formula for fact in hypotheses(scope).ground if fact.formula.op in ("bounded", "attains")]
    sups = {at(f, x): apply("sup", *f.args) for f in known if f.args[1].sort == x.sort and f is not goal}
    if not (bound := substitute(body, sups)).mentions(x):
        yield bound


THEORY = Theory(
    steps={op: [_as_sup] for op in ("inf", "max_over", "min_over")},
    predicates={"attains": _attains, "bounded": _bounded},
    tactics=[_by_members, _by_each_value, _inside_a_function],
)
WITNESSES = Theory(predicates={"exists": _a_maximiser})
LAST_RESORTS = Theory(tactics=[_by_a_maximiser])
