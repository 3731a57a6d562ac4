"""The symbolic leg for one statement: what was found, as a result."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from pacproof.evidence.library import applied_by
from pacproof.evidence.provenance import provenance
from pacproof.evidence.second_opinion import export, with_second_opinion
from pacproof.evidence.settling import Finding, settle
from pacproof.evidence.store import file_stem
from pacproof.finite.quantities.instances import at_instance, instances
from pacproof.language.document import Statement
from pacproof.language.tasks import Stage, Task, step_id, task_for
from pacproof.logic.term import all_of
from pacproof.logic.traversal import conjuncts
from pacproof.logic.types import NUMBERS
from pacproof.prover.outcomes import Failure, Impasse, Proof
from pacproof.prover.refute.failures import readable
from pacproof.results import (
    Assumption,
    NoInstance,
    Options,
    ProvedInstance,
    Refutation,
    Result,
    StepResult,
    Verdict,
)

NO_POINT = (
    "no point that satisfies the givens was found, so this may hold only vacuously; supply one with a line "
    "`try x in {1/2}, n in {3}` in a .pac file, or with `prove --example 'x = 1/2, n = 3'`"
)
_MOST_EXAMPLES = 8


def check_symbolically(statement: Statement, options: Options, has_instance: bool = False) -> Result:
    """`has_instance` says that values are already known that satisfy the givens."""
    task, deadline = task_for(statement), time.monotonic() + options.timeout
    supplied = cache(lambda: has_instance or _example_holds(statement, options))
    finding = settle(statement.id, task, statement.kind == "fact", options, supplied)
    result = _result(statement, finding, options)
    if not has_instance and supplied.cache_info().currsize and supplied():
        result = result.adding(
            ProvedInstance(), notes=["the givens are proved at the values of its try line"]
        )
    problems = finding.solver_problems() if options.smtlib or options.second_opinion else []
    if options.smtlib is not None:
        export(problems, options.smtlib, file_stem(statement.id, task))
    if options.second_opinion and problems:
        return with_second_opinion(result, problems, deadline - time.monotonic())
    return result


def _example_holds(statement: Statement, options: Options) -> bool:
    """Whether the kernel proves the givens at one of the first instances of the `try` lines."""
    brief = replace(options, timeout=options.timeout / (2 * _MOST_EXAMPLES))
    for example in islice((one for trial in statement.trials for one in instances(trial)), _MOST_EXAMPLES):
        claim = at_instance(all_of(*statement.problem.givens), example)
        if isinstance(settle(statement.id, Task((), (Stage(claim),), claim), False, brief).outcome, Proof):
            return True
    return False


def _result(statement: Statement, finding: Finding, options: Options) -> Result:
    outcome = finding.outcome
    if outcome is None:
        return Result(
            statement.id, Verdict.CITED, rests_on=(Assumption(statement.id, "cited", statement.cite),)
        )
    if isinstance(outcome, Failure):
        return failure_result(statement, outcome)
    if isinstance(outcome, Impasse):
        span = statement.span if outcome.stage is None else statement.steps[outcome.stage].span
        steps = _steps_up_to(statement, outcome.stage or 0, Verdict.UNKNOWN)
        notes = (
            outcome.notes
            if finding.givens_witnessed
            else (*outcome.notes, "no point that satisfies the givens was found")
        )
        return Result(statement.id, Verdict.UNKNOWN, span=span, notes=notes, steps=steps)
    if outcome.is_contradiction:
        return Result(statement.id, Verdict.VACUOUS, notes=("the givens contradict each other",))
    result = _proved(statement, outcome, options)
    return result if finding.givens_witnessed else result.adding(NoInstance(), notes=[NO_POINT])


def failure_result(statement: Statement, failure: Failure) -> Result:
    verdict = Verdict.UNDEFINED if failure.undefined else Verdict.REFUTED
    witness = {x.name: "0" for x in statement.variables if x.sort in NUMBERS} | failure.witness
    span, culprit = statement.span, readable(failure.culprit)
    if failure.given is not None:
        span = statement.givens[failure.given].span
    elif failure.stage is not None:
        span, written = statement.steps[failure.stage].span, statement.steps[failure.stage].formula
        culprit = written if len(conjuncts(written)) == 1 else culprit
    notes = (failure.undefined or f"false: {culprit}", failure.sides)
    steps = () if failure.stage is None else _steps_up_to(statement, failure.stage, verdict)
    result = Result(statement.id, verdict, span=span, witness=witness, steps=steps)
    remarks = tuple(filter(None, (failure.undefined, failure.sides)))
    return result.adding(Refutation(culprit, remarks, failure.model), notes=filter(None, notes))


def _steps_up_to(statement: Statement, position: int, there: Verdict) -> tuple[StepResult, ...]:
    # Only the kernel's acceptance of the whole makes any step "proved".
    return tuple(StepResult(there if k == position else Verdict.UNKNOWN) for k in range(len(statement.steps)))


def _proved(statement: Statement, proof: Proof, options: Options) -> Result:
    trusted, notes = [], []
    for position, step in enumerate(statement.steps):
        if step.hole or step.admitted:
            trusted.append(Assumption(step_id(statement, position), "admitted", str(step.span)))
            notes.append(
                f"{'open goal' if step.hole else 'admitted'} at line {step.span.line}: {step.formula}"
            )
        elif step.cite:
            trusted.append(Assumption(step_id(statement, position), "cited", step.cite))
    names = {reference.id for reference in statement.references}
    return Result(
        statement.id,
        Verdict.UNKNOWN if notes else Verdict.PROVED,
        span=next((step.span for step in statement.steps if step.hole or step.admitted), None),
        notes=(*notes, *(f"applies {name}" for name in applied_by(proof.theorem))),
        uses=tuple(name for name in proof.theorem.cited if name in names),
        rests_on=tuple(trusted),
        steps=tuple(_explained_steps(statement, proof)) if options.explain else (),
    )


def _explained_steps(statement: Statement, proof: Proof) -> Iterator[StepResult]:
    for step, drawn in zip(statement.steps, provenance(task_for(statement), proof.certificate), strict=True):
        if step.hole or step.admitted or step.cite:
            yield StepResult(Verdict.CITED if step.cite else Verdict.UNKNOWN, assumed=drawn.assumed)
        else:
            yield drawn
