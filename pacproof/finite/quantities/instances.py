"""The instances that a statement's `try` lines ask for, and its formulas at one of them."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import TypeAlias

from pacproof.kernel.laws.table import instantiated
from pacproof.language.document import Trial
from pacproof.language.quantities import QUANTITIES
from pacproof.logic import term as t
from pacproof.logic.term import BINDERS, OO, Term
from pacproof.logic.text import index_range
from pacproof.logic.traversal import substitute, subterms, unfold
from pacproof.logic.values import Undefined, bounds, value
from pacproof.runtime.budget import Unsettled
from pacproof.runtime.limits import MAX_SAMPLES

Instance: TypeAlias = Mapping[Term, Term]


def instances(trial: Trial) -> Iterator[Instance]:
    names = [variable for variable, _ in trial.values]
    for values in product(*(choices for _, choices in trial.values)):
        yield dict(zip(names, map(unfold, values), strict=True))


def instance_text(instance: Instance) -> str:
    return ", ".join(f"{variable} = {choice}" for variable, choice in instance.items())


def quantities_in(term: Term) -> list[Term]:
    """Inner ones first."""
    return [part for part in subterms(term) if _is_quantity(part)]


def _is_quantity(term: Term) -> bool:
    return term.op == "call" and term.name in QUANTITIES


def at_instance(term: Term, instance: Instance) -> Term:
    """With the values put in, and their types for the type variables."""
    return instantiated(term, dict(instance))


def grounded(term: Term, instance: Instance, exactly: Callable[[Term], Term]) -> Term:
    """The term at the instance. Each quantity is handed to `exactly`, which may put a number for it."""

    def visit(node: Term) -> Term:
        if not quantities_in(node):
            return node
        if node.op in BINDERS and any(call.mentions(node.args[1]) for call in quantities_in(node.args[0])):
            return visit(_written_out(node, visit))
        node = node.with_args(tuple(map(visit, node.args)))
        return exactly(node) if _is_quantity(node) else node

    return visit(at_instance(term, instance))


def _written_out(binder: Term, visit: Callable[[Term], Term]) -> Term:
    """A sum or a `for all`, term by term, so that its quantities have numbers for arguments."""
    ranged = (*binder.args[2:], binder.args[0]) if binder.op == "sum" else index_range(binder)
    if ranged is None or ranged[1] is None or ranged[1] is OO:
        raise Unsettled(f"{binder} has no last term")
    (first, also_first), (last, also_last) = (bounds(value(visit(end))) for end in (ranged[0], ranged[1]))
    if first != also_first or last != also_last or last - first > MAX_SAMPLES:
        raise Unsettled(f"{binder} cannot be written out")
    if first.denominator != 1 or last.denominator != 1:
        raise Undefined(binder, "its limits must be integers")
    parts = [substitute(ranged[2], {binder.args[1]: t.num(i)}) for i in range(int(first), int(last) + 1)]
    return (t.add if binder.op == "sum" else t.all_of)(*parts)
