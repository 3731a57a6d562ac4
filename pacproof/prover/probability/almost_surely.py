"""What holds with probability 1, and random values that have only two values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproof.logic.build import expectation, indicator
from pacproof.logic.term import ONE, ZERO, Term, eq, negation, pattern_var
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.logic.types import NUMBERS
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.atoms import outside_binders, polynomial
from pacproof.prover.rewrite.equations import follows, leibniz
from pacproof.prover.rewrite.knowledge import bindings, gather, hypotheses, two_values
from pacproof.prover.rewrite.normalising.normal import enter, same_values
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, Theory, function_of


def is_certainty(formula: Term) -> bool:
    return formula.op == "==" and formula.args[0].op == "Pr" and formula.args[1] is ONE


def _is_under_a_mean(scope: Scope) -> bool:
    """Whether something with a binder is assumed of an outcome. Its normal form must not assume it again."""
    is_assumed = scope.about is not None and any(fact.formula.nesting for fact in scope.own)
    return is_assumed or (scope.parent is not None and _is_under_a_mean(scope.parent))


def _stated(scope: Scope, D: Term, x: Term, bodies: Sequence[Term]) -> Iterator[Fact]:
    def fits(formula: Term) -> bool:
        if not is_certainty(formula) or (chance := formula.args[0]).args[2] is not D:
            return False
        condition, outcome = chance.args[:2]
        is_known = condition.op == "integrable" and scope.search.expectations_exist
        if is_known or (condition.nesting and _is_under_a_mean(scope)):
            return False
        return outcome.sort == x.sort and condition.mentions(outcome)

    known = hypotheses(scope)
    yield from (fact for fact in list(known.ground) if fits(fact.formula))
    for rule in [rule for rule in known.rules if not rule.free and fits(rule.conclusion)]:
        for binding in bindings(scope, replace(rule, conclusion=at(rule.conclusion.args[0], x)), bodies):
            if not any(value.mentions(x) for value in binding.values()):
                yield from filter(None, [rule.at(scope, binding, SIDE)])


def _surely(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """An event has probability 1 if it follows from what has, and 0 if its complement does."""
    chance, value = goal.args
    if chance.op != "Pr" or value not in (ZERO, ONE):
        return None
    x, _, event = scope.opened(chance)
    mean = expectation(indicator(event), x, chance.args[2])
    inner = enter(scope, mean)[0]
    shown = inner.prove(
        event if value is ONE else negation(event), effort if event.nesting else min(effort, FULL)
    )
    step = shown and same_values(scope, mean, x, follows(eq(indicator(event), value), shown, hiding=[event]))
    whole = step and scope.normal(step.formula.args[1])
    return whole and follows(goal, lemma("Pr_means", function_of(chance), chance.args[2]), step, whole)


def _lists_values(scope: Scope) -> bool:
    formulas = (fact.formula for fact in scope.own)
    own = scope.remember("lists", lambda: any(p.op in ("elements", "or") for p in subterms(*formulas)))
    return own or (scope.parent is not None and _lists_values(scope.parent))


def _two_values(scope: Scope, value: Term) -> tuple[Fact, Term, Term] | None:
    for fact in gather(scope, eq(value, 0), EVIDENT):
        if (found := two_values(fact.formula)) and found[0] is value:
            return fact, found[1], found[2]
    return None


def _interpolated(scope: Scope, term: Term) -> Fact | None:
    """Any function of a value that has two values is a straight line."""
    if not _lists_values(scope):
        return None
    inner, x, body = enter(scope, term)
    for value in outside_binders(body):
        if (value is not x and value.op != "app") or not value.mentions(x) or value.sort not in NUMBERS:
            continue
        y = pattern_var("value", value.sort)
        curve = substitute(body, {value: y})
        line = polynomial(curve).in_powers_of(y)
        is_straight = max(line, default=0) <= 1 and not any(poly.mentions(y) for poly in line.values())
        if is_straight or (found := _two_values(inner, value)) is None:
            continue
        either, u, v = found
        low, high = (substitute(curve, {y: point}) for point in (u, v))
        chord = low + (high - low) * (value - u) / (v.value - u.value)
        cases = (leibniz(curve, y, value, point) for point in (u, v))
        hidden = [t for t in (body, low, high) if t.args]
        return same_values(
            scope, term, x, hence(eq(body, chord), either, *cases, theory="real", opaque=hidden)
        )
    return None


THEORY = Theory(steps={"E": [_interpolated]}, predicates={"==": _surely}, certainties=[_stated])
