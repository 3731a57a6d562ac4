"""Closed rays and intervals along one axis."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import z3

from pacproof.classes.exact.encoding import (
    Concept,
    Point,
    mask_of,
)
from pacproof.classes.exact.solving import Expr


def rays(points: Sequence[Point], axis: int) -> set[int]:
    """The labelings by x >= t along one axis."""
    return {0} | {mask_of(x[axis] >= edge[axis] for x in points) for edge in points}


def slabs(points: Sequence[Point], axis: int) -> set[int]:
    labelings = rays(points, axis)
    return {inside & ~beyond for inside in labelings for beyond in labelings}


def ends(tag: str, count: int) -> Concept:
    return {f"{end}{i}": z3.Real(f"{tag}.{end}{i}") for i in range(1, count + 1) for end in ("low", "high")}


def between(concept: Concept, i: int, x: Expr) -> Expr:
    return z3.And(concept[f"low{i}"] <= x, x <= concept[f"high{i}"])


def interval_texts(values: Mapping[str, Fraction]) -> list[str]:
    """The intervals that are not empty."""
    ends = [(values[f"low{i}"], values[f"high{i}"]) for i in range(1, len(values) // 2 + 1)]
    return [f"[{low}, {high}]" for low, high in ends if low <= high]


def first_that_holds(options: Sequence[tuple[Expr, Expr]], otherwise: Expr) -> Expr:
    """The value beside the first condition that holds."""
    for condition, value in reversed(options):
        otherwise = z3.If(condition, value, otherwise)
    return otherwise
