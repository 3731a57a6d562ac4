"""What terms stand for in a finite model.

A number or a truth value is a folded term, and an element of a type variable is its position as a number.
A vector is the tuple of its coordinates, a matrix that of its rows, and a pair that of its halves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias, TypeVar

from pacproof.logic.models.folding import plus, times
from pacproof.logic.term import Sort, Term

T = TypeVar("T")
Object: TypeAlias = "Term | tuple[Object, ...] | Function | Set | Distribution"
Vector: TypeAlias = tuple[Term, ...]
Matrix: TypeAlias = tuple[Vector, ...]
# What a visit gave, after the symbols that the visited member was written in.
Piece: TypeAlias = tuple[tuple[Term, ...], T]


@dataclass(frozen=True, eq=False)
class Function:
    domain: Sort
    at: Callable[[Object], Object]


class Each(Protocol):
    def __call__(self, visit: Callable[[Object, Term], T | None], /) -> list[Piece[T]]:
        """Visit candidates, each with the condition that makes it a member. All members are among them.

        A candidate may be written in symbols, and then stands for many. A visit may give None to drop it.
        """


@dataclass(frozen=True, eq=False)
class Set:
    contains: Callable[[Object], Term]
    each: Each
    is_listed: bool  # whether no candidate has symbols


@dataclass(frozen=True)
class Distribution:
    """Outcomes with their masses. An outcome may be listed more than once."""

    atoms: tuple[tuple[Object, Term], ...]


def combination(terms: Sequence[tuple[Term, Object]]) -> Object:
    """The sum of these multiples of numbers, of vectors or of matrices. There is at least one."""
    if isinstance(first := terms[0][1], tuple):
        return tuple(
            combination([(c, x[k]) for c, x in terms if isinstance(x, tuple)]) for k in range(len(first))
        )
    return plus(*(times(c, x) for c, x in terms if isinstance(x, Term)))


def dot(u: Iterable[Term], v: Iterable[Term]) -> Term:
    return plus(*(times(a, b) for a, b in zip(u, v, strict=True)))
