"""One statement, on the legs that apply to it. This runs in a worker."""

import time
from dataclasses import replace

from pacproof.language.document import Statement
from pacproof.results import Options, ProvedInstance, Result, Verdict


def check_statement(statement: Statement, options: Options) -> Result:
    started = time.perf_counter()
    trial, has_instance = None, False
    if statement.trials and options.trials:
        from pacproof.finite.quantities.trials import Tried, try_statement

        trial = try_statement(statement, options.timeout / (1 if statement.kind == "fact" else 2))
        has_instance = (tried := trial.detail(Tried)) is not None and tried.instances > 0
    if trial is not None and trial.verdict.is_wrong:
        result = trial
    else:
        left = options.timeout - (time.perf_counter() - started)
        result = _with_trial(_symbolic_result(statement, replace(options, timeout=left), has_instance), trial)
    return replace(
        result,
        id=statement.id,
        title=statement.title,
        claim=statement.claim,
        span=result.span or statement.span,
        expected=statement.expect,
        seconds=time.perf_counter() - started,
    )


def _symbolic_result(statement: Statement, options: Options, has_instance: bool) -> Result:
    if statement.has_readings:
        from pacproof.checking.readings import check_readings

        return check_readings(statement, options, has_instance)
    from pacproof.checking.symbolic import check_symbolically

    return check_symbolically(statement, options, has_instance)


def _with_trial(result: Result, trial: Result | None) -> Result:
    if trial is None or result.detail(ProvedInstance):  # then nothing could be evaluated
        return result
    unfinished = trial.verdict is Verdict.UNKNOWN and result.verdict is Verdict.CITED
    result = result.adding(*trial.details, notes=trial.notes)
    return replace(result, verdict=Verdict.UNKNOWN) if unfinished else result
