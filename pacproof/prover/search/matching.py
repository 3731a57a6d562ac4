"""Matching a pattern against a term."""

from __future__ import annotations

from collections.abc import Mapping

from pacproof.logic.term import Term
from pacproof.logic.types import join

Binding = Mapping[Term, Term]


def match(pattern: Term, term: Term, unknowns: set[Term], binding: Binding) -> Binding | None:
    """The binding, extended so that the pattern becomes the term."""
    if pattern in unknowns:
        fits = join(pattern.sort, term.sort) is not None
        return {**binding, pattern: term} if fits and binding.get(pattern, term) is term else None
    if (pattern.op, pattern.value, len(pattern.args)) != (term.op, term.value, len(term.args)) or (
        pattern.op != "app" and pattern.name != term.name
    ):
        return None
    extended: Binding | None = binding
    for inner, target in zip(pattern.args, term.args, strict=True):
        extended = extended if extended is None else match(inner, target, unknowns, extended)
    return extended
