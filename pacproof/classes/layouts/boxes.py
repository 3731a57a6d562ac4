"""Arrangements of points in and around the box [0, width]^n. The first point is the natural heavy one."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array


def few(n: int, width: float, count: int, rng: Generator) -> Array:
    marks = [0, 0, 0, width, width, width / 2, width / 2, -1, width + 1, 1, width - 1, -width, 2 * width]
    return rng.choice(np.array(marks, dtype=float), size=(rng.integers(1, 7), n))


def faces(n: int, width: float, count: int, rng: Generator) -> Array:
    """The centre, and a point on each face, or just outside it, or both."""
    depths = [[0.0], [-1.0], [0.0, -1.0]][rng.integers(3)]
    return _along_axes(n, width, np.array([v for depth in depths for v in (depth, width - depth)]))


def cross(n: int, width: float, count: int, rng: Generator) -> Array:
    """Lines through the centre: inside the box, outside it, or both."""
    arm = np.linspace(0, width / 2, max(1, count // (2 * n)), endpoint=False)
    depths = [arm, -1 - arm, np.concatenate([arm, -1 - arm])][rng.choice([0, 0, 1, 2])]
    return _along_axes(n, width, np.concatenate([depths, width - depths]))


def _along_axes(n: int, width: float, values: Array) -> Array:
    points = np.full((1 + n * len(values), n), width / 2)
    for axis in range(n):
        points[1 + axis * len(values) :][: len(values), axis] = values
    return points


def grid(n: int, width: float, count: int, rng: Generator) -> Array:
    if 2**n > count:
        return rng.choice([0, width], size=(count, n))
    below, above = rng.choice([0, 0.25, 0.5, 1, 4], size=2)
    side = np.linspace(-below * width, (1 + above) * width, round(count ** (1 / n)))
    return rng.permutation(np.stack(np.meshgrid(*[side] * n), axis=-1).reshape(-1, n))


def cloud(n: int, width: float, count: int, rng: Generator) -> Array:
    """Uniform, bell-shaped or heavy-tailed."""
    noise = [rng.uniform(-1, 1, (count, n)), rng.normal(size=(count, n)), rng.standard_cauchy((count, n))]
    centre, spread = rng.choice([0.5, 0.5, 0, 1]), rng.choice([0.1, 0.5, 0.7, 1, 3])
    return np.asarray(width * (centre + spread * noise[rng.integers(3)]))


def clusters(n: int, width: float, count: int, rng: Generator) -> Array:
    centres = few(n, width, count, rng)
    jitter = rng.normal(size=(count, n)) * width * rng.choice([1e-6, 1e-3, 0.05])
    return np.asarray(centres[rng.integers(len(centres), size=count)] + jitter)


def rows(n: int, width: float, count: int, rng: Generator) -> Array:
    """Two long rows, one on a face and one just outside it."""
    points = rng.uniform(0, width, (count, n))
    outside = (rng.random(count) < rng.choice([0.5, 0.15, 0.85])) * rng.choice([1, 1e-3])
    points[:, rng.integers(n)] = -outside if rng.random() < 0.5 else width + outside
    return points


def diagonal(n: int, width: float, count: int, rng: Generator) -> Array:
    reach = rng.choice([0.5, 0.75, 2])
    steps = np.append(0, np.linspace(-reach, reach, count))
    return np.asarray(width * (0.5 + np.outer(steps, rng.choice([-1, 1], size=n))))


def rim(n: int, width: float, count: int, rng: Generator) -> Array:
    """The centre, and the surface of a diamond or a ball that touches each face."""
    directions = rng.normal(size=(count, n))
    directions /= np.linalg.norm(directions, ord=rng.choice([1, 2]), axis=1, keepdims=True)
    return np.asarray(width / 2 * (1 + np.vstack([np.zeros(n), directions])))


SHAPES: tuple[Callable[[int, float, int, Generator], Array], ...] = (
    *(few, few, faces, faces, cross, cross),
    *(grid, cloud, clusters, rows, diagonal, rim),
)
