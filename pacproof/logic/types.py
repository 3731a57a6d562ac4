"""The types of terms, called sorts. Each denotes a set that is not empty, and a subtype is a subset."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

# `point` is what the concepts of a `class` label. `endless` is the sort of `oo`, which is only a limit.
Base: TypeAlias = Literal["real", "int", "bool", "class", "point", "vector", "matrix", "endless"]


class Compound(NamedTuple):
    kind: Literal["variable", "function", "set", "dist", "pair"]
    args: tuple[Sort, ...] = ()
    name: str = ""

    def __str__(self) -> str:
        if self.kind == "function":
            domain, result = self.args
            return f"({domain}) -> {result}" if kind_of(domain) == "function" else f"{domain} -> {result}"
        return self.name or f"{self.kind}({', '.join(map(str, self.args))})"


Sort: TypeAlias = Base | Compound
TypeBinding: TypeAlias = dict[Sort, Sort]
NUMBERS = ("real", "int")


class IllTyped(TypeError):
    """A term that the signature does not allow."""


def type_variable(name: str) -> Sort:
    return Compound("variable", name=name)


def function(*sorts: Sort) -> Sort:
    """Curried: function(A, B, C) is A -> (B -> C)."""
    return Compound("function", (sorts[0], function(*sorts[1:]))) if len(sorts) > 1 else sorts[0]


def set_of(element: Sort) -> Sort:
    return Compound("set", (element,))


def dist(outcome: Sort) -> Sort:
    return Compound("dist", (outcome,))


def pair_of(first: Sort, second: Sort) -> Sort:
    return Compound("pair", (first, second))


def kind_of(sort: Sort) -> str:
    return sort if isinstance(sort, str) else sort.kind


def parts(sort: Sort) -> tuple[Sort, ...]:
    """A function's domain and result, a pair's halves, or the elements of a set or a distribution."""
    return () if isinstance(sort, str) else sort.args


def join(a: Sort, b: Sort) -> Sort | None:
    """The least sort that holds both, if there is one. Functions must have the very same domain."""
    if a == b:
        return a
    if isinstance(a, str) or isinstance(b, str):
        return "real" if a in NUMBERS and b in NUMBERS else None
    if a.kind != b.kind or not a.args or (a.kind == "function" and a.args[0] != b.args[0]):
        return None
    joined = tuple(filter(None, map(join, a.args, b.args)))
    return Compound(a.kind, joined) if len(joined) == len(a.args) else None


def is_subtype(a: Sort, b: Sort) -> bool:
    return join(a, b) == b


def type_variables(sort: Sort) -> Iterator[Sort]:
    if kind_of(sort) == "variable":
        yield sort
    for part in parts(sort):
        yield from type_variables(part)


def instance(sort: Sort, binding: Mapping[Sort, Sort]) -> Sort:
    if isinstance(sort, str) or sort.kind == "variable":
        return binding.get(sort, sort)
    return Compound(sort.kind, tuple(instance(part, binding) for part in sort.args))


def widen(binding: TypeBinding, pattern: Sort, actual: Sort) -> None:
    """Give the pattern's variables room for what stands in their places. The caller checks the fit."""
    if kind_of(pattern) == "variable":
        if actual != "endless":
            binding[pattern] = join(binding.setdefault(pattern, actual), actual) or binding[pattern]
    elif kind_of(pattern) == kind_of(actual):
        for inner, found in zip(parts(pattern), parts(actual), strict=True):
            widen(binding, inner, found)
