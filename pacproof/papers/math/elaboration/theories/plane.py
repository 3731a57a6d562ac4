"""What the norms and the traces that the logic lacks come to in the plane, where counterexamples lie."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term, apply, var
from pacproof.logic.traversal import substitute
from pacproof.logic.types import parts

_AXES = apply("coordinates", 1, 0), apply("coordinates", 0, 1)


@dataclass(frozen=True)
class Plane:
    """A function for each such symbol, and the givens that make every stated dimension 2."""

    meanings: Mapping[Term, Term] = field(default_factory=dict)
    dimensions: tuple[Term, ...] = ()

    @property
    def names(self) -> frozenset[str]:
        return frozenset(symbol.name for symbol in self.meanings)

    def formula(self, formula: Term) -> Term:
        return substitute(formula, self.meanings) if self.meanings else formula

    def givens(self, givens: tuple[Term, ...], claim: Term) -> tuple[Term, ...]:
        """The symbols' own laws are left out. They hold in the plane, and are slow to confirm."""
        if not any(formula.mentions(symbol) for formula in (*givens, claim) for symbol in self.meanings):
            return givens
        own = frozenset().union(*(symbol.free for symbol in self.meanings))
        kept = (given for given in givens if not (given.op == "forall" and given.free <= own))
        return *self.dimensions, *map(self.formula, kept)


def as_function(symbol: Term, meaning: Callable[[Term], Term]) -> Term:
    x = var("x", parts(symbol.sort)[0])
    return build.lam(x, meaning(x))


def _sizes(vector: Term) -> list[Term]:
    return [t.absolute(build.inner(vector, axis)) for axis in _AXES]


def _entry(matrix: Term, row: int, column: int) -> Term:
    return build.inner(_AXES[row], build.act(matrix, _AXES[column]))


def _squares(matrix: Term) -> Term:
    return t.add(*(_entry(matrix, row, column) ** 2 for row in (0, 1) for column in (0, 1)))


def sum_of_sizes(vector: Term) -> Term:
    return t.add(*_sizes(vector))


def largest_size(vector: Term) -> Term:
    return t.maximum(*_sizes(vector))


def trace(matrix: Term) -> Term:
    return _entry(matrix, 0, 0) + _entry(matrix, 1, 1)


def determinant(matrix: Term) -> Term:
    return _entry(matrix, 0, 0) * _entry(matrix, 1, 1) - _entry(matrix, 0, 1) * _entry(matrix, 1, 0)


def frobenius_norm(matrix: Term) -> Term:
    return t.sqrt(_squares(matrix))


def spectral_norm(matrix: Term) -> Term:
    """The mean of the sum of the singular values and their difference."""
    squares, twice = _squares(matrix), 2 * t.absolute(determinant(matrix))
    return (t.sqrt(squares + twice) + t.sqrt(squares - twice)) / 2
