"""Smaller instances: with fewer points, plainer coordinates, and rounder weights."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from pacproof.classes.instance import Instance, first_occurrences
from pacproof.learners import Array
from pacproof.testing.promise import subsets
from pacproof.testing.promises.learning.masses import split
from pacproof.testing.promises.learning.space import Space


def smaller(space: Space, instance: Instance) -> Iterator[Instance | None]:
    target, points, weights = instance.target, instance.points, instance.weights
    p_one = instance.ones / weights if space.agnostic else None
    # Plain coordinates first, since they seldom cost any of the failure rate.
    plainer = _plainer(space, instance)
    yield from islice(plainer, 2)
    for shares in _fewer_points(weights / instance.total):
        yield space.weighed(target, points, shares, p_one)
    yield from plainer
    for total in (len(points), 4, 10, 20, 100, 1000):
        coarse = np.rint(weights * total / instance.total).astype(np.int64).clip(1)
        coarse[coarse.argmax()] = max(1, coarse.max() + total - coarse.sum())
        for parts in (1, 4, 10) if space.agnostic else (1,):
            ones = None if p_one is None else np.rint(coarse * parts * p_one).astype(np.int64)
            yield space.exactly(target, points, coarse * parts, ones)


def _plainer(space: Space, instance: Instance) -> Iterator[Instance]:
    ones = instance.ones if space.agnostic else None
    for target, rough in space.concepts.simpler(instance.target, instance.points):
        points = space.snapped(rough)
        distinct = points.size and len(first_occurrences(points)) == len(instance)
        if distinct and (plain := space.exactly(target, points, instance.weights, ones)) is not None:
            yield plain


def _fewer_points(shares: Array) -> Iterator[Array]:
    """The mass of the points left out goes to all the others, or only to the light ones."""
    heavy = shares > shares.max() / 2
    for kept in subsets(len(shares)) if len(shares) > 1 else ():
        yield shares * kept
        if (kept & heavy).any() and (kept & ~heavy).any():
            yield split(shares * kept * heavy, shares * kept * ~heavy, shares[~heavy].sum())
