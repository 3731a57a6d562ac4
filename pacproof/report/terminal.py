"""Results and errors for people at a terminal. Users' text is never read as markup."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from pacproof.results import NoInstance, Result, Verdict
from pacproof.runtime.errors import InputError, Span

T = TypeVar("T")

_MARKS = {0: ("✓", "green"), 1: ("✗", "bold red"), 3: ("?", "bold yellow")}
_INDENT = " " * 12
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT = 100
_SECONDS_BETWEEN_LOG_LINES = 15


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, which here means that something is refuted."""
        self.quiet = True
        raise BrokenPipeError


out = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def plain(text: str, style: str = "") -> Text:
    """Text from a user's file, with control characters made harmless."""
    return Text(_CONTROL.sub("�", text), style)


def _one_line(text: str) -> str:
    """A name with a line break in it could pass for another result."""
    return text.replace("\n", " ")


def place(span: Span) -> str:
    """file:line:column, from the working folder if the file is under it."""
    return str(replace(span, file=span.file.removeprefix(os.getcwd() + os.sep)))


def print_result(result: Result, *, located: bool = True) -> None:
    mark, style = ("·", "cyan") if result.verdict is Verdict.CITED and result.ok else _MARKS[result.status]
    line = Text.assemble((f"{mark} {result.label:<10}", style), plain(_one_line(result.id), "bold"))
    if result.title:
        line.append(plain(f"  {_one_line(result.title)}"))
    if result.expected is not None:
        line.append(" (as expected)" if result.ok else f" (expected {result.expected})", "dim")
    out.print(line)
    if located and not result.ok and result.span:
        out.print(plain(f"{place(result.span)}: {result.label}: {_one_line(result.id)}"))
    for detail in result.lines:
        out.print(plain(_INDENT + detail, "dim" if result.ok else ""))


class Tally:
    """Prints results under their files' names, and then one line for the run."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._file = ""

    def show(self, result: Result) -> None:
        if result.span and result.span.file != self._file:
            gap, self._file = "\n" * bool(self._file), result.span.file
            out.print(plain(gap + place(Span(self._file)), "underline"))
        print_result(result)
        if result.expected is not None and result.status != 3:
            self._counts["wrong as expected" if result.ok else "not as expected"] += 1
        else:
            self._counts[result.label + " with no known instance" * bool(result.detail(NoInstance))] += 1

    def finish(self, seconds: float) -> None:
        counts = ", ".join(f"{count} {name}" for name, count in self._counts.most_common())
        out.print(f"\n{self._counts.total()} checked in {seconds:.1f} s: {counts}", style="bold")


def with_progress(items: Iterable[T], total: int, description: str = "checking") -> Iterator[T]:
    """A bar below the output on a terminal. Elsewhere, a line on standard error now and then."""
    if not out.is_terminal:
        due = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES
        for done, item in enumerate(items, 1):
            if time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES
                err.print(f"{description}: {done} of {total}", style="dim")
            yield item
        return
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    # No refresh thread: workers are forked while the bar is up.
    with Progress(*columns, console=out, transient=True, auto_refresh=False) as progress:
        task = progress.add_task(description, total=total)
        progress.refresh()
        for item in items:
            progress.update(task, advance=1, refresh=True)
            yield item


def print_error(error: InputError) -> None:
    where = f"{place(error.span)}: " if error.span else ""
    err.print(Text.assemble(plain(where), ("error: ", "bold red"), plain(error.message)))
    if error.source_line and error.span and error.span.column:
        start = max(0, error.span.column - _EXCERPT // 2) if len(error.source_line) > _EXCERPT else 0
        err.print(plain("  " + error.source_line[start : start + _EXCERPT].replace("\t", " ")))
        err.print(" " * (error.span.column + 1 - start) + "^", style="bold red")
