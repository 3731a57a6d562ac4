"""A typed step of a written proof, with its hints."""

from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, subterms
from pacproof.prover import facts, typed
from pacproof.prover.facts import Fact
from pacproof.prover.quantifiers.guided import Guided, with_inner_rules
from pacproof.prover.quantifiers.instances import from_citation, from_recall
from pacproof.prover.search.context import Context
from pacproof.prover.tasks import Stage


def is_typed(*terms: Term) -> bool:
    """Whether they speak of more than numbers, sequences and the quantities of a class."""
    return any(part.op not in (*SCALAR_OPERATORS, "num", "var", "app", "call") for part in subterms(*terms))


def has_typed_hints(stage: Stage, goal: Term) -> bool:
    said = [part for one in stage.citations for part in (*one.problem.givens, one.problem.claim)]
    is_higher_order = any(part.op == "var" and part.sort not in _FIRST_ORDER for part in subterms(*said))
    has_laws = any(one.is_law for one in stage.citations)
    return bool(stage.recalls or has_laws or is_higher_order or (said and is_typed(goal, *said)))


_FIRST_ORDER = ("real", "int", "class")


def prove(context: Context, stage: Stage, goal: Term, effort: int, about: Term | None = None) -> Fact | None:
    """If the goal is that the step is defined, `about` is the step, which is what the hints speak of."""
    scope = typed.scope_for(context, goal)

    def read_hints() -> Guided:
        hints = list(map(from_citation, stage.citations))
        for recall in stage.recalls:
            known = [context.recall(part) for part in conjuncts(recall.formula)]
            hints += from_recall(recall, facts.together(*filter(None, known)))
        return Guided(with_inner_rules(hints), effort)

    guided = Guided(scope.remember(("hints", stage.citations, stage.recalls), read_hints).hints, effort)
    if about is not None and (more := guided.conclusions(scope, about)):
        scope = scope.knowing(*more)
    if not is_typed(goal):
        more = guided.conclusions(scope, goal if about is None else about)
        key = "citing", *(fact.formula for fact in more)
        if fact := context.remember(key, lambda: context.knowing(*more)).prove(goal, effort):
            return fact
    if fact := guided.prove(scope, goal):
        return fact
    return typed.prove(context, goal, effort) if not guided.hints else None
