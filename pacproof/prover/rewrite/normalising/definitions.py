"""Equations that define a name, used as rewrite rules. A recurrence unfolds only as far as the goal goes."""

import math
from collections.abc import Iterable

from pacproof.logic.relations import ORDERS, RELATIONS
from pacproof.logic.term import Term, eq, is_whole, pattern_var
from pacproof.logic.traversal import subterms
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover.facts import Fact, hence
from pacproof.prover.rewrite.atoms import polynomial
from pacproof.prover.rewrite.equations import chain, inside, leibniz, result, turned
from pacproof.prover.rewrite.matching import Binding, Matcher
from pacproof.prover.rewrite.rules import Rule, rules_of
from pacproof.prover.rewrite.scope import SIDE, Scope

_NAMES = ("var", "app", "call")


def _name(term: Term) -> Term | str:
    return term.name if term.op == "call" else term.args[0] if term.op == "app" else term


def _defined_side(rule: Rule) -> int | None:
    if rule.conclusion.op != "==":
        return None
    for side, term in enumerate(rule.conclusion.args):
        other = rule.conclusion.args[1 - side]
        is_name = term.op in _NAMES and _name(term) not in rule.unknowns
        # `f(x) == 0` defines f; `E(...) == mu` says something of the expectation.
        may_define = side == 0 or (term.op == "app" and not other.nesting and other.op not in _NAMES)
        covers = all(term.mentions(x) for x in rule.unknowns)
        if (is_name and may_define and covers and term not in subterms(other)) or term.op == "pushforward":
            return side
    return None


def definitions(scope: Scope) -> list[tuple[Rule, int]]:
    """Each with the side that it defines. One that would close a circle of names is left out."""

    def find() -> list[tuple[Rule, int]]:
        found = list(definitions(scope.parent)) if scope.parent else []
        cited = [] if scope.parent else [r for fact in scope.search.cited for r in rules_of(fact, cited=True)]
        own = [rule for fact in scope.own for rule in rules_of(fact)] if scope.about is None else []
        for rule in (*(rule for rule in cited if _defines_a_constant(rule)), *own):
            if (side := _defined_side(rule)) is not None and not _is_circular(rule, side, found):
                found.append((rule, side))
        # A law that is known outright says more than that it is the law of another value.
        return sorted(found, key=lambda d: d[0].conclusion.args[1 - d[1]].op == "pushforward")

    return scope.remember("definitions", find)


def is_defined_on_one_side(scope: Scope, goal: Term) -> bool:
    """Whether the step drops or brings in a defined name, and no hypothesis about that name explains it.

    A recurrence that the step has at two rounds counts too.
    """
    if goal.op not in RELATIONS:
        return False
    rules = definitions(scope)
    defined = {_name(rule.conclusion.args[k]) for rule, k in rules if rule.conclusion.args[k].op in _NAMES}
    defining = {rule.fact for rule, _ in rules}
    others = (fact.formula for fact in scope.stated if fact not in defining and _is_a_bound(fact.formula))
    lone = defined & (_names_in(goal.args[0]) ^ _names_in(goal.args[1]))
    lowest = lowest_offsets([goal])
    later = (p for p in subterms(goal) if _offsets(p) and sum(_offsets(p)) > lowest[p.args[0]])
    return bool(lone.difference(*map(_names_in, others))) or any(p.args[0] in defined for p in later)


def _defines_a_constant(rule: Rule) -> bool:
    left = rule.conclusion.args[0] if rule.conclusion.op == "==" else None
    return left is not None and left.op == "call" and all(arg in rule.unknowns for arg in left.args)


def _is_a_bound(formula: Term) -> bool:
    while formula.op in ("forall", "implies"):
        formula = formula.args[formula.op == "implies"]
    return formula.op in ORDERS and all(side.free for side in formula.args)


def _names_in(term: Term) -> set[Term | str]:
    return {_name(part) for part in subterms(term) if part.op in _NAMES}


