"""What a given about every index says of the other variables."""

from collections.abc import Iterator
from itertools import permutations

from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.term import ZERO, Term
from pacproof.logic.text import index_range
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.prover import facts
from pacproof.prover.arithmetic.solving import from_premises
from pacproof.prover.facts import Fact
from pacproof.prover.numeric.sampling import can_evaluate
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.instances import universals


def ordered_bounds(context: Context) -> Iterator[Fact]:
    """If some value lies between two bounds, they are in order."""
    plain = [fact for formula, fact in context.facts.items() if can_evaluate(formula)]
    ranges = [(general, index_range(general.formula)) for general in universals(context)]
    firsts = [(general, ranged) for general, ranged in ranges if ranged and ranged[0].sort == "int"]
    bodies = [substitute(body, {general.formula.args[1]: lo}) for general, (lo, _, body) in firsts]
    indexed = [part for _, (_, _, body) in firsts for part in conjuncts(body)]
    for order in _orders([part for body in bodies for part in conjuncts(body)], indexed):
        if order.free and can_evaluate(order) and not from_premises(context, order, plain):
            known = [facts.specialize(general, ranged[0]) for general, ranged in firsts]
            yield from filter(None, [from_premises(context, order, [*known, *plain])])


def _orders(parts: list[Term], indexed: list[Term]) -> list[Term]:
    """Only between bounds that are the same at every index."""
    written = {side for part in indexed if part.op in ORDERS for side in part.args} | {ZERO}
    links = [(*facts.sides(part), part.op in STRICT) for part in parts if part.op in ORDERS]
    links += [(ZERO, small, False) for small, _, _ in links if small.op == "abs"]
    orders = [
        low < high if first or second else low <= high
        for (low, value, first), (same, high, second) in permutations(links, 2)
        if value is same and low in written and high in written
    ]
    return list(dict.fromkeys(orders))
