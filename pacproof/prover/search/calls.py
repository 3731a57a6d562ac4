"""The numbers that unknown functions give."""

from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import NUMBERS


def calls_in(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms) if is_unknown(part)]


def is_unknown(term: Term) -> bool:
    return term.op in ("call", "app") and term.sort in NUMBERS
