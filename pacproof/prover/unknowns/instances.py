"""What the hypotheses that hold for every index say about the values at hand."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice, product

from pacproof.logic.relations import REFLEXIVE
from pacproof.logic.term import Term, integer
from pacproof.logic.traversal import substitute
from pacproof.logic.types import NUMBERS, is_subtype
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Ratio
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.search.context import Context
from pacproof.prover.search.matching import match

_MOST_INSTANCES = 25  # of one hypothesis, in one round


@dataclass(frozen=True)
class Scheme:
    """A universal formula: its bound variables, and the unknown values that depend on them."""

    indices: tuple[Term, ...]
    patterns: tuple[Term, ...]


@lru_cache(maxsize=1024)
def scheme_of(formula: Term) -> Scheme:
    indices: list[Term] = []
    while formula.op in ("forall", "implies"):
        indices += formula.args[1:] if formula.op == "forall" else ()
        formula = formula.args[0 if formula.op == "forall" else 1]
    patterns = [u for u in leaves(formula) if is_unknown(u) and any(map(u.mentions, indices))]
    # The same variable bound twice would be taken for one.
    return Scheme(tuple(indices), tuple(patterns) if len(set(indices)) == len(indices) else ())


def family(value: Term) -> tuple[str, str]:
    """What two values of one unknown function have in common."""
    return value.op, value.name


def universals(context: Context) -> list[Fact]:
    return [fact for formula, fact in context.facts.items() if formula.op == "forall"]


def instances(context: Context, values: Sequence[Term], *, outwards: bool) -> Iterator[Fact]:
    """Unless `outwards`, only those that bring in no other value of a function that is at hand."""
    present, moving = ({family(u) for u in values if _moves(u) >= least} for least in (False, True))
    for general in universals(context):
        scheme = scheme_of(general.formula)
        places = [dict.fromkeys(_places(context, scheme, index, values)) for index in scheme.indices]
        for binding in islice(_bindings(context, scheme, places, values), _MOST_INSTANCES):
            chosen = tuple(binding[index] for index in scheme.indices)
            brought = [_normal(context, substitute(pattern, binding)) for pattern in scheme.patterns]
            new = (u for u in brought if u not in values and u.op != "sum")
            if outwards or all(family(u) not in (moving if _moves(u) else present) for u in new):
                yield from context.collect(
                    ("instance", general, chosen), partial(at, context, general, chosen)
                )


def _moves(value: Term) -> bool:
    """A first value, such as f(0), starts no chain that could lead on to f(n)."""
    return value.op != "app" or any(place.free for place in value.args[1:])


def _bindings(
    context: Context, scheme: Scheme, places: Sequence[Iterable[Term]], values: Sequence[Term]
) -> Iterator[dict[Term, Term]]:
    """An index that never stands alone, as the weight in f(t*x + (1 - t)*y), is solved for last."""
    found = {index: own for index, own in zip(scheme.indices, places, strict=True) if own}
    missing = [index for index in scheme.indices if index not in found]
    for chosen in product(*found.values()) if len(missing) <= min(1, len(found)) else ():
        binding = dict(zip(found, chosen, strict=True))
        if not missing:
            yield binding
        for index in missing:
            yield from (binding | {index: z} for z in _weights(context, scheme, index, binding, values))


def _weights(
    context: Context, scheme: Scheme, index: Term, binding: dict[Term, Term], values: Sequence[Term]
) -> Iterator[Term]:
    for pattern, value in product(scheme.patterns, values):
        place = pattern.args[-1]
        if pattern.op == "app" and family(pattern) == family(value) and place.mentions(index):
            if index.sort != "real" or place.sort not in NUMBERS:
                continue
            with suppress(Stuck):
                line = context.normal(substitute(place, binding) - value.args[-1]).top.in_powers_of(index)
                if list(line) == [0, 1] and (z := Ratio(-line[0], line[1])).number != 1:
                    yield z.term


def at(context: Context, general: Fact, places: Sequence[Term]) -> list[Fact]:
    """The hypothesis at these indices, if they can be shown to be in its range."""
    fact: Fact | None = general
    for place in places:
        while fact is not None and fact.formula.op == "implies":
            fact = context.use(fact)
        fact = fact and facts.specialize(fact, place)
    while fact is not None and fact.formula.op == "implies":
        # A condition on unknown values is left for the solver, where it cannot be shown now.
        if (met := context.use(fact)) is None and any(map(is_unknown, leaves(fact.formula.args[0]))):
            break
        fact = met
    parts = facts.parts(fact) if fact else []
    return [part for part in parts if part.formula.op not in REFLEXIVE or len(set(part.formula.args)) > 1]


def _normal(context: Context, term: Term) -> Term:
    if term.sort in NUMBERS and term.op != "sum":
        with suppress(Stuck):
            return context.normal(term).term
    return term


def _places(context: Context, scheme: Scheme, index: Term, values: Sequence[Term]) -> Iterator[Term]:
    for pattern, value in product(scheme.patterns, values):
        if family(pattern) != family(value) or len(pattern.args) != len(value.args):
            continue
        for place in _solutions(pattern, value, index, set(scheme.indices)):
            normal = _normal(context, place)
            if is_subtype(normal.sort, index.sort) or (
                index.sort == "int" and normal.sort == "real" and context.prove(integer(normal))
            ):
                yield normal


def _solutions(pattern: Term, value: Term, index: Term, indices: set[Term]) -> Sequence[Term]:
    if binding := match(pattern, value, indices, {}):
        return [binding[index]] if index in binding and binding[index].free <= value.free else []
    if pattern.op not in ("app", "call", "sum"):
        deeper = zip(pattern.args, value.args, strict=True)
        pairs = [
            (a, b) for a, b in deeper if a.mentions(index) and (a.op, len(a.args)) == (b.op, len(b.args))
        ]
        found = [place for a, b in pairs[:1] for place in _solutions(a, b, index, indices)]
        return [place for place in found if place.free <= value.free]
    first = 2 if pattern.op == "sum" else 0
    if pattern.args[:first] != value.args[:first]:
        return []
    return [
        place
        for a, b in zip(pattern.args[first:], value.args[first:], strict=True)
        if a.sort in NUMBERS and b.sort in NUMBERS and not any(a.mentions(j) for j in indices - {index})
        for place in meeting_points(a, b, index)
    ]
