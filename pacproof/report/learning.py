"""A run of the universal learner, for a terminal and as JSON."""

import time
from collections.abc import Iterable

from rich.live import Live
from rich.text import Text

from pacproof.learners.universal.search import Progress
from pacproof.learners.universal.supervision import Job, Report
from pacproof.report.terminal import err, out, plain

_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BETWEEN_LOG_LINES = 5.0


def follow(reports: Iterable[Report]) -> Report:
    """Show progress on standard error, in place on a terminal and now and then elsewhere; give the last."""
    pause = _SECONDS_BETWEEN_FRAMES if err.is_terminal else _SECONDS_BETWEEN_LOG_LINES
    report, due = Report(), time.monotonic() + pause
    # No refresh thread and no redirection: the worker is forked while this is up.
    live = Live(console=err, transient=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False)
    with live:
        for report in reports:
            if time.monotonic() >= due:
                due, line = time.monotonic() + pause, Text(_how_far(report.progress), "dim")
                if err.is_terminal:
                    live.update(line, refresh=True)
                else:
                    err.print(line)
    return report


def _how_far(progress: Progress) -> str:
    return (
        f"reached program {progress.reached:,}; {progress.live:,} live, "
        f"{progress.samples:,} samples, {progress.steps:,} steps"
    )


def print_report(job: Job, report: Report, seconds: float) -> None:
    if report.program is None:
        out.print(Text.assemble(("? not learned  ", "bold yellow"), plain(report.reason or "")))
        out.print(f"  {_how_far(report.progress)}")
        return
    out.print(Text.assemble(("✓ learned  ", "green"), plain(report.program, "bold")))
    out.print(f"  index    {report.index:,}")
    out.print(
        f"  samples  {report.progress.samples:,} drawn; it fits the first m(index) = {report.required:,}"
    )
    out.print(f"  promise  error below {job.eps} on this distribution, except with probability {job.delta}")
    out.print(f"  work     {report.progress.steps:,} steps in {seconds:.1f} s")
    for bits, label in report.predictions.items():
        answer = "unknown: the program has not halted" if label is None else label
        out.print(f"  {bits or repr(bits)} -> {answer}")


def as_json(report: Report, seconds: float) -> dict[str, object]:
    return {
        "learned": report.program is not None,
        "index": report.index,
        "program": report.program,
        "samples": report.progress.samples,
        "required": report.required,
        "predictions": report.predictions,
        "reason": report.reason,
        "reached": report.progress.reached,
        "live": report.progress.live,
        "steps": report.progress.steps,
        "seconds": round(seconds, 4),
    }
