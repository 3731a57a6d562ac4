"""Ways to spread probability, and label noise, over a layout's points."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array

# From the target's labels and eps, a number for each point: its share of the mass, or P(label 1).
Family: TypeAlias = Callable[[Array, float, Generator], Array]

# eps is a multiple of this many units of weight, so that it splits exactly into up to 10 equal parts.
_PARTS = 2520
_UNITS_A_POINT = 20  # at least, on average


def uniform(labels: Array, eps: float, rng: Generator) -> Array:
    return np.ones(len(labels))


def heavy_with_tail(labels: Array, eps: float, rng: Generator) -> Array:
    """Nearly all the mass on one or two points, and eps or a little more spread over others."""
    heavy, light = _heavy_and_light(labels, rng)
    return split(heavy, light, eps * rng.choice([1, 1, 1.05, 1.25, 1.5, 2, 3, 5]))


def heavy_with_parts(labels: Array, eps: float, rng: Generator) -> Array:
    """Each light point weighs eps/j, so that a learner fails by missing exactly j of them."""
    heavy, light = _heavy_and_light(labels, rng)
    count = int(light.sum())
    parts = rng.choice([1, 1, 2, 3, 4, math.ceil(count / 3), math.ceil(count / 2)]) or 1
    light[rng.permutation(np.flatnonzero(light))[max(1, int(0.95 * parts / eps)) :]] = 0
    return split(heavy, light, light.sum() * eps / parts)


def _heavy_and_light(labels: Array, rng: Generator) -> tuple[Array, Array]:
    heavy = np.zeros(len(labels))
    heavy[0 if rng.random() < 0.6 else rng.integers(len(labels), size=rng.integers(1, 3))] = 1
    light = (1 - heavy) * (1 if rng.random() < 0.5 else labels == rng.integers(2))
    return heavy, light if light.any() else 1 - heavy


def unbalanced(labels: Array, eps: float, rng: Generator) -> Array:
    """One label is rare or absent."""
    rare = labels == rng.integers(2)
    return split(~rare, rare, rng.choice([0, eps / 4, eps, eps, 1.5 * eps, 2 * eps, 0.5]))


def uneven(labels: Array, eps: float, rng: Generator) -> Array:
    if rng.random() < 0.5:
        return rng.gamma(rng.choice([0.2, 1]), size=len(labels)) + 1e-12
    return np.asarray(rng.permutation(len(labels)) + 1.0) ** -float(rng.choice([1, 2]))


def split(rest: Array, part: Array, mass: float) -> Array:
    """`mass` spread in proportion to `part`, and what remains in proportion to `rest`."""
    if not rest.any() or not part.any():
        return np.asarray(rest + part, dtype=float)
    mass = min(mass, 0.99)
    return np.asarray(rest * ((1 - mass) / rest.sum()) + part * (mass / part.sum()))


MASSES: tuple[Family, ...] = (
    *(uniform, uniform, heavy_with_tail, heavy_with_tail),
    *(heavy_with_parts, heavy_with_parts, unbalanced, uneven),
)


def flipped(labels: Array, eps: float, rng: Generator) -> Array:
    return np.asarray(np.abs(labels - rng.choice([0, 0.02, 0.1, 0.2, 0.3])))


def faint(labels: Array, eps: float, rng: Generator) -> Array:
    """So near a fair coin that the wrong label everywhere costs only eps, or a little more."""
    return np.asarray(0.5 + (labels - 0.5) * min(1, eps * rng.choice([1, 1, 1.2, 1.5, 2, 3])))


def patchy(labels: Array, eps: float, rng: Generator) -> Array:
    """A different rate of flips at each point, or for each label."""
    rates = rng.choice([0, 0, 0.1, 0.3, 0.45, 0.5], size=len(labels) + 2)
    return np.asarray(np.abs(labels - (rates[2:] if rng.random() < 0.5 else rates[labels])))


def arbitrary(labels: Array, eps: float, rng: Generator) -> Array:
    """Labels that owe the target nothing."""
    choices = [
        rng.random(len(labels)),
        rng.integers(2, size=len(labels)) * 1.0,
        1 - flipped(labels, eps, rng),
    ]
    return np.asarray(choices[rng.integers(3)])


def outliers(labels: Array, eps: float, rng: Generator) -> Array:
    return np.asarray(np.abs(labels - 1.0 * (rng.random(len(labels)) < rng.choice([0.05, 0.3]))))


NOISES: tuple[Family, ...] = (flipped, faint, faint, patchy, arbitrary, outliers)


def whole_weights(shares: Array, eps: Fraction) -> Array:
    """Near these shares. Rounding favours the light points, so that a mass meant as eps is never less."""
    total = eps.limit_denominator(10**6).denominator * _PARTS
    total *= math.ceil(_UNITS_A_POINT * len(shares) / total)
    weights: Array = np.ceil(shares * (total / shares.sum()) - 1e-6).astype(np.int64).clip(1)
    heaviest, excess = weights.argmax(), weights.sum() - total
    if excess < weights[heaviest] / 4:
        weights[heaviest] -= excess
    return weights


def weights_of_ones(weights: Array, p_one: Array) -> Array:
    """Rounding favours the likelier label."""
    rarer = np.floor(weights * np.minimum(p_one, 1 - p_one) + 1e-6).astype(np.int64)
    return np.asarray(np.where(p_one > 0.5, weights - rarer, rarer))
