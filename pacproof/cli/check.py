"""`pacproof check`."""

from __future__ import annotations

import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from pacproof.cli.flags import Audit, Jobs, Json, RunCode, Seed, Timeout
from pacproof.runtime.errors import InputError

if TYPE_CHECKING:
    from pacproof.report.run import Output
    from pacproof.results import Options


def run(
    *paths: Path,
    timeout: Timeout = 60,
    jobs: Jobs = None,
    seed: Seed = 0,
    json: Json = False,
    every_step: Annotated[bool, Parameter(name="--all")] = False,
    only_refuted: bool = False,
    junit: Path | None = None,
    github: bool = False,
    watch: bool = False,
    allow_empty: bool = False,
    run_code: RunCode = False,
    cluster: str | None = None,
    cache: Path | None = None,
    no_cache: bool = False,
    audit: Audit | None = None,
) -> int:
    """Check proofs, claims, specs and papers.

    Parameters
    ----------
    paths
        Files or folders of .pac, .jsonl, .toml, LaTeX and Markdown. With none, the bundled proofs and specs.
    every_step
        List every step of a paper, with how it was read and what it uses.
    only_refuted
        Fail only for what is shown to be false, and for bad input: for CI and pre-commit.
    junit
        Also write the results to this file, as JUnit XML.
    github
        Also print GitHub Actions annotations.
    watch
        Check again whenever a file is saved, until Ctrl-C.
    allow_empty
        Succeed if the files hold nothing to check.
    cluster
        The address of a Dask scheduler to run the checks on.
    cache
        Keep certificates between runs in this folder; by default $PACPROOF_CACHE, or the user's cache.
    no_cache
        Neither read nor write the cache.
    """
    from pacproof.evidence.store import default_cache
    from pacproof.report.junit import claim
    from pacproof.report.run import Output
    from pacproof.results import Options

    if junit is not None:
        claim(junit)
    cache = None if no_cache else cache or default_cache()
    options = Options(timeout, jobs, seed, cache, cluster=cluster, **asdict(audit or Audit()))
    output = Output(json, annotate=github, every_step=every_step)
    if not watch:
        return _check(paths, options, output, junit, allow_empty, run_code, only_refuted)
    if not paths:
        raise InputError("--watch needs the files or folders to watch")
    from pacproof.checking.watching import now_and_on_change
    from pacproof.report.terminal import err

    for _ in now_and_on_change(paths):
        if err.is_terminal:
            err.clear()
        _check(paths, options, output, junit, allow_empty, run_code, only_refuted)
        err.print("Watching for changes; Ctrl-C stops.", style="dim")
    return 0


def _check(
    paths: tuple[Path, ...],
    options: Options,
    output: Output,
    junit: Path | None,
    allow_empty: bool,
    run_code: bool,
    only_refuted: bool,
) -> int:
    from pacproof.checking import runner
    from pacproof.checking.sources import gather, nothing_to_check
    from pacproof.report.junit import claim, write_junit
    from pacproof.report.run import RunReport
    from pacproof.report.terminal import with_progress
    from pacproof.results import Verdict, exit_status

    started, results, statuses = time.perf_counter(), [], set()
    try:
        if junit is not None:
            claim(junit)
        work = gather(paths, allow_empty=True, run_code=run_code, keep_going=True)
        report, items = RunReport(work, output), runner.run_items(work, options)
        for item, result in items if output.json else with_progress(items, len(work)):
            is_false = result.verdict in (Verdict.REFUTED, Verdict.FAIL)
            statuses.add(result.exit_status if not only_refuted or is_false or result.exit_status == 2 else 0)
            results += [result] if junit else []
            report.show(item, result)
        report.finish(time.perf_counter() - started)
        if not work and not allow_empty:
            raise nothing_to_check(paths)
        if junit is not None:
            write_junit(results, junit)
    except InputError as error:
        output.error(error)
        return 2
    return exit_status(statuses)
