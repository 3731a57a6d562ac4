"""Trying a reported counterexample on another statement."""

from collections.abc import Mapping

from pacproof.language.document import Statement
from pacproof.language.formulas import parse_term
from pacproof.logic.term import Term
from pacproof.logic.traversal import substitute
from pacproof.logic.values import Undefined, holds


def point_of(statement: Statement, witness: Mapping[str, str]) -> dict[Term, Term]:
    return {part: parse_term(witness[part.name]) for part in statement.variables if part.name in witness}


def breaks(statement: Statement, witness: Mapping[str, str]) -> bool:
    """Whether the givens certainly hold at the witness and the claim fails, or one of them has no value."""
    point, problem = point_of(statement, witness), statement.problem
    whole = all(new.sort == "int" for old, new in point.items() if old.sort == "int")
    try:
        allowed = whole and all(holds(substitute(given, point)) for given in problem.givens)
        return allowed and not holds(substitute(problem.claim, point))
    except ArithmeticError as error:
        return isinstance(error, Undefined)
