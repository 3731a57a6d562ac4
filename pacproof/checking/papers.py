"""Checks a paper's steps, each after those that it may use, so that no proof is circular or uses a slip."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from pacproof.evidence.second_opinion import export, with_second_opinion
from pacproof.evidence.store import plain_name
from pacproof.papers.context.facts import Fact, Gap, Step
from pacproof.papers.context.scopes import Paper
from pacproof.papers.judging import memory
from pacproof.papers.judging.judgements import Judgement
from pacproof.papers.judging.questions import Question, Questions
from pacproof.results import Assumption, Check, Options, Result, Unread, Verdict, settled_check, unread_result
from pacproof.runtime.workers import GRACE_SECONDS, TIMED_OUT, Lost, Workers, cores, open_workers

_QUOTED = 100


def unread(paper: Paper) -> list[Check]:
    """What could not be read, as results that never pass for success."""
    return [
        settled_check(unread_result(_name(gap), gap.span, gap.cause, gap.kind))
        for gap in paper.gaps
        if gap.kind == "unreadable" or gap.kind == "error"
    ]


def _name(gap: Gap) -> str:
    return str(replace(gap.span, file=Path(gap.span.file).name))


def check_papers(papers: Sequence[Paper], options: Options) -> Iterator[tuple[Step, Result]]:
    """Each step's result, in the order of the text."""
    memory.prune(options)
    with closing(_Pool(options, sum(len(paper.steps) for paper in papers))) as pool:
        for paper in papers:
            yield from _PaperCheck(paper, pool, options).results()


class _Pool:
    """Workers that start only when some step needs one."""

    def __init__(self, options: Options, steps: int) -> None:
        self._options, self._jobs = options, max(1, min(options.jobs or cores(), steps))
        self._workers: Workers | None = None

    def judge(self, questions: Iterable[Question]) -> Iterator[Judgement | Lost]:
        options = self._options
        if self._workers is None:
            import pacproof.papers.judging.verdicts  # noqa: F401  (once here, and not in every forked worker)

            self._workers = open_workers(self._jobs, None if options.replay else options.cluster)
        tasks: Iterator[Callable[[], Judgement]] = (partial(memory.judged, one, options) for one in questions)
        yield from self._workers.run(tasks, options.timeout + GRACE_SECONDS)

    def close(self) -> None:
        if self._workers is not None:
            self._workers.close()


class _PaperCheck:
    def __init__(self, paper: Paper, pool: _Pool, options: Options) -> None:
        self._paper, self._pool, self._options = paper, pool, options
        self._questions = Questions(paper)
        self._steps = self._questions.steps
        self._results: dict[str, Result] = {}
        self._barred: dict[str, set[Fact]] = {}  # for each step, what would close a circle

    def results(self) -> Iterator[tuple[Step, Result]]:
        asked = [self._question(step) for step in self._in_order()]
        known = [memory.recalled(one, self._options) for one in asked]
        judged = self._pool.judge(one for one, old in zip(asked, known, strict=True) if old is None)
        waiting = deque(self._paper.steps)
        for one, old in zip(asked, known, strict=True):
            self._results[one.step.id] = self._result(*self._without_slips(one, old or next(judged)))
            while waiting and waiting[0].id in self._results:
                yield waiting[0], self._results[waiting.popleft().id]

    def _question(self, step: Step) -> Question:
        barred = self._barred.get(step.id, set())
        return self._questions.about(step, lambda fact: fact in barred or self._is_wrong(fact))

    def _is_wrong(self, fact: Fact) -> bool:
        return any(self._results[name].verdict.is_wrong for name in fact.steps if name in self._results)

    def _in_order(self) -> list[Step]:
        """As in the text, but with a theorem's conclusion after the proof that it may use."""
        done: dict[str, Step] = {}
        started: set[str] = set()
        stack = [(step, False) for step in reversed(self._paper.steps)]
        while stack:
            step, expanded = stack.pop()
            if expanded:
                done[step.id] = step
            elif step.id not in started:
                started.add(step.id)
                scope = self._questions.scope(step)
                circular = {fact for fact in scope if any(n in started and n not in done for n in fact.steps)}
                self._barred[step.id] = circular
                names = (name for fact in scope if fact not in circular for name in fact.steps)
                needed = [self._steps[name] for name in names if name in self._steps and name not in started]
                stack += [(step, True), *((other, False) for other in needed)]
        return list(done.values())

    def _without_slips(self, asked: Question, outcome: Judgement | Lost) -> tuple[Question, Judgement | Lost]:
        """A step was judged before the verdicts on its premises were in. One that is wrong is taken away."""
        if isinstance(outcome, Lost) or outcome.verdict.is_wrong or outcome.unreadable:
            return asked, outcome
        is_open = outcome.verdict is Verdict.UNKNOWN
        if not any(map(self._is_wrong, asked.facts if is_open else (asked.facts[k] for k in outcome.used))):
            return asked, outcome
        asked = self._question(self._steps[asked.step.id])
        return asked, memory.recalled(asked, self._options) or next(self._pool.judge([asked]))

    def _result(self, asked: Question, outcome: Judgement | Lost) -> Result:
        step, options = asked.step, self._options
        result = Result(step.id, Verdict.UNKNOWN, title=step.source, span=step.span)
        if isinstance(outcome, Lost):
            return replace(result, notes=(outcome.cause,), seconds=options.timeout * (outcome == TIMED_OUT))
        if outcome.unreadable:
            return replace(result, notes=outcome.notes, details=(Unread("unreadable"),))
        used = [asked.facts[k] for k in outcome.used]
        cited = [Assumption(step.id, "cited", step.hints.cite, step.span)] if step.hints.cite else []
        result = replace(
            result,
            verdict=outcome.verdict,
            seconds=outcome.seconds,
            witness=outcome.witness,
            notes=(*outcome.notes, *(_doubt(asked.all_facts[k], outcome) for k in outcome.doubted)),
            uses=tuple(dict.fromkeys(name for fact in used for name in fact.steps)),
            rests_on=tuple(dict.fromkeys([*cited, *(part for fact in used for part in self._trust(fact))])),
            details=(outcome.details,),
        )
        if options.smtlib is not None:
            export(outcome.solver_problems, options.smtlib, plain_name(step.id))
        if options.second_opinion and outcome.solver_problems:
            checked = with_second_opinion(result, outcome.solver_problems, options.timeout)
            return replace(checked, title=result.title, span=result.span)
        return result

    def _trust(self, fact: Fact) -> Iterator[Assumption]:
        """What a proof takes on trust by using the fact."""
        place = f"{Path(fact.span.file).name}:{fact.span.line}"
        if fact.role in ("hypothesis", "definition"):
            yield Assumption(place, "assumed", fact.source, fact.span)
            return
        if not fact.steps or any(name not in self._results for name in fact.steps):
            yield Assumption(place, "unchecked", fact.source, fact.span)
            return
        for result in map(self._results.__getitem__, fact.steps):
            if result.verdict not in (Verdict.PROVED, Verdict.CITED):
                yield Assumption(result.id, "unchecked", result.title, result.span)
            else:
                # A result's own hypotheses were met where it was applied.
                yield from (a for a in result.rests_on if fact.role != "result" or a.kind != "assumed")


def _doubt(fact: Fact, outcome: Judgement) -> str:
    words = " ".join(fact.source.split())
    words = words if len(words) <= _QUOTED else words[: _QUOTED - 3] + "..."
    how = "could not be tested on it" if outcome.verdict.is_wrong else "may supply what is missing"
    return f"line {fact.span.line} {how}: {words}"
