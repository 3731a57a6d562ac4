"""The assumption that an author left unsaid, such as eps > 0, when that is all a counterexample exploits.

Only customary assumptions are tried, and one is suggested only once the step is proved with it.
"""

import re
import time
from collections.abc import Mapping
from dataclasses import replace

from pacproof.checking.symbolic import check_symbolically
from pacproof.language.document import Given, Statement, claim_statement
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, substitute, subterms, variables
from pacproof.papers.judging.witnesses import breaks
from pacproof.results import Options, Verdict

_SMALL = re.compile(r"(eps|delta|alpha|beta|gamma|eta|p|q)(?![A-Za-z])")
_COUNT = re.compile(r"([dijkKmnNtT]|card)(?![A-Za-z])")
_OF_INTEGERS = ("sum", "binom", "factorial")
_SECONDS_A_TRY = 1.5


def suggest_givens(statement: Statement, witness: Mapping[str, str], seconds: float, seed: int) -> list[Term]:
    """As few and as weak assumptions as were found to make the statement true; none if none were."""
    deadline = time.perf_counter() + seconds

    def repaired(extra: list[Term]) -> bool:
        mended, left = _assuming(statement, extra), deadline - time.perf_counter()
        return not breaks(mended, witness) and proves(mended, min(_SECONDS_A_TRY, left), seed)

    found = next((bundle for bundle in _bundles(statement) if repaired(bundle)), [])
    for part in reversed(found[:]):
        without = [other for other in found if other is not part]
        weaker = [
            t.apply(part.op + "=", *part.args) if other is part else other
            for other in found
            if part.op in "<>"
        ]
        found = next((fewer for fewer in (without, weaker) if fewer and repaired(fewer)), found)
    return found


def _bundles(statement: Statement) -> list[list[Term]]:
    names = statement.variables
    stated = [part for given in statement.problem.givens for part in conjuncts(given)]
    whole = list(map(t.integer, _undeclared_integers(statement)))
    small = [name for name in names if _SMALL.match(name.name)]
    counts = [name for name in names if _COUNT.match(name.name)]
    positive = [*whole, *(name > 0 for name in names)]
    usual = [*positive, *(name < 1 for name in small), *(name >= 1 for name in counts)]
    bundles = [
        positive,
        usual,
        [*usual, *(t.integer(name) for name in counts if name.sort != "int")],
        [*positive, *(name < 1 for name in names)],
        [*positive, *(name > 1 for name in names)],
    ]
    unsaid = [tuple(part for part in dict.fromkeys(bundle) if _is_unsaid(part, stated)) for bundle in bundles]
    return [list(bundle) for bundle in dict.fromkeys(unsaid) if bundle]


def _is_unsaid(assumption: Term, stated: list[Term]) -> bool:
    """To tighten a bound that the author chose, or to pin a variable against one, would hide a real slip."""
    if assumption.op == "integer":
        return True
    name, limit = assumption.args
    for part in stated:
        if part.op in ("<", "<=", ">", ">=") and name in part.args and len(part.free) == 1:
            is_lower = (part.op[0] == ">") == (part.args[0] is name)
            same_side = is_lower == (assumption.op[0] == ">")
            only_excludes_the_end = (
                same_side and limit in part.args and "=" in part.op and "=" not in assumption.op
            )
            if (same_side or limit in part.args) and not only_excludes_the_end:
                return False
    return True


def _undeclared_integers(statement: Statement) -> list[Term]:
    """The real variables in the limits of sums, in binomials and in factorials."""
    parts = subterms(statement.problem.claim, *statement.problem.givens)
    counted = [part.args[2:] if part.op == "sum" else part.args for part in parts if part.op in _OF_INTEGERS]
    return [name for name in variables(*(term for args in counted for term in args)) if name.sort == "real"]


def _assuming(statement: Statement, extra: list[Term]) -> Statement:
    whole = {part.args[0]: t.var(part.args[0].name, "int") for part in extra if part.op == "integer"}
    formulas = [*(part for part in extra if part.op != "integer"), *statement.problem.givens]
    givens = [Given(substitute(formula, whole), statement.span) for formula in formulas]
    changed = claim_statement(
        statement.id, givens, substitute(statement.problem.claim, whole), statement.span
    )
    return changed if whole else replace(changed, steps=statement.steps)


def proves(statement: Statement, seconds: float, seed: int) -> bool:
    """A side question: it leaves no certificate, and nothing in the cache."""
    return (
        seconds > 0 and check_symbolically(statement, Options(seconds, seed=seed)).verdict is Verdict.PROVED
    )
