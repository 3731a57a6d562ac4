"""Unknown functions. A proof treats their values as variables."""

from itertools import combinations

from pacproof.logic.term import BINDERS, Term, all_of
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import NUMBERS
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.rewrites import through
from pacproof.prover.search.calls import calls_in, is_unknown
from pacproof.prover.search.context import Context
from pacproof.prover.search.matching import instances_at


def _indexed(*terms: Term) -> set[str]:
    """The functions that are applied to a bound variable."""
    binders = [part for part in subterms(*terms) if part.op in BINDERS]
    return {call.name for b in binders for call in calls_in(b.args[0]) if call.mentions(b.args[1])}


def nameable(formula: Term) -> bool:
    """Whether the formula has values of unknown functions that can stand as variables."""
    return any(call.name not in _indexed(formula) for call in calls_in(formula))


def prove_with_unknowns(context: Context, formula: Term, effort: int) -> Fact | None:
    """Values of unknown functions become variables, which the search can sample and differentiate by."""
    indexed = _indexed(formula)
    known = context.remember(("instances", *calls_in(formula)), lambda: _with_instances(context, formula))
    outside = list(subterms(formula, *(fact.formula for fact in known), under_binders=False))
    loose = [part for part in (*outside, *calls_in(formula)) if is_unknown(part)]
    calls = list(dict.fromkeys(call for call in loose if call.name not in indexed))
    if calls and not indexed:
        calls += [part for part in outside if part.op == "sum" and _indexed(part)]
    if not calls:
        return context.prove(formula, effort)
    names = {call: context.attempt.name_for(call) for call in calls}
    given, plain = context.remember(("unknowns", *calls), lambda: _renamed(context, known, names))
    shown = plain.prove(substitute(formula, names), effort)
    if shown is None:
        return None
    used = [formula for formula in plain.facts if formula in shown.sequent.assumptions]
    general = facts.discharge(shown, all_of(*used))
    instance = facts.instantiate(
        general, {x: call for call, x in names.items() if general.formula.mentions(x)}
    )
    return hence(formula, instance, *(given[formula] for formula in used))


def _with_instances(context: Context, formula: Term) -> list[Fact]:
    """The hypotheses, and what those about every index say about the values at hand."""
    known, seen = list(context.facts.values()), set()
    terms = [formula, *context.facts]
    for _ in range(2 if any(fact.op == "forall" for fact in context.facts) else 0):
        calls = [p for p in subterms(*terms, under_binders=False) if is_unknown(p) and p not in seen]
        seen.update(calls)
        found = [fact for call in calls for fact in instances_at(context, call)]
        known, terms = known + found, [fact.formula for fact in found]
    return known


def _renamed(
    context: Context, facts_at_hand: list[Fact], names: dict[Term, Term]
) -> tuple[dict[Term, Fact], Context]:
    known = list(facts_at_hand)
    for a, b in combinations(names, 2):
        classes_agree = all(x is y for x, y in zip(a.args, b.args, strict=False) if x.sort not in NUMBERS)
        if a.name == b.name and len(a.args) == len(b.args) and classes_agree:
            try:
                known += filter(None, [through(context, a, b)])
            except Stuck:
                continue
    given = {substitute(fact.formula, names): fact for fact in known}
    return given, Context(context.attempt, map(facts.assume, given))
