"""A paper's verdicts at its own lines, in the file:line:column form that editors follow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from pacproof.report.terminal import out, place, plain
from pacproof.results import Result, Verdict
from pacproof.runtime.errors import Span

if TYPE_CHECKING:
    from pacproof.papers.context.coverage import Paper
    from pacproof.papers.math.ambiguity import Ambiguity

_STYLES = {0: "green", 1: "bold red", 3: "bold yellow"}
_INDENT = " " * 4


def _line(console: Console, span: Span, word: str, style: str, text: str) -> None:
    console.print(Text.assemble(plain(f"{place(span)}: "), (f"{word}: ", style), plain(text)))


def reading_lines(result: Result, givens_before: Sequence[str] = ()) -> list[str]:
    """A LaTeX formula's other readings (the first is its title), and its givens if they have changed."""
    others = [text for text in dict.fromkeys(result.data.get("read_as", ())) if text != result.title]
    lines, givens = [f"or read as {text}" for text in others], result.data.get("given", [])
    if givens != list(givens_before) or (givens and not result.ok):
        lines.append(f"given {', '.join(givens) or 'nothing'}")
    return lines


def print_step(result: Result, givens_before: Sequence[str]) -> None:
    assert result.span is not None
    is_labelled = not result.id.partition("#")[0].endswith(f":{result.span.line}")
    style = "cyan" if result.verdict is Verdict.CITED else _STYLES[result.status]
    _line(out, result.span, result.label, style, result.title + f"  [{result.id}]" * is_labelled)
    for detail in (*reading_lines(result, givens_before), *result.lines):
        if detail != f"false: {result.title}":
            out.print(plain(_INDENT + detail, "dim" if result.ok else ""))


def print_coverage(paper: Paper, results: list[Result], console: Console) -> None:
    """What was not checked, what to add, and the counts. `results` are those of the paper's steps."""
    console.print()
    for gap in paper.gaps:
        if gap.kind != "error":
            _line(
                console, gap.span, gap.kind, "bold yellow" if gap.kind == "unreadable" else "cyan", gap.cause
            )
    for span, remark in paper.remarks:
        _line(console, span, "note", "cyan", remark)
    _print_ambiguities(paper, console)
    if repairs := _strongest(text for result in results for text in result.data.get("repair", ())):
        console.print("Comments to add, where they are what the paper means:")
        for text in repairs:
            console.print(plain(_INDENT + _comment(paper, f"given {text}"), "bold"))
    elif not paper.has_comments and not all(result.ok for result in results):
        example = _comment(paper, r"given 0 < \varepsilon < 1; int m")
        console.print(plain(f"The paper has no pacproof comments yet. Assumptions are written as: {example}"))
    console.print(plain(f"{place(Span(str(paper.path)))}: {_counts(paper, results)}", "bold"))


def _print_ambiguities(paper: Paper, console: Console) -> None:
    """Once for each comment that would settle some, at the first of them."""
    kinds: dict[object, list[Ambiguity]] = {}
    for ambiguity in (part for step in paper.steps for part in step.ambiguities):
        kinds.setdefault(ambiguity.comments or ambiguity, []).append(ambiguity)
    for first, *others in kinds.values():
        _line(
            console, first.span, "note", "cyan", f"{first}" + f" ({len(others)} more like it)" * bool(others)
        )
        comments = " or ".join(f"`{_comment(paper, text)}`" for text in first.comments)
        console.print(plain(f"{_INDENT}{first.rewrite}" + f", or add {comments}" * bool(comments)))


def _strongest(givens: Iterable[str]) -> list[str]:
    """Each once, and without x >= 0 where x > 0 is there too."""
    texts = dict.fromkeys(givens)
    stricter = {text: text.replace(r"\ge ", "> ").replace(r"\le ", "< ") for text in texts}
    return sorted(text for text in texts if stricter[text] == text or stricter[text] not in texts)


def _comment(paper: Paper, text: str) -> str:
    return f"<!-- pacproof: {text} -->" if paper.path.suffix.lower() == ".md" else f"% pacproof: {text}"


def _counts(paper: Paper, results: list[Result]) -> str:
    verdicts, gaps = Counter(result.label for result in results), Counter(gap.kind for gap in paper.gaps)
    cited, errors = verdicts.pop("cited", 0), gaps.pop("error", 0)
    breakdown = ", ".join(f"{count} {name}" for name, count in verdicts.most_common())
    parts = [f"{verdicts.total()} checked" + f" ({breakdown})" * bool(breakdown)]
    parts += [f"{count} {name}" for name, count in (("cited", cited), ("assumed", gaps["assumed"])) if count]
    parts += [f"{gaps['skipped']} skipped", f"{gaps['unreadable']} unreadable"]
    lost = f"; {errors} error{'s' * (errors != 1)} in the source, which may hide more" * bool(errors)
    total = len(results) + gaps.total()
    return f"{total} step{'s' * (total != 1)}: {', '.join(parts)}{lost}"
