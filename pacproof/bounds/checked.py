"""Whether a theorem may be relied on."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from pacproof.language.document import Document, Statement, claim_statement
from pacproof.language.library import is_bundled
from pacproof.logic.term import Term
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import Span

TIMEOUT = Options.timeout
_TIE_SECONDS = 5
# The bundled theorems that the kernel has accepted in this process. An edited file gives new statements.
_replayed: WeakKeyDictionary[Statement, Result] = WeakKeyDictionary()


class Unproved(Exception):
    """A number was asked of a theorem that is not proved."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"{self.result.id} is {self.result.verdict}, so it gives no bound"


def verdict_of(statement: Statement, timeout: float = TIMEOUT) -> Result:
    """By replaying its certificates, shipped or cached, and by a search where none is good."""
    return verdicts_of([statement], timeout)[statement]


def verdicts_of(statements: Sequence[Statement], timeout: float) -> dict[Statement, Result]:
    """In one run, so that a lemma that several share is replayed once."""
    from pacproof.checking.runner import run_items
    from pacproof.checking.sources import Work
    from pacproof.evidence.store import default_cache

    found = {statement: _replayed[statement] for statement in statements if statement in _replayed}
    if waiting := [statement for statement in statements if statement not in found]:
        # The bundled `try` lines are slow, and `pacproof check` runs them.
        options = Options(timeout, cache=default_cache(), trials=not all(map(is_bundled, waiting)))
        for item, result in run_items(Work([Document(waiting[0].span.file, tuple(waiting))]), options):
            if isinstance(item, Statement):
                found[item] = result
                if result.verdict is Verdict.PROVED and is_bundled(item):
                    _replayed[item] = result
    return found


def unless_wrong(result: Result) -> Result:
    """A wrong theorem raises `Unproved`, even one that is expected to be wrong."""
    if result.verdict.is_wrong:
        raise Unproved(replace(result, expected=None))
    return result


def proves(closed: Term) -> bool:
    """Whether the kernel accepts a proof of a formula without variables."""
    statement = claim_statement("tie", [], closed, Span("bound"))
    return verdict_of(statement, _TIE_SECONDS).verdict is Verdict.PROVED
