"""`pacproof bound`."""

from pathlib import Path

from pacproof.cli.flags import Json, Timeout
from pacproof.runtime.errors import InputError


def run(
    *arguments: str, size: str | None = None, csv: bool = False, timeout: Timeout = 60, json: Json = False
) -> int:
    """Evaluate or invert a proved sample-size bound.

    Parameters
    ----------
    arguments
        A bound's NAME, or FILE.pac:NAME, and then key=value for its parameters. Give m and leave out eps
        or delta to solve for it. With no name, list the bounds, or compare all that apply to the values.
        A list (eps=0.1,0.05) or a range (d=1..10, eps=0.1..0.5:0.1, m=100..1e6:x10) makes a CSV table.
    size
        The theorem's variable for the sample size, if that is not m.
    csv
        Print CSV, even for a single row.
    """
    from pacproof.bounds.catalog import split_reference
    from pacproof.bounds.checked import Unproved
    from pacproof.report.bounds import print_unproved

    if csv and json:
        raise InputError("choose one of --csv and --json")
    is_named = bool(arguments) and ("=" not in arguments[0] or ".pac" in arguments[0])
    file, name = split_reference(arguments[0]) if is_named else (None, "")
    form = "json" if json else "csv" if csv else "text"
    try:
        return _answer(file, name, arguments[is_named:], size, timeout, form)
    except Unproved as error:
        print_unproved(error.result, json=json)
        return 1


def _answer(
    file: Path | None, name: str, settings: tuple[str, ...], size: str | None, timeout: float, form: str
) -> int:
    from pacproof.bounds import api
    from pacproof.bounds.settings import read_settings
    from pacproof.report import bounds as report
    from pacproof.results import exit_status

    rows, causes = read_settings(settings), list[str]()
    theorems = [] if name else api.named_bounds(file)
    if theorems and not settings:
        report.print_bounds(theorems, json=form == "json")
        return 0
    if len(theorems) > 1:
        answers, causes = api.compare(theorems, rows, timeout)
    else:
        theorem = api.theorem_named(theorems[0].name if theorems else name, file, size)
        answers = api.evaluate(theorem, rows, timeout)
    if form == "json":
        report.print_answers_as_json(answers)
    elif form == "csv" or len(rows) > 1:
        report.print_csv(answers)
    elif len(theorems) > 1:
        report.print_comparison(answers)
    else:
        report.print_answer(answers[0])
    report.print_omissions(causes)
    return exit_status(answer.result.status for answer in answers)
