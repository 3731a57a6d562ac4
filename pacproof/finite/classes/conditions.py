"""Comparisons joined by `and`, `or` and `not`, which claims have no need of but classes do."""

import re

from pacproof.language.formulas import Meaning, parse_formulas
from pacproof.language.parsing import Source
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_NESTING

_TOKENS = re.compile(r"[()]|\b(?:or|and)\b|[∨∧,]")
_NOT = re.compile(r"\s*(not\b|¬)")
_LOOSEST_FIRST = ((("or", "∨"), t.any_of), (("and", "∧", ","), t.all_of))


def parse_condition(text: str, where: str, scope: dict[str, Meaning]) -> Term:
    def part(start: int, end: int, depth: int) -> Term:
        if depth > MAX_NESTING:
            raise InputError(f"the formula is nested deeper than the limit of {MAX_NESTING}", Span(where))
        outside = _outside_brackets(text, start, end)
        for words, join in _LOOSEST_FIRST:
            if cuts := [token for token in outside if token[0] in words]:
                starts, ends = [start, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), end]
                return join(*(part(a, b, depth + 1) for a, b in zip(starts, ends, strict=True)))
        if negated := _NOT.match(text, start, end):
            return t.negation(part(negated.end(), end, depth + 1))
        if len(outside) == 2 and text[outside[0].start() : outside[1].end()] == text[start:end].strip():
            return part(outside[0].end(), outside[1].start(), depth + 1)
        try:  # padded, so that an error has its column in the whole text
            return parse_formulas(Source(" " * start + text[start:end], where), scope)[0].formula
        except InputError as error:
            raise InputError(error.message, error.span, text) from None

    text = re.sub(r"\s", " ", text)
    return part(0, len(text), 0)


def _outside_brackets(text: str, start: int, end: int) -> list[re.Match[str]]:
    """The joining words and brackets that no other bracket encloses."""
    found, depth = [], 0
    for token in _TOKENS.finditer(text, start, end):
        depth -= token[0] == ")"
        if depth == 0:
            found.append(token)
        depth += token[0] == "("
    return found
