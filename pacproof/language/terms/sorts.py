"""Reading types, and inferring those that a definition's parameters leave out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from string import ascii_uppercase
from typing import cast

from pacproof.language.names import canonical
from pacproof.language.parsing import Node, Source
from pacproof.logic import types
from pacproof.logic.types import Sort, TypeBinding, instance, kind_of, parts, type_variable, type_variables
from pacproof.runtime.errors import suggestion
from pacproof.runtime.limits import MAX_NESTING

_BASES = ("real", "int", "bool", "vector", "matrix", "class", "point")
_BUILDERS: dict[str, tuple[int, Callable[..., Sort]]] = {
    "set": (1, types.set_of),
    "dist": (1, types.dist),
    "pair": (2, types.pair_of),
}
TOO_LONG = f"the type has more parts than the limit of {MAX_NESTING}"


@dataclass(frozen=True)
class TypeName:
    """What `fix X : type` makes X mean."""

    sort: Sort


def is_type_of_types(node: Node) -> bool:
    return node.data == "named_type" and node.children == ["type"]


def names_in(node: Node) -> list[str]:
    """The names that a type is built from."""
    found, waiting = [], [node]
    while waiting:
        part = waiting.pop()
        if part.data == "named_type" and len(part.children) == 1:
            found.append(canonical(part.children[0]))
        waiting += reversed([child for child in part.children if not isinstance(child, str)])
    return found


def read_sort(node: Node, source: Source, scope: Mapping[str, object]) -> Sort:
    visited = count(1)

    def read(part: Node) -> Sort:
        if next(visited) > MAX_NESTING:
            raise source.error(TOO_LONG, node)
        if part.data == "function_type":
            return types.function(*map(read, part.children))
        token, *args = part.children
        name = canonical(token)
        if isinstance(meaning := scope.get(name), TypeName) and not args:
            return meaning.sort
        if name in _BASES and not args:
            return cast(Sort, name)
        if name in _BUILDERS:
            wanted, build = _BUILDERS[name]
            if len(args) != wanted:
                raise source.error(f"this type is written {name}({', '.join('AB'[:wanted])})", token)
            return build(*map(read, args))
        known = [*_BASES, *_BUILDERS, *(k for k, meaning in scope.items() if isinstance(meaning, TypeName))]
        hint = suggestion(name, known) or (
            f": the types are {', '.join(_BASES)}, set(A), dist(A), pair(A, B), A -> B, "
            "and any X declared by `X : type`"
        )
        raise source.error(f"unknown type {name}{hint}", token)

    return read(node)


def size(sort: Sort, most: int = MAX_NESTING) -> int:
    """The number of its parts, counted no further than just past `most`."""
    total, waiting = 0, [sort]
    while waiting and total <= most:
        total += 1
        waiting += parts(waiting.pop())
    return total


class Refined(Exception):
    """More is known of the parameters' types, so the body has to be read again."""


@dataclass
class Inference:
    """The types of one definition's parameters, with unknowns where nothing has settled them yet."""

    sorts: dict[str, Sort] = field(default_factory=dict)
    unknowns: set[Sort] = field(default_factory=set)

    def unknown(self) -> Sort:
        sort = type_variable(f"?{len(self.unknowns) + 1}")
        self.unknowns.add(sort)
        return sort

    def refine(self, pairs: Iterable[tuple[Sort, Sort]]) -> None:
        """Raises Refined if fitting each type found to the type needed says something new of a parameter."""
        solution: TypeBinding = {}
        for a, b in pairs:
            self._unify(a, b, solution, widening=a == "int")
        refined = {name: instance(sort, solution) for name, sort in self.sorts.items()}
        if refined != self.sorts:
            self.sorts = refined
            raise Refined

    def _unify(self, a: Sort, b: Sort, solution: TypeBinding, *, widening: bool = False) -> None:
        a, b = instance(a, solution), instance(b, solution)
        if b in self.unknowns:
            a, b = b, a
        if a in self.unknowns:
            if b != "endless" and size(b) <= MAX_NESTING and a not in type_variables(b):
                # What is compared with 0 need not be whole. A member of 1..n, or an index, is.
                step: TypeBinding = {a: "real" if widening and b == "int" else b}
                updated = {old: instance(sort, step) for old, sort in solution.items()}
                if all(size(sort) <= MAX_NESTING for sort in updated.values()):
                    solution |= updated | step
        elif kind_of(a) == kind_of(b):
            for left, right in zip(parts(a), parts(b), strict=True):
                self._unify(left, right, solution)

    def generalize(self, taken: Iterable[str]) -> list[Sort]:
        """Turn the unknowns that are left into type variables, and return those."""
        left = dict.fromkeys(x for sort in self.sorts.values() for x in type_variables(sort))
        used = set(taken)
        names = (name for k in count() for c in ascii_uppercase if (name := c + "'" * k) not in used)
        renaming: TypeBinding = {x: type_variable(next(names)) for x in left if x in self.unknowns}
        self.sorts = {name: instance(sort, renaming) for name, sort in self.sorts.items()}
        self.unknowns.clear()
        return list(renaming.values())
