"""How laws are stated."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from pacproof.kernel.certificate import require
from pacproof.logic.term import Term, all_of, implies, is_whole
from pacproof.logic.traversal import substitute, with_types
from pacproof.logic.types import TypeBinding, instance, is_subtype, widen


@dataclass(frozen=True)
class Law:
    """`instance` gives a formula that is true at every point, and at `variables` it is the law itself.

    A schema is a law whose formula is computed from its arguments. Its `variables` are one example.
    """

    words: str
    variables: tuple[Term, ...]
    instance: Callable[..., Term]
    is_schema: bool = False

    @cached_property
    def formula(self) -> Term:
        return self.instance(*self.variables)


class Table(dict[str, Law]):
    def law(self, name: str, words: str, variables: list[Term], formula: Term) -> None:
        self[name] = Law(words, tuple(variables), partial(_at, formula, variables))

    def schema(self, words: str, *example: Term) -> Callable[[Callable[..., Term]], Callable[..., Term]]:
        """A decorator that lists a function under its own name."""

        def enter(compute: Callable[..., Term]) -> Callable[..., Term]:
            self[compute.__name__] = Law(words, example, compute, is_schema=True)
            return compute

        return enter


def _at(formula: Term, variables: list[Term], *values: Term) -> Term:
    return instantiated(formula, dict(zip(variables, values, strict=True)))


def instantiated(formula: Term, values: dict[Term, Term]) -> Term:
    """The formula with terms for free variables, and with the least types that let each fit its place."""
    types: TypeBinding = {}
    for variable, value in values.items():
        widen(types, variable.sort, value.sort)
    for variable, value in values.items():
        needed = instance(variable.sort, types)
        require(
            variable.op == "var" and is_subtype(value.sort, needed), f"{variable.name} is no {value.sort}"
        )
    retyped = {with_types(variable, types): value for variable, value in values.items()}
    require(len(retyped) == len(values), "two variables have become one")
    return substitute(with_types(formula, types), retyped)


def when(conditions: list[Term], *conclusions: Term) -> Term:
    return implies(all_of(*conditions), all_of(*conclusions))


def count(term: Term, most: int = 64) -> int:
    require(is_whole(term) and 1 <= term.value <= most, f"expected a whole number from 1 to {most}")
    return int(term.value)
