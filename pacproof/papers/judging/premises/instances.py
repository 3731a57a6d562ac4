"""A general fact at the terms that a step speaks of, as a reader applies a lemma or a definition."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from pacproof.logic import term as t
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term, pattern_var
from pacproof.logic.traversal import at, conjuncts, substitute
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover.rewrite.atoms import foreign_in, polynomial
from pacproof.prover.rewrite.matching import Binding, Matcher, head

_MOST_OF_A_FACT = 4


@dataclass(frozen=True)
class Instance:
    conditions: tuple[Term, ...]
    conclusion: Term

    @property
    def formula(self) -> Term:
        return t.implies(t.all_of(*self.conditions), self.conclusion) if self.conditions else self.conclusion


def instances(formula: Term, atoms: Sequence[Term], letters: Sequence[Term]) -> list[Instance]:
    """Its comparisons of numbers, at these atoms. A variable that no atom fixes is its namesake."""
    found: dict[Instance, None] = {}
    for unknowns, general in _comparisons(formula):
        namesakes = {x: y for x, name in unknowns for y in letters if y.name == name and y.sort == x.sort}
        for binding in _bindings([x for x, _ in unknowns], general.conclusion, atoms):
            values = {**namesakes, **binding}
            if all(x in values for x, _ in unknowns if general.formula.mentions(x)):
                whole = [t.integer(y) for x, y in values.items() if x.sort == "int" != y.sort]
                with suppress(IllTyped):
                    conditions = (*whole, *(substitute(c, values) for c in general.conditions))
                    found[Instance(conditions, substitute(general.conclusion, values))] = None
    return list(found)[:_MOST_OF_A_FACT]


def lower_bounds(definition: Term, call: Term) -> Iterator[Term]:
    """Where a definition with no recursion starts, for each index of the call that steps back."""
    for unknowns, general in _comparisons(definition):
        left, right = general.conclusion.args
        if head(left) != head(call) or right.mentions(call.args[0]):
            continue
        places = {x: y for x, y in zip(left.args, call.args, strict=False) if x in dict(unknowns)}
        for condition in general.conditions:
            if condition.op == "in" and condition.args[1].op == "range":
                low, x = condition.args[1].args[0], condition.args[0]
            elif condition.op == "<=":
                low, x = condition.args
            else:
                continue
            if low.op == "num" and x in places and polynomial(places[x]).constant_term < 0:
                yield places[x] >= low


def domain_at(definition: Term, call: Term) -> Iterator[Term]:
    """The condition on its real arguments under which the definition gives the call a value."""
    for unknowns, general in _comparisons(definition):
        left = general.conclusion.args[0]
        if head(left) == head(call):
            pairs = zip(left.args, call.args, strict=False)
            places = {x: y for x, y in pairs if x in dict(unknowns) and x.sort == "real"}
            waiting = frozenset().union(*(x.free for x, _ in unknowns if x not in places))
            own = (
                c for c in general.conditions if c.free.isdisjoint(waiting) and any(map(c.mentions, places))
            )
            yield t.all_of(*(substitute(condition, places) for condition in own))


@lru_cache(maxsize=1024)
def _comparisons(formula: Term) -> tuple[tuple[tuple[tuple[Term, str], ...], Instance], ...]:
    """Each with its variables and their letters."""

    def walk(
        part: Term, unknowns: tuple[tuple[Term, str], ...], conditions: tuple[Term, ...]
    ) -> Iterator[tuple[tuple[tuple[Term, str], ...], Instance]]:
        if part.op == "forall":
            x = pattern_var(str(len(unknowns)), part.args[1].sort)
            yield from walk(at(part, x), (*unknowns, (x, part.letter)), conditions)
        elif part.op == "implies":
            yield from walk(part.args[1], unknowns, (*conditions, *conjuncts(part.args[0])))
        elif part.op == "and":
            for each in part.args:
                yield from walk(each, unknowns, conditions)
        elif part.op in RELATIONS and part.args[0].sort in NUMBERS:
            yield unknowns, Instance(conditions, part)

    return tuple(walk(formula, (), ()))


def _bindings(unknowns: Sequence[Term], conclusion: Term, atoms: Sequence[Term]) -> Iterator[Binding]:
    matcher = Matcher(unknowns)
    patterns = [atom for atom in foreign_in(conclusion) if matcher.open_in(atom, {})]

    def matches(pattern: Term, binding: Binding) -> Iterator[Binding]:
        alike = (atom for atom in atoms if head(atom) == head(pattern))
        return (found for atom in alike if (found := next(matcher.match(pattern, atom, binding), None)))

    if not patterns:
        yield {}
    for first in sorted(patterns, key=lambda pattern: -len(matcher.open_in(pattern, {}))):
        for binding in matches(first, {}):
            for other in patterns:
                binding = (
                    next(matches(other, binding), binding) if matcher.open_in(other, binding) else binding
                )
            yield binding
