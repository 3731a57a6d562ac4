"""`check` and `prove` from Python."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypedDict, Unpack

from pacproof.checking import runner
from pacproof.checking.sources import Work, gather
from pacproof.language.document import Document, Statement, Trial
from pacproof.language.formulas import parse_claim, parse_formulas
from pacproof.language.parsing import Source
from pacproof.results import Options, Result
from pacproof.runtime.errors import InputError


class Audit(TypedDict, total=False):
    """As the command's flags of the same names, except that there is no cache unless one is named."""

    cache: Path | None
    certificates: Path | None
    replay: Path | None
    second_opinion: bool
    smtlib: Path | None
    search: bool
    effort: float | None


def check(
    *paths: str | Path,
    timeout: float = 60,
    jobs: int | None = None,
    seed: int = 0,
    run_code: bool = False,
    **audit: Unpack[Audit],
) -> list[Result]:
    """Check files or folders; with none, the bundled proofs and specs. Bad input raises InputError."""
    return list(runner.run(gather(paths, run_code=run_code), Options(timeout, jobs, seed, **audit)))


def prove(
    claim: str,
    *,
    given: Iterable[str] | str = (),
    integers: Iterable[str] | str = (),
    fix: Iterable[str] | str = (),
    example: str = "",
    latex: bool = False,
    timeout: float = 10,
    **audit: Unpack[Audit],
) -> Result:
    """Settle one claim. A name is real unless `integers` lists it or `fix` types it, as in "S : set(int)".

    `example`, such as "x = 1/2, n = 3", shows that the givens can hold, where no such values are found.
    """
    if latex:
        from pacproof.checking.readings import latex_claim

        if fix:
            raise InputError("types cannot be declared for LaTeX, which is read as a paper would be")
        statement: Statement = latex_claim(claim, _listed(given), _listed(integers))
    else:
        statement = parse_claim(claim, _listed(given), _listed(integers), _listed(fix))
    statement = replace(statement, title=str(statement.claim))
    if example:
        statement = replace(statement, trials=(_example(example, statement),))
    return settle(statement, Options(timeout, trials=False, **audit))


def _example(text: str, statement: Statement) -> Trial:
    scope = {variable.name: variable for variable in statement.variables}
    values = []
    for equation in (given.formula for given in parse_formulas(Source(text, "example"), scope)):
        if equation.op != "==" or equation.args[0] not in statement.variables or equation.args[1].free:
            raise InputError(f"an example gives variables values, as in x = 1/2, n = 3; {equation} does not")
        if equation.args[0].sort == "int" != equation.args[1].sort:
            raise InputError(f"{equation.args[0]} is an integer, and {equation.args[1]} is not")
        values.append((equation.args[0], equation.args[1:]))
    return Trial(tuple(values), statement.span)


def settle(statement: Statement, options: Options) -> Result:
    """One statement's result, under the hard time limit."""
    *_, result = runner.run(Work([Document(statement.span.file, (statement,))]), options)
    return result


def _listed(texts: Iterable[str] | str) -> Iterable[str]:
    return [texts] if isinstance(texts, str) else texts
