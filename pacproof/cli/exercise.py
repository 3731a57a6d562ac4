"""`pacproof exercise` and its subcommands."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from pacproof.cli.flags import Jobs, Json, Timeout
from pacproof.runtime.errors import InputError, Span

run = App(name="exercise", help="List, start, make and grade exercises, and get hints.")


@run.command(name="list")
def list_exercises(*, json: Json = False) -> int:
    """List the bundled exercises, from easy to hard, and then those on the structure of proofs."""
    from pacproof.report.exercises import print_exercises
    from pacproof.teaching.exercises import bundled_exercises

    print_exercises(bundled_exercises(), json)
    return 0


@run.command
def start(name: str, *, out: Path | None = None) -> int:
    """Copy a bundled exercise to work on.

    Parameters
    ----------
    name
        Its name or number.
    out
        The new file; NAME.pac by default.
    """
    from pacproof.teaching.exercises import find_exercise

    exercise = find_exercise(name)
    _write_new(out or Path(f"{exercise.name}.pac"), exercise.source)
    return 0


@run.command
def hint(file: Path, *, more: bool = False, timeout: Timeout = 60) -> int:
    """Give a hint for the first theorem of your file that is not yet proved.

    Parameters
    ----------
    more
        Give away the next step.
    """
    from pacproof.evidence.store import default_cache
    from pacproof.language.pac import Loader
    from pacproof.report.exercises import print_hints
    from pacproof.results import Options
    from pacproof.teaching.hints import hints

    print_hints(*hints(Loader().load(file), Options(timeout, cache=default_cache()), more=more))
    return 0


@run.command
def solution(name: str) -> int:
    """Print a bundled exercise's solution."""
    from pacproof.teaching.exercises import find_exercise

    print(find_exercise(name).solution, end="")
    return 0


@run.command
def make(
    name: str,
    *paths: Path,
    out: Path,
    holes: Annotated[list[int] | None, Parameter(name="--hole")] = None,
    bare: bool = False,
    automation: Literal["algebra", "basic", "full"] | None = None,
    timeout: Timeout = 10,
) -> int:
    """Make an exercise from a theorem of a .pac file.

    Parameters
    ----------
    name
        The theorem.
    paths
        Where to find it. With none, in the bundled proofs.
    out
        The new file, which holds all that the theorem uses.
    holes
        A step to leave open, counted from 1; repeatable. Every step by default.
    bare
        Remove the steps too, and leave only the claim.
    automation
        How much the prover may do for the student.
    """
    from pacproof.language.pac import Loader
    from pacproof.report.terminal import err, plain
    from pacproof.results import Options
    from pacproof.teaching.finding import find_result
    from pacproof.teaching.setting import doubts, make_exercise

    theorem, scope = find_result(name, paths)
    text = make_exercise(theorem, scope, holes=holes or (), bare=bare, automation=automation)
    exercise = Loader().read(text, out)
    _write_new(out, text)
    for doubt in doubts(exercise, scope, Options(timeout=timeout)):
        err.print(plain(f"warning: {doubt}", "yellow"))
    return 0


@run.command
def grade(
    exercise: str, *submissions: Path, timeout: Timeout = 60, jobs: Jobs = None, json: Json = False
) -> int:
    """Check that submissions prove the statement as set, with nothing admitted or newly cited.

    Parameters
    ----------
    exercise
        The .pac file as it was set, or a bundled exercise's name or number.
    submissions
        Students' .pac files.
    """
    from pacproof.language.pac import Loader
    from pacproof.report.exercises import print_grade
    from pacproof.results import Options, exit_status
    from pacproof.teaching import grading
    from pacproof.teaching.exercises import find_exercise

    as_set = Loader().load(Path(exercise)) if Path(exercise).suffix else find_exercise(exercise).document
    if not submissions:
        raise InputError("name the submissions to grade, after the exercise")
    if missing := [path for path in submissions if not path.is_file()]:
        raise InputError("no such file", Span(str(missing[0])))
    statuses = []
    for path in submissions:
        results = list(grading.grade(as_set, path, Options(timeout=timeout, jobs=jobs)))
        print_grade(path, results, json)
        statuses += [result.status for result in results]
    return exit_status(statuses)


def _write_new(path: Path, text: str) -> None:
    from pacproof.report.terminal import out, plain
    from pacproof.runtime.files import write_whole

    if path.exists() or path.is_symlink():
        raise InputError("the file exists already; choose another with --out", Span(str(path)))
    write_whole(path, text)
    out.print(plain(f"wrote {path}; `pacproof check {path}` shows the open goals"))
    out.print(plain(f"if you are stuck, try `pacproof exercise hint {path}`", "dim"))
