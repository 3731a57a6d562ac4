"""Type inference: cells that unify, and evidence that is weighed strongest first.

A conflict is no error. The weaker evidence loses, and the term that it spoke of is later wrapped in an
unknown function.
"""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import Literal, TypeAlias

from pacproof.logic.types import Sort, dist, function, pair_of, set_of, type_variable

OUTCOME, THING = type_variable("Outcome"), type_variable("T")
# A `row` is a transposed vector, and a `sample` is a draw from a power of a distribution.
Kind: TypeAlias = Literal[
    "number", "bool", "vector", "row", "matrix", "set", "function", "dist", "pair", "sample", "outcome"
]
NOT_SCALAR = ("vector", "row", "matrix")
_BASES: dict[str, Sort] = {"number": "real", "bool": "bool", "vector": "vector", "row": "vector"}
_BASES |= {"matrix": "matrix", "outcome": OUTCOME}
_COMPOUNDS: dict[str, Callable[..., Sort]] = {
    "set": set_of,
    "function": function,
    "dist": dist,
    "pair": pair_of,
}


class Cell:
    """The type of a term, as far as it is known."""

    __slots__ = ("_kind", "_parent", "_parts", "is_numeric", "is_operand", "is_transposed")

    def __init__(self, kind: Kind | None = None, *parts: "Cell") -> None:
        self._kind, self._parts = kind, parts
        self._parent: Cell | None = None
        self.is_operand = False  # of arithmetic, and so a number unless it turns out otherwise
        self.is_numeric = False  # a number, a vector or a matrix, whatever else is said
        self.is_transposed = False  # or the transpose of something, and so no number

    @property
    def root(self) -> "Cell":
        root = self
        while root._parent is not None:
            root = root._parent
        if root is not self:
            self._parent = root
        return root

    @property
    def kind(self) -> Kind | None:
        return self.root._kind

    @property
    def parts(self) -> tuple["Cell", ...]:
        return self.root._parts

    @property
    def sort(self) -> Sort:
        kind = self.kind
        if kind is None:
            return "real" if self.root.is_operand else THING
        if kind == "sample":
            return function("int", self.parts[0].sort)
        return _BASES.get(kind) or _COMPOUNDS[kind](*(part.sort for part in self.parts))

    def _holds(self, other: "Cell") -> bool:
        return self.root is other or any(part._holds(other) for part in self.parts)

    def unify(self, other: "Cell") -> bool:
        a, b = (self.root, other.root) if self.kind is None else (other.root, self.root)
        if a is b:
            return True
        if a._kind is None:
            if (
                b._holds(a)
                or (a.is_numeric and b._parts)
                or (a.is_transposed and b._kind not in (None, *NOT_SCALAR))
            ):
                return False
        elif a._kind != b._kind or not all(map(Cell.unify, a._parts, b._parts)):
            return False
        a, b = a.root, b.root
        if a is not b:
            a._parent = b
            b.is_operand |= a.is_operand
            b.is_numeric |= a.is_numeric
            b.is_transposed |= a.is_transposed
        return True

    def make_numeric(self) -> None:
        self.root.is_numeric = True

    def rule_out_numbers(self) -> None:
        self.root.is_transposed = self.kind != "number"

    def become(self, kind: Kind) -> bool:
        """If nothing else is known of it."""
        return self.kind == kind or (
            self.kind is None and self.unify(Cell(kind, *[Cell()] * (kind in ("set", "dist"))))
        )


class Weight(IntEnum):
    """Of evidence, strongest first."""

    DECLARED = auto()
    NOT_SCALAR = auto()  # a transpose, here or elsewhere in the paper
    STRUCTURE = auto()  # the two sides of an equation, and the terms of a sum, have one type
    NUMBER = auto()  # it is compared, or stands in a logarithm
    SQUARE = auto()  # x \cdot x, which outweighs what other formulas suggest
    CUSTOM = auto()  # what has a norm is a vector


Rule: TypeAlias = Callable[[bool], bool]
_MOST_WATCHED = 100  # with more rules waiting, they are not all tried again after each guess


class Inference:
    def __init__(self) -> None:
        self._evidence: dict[Weight, list[Callable[[], object]]] = {weight: [] for weight in Weight}
        self._rules: list[Rule] = []
        self._late: list[Rule] = []

    def later(self, weight: Weight, apply: Callable[[], object]) -> None:
        self._evidence[weight].append(apply)

    def expect(self, cell: Cell, kind: Kind, weight: Weight) -> None:
        self.later(weight, lambda: cell.become(kind))

    def same(self, first: Cell, *others: Cell) -> None:
        self.later(Weight.STRUCTURE, lambda: [first.unify(other) for other in others])

    def watch(self, rule: Rule, *, guesses_last: bool = False) -> None:
        """The rule of an overloaded operator. It says whether it is done, and is at last told to guess."""
        (self._late if guesses_last else self._rules).append(rule)

    def solve(self) -> None:
        self._rules += self._late
        for weight in Weight:
            for apply in self._evidence[weight]:
                apply()
            if weight >= Weight.STRUCTURE:
                self._propagate()
        while self._rules:
            self._rules.pop(0)(True)
            if len(self._rules) < _MOST_WATCHED:
                self._propagate()

    def _propagate(self) -> None:
        while len(waiting := [rule for rule in self._rules if not rule(False)]) < len(self._rules):
            self._rules = waiting