def _is_circular(rule: Rule, side: int, earlier: list[tuple[Rule, int]]) -> bool:
    name = _name(rule.conclusion.args[side])
    reached = _names_in(rule.conclusion.args[1 - side]) - {name}
    for _ in earlier:
        for other, k in earlier:
            if _name(other.conclusion.args[k]) in reached:
                reached |= _names_in(other.conclusion.args[1 - k])
    return name in reached and not _offsets(rule.conclusion.args[side])


def _offsets(term: Term) -> list[int]:
    arguments = term.args[1:] if term.op == "app" else ()
    indices = [arg for arg in arguments if arg.sort == "int"] or list(filter(_is_shifted, arguments[:1]))
    return [math.floor(polynomial(index).constant_term) for index in indices]


def _is_shifted(index: Term) -> bool:
    """Whether it is a real variable plus a whole number, as a round is that nobody has called whole."""
    if index.op == "add" and all(map(is_whole, index.args[1:])):
        return _is_shifted(index.args[0])
    return index.op == "var" and index.sort == "real"


def lowest_offsets(terms: Iterable[Term]) -> dict[Term, int]:
    """For each sequence, the least c for which the terms hold a member at an index t + c."""
    lowest: dict[Term, int] = {}
    for part in subterms(*terms):
        if offsets := _offsets(part):
            lowest[part.args[0]] = min(sum(offsets), lowest.get(part.args[0], sum(offsets)))
    return lowest


def unfolded(scope: Scope, term: Term) -> Fact | None:
    if term.op != "pushforward" and not (term.op in _NAMES and scope.search.unfolds):
        return None
    for rule, side in definitions(scope):
        pattern, meaning = rule.conclusion.args[side], rule.conclusion.args[1 - side]
        if pattern.op != term.op or (term.op != "pushforward" and _name(pattern) != _name(term)):
            continue
        if rule.unknowns and _goes_too_far(scope, term, pattern, meaning):
            continue
        # A family of functions may be defined with fewer arguments than it is used with.
        extra = term.args[len(pattern.args) :] if term.op == "app" else ()
        used = term.args[0](*term.args[1 : len(pattern.args)]) if extra else term
        for binding in Matcher(rule.unknowns, generic=bool(rule.free)).match(pattern, used, {}):
            if len(binding) == len(rule.unknowns) and (step := _at(scope, rule, side, binding, used)):
                return _applied(step, extra) if extra else step
    return None


def _goes_too_far(scope: Scope, term: Term, pattern: Term, meaning: Term) -> bool:
    if term.op != "app":
        return False
    recursive = term.args[0] in _names_in(meaning) or any(
        _name(rule.conclusion.args[k]) in _names_in(meaning)
        and term.args[0] in _names_in(rule.conclusion.args[1 - k])
        for rule, k in definitions(scope)
    )
    offsets = _offsets(term)
    return recursive and (not offsets or sum(offsets) <= scope.search.lowest.get(term.args[0], math.inf))


def _at(scope: Scope, rule: Rule, side: int, binding: Binding, term: Term) -> Fact | None:
    try:
        fact = rule.at(scope, binding, SIDE)
    except IllTyped:
        return None
    if fact is None:
        return None
    step = turned(fact) if side else fact
    left = step.formula.args[0]
    if left is term:
        return step
    # The match was up to arithmetic, as with x((t - 1) + 1).
    start = 2 if left.op == "pushforward" else 0
    pairs = [(a, b) for a, b in zip(term.args[start:], left.args[start:], strict=True) if a is not b]
    same = [scope.prove(eq(a, b)) if a.sort in NUMBERS else None for a, b in pairs]
    bridge = None if None in same else inside(term, same)
    return chain(bridge, step) if result(term, bridge) is left else None


def _applied(step: Fact, arguments: tuple[Term, ...]) -> Fact:
    """From f == g, f(a) == g(a)."""
    f = pattern_var("f", step.formula.args[0].sort)
    rule = leibniz(f(*arguments), f, *step.formula.args)
    return hence(rule.formula.args[1], rule, step)
