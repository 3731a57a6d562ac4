"""Membership, finiteness and size."""

from collections.abc import Iterator

from pacproof.logic.build import card, elements, finite, member, nonempty, range_, union
from pacproof.logic.relations import ORDERS
from pacproof.logic.term import OO, Term, all_of, bound_var, eq
from pacproof.logic.traversal import conjuncts
from pacproof.logic.types import kind_of, parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.atoms import is_closed
from pacproof.prover.rewrite.equations import backwards, follows, forwards, part
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.scope import EVIDENT, SIDE, Scope, Theory, function_of
from pacproof.prover.rewrite.tactics.logic import existential, introduce, may_obtain, obtaining


def element(members: Term) -> Term:
    """A variable of the sort of the set's members."""
    return bound_var("member", parts(members.sort)[0])


def _member(scope: Scope, term: Term) -> Fact | None:
    x, members = term.args
    match members.op:
        case "set" | "image" if x.sort == "real" and parts(members.sort)[0] == "int":
            return None
        case "set":
            return lemma("in_set", x, function_of(members))
        case "image":
            return lemma("in_image", x, function_of(members), members.args[2])
        case "range":
            lo, hi = members.args
            rule = lemma("in_endless_range", x, lo) if hi is OO else lemma("in_range", x, lo, hi)
            return follows(eq(term, all_of(*rule.formula.args[1].args[x.sort == "int" :])), rule)
        case "elements" | "union" | "intersection" | "difference":
            return lemma(f"in_{members.op}", x, *members.args)
    return None


def base_of(members: Term) -> Term | None:
    """A plainer set of which this one is evidently a part."""
    if members.op in ("intersection", "difference"):
        return members.args[0]
    if members.op != "set":
        return None
    x, conditions = members.args[1], conjuncts(members.args[0])
    for condition in conditions:
        if condition.op == "in" and condition.args[0] is x and not condition.args[1].mentions(x):
            return condition.args[1]
    orders = [facts.sides(c) for c in conditions if c.op in ORDERS and x.sort == "int"]
    lows = [small for small, large in orders if large is x and not small.mentions(x)]
    highs = [large for small, large in orders if small is x and not large.mentions(x)]
    return range_(lows[0], highs[0]) if lows and highs else None


def _supersets(scope: Scope, members: Term) -> Iterator[Term]:
    if (base := base_of(members)) is not None:
        yield base
    if members.op == "intersection":
        yield members.args[1]
    for fact in hypotheses(scope).ground:
        if fact.formula.op == "finite" and fact.formula.args[0].sort == members.sort:
            yield fact.formula.args[0]


def _finite(scope: Scope, goal: Term, effort: int) -> Fact | None:
    members = goal.args[0]
    match members.op:
        case "range":
            return None if members.args[1] is OO else part(lemma("finite_range", *members.args), 0)
        case "elements" if len(members.args) == 1:
            return lemma("finite_single", members.args[0])
        case "elements":
            whole = union(elements(members.args[0]), elements(*members.args[1:]))
            return scope.law("finite_subset", members, whole)
        case "union":
            return scope.law("finite_union", *members.args, effort=effort)
        case "image":
            rule = scope.law("finite_image", function_of(members), members.args[2], effort=effort)
            return rule and part(rule, 0)
    for stated in scope.stated if members.op == "var" else ():
        is_defining = stated.formula.op == "==" and stated.formula.args[0] is members
        if is_defining and (known := scope.prove(finite(stated.formula.args[1]), effort)):
            return backwards(facts.congruence(goal, [stated]), known)
    for whole in _supersets(scope, members) if effort >= SIDE else ():
        if whole is not members and (fact := scope.law("finite_subset", members, whole, effort=effort)):
            return fact
    return None


def _nonempty(scope: Scope, goal: Term, effort: int) -> Fact | None:
    members = goal.args[0]
    rule = lemma("nonempty_means", members)
    if members.op == "elements" and (listed := scope.prove(member(members.args[0], members), EVIDENT)):
        return backwards(rule, introduce(rule.formula.args[1], members.args[0], listed))
    shown = scope.prove(rule.formula.args[1], effort)
    if shown is None and effort >= SIDE and (counted := scope.law("card_counts", members)):
        size = scope.prove(card(members) >= 1, effort)
        return size and hence(goal, counted, size)
    return shown and backwards(rule, shown)


def _some_member(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A value at hand may do, or any member of a set that is known to have one."""
    if (shown := existential(scope, goal, effort)) or effort <= SIDE:
        return shown
    guard = (*conjuncts(goal.args[0]), goal.args[0])[0]
    own = (
        [guard.args[1]] if guard.op == "in" and guard is not goal.args[0] and is_closed(guard.args[1]) else []
    )
    stated = [fact.formula.args[0] for fact in hypotheses(scope).ground if fact.formula.op == "nonempty"]
    for members in dict.fromkeys([*own, *stated]):
        if element(members).sort != goal.args[1].sort or not may_obtain(scope, nonempty(members)):
            continue
        if inhabited := scope.prove(nonempty(members)):
            existence = forwards(inhabited, lemma("nonempty_means", members))
            if shown := obtaining(scope, existence, goal, effort - 1, inhabited.formula):
                return shown
    return None


def _size(scope: Scope, term: Term) -> Fact | None:
    members = term.args[0]
    if members.op == "range" and members.args[1] is not OO:
        return scope.use(part(lemma("finite_range", *members.args), 1), EVIDENT)
    base = base_of(members)
    if members.op == "elements" or (base is not None and scope.prove(finite(base))):
        counted = scope.law("card_counts", members)
        return counted and part(counted, 0)
    return None


def _about_size(scope: Scope, atom: Term) -> Iterator[Fact | None]:
    members = atom.args[0]
    if counted := scope.law("card_counts", members):
        yield from (part(counted, 1), part(counted, 2))
        if inhabited := scope.recall(nonempty(members)):
            yield hence(atom >= 1, counted, inhabited)
    if members.op == "image" and (rule := scope.law("finite_image", function_of(members), members.args[2])):
        bound = part(rule, 1)
        yield forwards(bound, scope.normal(bound.formula, tidy=False))


def _equal_sets(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if goal.op != "==" or kind_of(goal.args[0].sort) != "set":
        return None
    return scope.law("same_members", *goal.args, effort=effort + 1)


THEORY = Theory(
    steps={"in": [_member], "subset": [lambda _, term: lemma("subset_means", *term.args)], "card": [_size]},
    facts={"card": [_about_size]},
    predicates={"finite": _finite, "nonempty": _nonempty, "exists": _some_member},
    tactics=[_equal_sets],
)
