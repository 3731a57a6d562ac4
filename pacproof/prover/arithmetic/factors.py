"""A product, with one of its factors replaced by a textbook bound before anything is expanded."""

from collections.abc import Iterator

from pacproof.logic.relations import ascending
from pacproof.logic.term import E, Term, apply, exp
from pacproof.logic.traversal import substitute
from pacproof.prover.facts import Fact, hence, sides
from pacproof.prover.normal.written import factors
from pacproof.prover.search.context import Context


def by_bounding_a_factor(context: Context, formula: Term, effort: int) -> Fact | None:
    small, large = sides(formula)
    parts = [part for power, part in factors(small) if power > 0 and part.free]
    if len(parts) < 2 or not any(_counts(part) for part in parts):
        return None
    for part in sorted(parts, key=lambda part: not _counts(part)):
        for bound in _bounds(part):
            larger = substitute(small, {part: bound})
            links = [apply(ascending(formula.op), larger, large), part <= bound]
            if all(map(context.allows, links)) and (shown := context.prove_all(links, effort - 1)):
                order = context.prove(small <= larger, effort)
                return order and hence(formula, shown, order)
    return None


def _counts(term: Term) -> bool:
    """Whether it is a binomial, or a sum of them. Its normal form would hide that."""
    return (term.args[0] if term.op == "sum" else term).op == "binom"


def _bounds(part: Term) -> Iterator[Term]:
    if _counts(part):
        n, k = part.args if part.op == "binom" else (part.args[0].args[0], part.args[3])
        yield from (n**k, (E * n / k) ** k, (n + 1) ** k, 2**n)
    elif part.op == "pow" and part.args[0].op == "add" and part.args[1].free:
        yield exp(part.args[1] * (part.args[0] - 1))
