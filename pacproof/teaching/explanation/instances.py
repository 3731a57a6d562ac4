"""The values at which something that holds in general says what a step needs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws.table import instantiated
from pacproof.logic.term import TRUE, Term, all_of, implies, integer, var
from pacproof.logic.traversal import conjuncts, opened, substitute
from pacproof.logic.types import IllTyped
from pacproof.prover.rewrite.matching import Matcher
from pacproof.results import Values

_MOST_MATCHES = 2


def instances(formula: Term, free: Sequence[Term], goal: Term) -> Iterator[tuple[Values, Term, list[Term]]]:
    """Values for its "for all"s and its `free` variables, and its conclusion and conditions there."""
    for unknowns, conditions, conclusion in _clauses(formula, list(free), []):
        # A result's variables may have the goal's names, and its types may be any.
        hidden = {x: var(f"?{x.name}", x.sort) for x in unknowns}
        matcher = Matcher(list(hidden.values()), generic=bool(free))
        for binding in islice(matcher.match(substitute(conclusion, hidden), goal, {}), _MOST_MATCHES):
            clause = implies(all_of(*conditions), conclusion)
            values = {x: binding[hidden[x]] for x in unknowns if hidden[x] in binding}
            if any(clause.mentions(x) and x not in values for x in unknowns):
                continue
            whole = [integer(value) for x, value in values.items() if (x.sort, value.sort) == ("int", "real")]
            with suppress(Rejected, IllTyped):
                needs, fact = (instantiated if free else substitute)(clause, values).args
                yield tuple(values.items()), fact, [c for c in (*whole, *conjuncts(needs)) if c is not TRUE]


def _clauses(
    formula: Term, unknowns: list[Term], conditions: list[Term]
) -> Iterator[tuple[list[Term], list[Term], Term]]:
    if formula.op == "forall":
        body, x = opened(formula, [*unknowns, *conditions])
        yield from _clauses(body, [*unknowns, x], conditions)
    elif formula.op == "implies":
        yield from _clauses(formula.args[1], unknowns, [*conditions, formula.args[0]])
    elif formula.op == "and":
        for part in formula.args:
            yield from _clauses(part, unknowns, conditions)
    elif unknowns:
        yield unknowns, conditions, formula
