"""Whether a theorem may be relied on."""

from dataclasses import replace

from pacproof.language.document import Statement, claim_statement
from pacproof.language.library import is_bundled
from pacproof.logic.term import Term
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import Span

TIMEOUT = Options.timeout
_TIE_SECONDS = 5


class Unproved(Exception):
    """A number was asked of a theorem that is not proved."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"{self.result.id} is {self.result.verdict}, so it gives no bound"


def verdict_of(statement: Statement, timeout: float = TIMEOUT) -> Result:
    """By replaying its certificates, shipped or cached, and by a search where none is good."""
    from pacproof.api import settle
    from pacproof.evidence.store import default_cache

    # The bundled `try` lines are slow, and `pacproof check` runs them.
    return settle(statement, Options(timeout, cache=default_cache(), trials=not is_bundled(statement)))


def unless_wrong(statement: Statement, timeout: float = TIMEOUT) -> Result:
    """As `verdict_of`, but a wrong theorem raises `Unproved`, even one that is expected to be wrong."""
    result = verdict_of(statement, timeout)
    if result.verdict.is_wrong:
        raise Unproved(replace(result, expected=None))
    return result


def proves(closed: Term) -> bool:
    """Whether the kernel accepts a proof of a formula without variables."""
    statement = claim_statement("tie", [], closed, Span("bound"))
    return verdict_of(statement, _TIE_SECONDS).verdict is Verdict.PROVED
