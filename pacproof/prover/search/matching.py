"""Finding the instances of a general fact that bear on some terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import join
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.search.context import Context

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


def instances_at(context: Context, call: Term) -> Iterator[Fact]:
    """What the hypotheses that hold for every index say about this value of an unknown function."""
    for general in (fact for fact in context.facts.values() if fact.formula.op == "forall"):
        body, index = general.formula.args
        patterns = [part for part in subterms(body) if part.op == call.op and part.name == call.name]
        pairs = (pair for pattern in patterns for pair in zip(pattern.args, call.args, strict=False))
        places = (
            place
            for inner, target in pairs
            if not target.mentions(index)
            for place in meeting_points(inner, target, index)
        )
        for place in dict.fromkeys(context.normal(place).term for place in places):
            if place.sort == "int" or index.sort != "int":
                instance = facts.specialize(general, place)
                conclusion = context.use(instance)
                yield from facts.parts(conclusion) if conclusion else ()
