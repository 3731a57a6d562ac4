"""What a given about every index says of the other variables."""

from collections.abc import Iterator
from itertools import permutations

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ZERO, Term
from pacproof.logic.text import index_range
from pacproof.logic.traversal import conjuncts
from pacproof.prover import facts
from pacproof.prover.arithmetic.solving import from_premises
from pacproof.prover.facts import Fact
from pacproof.prover.numeric.sampling import can_evaluate
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.instances import universals


def ordered_bounds(context: Context) -> Iterator[Fact]:
    """If some value lies between two bounds, they are in order."""
    plain = [fact for formula, fact in context.facts.items() if can_evaluate(formula)]
    for general in universals(context):
        ranged, index = index_range(general.formula), general.formula.args[1]
        if ranged is None or ranged[0].sort != "int":
            continue
        for order in _orders(ranged[2]):
            is_new = order.free and not order.mentions(index) and can_evaluate(order)
            if is_new and not from_premises(context, order, plain):
                first = facts.specialize(general, ranged[0])
                yield from filter(None, [from_premises(context, order, [first, *plain])])


def _orders(formula: Term) -> list[Term]:
    pairs = [facts.sides(part) for part in conjuncts(formula) if part.op in ORDERS]
    pairs += [(ZERO, small) for small, _ in pairs if small.op == "abs"]
    return [low <= high for (low, value), (same, high) in permutations(pairs, 2) if value is same]
