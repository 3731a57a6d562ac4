"""Everything that a report shows, worked out before any page is written."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol, TypeVar

from pacproof.checking.runner import run_items
from pacproof.checking.sources import Work
from pacproof.language.document import Statement
from pacproof.logic.term import Term
from pacproof.results import Options, Result, exit_status
from pacproof.runtime.workers import GRACE_SECONDS, Lost, cores, run_limited
from pacproof.teaching.explanation.sentences import Explanation
from pacproof.teaching.explanation.steps import explanations
from pacproof.teaching.givens import Role, as_checked, role_of
from pacproof.teaching.outline import Chapter, Entry, outline, with_used_results
from pacproof.teaching.sizes import Sizes, sample_sizes
from pacproof.teaching.slack import Slack, slack_plots
from pacproof.teaching.variants import hypotheses, is_arbitrary

T = TypeVar("T")


class Progress(Protocol):
    """Passes items through, and may show how many of the total are done."""

    def __call__(self, items: Iterable[T], total: int, description: str) -> Iterator[T]: ...


@dataclass
class Study:
    chapters: list[Chapter]
    explanations: dict[Entry, list[Explanation | None]] = field(default_factory=dict)
    roles: dict[Entry, list[Role]] = field(default_factory=dict)
    slack: dict[Entry, list[Slack]] = field(default_factory=dict)
    sizes: dict[Entry, list[Sizes]] = field(default_factory=dict)

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]

    @property
    def status(self) -> int:
        return exit_status(entry.result.exit_status for entry in self.entries if entry.result is not None)


def _silently(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    return iter(items)


def check(work: Work, options: Options, progress: Progress = _silently) -> Study:
    """The verdicts, with what each step draws on."""
    everything = with_used_results(work)
    checked = run_items(everything, replace(options, explain=True))
    return Study(outline(work, progress(checked, len(everything), "checking")))


def _statements(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Statement, Result]]:
    for entry in entries:
        if isinstance(entry.item, Statement) and entry.result is not None:
            yield entry, entry.item, entry.result


def _outcomes(tasks: list[Callable[[], T]], options: Options) -> Iterator[T | Lost]:
    return run_limited(tasks, options.timeout + GRACE_SECONDS, options.jobs or cores())


def add_explanations(
    study: Study, options: Options, progress: Progress = _silently, entries: Iterable[Entry] | None = None
) -> None:
    proved = [found for found in _statements(entries or study.entries) if found[2].steps]
    tasks: list[Callable[[], list[Explanation | None]]]
    tasks = [
        partial(explanations, statement, result.steps, options.timeout) for _, statement, result in proved
    ]
    outcomes = progress(_outcomes(tasks, options), len(tasks), "explaining steps")
    for outcome, (entry, _, _) in zip(outcomes, proved, strict=True):
        study.explanations[entry] = [] if isinstance(outcome, Lost) else outcome


def add_plots(study: Study) -> None:
    study.slack = {entry: slack_plots(statement) for entry, statement, _ in _statements(study.entries)}


def add_roles(
    study: Study, options: Options, progress: Progress = _silently, entries: Iterable[Entry] | None = None
) -> None:
    """`options.effort` is the work for each hypothesis."""
    dropped = [
        (
            entry,
            given.formula,
            partial(role_of, statement, position, result, options, _beneath(entry, given.formula)),
        )
        for entry, statement, result in _statements(entries or study.entries)
        for position, given in enumerate(hypotheses(statement) if entry.holds else ())
    ]
    outcomes = progress(
        _outcomes([task for *_, task in dropped], options), len(dropped), "dropping hypotheses"
    )
    for outcome, (entry, given, _) in zip(outcomes, dropped, strict=True):
        role = Role(given, "undecided", (outcome.cause,)) if isinstance(outcome, Lost) else outcome
        study.roles.setdefault(entry, []).append(role)


def _beneath(entry: Entry, given: Term) -> list[Statement]:
    """The results under it that would have to be proved again, for a weaker hypothesis to do."""
    return [
        as_checked(statement, result)
        for _, statement, result in _statements(entry.foundations() if is_arbitrary(given) else ())
        if any(one.formula is given for one in hypotheses(statement))
    ]


def add_sizes(study: Study, options: Options, progress: Progress = _silently) -> None:
    entries = progress(study.entries, len(study.entries), "working out sample sizes")
    study.sizes = {entry: sample_sizes(entry, options) for entry in entries}
