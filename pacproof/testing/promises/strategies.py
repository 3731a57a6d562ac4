"""Hypothesis strategies for instances."""

from fractions import Fraction
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass, Layout, generators
from pacproof.classes.instance import Instance, first_occurrences
from pacproof.testing.promises.masses import MASSES, NOISES, Family, weighed
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import load_spec


def instances(spec: Spec | ConceptClass | str | Path) -> st.SearchStrategy[Instance]:
    """Targets with distributions that are hard at the spec's eps, for your own `@given` tests.

    Take the i.i.d. sample from `Instance.sample`: a strategy promises no distribution.
    """
    spec = Spec(spec) if isinstance(spec, ConceptClass) else load_spec(spec)
    noises = st.sampled_from(NOISES) if spec.agnostic else st.none()
    choices = st.tuples(spec.concepts.layouts(), st.sampled_from(MASSES), noises, generators)
    built = choices.map(lambda chosen: distributed(spec.concepts, spec.exact_eps, *chosen))
    return built.filter(lambda instance: instance is not None)  # type: ignore[return-value]


def distributed(
    concepts: ConceptClass,
    eps: Fraction,
    layout: Layout,
    masses: Family,
    noise: Family | None,
    rng: np.random.Generator,
) -> Instance | None:
    target, points = layout[0], np.asarray(layout[1], dtype=concepts.dtype)
    if not len(points):
        return None
    points = points[first_occurrences(points)]
    labels = concepts.labels(target, points)
    p_one = None if noise is None else noise(labels, float(eps), rng)
    return weighed(concepts, eps, target, points, masses(labels, float(eps), rng), p_one)
