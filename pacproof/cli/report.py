"""`pacproof report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from pacproof.cli.flags import Jobs, RunCode, Seed, Timeout

if TYPE_CHECKING:
    from pacproof.checking.sources import Work
    from pacproof.results import Options


def run(
    *paths: Path,
    out: Path,
    title: str | None = None,
    quick: bool = False,
    run_code: RunCode = False,
    timeout: Timeout = 60,
    given_timeout: Annotated[float, Parameter(validator=validators.Number(gt=0, lte=1_000_000))] = 1,
    jobs: Jobs = None,
    seed: Seed = 0,
) -> int:
    """Write a site of the checked proofs, or a paper with its verdicts. The status is that of `check`.

    Parameters
    ----------
    paths
        Files or folders, as for `check`. With none, the bundled proofs, specs and exercises.
    out
        The folder for index.html and the rest. Files that a report did not write are left alone.
    title
        The site's heading.
    quick
        Do not drop givens or work out sample sizes.
    given_timeout
        The work for examining a statement without one of its givens, in units of about a CPU second.
    """
    from dataclasses import replace

    from pacproof.checking.sources import gather
    from pacproof.evidence.store import default_cache
    from pacproof.report import terminal
    from pacproof.report.site.folder import Folder
    from pacproof.report.site.pages import STATIC_FILES, render
    from pacproof.results import Options, exit_status
    from pacproof.teaching import study
    from pacproof.teaching.demonstration import starved_learner
    from pacproof.teaching.exercises import bundled_exercises

    folder = Folder(out)
    folder.require_free(["index.html", *STATIC_FILES])
    folder.clear()
    work = gather(paths, run_code=run_code, keep_going=True)
    if not paths:
        work.checks.append(starved_learner())
    options = Options(timeout=timeout, jobs=jobs, seed=seed, cache=default_cache())
    papers, status = _annotated(work, options, title)
    if work.papers and not work.documents and len(work.checks) == work.unread_in_papers:
        papers = {"index.html" if k == 0 else name: page for k, (name, page) in enumerate(papers.items())}
        folder.write(papers)
        terminal.out.print(terminal.plain(f"wrote {', '.join(str(out / name) for name in papers)}"))
        return status
    found = study.check(replace(work, papers=[]), options, terminal.with_progress)
    study.add_explanations(found, options, terminal.with_progress)
    study.add_plots(found)
    if not quick:
        study.add_roles(found, replace(options, effort=given_timeout), terminal.with_progress)
        study.add_sizes(found, options, terminal.with_progress)
    heading = title or ", ".join(path.resolve().name for path in paths[:3]) or "PAC learning, checked"
    folder.write(render(found, heading, () if paths else bundled_exercises(), list(papers)) | papers)
    results = [entry.result for entry in found.entries if entry.result is not None]
    for result in results:
        if not result.ok:
            terminal.print_result(result)
    written = ", ".join(str(out / name) for name in ("index.html", *papers))
    terminal.out.print(terminal.plain(f"{len(results)} checked; wrote {written}"))
    return exit_status([found.status, status])


def _annotated(work: "Work", options: "Options", title: str | None) -> tuple[dict[str, str], int]:
    if not work.papers:
        return {}, 0
    from pacproof.report.paper.page import annotated_papers

    return annotated_papers(work.papers, options, title)
