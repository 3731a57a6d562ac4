"""A hint for a student who is stuck, which asks for no more than the exercise's automation can check."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from pacproof.api import settle
from pacproof.language.document import Document, Reference, Statement, Step
from pacproof.logic.traversal import unfold
from pacproof.results import Options, Result, Verdict
from pacproof.teaching.exercises import bundled_exercises, offered
from pacproof.teaching.explanation.steps import explanations

_ALLOWED = {
    "algebra": "The prover does only algebra here: name any fact about exp, ln or powers with `by`.",
    "basic": "The prover knows the standard bounds here, but not derivatives, cases or induction.",
    "full": "",
}
_EFFORT, _MOST_TRIED = 0.5, 8


def hints(document: Document, options: Options, *, more: bool = False) -> tuple[Result | None, list[str]]:
    """For the first theorem that is not yet proved; None if there is none. `more` gives a step away."""
    for theorem in document.statements:
        if not (result := settle(theorem, options)).ok:
            return result, list(_hints(theorem, result, document, replace(options, effort=_EFFORT), more))
    return None, []


def _hints(
    theorem: Statement, result: Result, document: Document, options: Options, more: bool
) -> Iterator[str]:
    steps = theorem.steps
    position = next((k for k, step in enumerate(steps) if step.span == result.span), len(steps) - 1)
    if result.verdict.is_wrong:
        yield (
            "Which hypothesis would rule those values out? Write it in place of `given ?`."
            if theorem.lacks_given
            else f"Line {steps[position].span.line} is false, so no reason can help: try those values in it."
        )
        return
    yield from filter(None, [_ALLOWED[theorem.automation]])
    step = replace(steps[position], hole=False, admitted=False)

    def proved(new: Step, freely: bool = False) -> Result | None:
        # Every other step is taken for granted, so that this one is all that is asked.
        others = [replace(other, hole=False, admitted=False, cite="taken for granted") for other in steps]
        trial = replace(theorem, steps=(*others[:position], new, *others[position + 1 :]), trials=())
        outcome = settle(
            replace(trial, automation="full") if freely else trial, replace(options, explain=True)
        )
        return outcome if outcome.verdict is Verdict.PROVED else None

    if (steps[position].hole or steps[position].admitted) and proved(step) is not None:
        yield f"The step at line {step.span.line} needs no justification: remove the mark after it."
        return
    for tool in list(offered(document, theorem).values())[-_MOST_TRIED:]:
        if proved(replace(step, hints=replace(step.hints, references=(Reference(tool),)))) is not None:
            yield f"One of the results that you may use is enough{f': write `by {tool.id}`' if more else ''}."
            return
    if (missing := _next_of_the_solution(theorem)) is not None:
        used = " and ".join(use.statement.id for use in missing.hints.references)
        idea = "; ".join(filter(None, [missing.reason, used and f"use {used}"])) or "a step of plain algebra"
        yield f"A step that helps: {idea}."
        yield f"It is: {missing.local}" if more else "Add --more to see the step itself."
    elif (full := proved(step, freely=True)) is not None:
        found = explanations(
            replace(theorem, steps=(*steps[:position], step)), full.steps[: position + 1], 10
        )[-1]
        sentences = found.sentences if found else ()
        yield from (f"Make this a step of its own: {one}" for one in sentences[: None if more else 1])
    else:
        yield "Split the step with `have` or `calc`, so that each part uses one result."


def _next_of_the_solution(theorem: Statement) -> Step | None:
    """For a bundled exercise: the first step of its solution that the student has not justified alike."""
    for exercise in bundled_exercises():
        if any(
            goal.id == theorem.id and goal.problem.claim is theorem.problem.claim for goal in exercise.goals
        ):
            solution = exercise.solved.scope[theorem.id]
            assert isinstance(solution, Statement)
            pairs = zip_longest(solution.steps, [step for step in theorem.steps if not step.hole])
            return next(
                (ours for ours, theirs in pairs if ours and (not theirs or _gist(ours) != _gist(theirs))),
                None,
            )
    return None


def _gist(step: Step) -> object:
    return unfold(step.formula), {use.statement.id for use in step.hints.references}
