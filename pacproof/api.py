"""`check` and `prove` from Python."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypedDict, Unpack

from pacproof.checking import runner
from pacproof.checking.sources import Work, gather
from pacproof.language.document import Document, Statement
from pacproof.language.formulas import parse_claim
from pacproof.results import Options, Result


class Audit(TypedDict, total=False):
    """As the command's flags of the same names, except that there is no cache unless one is named."""

    cache: Path | None
    certificates: Path | None
    replay: Path | None
    second_opinion: bool
    smtlib: Path | None


def check(
    *paths: str | Path, timeout: float = 60, jobs: int | None = None, seed: int = 0, **audit: Unpack[Audit]
) -> list[Result]:
    """Check files or folders; with none, the bundled proofs and specs. Bad input raises InputError."""
    return list(runner.run(gather(paths), Options(timeout, jobs, seed, **audit)))


def prove(
    claim: str,
    *,
    given: Iterable[str] | str = (),
    integers: Iterable[str] | str = (),
    latex: bool = False,
    timeout: float = 10,
    **audit: Unpack[Audit],
) -> Result:
    """Settle one claim. Names in `integers` are integers, and the rest are real."""
    if latex:
        from pacproof.papers.context.formula import parse_latex_claim
    statement = (parse_latex_claim if latex else parse_claim)(claim, _listed(given), _listed(integers))
    return settle(replace(statement, title=str(statement.claim)), Options(timeout, **audit))


def settle(statement: Statement, options: Options) -> Result:
    """One statement's result, under the hard time limit."""
    *_, result = runner.run(Work([Document(statement.span.file, (statement,))]), options)
    return result


def _listed(texts: Iterable[str] | str) -> Iterable[str]:
    return [texts] if isinstance(texts, str) else texts
