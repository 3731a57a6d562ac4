"""Judging a step through the cache, so that a rerun searches only where something has changed.

An `unknown` is believed, since it claims nothing. Any other verdict is reached again from the stored
answers, and the kernel checks its certificate or its counterexample anew.
"""

import hashlib
import time
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import msgspec

from pacproof.evidence import store
from pacproof.papers.judging.judgements import Judgement
from pacproof.papers.judging.questions import Question
from pacproof.results import Options, Verdict
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_text, write_whole

_RELEASE = version("pacproof")


class _Record(msgspec.Struct):
    answers: dict[str, tuple[bool, float]]
    unknown: Judgement | None


def _path(question: Question, options: Options) -> Path | None:
    """Places are left out, so that a line added above changes nothing."""
    if options.cache is None or options.replay is not None or options.search:
        return None
    step = question.step
    facts = [
        (fact.role, fact.formula, fact.source, fact.only_names, sorted(fact.letters), fact.defines)
        for fact in question.all_facts
    ]
    asked = (
        step.claim,
        step.kind,
        step.is_tentative,
        step.hints.cite,
        step.hints.cases,
        step.hints.induction,
        step.notation,
    )
    given = (
        facts,
        len(question.facts),
        sorted(question.cited),
        sorted(step.settings.items()),
        question.extent,
    )
    key = repr((asked, given, options.seed, options.timeout, options.effort, _RELEASE))
    return options.cache / "steps" / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:24]}.json"


def prune(options: Options) -> None:
    if options.cache is not None:
        store.prune(options.cache / "steps", read=_decoded)


def _decoded(content: bytes | str) -> _Record:
    try:
        return msgspec.json.decode(content, type=_Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def _load(path: Path | None) -> _Record:
    with suppress(InputError, ValueError):
        if path is not None and path.exists():
            return _decoded(read_text(path, followed=False))
    return _Record({}, None)


def recalled(question: Question, options: Options) -> Judgement | None:
    """The stored judgement, if it is `unknown`."""
    found = _load(_path(question, options)).unknown
    if found is None or found.verdict is not Verdict.UNKNOWN or found.used:
        return None
    return found if all(0 <= k < len(question.all_facts) for k in found.doubted) else None


def judged(question: Question, options: Options) -> Judgement:
    """This runs in a worker."""
    from pacproof.papers.judging.searches import Searches
    from pacproof.papers.judging.verdicts import judge

    started, path = time.process_time(), _path(question, options)
    record = _load(path)
    searches = Searches(
        question.step.id, options, dict(record.answers), is_thrifty=question.extent.has_many_steps
    )
    judgement = judge(question, searches)
    unknown = judgement if judgement.verdict is Verdict.UNKNOWN and not judgement.is_cut_short else None
    if path is not None and (new := _Record(searches.answers, unknown)) != record:
        write_whole(path, msgspec.json.encode(new), optional=True)
    problems = judgement.solver_problems if options.smtlib or options.second_opinion else ()
    return replace(judgement, seconds=time.process_time() - started, solver_problems=problems)
