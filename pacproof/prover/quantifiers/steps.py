"""A typed step of a written proof, with its hints."""

from pacproof.language.tasks import Stage
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, subterms
from pacproof.logic.types import NUMBERS, Sort, kind_of, parts
from pacproof.prover import facts, typed
from pacproof.prover.arithmetic.as_stated import directly
from pacproof.prover.facts import Fact
from pacproof.prover.quantifiers.alike import bridges
from pacproof.prover.quantifiers.guided import WORK_AN_EFFORT, Guided, is_logical, with_inner_rules
from pacproof.prover.quantifiers.instances import from_citation, from_recall
from pacproof.prover.rewrite.knowledge import is_long
from pacproof.prover.rewrite.scope import Scope
from pacproof.prover.search.context import Context

_THOROUGH = 4  # the effort from which long hypotheses are looked into
_UNTYPED = (*SCALAR_OPERATORS, "num", "var", "app", "call")


def is_typed(*terms: Term) -> bool:
    """Whether they speak of more than numbers, sequences and the quantities of a class."""
    return any(part.op not in _UNTYPED or not _is_first_order(part.sort) for part in subterms(*terms))


def _is_first_order(sort: Sort) -> bool:
    if kind_of(sort) == "function":
        return all(part in NUMBERS or kind_of(part) == "function" for part in parts(sort))
    return sort in (*NUMBERS, "bool", "class", "endless")


def has_typed_hints(context: Context, stage: Stage, goal: Term) -> bool:
    said = [part for one in stage.citations for part in (*one.problem.givens, one.problem.claim)]
    is_higher_order = any(part.op == "var" and kind_of(part.sort) == "function" for part in subterms(*said))
    has_laws = any(one.is_law for one in stage.citations)
    return bool(
        stage.recalls or has_laws or is_higher_order or (said and is_typed(goal, *said, *context.facts))
    )


def as_rewritten(context: Context, goal: Term) -> Fact | None:
    """The goal, if it is plain but for the way that the arithmetic inside its sums is written."""

    def find() -> Fact | None:
        same = [fact for fact in bridges([goal, *context.facts]) if fact.formula.nesting]
        return directly(context.knowing(*same), goal) if same else None

    return context.remember(("rewritten", goal), find) if goal.nesting else None


def _by_scalars(context: Context, more: list[Fact], goal: Term, effort: int) -> Fact | None:
    known = [part for fact in (*context.facts.values(), *more) for part in facts.parts(fact)]
    plain = {fact.formula: fact for fact in known if not is_typed(fact.formula)}
    inner = context.remember(("untyped", *plain), lambda: Context(context.attempt, plain.values()))
    with context.attempt.budget.portion(WORK_AN_EFFORT * effort):
        return inner.prove(goal, effort)
    return None


def prove(context: Context, stage: Stage, goal: Term, effort: int, about: Term | None = None) -> Fact | None:
    """If the goal is that the step is defined, `about` is the step, which is what the hints speak of."""
    fact = _in_scope(context, typed.scope_for(context, goal, defers_long=True), stage, goal, effort, about)
    if fact is not None or effort < _THOROUGH:
        return fact
    whole = typed.scope_for(context, goal)
    if _has_long(whole):
        fact = _in_scope(context, whole, stage, goal, effort, about)
    return fact or (None if stage.citations or stage.recalls else typed.prove(context, goal, effort))


def _in_scope(
    context: Context, scope: Scope, stage: Stage, goal: Term, effort: int, about: Term | None
) -> Fact | None:
    def read_hints() -> Guided:
        hints = list(map(from_citation, stage.citations))
        for recall in stage.recalls:
            known = [context.recall(part) for part in conjuncts(recall.formula)]
            hints += from_recall(recall, facts.together(*filter(None, known)))
        return Guided(with_inner_rules(hints), effort)

    guided = Guided(scope.remember(("hints", stage.citations, stage.recalls), read_hints).hints, effort)
    if about is not None and (more := guided.conclusions(scope, about)):
        scope = scope.knowing(*more)
    if fact := guided.within(scope, goal):
        return fact
    if not is_typed(goal):
        more = guided.conclusions(scope, goal if about is None else about)
        if fact := _by_scalars(context, more, goal, effort):
            return fact
    if not guided.hints and not is_logical(goal) and not (scope.search.defers_long and _has_long(scope)):
        with context.attempt.budget.portion(3 * WORK_AN_EFFORT * effort):
            if fact := typed.prove(context, goal, effort):
                return fact
    return guided.prove(scope, goal)


def _has_long(scope: Scope) -> bool:
    return any(is_long(fact.formula) for fact in scope.stated)
