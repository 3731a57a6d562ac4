"""The events whose probabilities a goal speaks of."""

from collections.abc import Iterator
from itertools import product

from pacproof.logic.build import expectation, indicator, lam, probability
from pacproof.logic.relations import RELATIONS, WEAK
from pacproof.logic.term import ZERO, Term, add, any_of, implies, mul, negation, placeholder
from pacproof.logic.traversal import at
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.atoms import foreign_in, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows
from pacproof.prover.rewrite.knowledge import gather, hypotheses
from pacproof.prover.rewrite.normalising.normal import enter
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, function_of, with_body
from pacproof.prover.search.combining import opposite
from pacproof.prover.sets.comparing import with_facts
from pacproof.prover.sets.linear import from_each, termwise

_MOST_EVENTS = 3


def events_in(atom: Term, x: Term) -> list[Term]:
    """If the atom is the probability that some events all hold, those events, at the outcome x."""
    if atom.op != "E" or atom.args[1].sort != x.sort:
        return []
    body = at(atom, x)
    factors = body.args if body.op == "mul" else (body,)
    return [f.args[0] for f in factors] if all(f.op == "indicator" for f in factors) else []


def rare_events(scope: Scope, goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each event whose being unlikely would help the inequality, with its outcome and its distribution."""
    if not is_comparison(goal) or goal.op == "==":
        return
    gap = facts.gap(goal)
    for atom in (atom for atom in foreign_in(gap) if atom.op == "E"):
        x, line = scope.fresh(atom.args[1].sort), polynomial(gap).in_powers_of(atom)
        if len(events := events_in(atom, x)) != 1 or max(line, default=0) != 1:
            continue
        slope, event = line[1].term, events[0]
        if scope.prove(slope <= 0, SIDE):
            yield event, x, atom.args[2]
        elif scope.prove(slope >= 0, SIDE):
            yield opposite(event) if event.op in RELATIONS else negation(event), x, atom.args[2]


def included(scope: Scope, smaller: Term, larger: Term, effort: int) -> Fact | None:
    """One probability is at most another, as its event implies the other's."""
    (x, _, event), D = scope.opened(smaller), smaller.args[2]
    tests = event, at(larger, x)
    means = [expectation(indicator(test), x, D) for test in tests]
    shown = enter(scope, *means)[0].prove(implies(*tests), effort)
    each = shown and follows(indicator(tests[0]) <= indicator(tests[1]), shown, hiding=tests)
    order = each and from_each(scope, means[0], means[1], x, each)
    laws = (lemma("Pr_means", function_of(chance), D) for chance in (smaller, larger))
    return order and follows(smaller <= larger, order, *laws)


def by_inclusion(scope: Scope, goal: Term, effort: int) -> Fact | None:
    small, large = facts.sides(goal) if goal.op in WEAK else (ZERO, ZERO)
    is_alike = small.op == large.op == "Pr" and small.args[2] is large.args[2]
    order = (
        included(scope, small, large, effort)
        if is_alike and small.args[1].sort == large.args[1].sort
        else None
    )
    return order and hence(goal, order)


def by_covering(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """One probability is at most the sum of a few others, as its event implies one of theirs."""
    small, large = facts.sides(goal) if goal.op in WEAK else (ZERO, ZERO)
    if small.op != "Pr" or large.op != "add" or len(large.args) > _MOST_EVENTS:
        return None
    if any(part.op != "Pr" or part.args[1:] != small.args[1:] for part in large.args):
        return None
    x, D = scope.opened(small)[0], small.args[2]
    events = [at(part, x) for part in large.args]
    within = included(scope, small, probability(any_of(*events), x, D), effort)
    if within is None:
        return None
    names = [placeholder(f"event{k}", function(x.sort, "bool")) for k in range(len(events))]
    chances = add(*(probability(name(x), x, D) for name in names))
    general = scope.bare().prove(probability(any_of(*(name(x) for name in names)), x, D) <= chances, FULL + 2)
    values = {name: lam(x, each) for name, each in zip(names, events, strict=True)}
    return general and hence(goal, within, facts.instance(general, values))


def _is_conditional(formula: Term) -> bool:
    return any(atom.op == "E" and atom.args[2].op == "given" for atom in foreign_in(formula))


def by_cells(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """No cell of the Venn diagram has negative probability. Of a few events, no more can be said."""
    atoms = [atom for atom in foreign_in(goal) if atom.op == "E"]
    if not atoms or not is_comparison(goal) or "cells" in scope.spent:
        return None
    x, D = scope.fresh(atoms[0].args[1].sort), atoms[0].args[2]
    own = [event for atom in atoms if atom.args[2] is D for event in events_in(atom, x)]
    known = (*gather(scope, goal, SIDE), *hypotheses(scope).ground)
    stated = [
        events_in(atom, x)
        for fact in known
        if (fact.sequent.assumptions or _is_conditional(fact.formula)) and is_comparison(fact.formula)
        for atom in foreign_in(fact.formula)
        if atom not in atoms and atom.op == "E" and atom.args[2] is D
    ]
    near = [event for events in stated if not set(events).isdisjoint(own) for event in events]
    events = list(dict.fromkeys([*own, *near]))
    others = list(dict.fromkeys(event for group in stated for event in group if event not in events))
    events += others if len(events) + len(others) <= _MOST_EVENTS else []
    if not own or not any(stated) or not 2 <= len(events) <= _MOST_EVENTS:
        return None
    found = []
    for sides in product(*((indicator(event), 1 - indicator(event)) for event in events)):
        cell = expectation(mul(*sides), x, D)
        nothing = with_body(cell, ZERO, x)
        for pair, relation in (((nothing, cell), cell >= 0), ((cell, nothing), cell <= 0)):
            if order := termwise(scope, *pair, "<=", SIDE if pair[0] is nothing else EVIDENT):
                found.append(follows(relation, order, scope.normal(nothing)))
    return with_facts(scope, goal, found, FULL, "cells")
