"""Arrangements of points around the plane u = 0. Column 0 is u; `gap` is the least distance from it."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array


def few(n: int, gap: float, count: int, rng: Generator) -> Array:
    return rng.choice([0, 0, gap, -gap, 1, -1, 0.5, -0.25], size=(rng.integers(1, 7), n))


def near_pair(n: int, gap: float, count: int, rng: Generator) -> Array:
    """Two close points with opposite labels, and a few far ones."""
    pair = np.zeros((2, n))
    pair[:, 0] = gap, -gap
    return rng.permutation(np.vstack([pair, rng.uniform(-1, 1, (rng.integers(1, 5), n))]))


def pinned(n: int, gap: float, count: int, rng: Generator) -> Array:
    """Close pairs far apart, which leave the plane no room to turn."""
    pins = rng.uniform(-1, 1, (n + rng.integers(2), n))
    points = np.vstack([pins, pins, rng.uniform(-1, 1, (rng.integers(3), n))])
    points[: 2 * len(pins), 0] = np.repeat([gap, -gap], len(pins))
    return rng.permutation(points)


def rows(n: int, gap: float, count: int, rng: Generator) -> Array:
    """A long row on each side, not always level with each other."""
    points = rng.uniform(-1, 1, (count, n))
    sides = np.where(rng.random(count) < rng.choice([0.5, 0.5, 0.15, 0.85]), 1.0, -1.0)
    points[:, 1:] += sides[:, None] * rng.choice([0, 0, 0.5, 1.5])
    points[:, 0] = gap * sides
    return points


def cloud(n: int, gap: float, count: int, rng: Generator) -> Array:
    points = rng.uniform(-1, 1, (count, n)) if rng.random() < 0.5 else rng.normal(size=(count, n)) / 3
    points[:, 0] = points[:, 0] * rng.choice([1, 1, 0.05]) + rng.choice([0, 0, 0.5, -0.5])
    return points


def scales(n: int, gap: float, count: int, rng: Generator) -> Array:
    """Distances from the plane of every order of magnitude."""
    points = rng.uniform(-1, 1, (count, n))
    points[:, 0] = np.sign(points[:, 0]) * gap ** rng.random(count)
    return points


def lattice(n: int, gap: float, count: int, rng: Generator) -> Array:
    side = max(1, round(count ** (1 / n) / 2))
    return rng.integers(-side, side + 1, (count, n)) / side


def line(n: int, gap: float, count: int, rng: Generator) -> Array:
    return np.outer(rng.uniform(-1, 1, count), rng.choice([1, 1, 0, 0.01], size=n))


def curve(n: int, gap: float, count: int, rng: Generator) -> Array:
    """A bowl whose bottom crosses the plane, so that every point is a corner of the hull."""
    points = rng.uniform(-1, 1, (count, n))
    points[:, 0] = ((points[:, 1:] ** 2).sum(axis=1) - rng.choice([0.02, 0.25])) * rng.choice([1, -1])
    return points


SHAPES: tuple[Callable[[int, float, int, Generator], Array], ...] = (
    *(few, few, near_pair, near_pair, pinned, rows, rows),
    *(cloud, scales, lattice, line, curve),
)
