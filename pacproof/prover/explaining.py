"""Words for a search that did not succeed."""

from collections.abc import Iterator

from pacproof.language.tasks import Task
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms, variables
from pacproof.prover.numeric.sampling import Sampler, can_evaluate
from pacproof.prover.refute.failures import readable
from pacproof.prover.refute.search import CounterexampleSearch
from pacproof.prover.search.attempt import Attempt
from pacproof.prover.search.calls import calls_in
from pacproof.prover.search.context import Context
from pacproof.prover.strategy.citing import unmet_givens
from pacproof.prover.strategy.stages import Builder
from pacproof.prover.work import WorkBudget

_LONGEST = 240
_TRIED = {
    "algebra": " and algebra, which is all that `automation algebra` allows",
    "basic": ", algebra and standard bounds, which is all that `automation basic` allows",
    "full": ", algebra, standard bounds, derivatives, cases and induction",
}


def why_it_stopped(task: Task, budget: WorkBudget) -> str:
    if budget.timed_out:
        return "the time limit struck before the search was over: with a longer one it would go further"
    return f"tried a counterexample search{_TRIED[task.automation]}"


def impasse_notes(
    task: Task, builder: Builder, attempt: Attempt, search: CounterexampleSearch
) -> Iterator[str]:
    if builder.pending is None:
        return
    position, context, goal = builder.pending
    stage = None if position is None else task.stages[position]
    if stage is None or not (goal is stage.formula or goal is stage.goal):
        yield f"could not show that every term is defined: {_short(goal)}"
        yield "hint: add that as a given, or show it first with `have`"
        return
    yield f"could not show {_short(goal)}"
    left = attempt.stuck
    if left is not None and left.size < 2 * goal.size and _seems_true(context, left):
        yield f"the simplest subgoal left open: {_short(left)}"
    # A negative margin that could not be confirmed is rounding error, as far as anyone knows.
    if (closest := search.closest_call()) and closest[0] >= 0:
        where = f" near {closest[1]}" if closest[1] else ""
        yield f"the sides came within a relative {2 * closest[0]:.2g} of each other{where}"
    for citation in stage.citations:
        for given in unmet_givens(context, citation, goal)[:1]:
            yield f"{citation.name} needs {_short(given)}, which was not shown"
    yield f"hint: {_hint(goal, bool(stage.citations))}"


def _short(term: Term) -> str:
    text = str(readable(term))
    return text if len(text) <= _LONGEST else text[:_LONGEST] + " ..."


def _seems_true(context: Context, subgoal: Term) -> bool:
    """Whether many fresh points bear it out under the step's own hypotheses, and not just in some case."""
    formulas = list(context.facts)
    own = variables(*formulas)
    if not all(map(can_evaluate, [subgoal, *formulas])) or not set(variables(subgoal)) <= set(own):
        return False
    truth = Sampler(formulas, own, [subgoal]).draw(4000, context.attempt.rng).truth(subgoal)
    return not truth.false.any() and bool(truth.plausible.sum() > 500)


def _hint(goal: Term, has_citations: bool) -> str:
    kinds = {part.op for part in subterms(goal)}
    whole = [x.name for x in variables(goal) if x.sort == "int"]
    if calls_in(goal) and not has_citations:
        return "an unknown function means nothing by itself; name the facts about it with `by`"
    if whole and kinds & {"sum", "factorial", "binom"}:
        return f"try `by induction on {whole[0]}`, with a stronger claim if need be"
    if kinds & {"abs", "min", "max", "floor", "ceil"}:
        return "try `by cases(...)` on where abs, min, max or rounding changes"
    return "split the step in a `calc` so that each link bounds one exp, ln or power"
