"""Everything that a report shows, worked out before any page is written."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from pacproof.checking.runner import run_items
from pacproof.checking.sources import Work
from pacproof.language.document import Statement
from pacproof.learners.universal.experiment import Step, parity, schedule_trace
from pacproof.results import Options, exit_status
from pacproof.teaching.givens import Role, hypotheses, roles
from pacproof.teaching.outline import Chapter, Entry, outline, with_used_results
from pacproof.teaching.sizes import Sizes, sample_sizes
from pacproof.teaching.slack import Slack, slack_plots

# Passes items through, and may show how many of the total are done.
Progress: TypeAlias = Callable[[Iterable[Any], int, str], Iterator[Any]]


@dataclass
class Study:
    chapters: list[Chapter]
    roles: dict[Entry, list[Role]] = field(default_factory=dict)
    slack: dict[Entry, list[Slack]] = field(default_factory=dict)
    sizes: dict[Entry, list[Sizes]] = field(default_factory=dict)
    schedule: list[Step] = field(default_factory=list)

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]

    @property
    def status(self) -> int:
        return exit_status(entry.result.exit_status for entry in self.entries if entry.result is not None)


def _silently(items: Iterable[Any], total: int, description: str) -> Iterator[Any]:
    return iter(items)


def check(work: Work, options: Options, progress: Progress = _silently) -> Study:
    """The verdicts, with each step's lemma instances."""
    everything = with_used_results(work)
    checked = run_items(everything, replace(options, explain=True))
    return Study(outline(work, progress(checked, len(everything), "checking")))


def add_plots(study: Study) -> None:
    entries = study.entries
    study.slack = {entry: slack_plots(entry.item) for entry in entries if isinstance(entry.item, Statement)}
    if any(entry.result is not None and "measurements" in entry.result.data for entry in entries):
        study.schedule = schedule_trace(parity)


def add_roles(study: Study, options: Options, progress: Progress = _silently) -> None:
    total = sum(len(hypotheses(entry)) for entry in study.entries)
    for entry, role in progress(roles(study.entries, options), total, "dropping givens"):
        study.roles.setdefault(entry, []).append(role)


def add_sizes(study: Study, options: Options) -> None:
    study.sizes = {entry: sample_sizes(entry, options) for entry in study.entries}
