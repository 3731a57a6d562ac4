"""Checks everything in order, with the results that it uses, and passes assumptions down."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from pacproof.checking.sources import Work
from pacproof.checking.statement import check_statement
from pacproof.evidence.store import prune
from pacproof.language.document import Statement
from pacproof.results import Check, Details, Options, Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_SECONDS
from pacproof.runtime.workers import GRACE_SECONDS, TIMED_OUT, Lost, cores, run_limited

if TYPE_CHECKING:
    from pacproof.papers.context.facts import Step


@dataclass(frozen=True)
class Blocked(Details):
    """The results at the bottom of a proof that do not hold, with their verdicts."""

    causes: tuple[tuple[str, Verdict], ...]


def run(work: Work, options: Options) -> Iterator[Result]:
    """A result for each statement, each check and then each step of a paper, in the order of the files."""
    for _, result in run_items(work, options):
        yield result


def run_items(work: Work, options: Options) -> Iterator[tuple["Statement | Check | Step", Result]]:
    """As `run`, with the statement, check or step that each result is about."""
    _require_sane(options)
    if options.cache is not None:
        prune(options.cache)
    asked = work.statements
    needed = with_dependencies(asked)
    pooled = [check for check in work.checks if not check.own_workers]
    tasks: list[Callable[[], Result]] = [partial(check_statement, s, options) for s in needed]
    tasks += [partial(check.run, options) for check in pooled]
    used = {reference for statement in needed for reference in statement.references}
    shown = set(asked)
    settled: dict[Statement, Result] = {}
    with closing(_outcomes(tasks, options)) as outcomes:
        for statement in needed:
            result = _inherit(statement, _or_unknown(statement, next(outcomes), options), settled)
            if statement in used:
                settled[statement] = result
            if statement in shown or not result.ok:
                yield statement, result
        for check in pooled:
            yield check, _or_unknown(check, next(outcomes), options)
    for check in work.checks:
        if check.own_workers:
            yield check, check.run(options)
    if work.papers:
        from pacproof.checking.papers import check_papers

        yield from check_papers(work.papers, options)


def with_dependencies(statements: Iterable[Statement]) -> list[Statement]:
    """The statements and all that their hints name, each after what it uses."""
    ordered: dict[Statement, None] = {}
    stack = [(statement, False) for statement in reversed(list(statements))]
    while stack:
        statement, expanded = stack.pop()
        if expanded:
            ordered[statement] = None
        elif statement not in ordered:
            stack += [(statement, True), *((used, False) for used in reversed(statement.references))]
    return list(ordered)


def _require_sane(options: Options) -> None:
    if not 0 < options.timeout <= MAX_SECONDS:  # also refuses nan, with which nothing would be stopped
        raise InputError(
            f"timeout must be above 0 and at most {MAX_SECONDS:,} seconds, not {options.timeout}"
        )
    if options.effort is not None and not 0 < options.effort <= MAX_SECONDS:
        raise InputError(f"effort must be above 0 and at most {MAX_SECONDS:,}, not {options.effort}")
    if options.jobs is not None and options.jobs < 1:
        raise InputError(f"jobs must be at least 1, not {options.jobs}")


def _outcomes(tasks: list[Callable[[], Result]], options: Options) -> Generator[Result | Lost, None, None]:
    jobs = max(1, min(options.jobs or cores(), len(tasks)))
    cluster = None if options.replay else options.cluster  # the certificates are on this machine
    yield from run_limited(tasks, options.timeout + GRACE_SECONDS, jobs, cluster)


def _or_unknown(item: Statement | Check, outcome: Result | Lost, options: Options) -> Result:
    if isinstance(outcome, Result):
        return outcome
    seconds = options.timeout if outcome == TIMED_OUT else 0.0
    lost = Result(
        item.id, Verdict.UNKNOWN, title=item.title, span=item.span, seconds=seconds, notes=(outcome.cause,)
    )
    if isinstance(item, Check):
        return replace(lost, leg=item.leg)
    return replace(lost, expected=item.expect, claim=item.claim)


def _inherit(statement: Statement, result: Result, settled: dict[Statement, Result]) -> Result:
    """A proof holds only as far as the results that it uses do."""
    used = [settled[reference] for reference in statement.references if reference.id in result.uses]
    rests_on = tuple(dict.fromkeys([*(a for other in used for a in other.rests_on), *result.rests_on]))
    result = replace(result, rests_on=rests_on)
    doubtful = [other for other in used if other.verdict not in (Verdict.PROVED, Verdict.CITED)]
    if result.verdict not in (Verdict.PROVED, Verdict.VACUOUS) or not doubtful:
        return result
    own = (other.detail(Blocked) or Blocked(((other.id, other.verdict),)) for other in doubtful)
    blocked = Blocked(tuple(dict.fromkeys(cause for one in own for cause in one.causes)))
    notes = (f"it rests on {name}, which is {verdict}" for name, verdict in blocked.causes)
    return replace(result.adding(blocked), verdict=Verdict.UNKNOWN, notes=(*notes, *result.notes))
