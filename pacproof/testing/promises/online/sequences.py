"""Sequences of separable examples on which an online learner makes many mistakes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array
from pacproof.testing.promises.procedure import pick

_UNTIL_RIGHT = 400  # passes, at most


@dataclass(frozen=True)
class Passes:
    """Some of the points in order, `count` times. If `until_right`, a flawless pass is the last."""

    points: tuple[int, ...]
    count: int
    until_right: bool = False


@dataclass(frozen=True)
class Stream:
    """A label of None is chosen at the point's first showing, against the learner's prediction."""

    points: tuple[tuple[float, ...], ...]
    labels: tuple[int | None, ...]
    passes: tuple[Passes, ...]

    def __post_init__(self) -> None:
        named = {index for part in self.passes for index in part.points}
        if (
            len(set(map(len, self.points))) != 1
            or len(self.labels) != len(self.points)
            or not named <= set(range(len(self.points)))
        ):
            raise ValueError("a stream needs points of one length, a label for each, and passes over them")

    @cached_property
    def rows(self) -> Array:
        return np.array(self.points, dtype=float)

    @property
    def rounds(self) -> int:
        """At least: a part that goes on until it is right counts once."""
        return sum(len(part.points) * (1 if part.until_right else part.count) for part in self.passes)


def stream(rows: Array, labels: list[int | None] | Array, *passes: Passes) -> Stream:
    known = labels.astype(int).tolist() if isinstance(labels, np.ndarray) else labels
    return Stream(tuple(map(tuple, (rows + 0.0).tolist())), tuple(known), passes)


def until_right(count: int) -> Passes:
    return Passes(tuple(range(count)), _UNTIL_RIGHT, True)


def _signed(rows: Array, rng: Generator) -> tuple[Array, Array]:
    """Positive examples, some of which become the opposite point with the other label."""
    labels = rng.random(len(rows)) < pick(rng, [0, 0.5, 0.5, 1])
    return rows * np.where(labels, 1, -1)[:, None], labels


def one_point(n: int, rng: Generator) -> Stream:
    """The bound is 1."""
    row = pick(rng, [np.eye(n)[rng.integers(n)], np.ones(n), rng.normal(size=n).round(2)]) * pick(
        rng, [1, -1]
    )
    if rng.random() < 0.5:
        return stream(row[None], [pick(rng, [0, 1, None])], Passes((0,), pick(rng, [5, 50, 300])))
    label = int(rng.integers(2))
    return stream(
        np.array([row, -row]), [label, 1 - label], Passes((0,), pick(rng, [1, 5, 200])), Passes((1, 0), 10)
    )


def orthogonal(n: int, rng: Generator) -> Stream:
    """Any learner can be made to err on each of them, which meets the bound exactly."""
    rows = np.eye(n)[:: pick(rng, [1, -1])]
    if n <= 16 and rng.random() < 0.3:
        rows = np.linalg.qr(rng.normal(size=(n, n)))[0]
    elif rng.random() < 0.25:
        rows = rows * rng.choice([1, 1, 0.5, 0.9], size=(n, 1))
    everything = tuple(range(n))
    middle = pick(rng, [(), (), (Passes((0,), pick(rng, [30, 300, 2000])),)])
    return stream(
        rows * pick(rng, [1, -1]), [None] * n, Passes(everything, 1), *middle, Passes(everything, 3)
    )


def _wedge(n: int, rng: Generator) -> Array:
    """Two unit vectors that nearly oppose each other, where the perceptron comes closest to its bound."""
    margin = pick(rng, [0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.07])
    rows = np.zeros((2, max(n, 2)))
    rows[:, 0], rows[:, 1] = round(math.sqrt(1 - margin**2), 3) * np.array([1, -1]), margin
    if rng.random() < 0.5:
        return np.asarray(rows[:, rng.permutation(len(rows.T))] * pick(rng, [1, -1]))
    return np.asarray((rows @ np.linalg.qr(rng.normal(size=(len(rows.T),) * 2))[0]).round(3))


def wedge(n: int, rng: Generator) -> Stream:
    rows = _wedge(n, rng) * np.array([[1], [pick(rng, [1, 1, 1, 0.5, 0.1])]])
    return stream(*_signed(rows, rng), pick(rng, [until_right(2), Passes((0, 1), 300)]))


def long_lull(n: int, rng: Generator) -> Stream:
    """Many easy rounds come before the hard ones, or between them: rates decay, and weights are forgotten."""
    lull, spells = pick(rng, [10, 100, 400, 2000]), pick(rng, [1, 1, 4, 12])
    parts = [
        Passes((0,), max(3, lull // spells)),
        Passes((1,), 100, True),
        Passes((1,), pick(rng, [1, max(3, lull // spells)])),
    ]
    return stream(*_signed(_wedge(n, rng), rng), *parts * spells, until_right(2))


def cloud(n: int, rng: Generator) -> Stream:
    """Points at or beyond a margin, on a sphere or at lengths of every magnitude."""
    count, margin = pick(rng, [3, 5, 10, 30]), pick(rng, [0.7, 0.5, 0.3, 0.2, 0.1])
    normal = pick(rng, [np.eye(n)[rng.integers(n)], np.ones(n), rng.normal(size=n)])
    normal /= np.linalg.norm(normal)
    across = rng.normal(size=(count, n)) * (rng.random((count, n)) < pick(rng, [1, 1, 0.4]))
    across -= np.outer(across @ normal, normal)
    across /= np.linalg.norm(across, axis=1, keepdims=True).clip(1e-9)
    lengths = pick(rng, [np.ones((count, 1)), rng.random((count, 1)) ** 2])
    rows = (margin * normal + math.sqrt(1 - margin**2) * lengths * across).round(3)
    return stream(
        *_signed(rows, rng), pick(rng, [until_right(count), Passes(tuple(range(count)), 300 // count)])
    )


FAMILIES: tuple[Callable[[int, Generator], Stream], ...] = (
    one_point,
    orthogonal,
    orthogonal,
    wedge,
    wedge,
    long_lull,
    cloud,
    cloud,
)
