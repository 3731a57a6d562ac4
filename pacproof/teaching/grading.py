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
from pacproof.finite.quantities.instances import instance_text, instances
from pacproof.language.document import Automation, Definition, Document, Given, Statement, closed
from pacproof.language.pac import Loader
from pacproof.logic.relations import RELATIONS
from pacproof.logic.traversal import conjuncts, substitute, subterms, unfold
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import InputError, Span
from pacproof.sample_size.conditions import truth
from pacproof.teaching.exercises import goals_of, offered

_SIMPLE, _LONGEST_HYPOTHESIS = {"var", "num", "add", "mul", "neg", "div", *RELATIONS}, 7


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
            answer = _answer_to(goal, answers)
            result = settle(_as_set(answer, goal, exercise), options)
            yield result.adding(notes=_differences_from_check(answer, goal, exercise, answers, result))
        except _NotAsSet as error:
            yield _failed(goal, error)


def _differences_from_check(
    answer: Statement, goal: Statement, exercise: Document, answers: Document, result: Result
) -> Iterator[str]:
    """Why `pacproof check` on the submission may say something else."""
    needed = with_dependencies([answer])
    own = [one for one in needed if one is answer or one.id not in offered(exercise, goal)]
    if not result.ok and (freer := [one.id for one in own if _level(one) > _level(goal)]):
        yield (
            f"it was graded with `automation {goal.automation}`, as set; add that line to "
            f"{', '.join(freer)}, and `pacproof check` will agree"
        )
    if answer.expect is not None:
        yield f"`expect {answer.expect}` counts for nothing here, although `pacproof check` obeys it"
    if result.ok and _tried(answer) != _tried(goal):
        yield "its own `try` lines were not run, although `pacproof check` runs them"
    if result.ok and (
        idle := [one.id for one in answers.statements if one not in needed and _is_new(one, exercise)]
    ):
        yield f"not used, and so not graded, although `pacproof check` checks them: {', '.join(idle)}"


def _level(statement: Statement) -> int:
    return get_args(Automation).index(statement.automation)


def _tried(statement: Statement) -> list[object]:
    return [trial.values for trial in statement.trials]


def _is_new(statement: Statement, exercise: Document) -> bool:
    original = exercise.scope.get(statement.id)
    return not isinstance(original, Statement) or original.problem != statement.problem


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
    givens = theirs.problem.givens
    if ours.lacks_given:
        added = [given for given in theirs.givens if unfold(given.formula) not in ours.problem.givens]
        _require_fair(added, ours)
        givens = tuple(given for given in givens if given in ours.problem.givens)
    if givens != ours.problem.givens:
        part = "givens"
    elif theirs.problem.claim is not ours.problem.claim:
        part = "claim"
    else:
        return
    raise _NotAsSet(
        f"{ours.id} is not as set: its {part}, or a definition or a type in it, was changed", theirs.span
    )


def _require_fair(added: list[Given], goal: Statement) -> None:
    """A supplied hypothesis is simple, is not the claim, and keeps the cases that the exercise tries."""
    for given in added:
        for part in conjuncts(unfold(given.formula)):
            is_simple = part.size <= _LONGEST_HYPOTHESIS and all(p.op in _SIMPLE for p in subterms(part))
            if not is_simple or part.free - {key for x in goal.variables for key in x.free}:
                raise _NotAsSet(
                    f"the hypothesis {part} is not a short comparison of the variables", given.span
                )
            for instance in (one for trial in goal.trials for one in instances(trial)):
                if not truth(substitute(part, instance)):
                    cause = f"the hypothesis {part} is too strong: it rules out {instance_text(instance)}"
                    raise _NotAsSet(cause, given.span)


def _as_set(answer: Statement, goal: Statement, exercise: Document) -> Statement:
    tools, goals = offered(exercise, goal), goals_of(exercise)
    rebuilt: dict[Statement, Statement] = {}
    for statement in with_dependencies([answer]):
        original = goal if statement is answer else tools.get(statement.id)
        if original is not None:
            _require_same(statement, original)
        if original is not None and original not in goals:
            rebuilt[statement] = original
        elif statement.kind == "fact" or statement.span.file != answer.span.file:
            raise _NotAsSet(f"it cites {statement.id}, which the exercise does not offer", answer.span)
        else:
            _require_same_definitions(statement, exercise)
            rebuilt[statement] = _students_own(statement, original, goal, rebuilt)
    return rebuilt[answer]


def _require_same_definitions(statement: Statement, exercise: Document) -> None:
    """A folded name looks the same in a formula whatever it means."""
    for step in statement.steps:
        for theirs, _ in step.hints.definitions:
            ours = exercise.scope.get(theirs.name)
            if isinstance(ours, Definition) and ours.equation != theirs.equation:
                raise _NotAsSet(f"the definition of {theirs.name} is not as set", theirs.span)


def _students_own(
    statement: Statement, original: Statement | None, goal: Statement, rebuilt: dict[Statement, Statement]
) -> Statement:
    """Resting on what is already rebuilt. A new lemma has the goal's limit, whatever its name."""
    # A step that the teacher cited stays allowed, in the theorem that has the givens it was cited under.
    citable = {unfold(closed(s.scope, s.formula)) for s in (original.steps if original else ()) if s.cite}
    steps = []
    for step in statement.steps:
        if step.admitted:
            raise _NotAsSet(f"a step of {statement.id} is admitted", step.span)
        if step.cite and unfold(closed(step.scope, step.formula)) not in citable:
            raise _NotAsSet(f"a step of {statement.id} is newly cited", step.span)
        references = tuple(replace(used, statement=rebuilt[used.statement]) for used in step.hints.references)
        steps.append(replace(step, hints=replace(step.hints, references=references)))
    limit = min(statement, original or goal, key=_level).automation
    trials = original.trials if original else ()
    return replace(statement, steps=tuple(steps), automation=limit, expect=None, trials=trials)
