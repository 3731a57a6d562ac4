"""What an author wants to hear: what is wrong, what is unstated, and how much was checked."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pacproof.papers.context.facts import Step
from pacproof.papers.context.scopes import Paper
from pacproof.papers.judging.judgements import PaperStep
from pacproof.results import Result, Unread, Verdict
from pacproof.runtime.errors import Span

_ORDER = ("proved", "conditional", "refuted", "undefined", "unknown", "unreadable", "cited")


@dataclass(frozen=True)
class Checked:
    step: Step
    result: Result

    @property
    def details(self) -> PaperStep:
        return self.result.detail(PaperStep) or PaperStep()

    @property
    def label(self) -> str:
        return "unreadable" if self.result.detail(Unread) else self.result.label


@dataclass
class Finding:
    """A wrong step. A slip in one line also breaks the link that leads on from it: that is its `echo`."""

    first: Checked
    echo: Checked | None = None


@dataclass
class Part:
    """A theorem with its proof, or the rest of a section."""

    heading: str
    span: Span
    steps: list[Checked] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        found: list[Finding] = []
        for one in (one for one in self.steps if one.result.verdict.is_wrong):
            if found and found[-1].echo is None and _echoes(one, found[-1].first):
                found[-1].echo = one
            else:
                found.append(Finding(one))
        return found

    @property
    def conditions(self) -> dict[str, list[Checked]]:
        """Each condition that is used and not stated, with the steps that use it."""
        users: dict[str, list[Checked]] = {}
        for one in self.steps:
            for condition in one.details.conditions:
                users.setdefault(condition, []).append(one)
        return users


def _echoes(one: Checked, before: Checked) -> bool:
    return one.step.previous == before.step.id and one.result.verdict is Verdict.REFUTED


def parts_of(paper: Paper, results: Mapping[Step, Result]) -> list[Part]:
    parts: dict[tuple[str, Span | None], Part] = {}
    for step in (step for step in paper.steps if step in results):
        part = parts.setdefault(
            (step.heading, step.heading_span), Part(step.heading, step.heading_span or step.span)
        )
        part.steps.append(Checked(step, results[step]))
    return list(parts.values())


def tally(steps: Iterable[Checked], unreadable: int = 0) -> dict[str, int]:
    counts = Counter(one.label for one in steps) + Counter(unreadable=unreadable)
    return {label: counts[label] for label in _ORDER if counts[label]}


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {label}" for label, count in counts.items())


def coverage(paper: Paper, parts: list[Part]) -> str:
    gaps = Counter(gap.kind for gap in paper.gaps)
    counts = tally((one for part in parts for one in part.steps), gaps["unreadable"])
    text = plural(sum(counts.values()), "step") + f": {counted(counts)}" * bool(counts)
    if others := {kind: gaps[kind] for kind in ("assumed", "skipped") if gaps[kind]}:
        text += f"; of the other displayed formulas, {counted(others)}"
    if gaps["error"]:
        text += f"; {plural(gaps['error'], 'error')} in the source, which may hide more"
    return text


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def lines_of(spans: Iterable[Span | None]) -> str:
    numbers = sorted({span.line for span in spans if span})
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def takes_expectations(parts: list[Part]) -> bool:
    """Whether some proof took for granted that expectations exist and that events are measurable."""
    settled = (one for part in parts for one in part.steps if one.label in ("proved", "conditional"))
    return any(one.details.is_probabilistic for one in settled)
