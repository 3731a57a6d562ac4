"""Where a hypothesis is harder than the goal, suppose the goal false and work on the hypothesis."""

from collections.abc import Iterator
from functools import partial

from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.atoms import has_unknowns
from pacproof.prover.search.combining import opposite
from pacproof.prover.search.context import Context
from pacproof.prover.search.goals import Goal, Move


def _difficulty(term: Term) -> int:
    parts = [part for part in subterms(term) if part.free]
    return sum(
        p.op in ("exp", "ln", "log2", "factorial") or (p.op == "pow" and bool(p.args[1].free)) for p in parts
    )


def by_contraposition(goal: Goal) -> Iterator[Move]:
    context, own = goal.context, _difficulty(goal.term)
    if context.is_contraposed or context.is_inductive:
        return
    candidates = [
        fact
        for formula, fact in context.facts.items()
        if formula.op in RELATIONS and formula.free & goal.term.free and not has_unknowns(formula)
        if _difficulty(formula) > max(0, own - 1)
    ]
    for doubted in reversed(candidates[-3:]):
        others = [fact for fact in context.facts.values() if fact is not doubted]
        supposing = Context(context.attempt, [*others, facts.assume(opposite(goal.formula))])
        supposing.is_contraposed = True
        if supposing.points.rows and supposing.allows(opposite(doubted.formula)):
            yield Move(3 if own else 1, partial(_denied, goal, supposing, doubted))


def _denied(goal: Goal, supposing: Context, doubted: Fact, effort: int) -> Fact | None:
    shown = supposing.prove(opposite(doubted.formula), effort + 1)
    return shown and hence(goal.formula, facts.discharge(shown, opposite(goal.formula)), doubted)
