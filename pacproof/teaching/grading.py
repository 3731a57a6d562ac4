"""Whether a submission proves an exercise as it was set.

Only the student's steps and own lemmas are taken from the submission. The results that the exercise
offers and the limit on automation are the teacher's, whatever the submission says of them.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import get_args

from pacproof.api import settle
from pacproof.checking.runner import with_dependencies
from pacproof.language.document import Automation, Document, Statement
from pacproof.language.pac import Loader
from pacproof.logic.traversal import unfold
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import InputError, Span
from pacproof.teaching.exercises import goals_of


class _NotAsSet(InputError):
    """The submission breaks a rule of the exercise."""


def grade(exercise: Document, submission: Path, options: Options) -> Iterator[Result]:
    """A result for each theorem with a hole in the exercise. Only `proved` is a pass."""
    if not (goals := goals_of(exercise)):
        raise InputError("this is not an exercise: no step is left as a hole (?)", Span(exercise.path))
    try:
        answers = Loader().load(submission)
    except InputError as error:
        yield from (_failed(goal, error) for goal in goals)
        return
    for goal in goals:
        try:
            yield settle(_as_set(_answer_to(goal, answers), goal, exercise), options)
        except _NotAsSet as error:
            yield _failed(goal, error)


def _failed(goal: Statement, error: InputError) -> Result:
    return Result(goal.id, Verdict.FAIL, title=goal.title, span=error.span, notes=(error.message,))


def _answer_to(goal: Statement, answers: Document) -> Statement:
    answer = answers.scope.get(goal.id)
    if not isinstance(answer, Statement) or answer not in answers.items:
        raise _NotAsSet(f"there is no theorem named {goal.id}", Span(answers.path))
    _require_same(answer, goal)
    return answer


def _require_same(theirs: Statement, ours: Statement) -> None:
    """Definitions are unfolded and variables carry their types, so a change in either shows."""
    if theirs.problem.givens != ours.problem.givens:
        part = "givens"
    elif theirs.problem.claim is not ours.problem.claim:
        part = "claim"
    else:
        return
    raise _NotAsSet(
        f"{ours.id} is not as set: its {part}, or a definition or a type in it, was changed", theirs.span
    )


def _as_set(answer: Statement, goal: Statement, exercise: Document) -> Statement:
    names = list(exercise.scope)
    earlier = (exercise.scope[name] for name in names[: names.index(goal.id)])
    offered = {item.id: item for item in earlier if isinstance(item, Statement) and not item.expect}
    goals = {other.id: other for other in goals_of(exercise)}
    rebuilt: dict[Statement, Statement] = {}
    for statement in with_dependencies([answer]):
        if statement.id in offered:
            _require_same(statement, offered[statement.id])
        if statement.id in offered and statement.id not in goals:
            rebuilt[statement] = offered[statement.id]
        elif statement.kind == "fact" or statement.span.file != answer.span.file:
            raise _NotAsSet(f"it cites {statement.id}, which the exercise does not offer", answer.span)
        else:
            rebuilt[statement] = _students_own(statement, goals.get(statement.id, goal), rebuilt)
    return rebuilt[answer]


def _students_own(statement: Statement, goal: Statement, rebuilt: dict[Statement, Statement]) -> Statement:
    """With the goal's limit on automation, and resting on what is already rebuilt."""
    # A step that the teacher cited stays allowed, in the theorem that has the givens it was cited under.
    citable = {unfold(step.formula) for step in goal.steps if step.cite and statement.id == goal.id}
    steps = []
    for step in statement.steps:
        if step.admitted:
            raise _NotAsSet(f"a step of {statement.id} is admitted", step.span)
        if step.cite and unfold(step.formula) not in citable:
            raise _NotAsSet(f"a step of {statement.id} is newly cited", step.span)
        references = tuple(replace(used, statement=rebuilt[used.statement]) for used in step.hints.references)
        steps.append(replace(step, hints=replace(step.hints, references=references)))
    limit = min(statement.automation, goal.automation, key=get_args(Automation).index)
    return replace(statement, steps=tuple(steps), automation=limit, expect=None, trials=())
