"""A paper's verdicts at the terminal, in the file:line:column form that editors follow.

By default they fit one screen: the steps that look wrong, the conditions that are never stated, and how
much was checked.
"""

from collections.abc import Iterator, Mapping

from rich.console import Console
from rich.text import Text

from pacproof.papers.context.facts import Step
from pacproof.papers.context.scopes import Paper
from pacproof.report.paper import findings
from pacproof.report.paper.findings import Checked, Finding, Part, counted, lines_of, plural, tally
from pacproof.report.terminal import place, plain
from pacproof.results import Result
from pacproof.runtime.errors import Span

_STYLES = {"proved": "green", "refuted": "bold red", "undefined": "bold red", "cited": "cyan"}
_STYLES |= {"conditional": "yellow", "unknown": "bold yellow", "unreadable": "bold yellow"}
_INDENT = " " * 4
_SCREEN = 36  # lines
_IN_FULL = 4  # findings, after which each has one line
_WITH_CONDITIONS = 8  # theorems
_WIDTH = 140  # of a formula that is not a finding
GRANTED = "Expectations are taken to exist, and events to be measurable."


def print_paper(paper: Paper, results: Mapping[Step, Result], console: Console, *, everything: bool) -> None:
    parts = findings.parts_of(paper, results)
    conditions = list(_conditions(parts, None if everything else _WITH_CONDITIONS))
    if everything:
        lines = [*_every_step(paper, parts), *conditions]
    else:
        lines = [*_wrong_steps(parts), *conditions]
        lines += _the_rest(paper, parts, _SCREEN - len(lines))
    if findings.takes_expectations(parts):
        lines.append(plain(GRANTED, "dim"))
    lines.append(plain(f"{place(Span(str(paper.path)))}: {findings.coverage(paper, parts)}", "bold"))
    if not everything and (paper.gaps or any(not one.result.ok for part in parts for one in part.steps)):
        lines.append(
            plain("--all lists every step, and `pacproof report` shows them beside the text.", "dim")
        )
    for line in lines:
        console.print(line)


def _located(span: Span, label: str, text: str, width: int | None = _WIDTH) -> Text:
    text = " ".join(text.split())
    text = text if width is None or len(text) <= width else text[: width - 3] + "..."
    return Text.assemble(plain(f"{place(span)}: "), (f"{label}: ", _STYLES.get(label, "cyan")), plain(text))


def _heading(part: Part) -> Iterator[Text]:
    if part.heading:
        yield plain(part.heading, "bold underline")


def _wrong_steps(parts: list[Part]) -> Iterator[Text]:
    shown = 0
    for part in (part for part in parts if part.findings):
        yield from _heading(part)
        for finding in part.findings:
            shown += 1
            yield from _finding(finding, in_full=shown <= _IN_FULL)
        yield Text()


def _finding(finding: Finding, *, in_full: bool) -> Iterator[Text]:
    one = finding.first
    if not in_full:
        yield _located(one.step.span, one.label, _mend(one) or one.step.source)
        return
    yield _located(one.step.span, one.label, one.step.source, None)
    yield from (plain(_INDENT + line) for line in _why_wrong(one))
    if finding.echo is not None:
        yield plain(f"{_INDENT}line {finding.echo.step.span.line}, which goes on from it, is false too")


def _mend(one: Checked) -> str:
    change = one.details.change
    return f"it holds with {change[1]} in place of {change[0]}" if change else ""


def _why_wrong(one: Checked) -> list[str]:
    values = ", ".join(f"{name} = {value}" for name, value in one.details.values)
    return [line for line in (values and f"at {values}", *one.result.notes, _mend(one)) if line]


def _conditions(parts: list[Part], most: int | None) -> Iterator[Text]:
    unstated = [part for part in parts if part.conditions]
    if not unstated:
        return
    yield plain("Conditions that are used and not stated", "bold underline")
    for part in unstated[:most]:
        users = (one.step.span for steps in part.conditions.values() for one in steps)
        text = "; ".join(part.conditions)
        text = text if most is None or len(text) <= _WIDTH else text[: _WIDTH - 3] + "..."
        where = f"{part.heading}, {lines_of(users)}" if part.heading else lines_of(users)
        yield Text.assemble(plain(f"{_INDENT}{where}: "), plain(text, "yellow"))
    if most is not None and len(unstated) > most:
        yield plain(f"{_INDENT}and in {plural(len(unstated) - most, 'other place')}")
    yield Text()


def _the_rest(paper: Paper, parts: list[Part], room: int) -> list[Text]:
    """Each open step if they all fit, or else the counts for each theorem if those do."""
    listed: list[Text] = []
    for part in parts:
        if steps := [one for one in part.steps if one.label in ("unknown", "unreadable")]:
            listed += [*_heading(part), *(_located(one.step.span, one.label, _open(one)) for one in steps)]
    listed += [_located(gap.span, gap.kind, gap.cause) for gap in paper.gaps if gap.kind == "unreadable"]
    listed += [_located(span, "note", remark) for span, remark in paper.remarks]
    table = [
        plain(f"{place(part.span)}: {part.heading or 'the text'}: {counted(tally(part.steps))}")
        for part in parts
    ]
    fitting = next((lines for lines in (listed, table) if len(lines) < room), [])
    return [*fitting, Text()] if fitting else []


def _open(one: Checked) -> str:
    return f"it needs {one.details.needs}" if one.details.needs else "; ".join(one.result.notes)


def _every_step(paper: Paper, parts: list[Part]) -> Iterator[Text]:
    for part in parts:
        yield from _heading(part)
        for one in part.steps:
            yield _located(one.step.span, one.label, one.step.source, None)
            yield from (plain(_INDENT + line, "dim" if one.result.ok else "") for line in _account(one))
        yield Text()
    others = [_located(gap.span, gap.kind, gap.cause, None) for gap in paper.gaps if gap.kind != "error"]
    others += [_located(span, "note", remark, None) for span, remark in paper.remarks]
    yield from [*others, Text()] if others else []


def _account(one: Checked) -> Iterator[str]:
    details, result = one.details, one.result
    for position, text in enumerate(details.read_as):
        yield f"{'or ' * bool(position)}read as {text}"
    if result.verdict.is_wrong:
        yield from _why_wrong(one)
        return
    if details.conditions:
        yield f"if {'; '.join(details.conditions)}"
    if details.needs:
        yield f"it needs {details.needs}"
    yield from result.notes
    for kind, words in (("assumed", "from"), ("unchecked", "resting on the unchecked")):
        if spans := [part.span for part in result.rests_on if part.kind == kind]:
            yield f"{words} {lines_of(spans)}"
    for part in (part for part in result.rests_on if part.kind == "cited"):
        yield f"{'from' if part.id == result.id else 'resting on'} {part.source}"
