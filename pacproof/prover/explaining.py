"""Words for a search that did not succeed."""

from collections.abc import Iterator

import numpy as np

from pacproof.logic.term import Term
from pacproof.logic.traversal import substitute, subterms, variables
from pacproof.prover.refute.counterexamples import Hunter
from pacproof.prover.refute.failures import readable
from pacproof.prover.refute.interpretation import calls_in
from pacproof.prover.search.attempt import Attempt, OutOfTime
from pacproof.prover.search.citing import unmet_givens
from pacproof.prover.search.stages import Builder
from pacproof.prover.tasks import Task

_LONGEST = 240


def impasse_notes(task: Task, builder: Builder, attempt: Attempt, hunter: Hunter) -> Iterator[str]:
    yield "tried a counterexample search, algebra, standard bounds, derivatives, cases and induction"
    if builder.pending is None:
        return
    position, context, goal = builder.pending
    stage = None if position is None else task.stages[position]
    if stage is None or goal is not stage.formula:
        yield f"could not show that every term is defined: {_short(goal)}"
        yield "hint: add that as a given, or show it first with `have`"
        return
    yield f"could not show {_short(goal)}"
    if attempt.stuck is not None and attempt.stuck[1].size < 2 * goal.size:
        yield f"the simplest subgoal left open: {_short(substitute(attempt.stuck[1], attempt.named_calls))}"
    yield from _closest_call(hunter)
    try:
        for citation in stage.citations:
            for given in unmet_givens(context, citation, goal)[:1]:
                yield f"{citation.name} needs {_short(given)}, which was not shown"
    except (OutOfTime, RecursionError):
        pass
    yield f"hint: {_hint(goal, bool(stage.citations))}"


def _short(term: Term) -> str:
    text = str(readable(term))
    return text if len(text) <= _LONGEST else text[:_LONGEST] + " ..."


def _closest_call(hunter: Hunter) -> Iterator[str]:
    points = hunter.closest
    if points is not None and points.rows and np.isfinite(margin := hunter.margins(points)[0]):
        place = ", ".join(f"{readable(x)} = {float(c.value[0]):.4g}" for x, c in points.columns.items())
        where = f" near {place}" if place else ""
        if margin < 0:
            yield f"in floating point it looks false{where}, but that could not be confirmed"
        else:
            yield f"the sides came within a relative {2 * margin:.2g} of each other{where}"


def _hint(goal: Term, has_citations: bool) -> str:
    kinds = {part.op for part in subterms(goal)}
    whole = [x.name for x in variables(goal) if x.sort == "int"]
    if calls_in(goal) and not has_citations:
        return "an unknown function means nothing by itself; name the facts about it with `by`"
    if whole and kinds & {"sum", "factorial", "binom"}:
        return f"try `by induction on {whole[0]}`, with a stronger claim if need be"
    if kinds & {"abs", "min", "max", "floor", "ceil"}:
        return "try `by cases(...)` on where abs, min, max or rounding changes"
    return "split the step in a `calc` so that each link bounds one exp, ln or power, or raise --timeout"
