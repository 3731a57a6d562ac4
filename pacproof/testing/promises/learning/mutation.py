"""Turning what a learner gets wrong into a harder instance."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from pacproof.classes import Instance
from pacproof.learners import Array
from pacproof.testing.promises.learning.masses import MASSES, NOISES, split, uniform
from pacproof.testing.promises.learning.space import Space


@dataclass(frozen=True)
class Draft:
    """An instance being edited. `blame` counts the runs that got each point wrong."""

    space: Space
    target: object
    points: Array
    shares: Array
    p_one: Array
    blame: Array

    @staticmethod
    def of(space: Space, instance: Instance, blame: Array | None) -> "Draft":
        blame = np.zeros(len(instance), dtype=int) if blame is None else blame
        shares, p_one = instance.weights / instance.total, instance.ones / instance.weights
        return Draft(space, instance.target, instance.points, shares, p_one, blame)

    @property
    def eps(self) -> float:
        return float(self.space.eps)

    def finished(self) -> Instance | None:
        p_one = self.p_one if self.space.agnostic else None
        return self.space.weighed(self.target, self.points, self.shares, p_one)


def mutant(space: Space, instance: Instance, blame: Array | None, rng: Generator) -> Instance | None:
    draft = Draft.of(space, instance, blame)
    edits = _EDITS + (_NOISE_EDITS if space.agnostic else ())
    for _ in range(1 + (rng.random() < 0.3)):
        draft = edits[rng.integers(len(edits))](draft, rng)
    return draft.finished()


def crowded(space: Space, instance: Instance, count: int, rng: Generator) -> Instance | None:
    """The same target under a uniform distribution on very many points."""
    layout = instance.target, space.concepts.crowd(instance.target, instance.points, count, rng)
    noise = NOISES[rng.integers(len(NOISES))] if space.agnostic else None
    return space.distributed(layout, uniform, noise, rng)


def focused(draft: Draft, chosen: Array, mass: float) -> Draft:
    """With this much mass on the chosen points, evenly."""
    return replace(draft, shares=split(draft.shares * ~chosen, chosen, mass))


def _suspects(draft: Draft, rng: Generator) -> Array:
    """Some of the points that were most often wrong, or any points if none was."""
    blame = draft.blame * (draft.shares > 0)
    candidates = int(np.count_nonzero(blame)) or len(blame)
    count = rng.choice([1, 2, math.ceil(candidates / 2), candidates, candidates])
    chosen = np.zeros(len(blame), dtype=bool)
    chosen[np.argsort(-blame - rng.random(len(blame)))[: min(count, candidates)]] = True
    return chosen


def _focus(draft: Draft, rng: Generator) -> Draft:
    return focused(draft, _suspects(draft, rng), draft.eps * rng.choice([1, 1, 1, 1.25, 1.5, 2, 3, 5]))


def _focus_in_parts(draft: Draft, rng: Generator) -> Draft:
    """So that missing a whole number of the suspects costs exactly eps."""
    chosen = _suspects(draft, rng)
    count = int(chosen.sum())
    return focused(draft, chosen, draft.eps * count / rng.integers(1, count + 1))


def _regrade(draft: Draft, rng: Generator) -> Draft:
    """One heavy point, and eps/j on each of some others: a few large steps make the error vary most."""
    heavy = np.arange(len(draft.shares)) == draft.shares.argmax()
    light = ~heavy & (draft.shares > 0)
    if rng.random() < 0.5:  # keep those that were wrong most often
        order = np.argsort(-(draft.blame + rng.random(len(light))) * light)
        light[order[math.ceil(light.sum() * rng.uniform(0.15, 1)) :]] = False
    count = int(light.sum())
    parts = max(1, round(count * rng.uniform(0.15, 0.7)))
    return replace(draft, shares=split(heavy * 1.0, light, draft.eps * count / parts))


def _keep_a_shell(draft: Draft, rng: Generator) -> Draft:
    """The heaviest point, and the points that differ from it in as many features as a suspect does."""
    rows = draft.points.reshape(len(draft.points), -1)
    differences = (rows != rows[draft.shares.argmax()]).sum(axis=1)
    chosen = rng.choice(differences[_suspects(draft, rng)])
    return _regrade(replace(draft, shares=draft.shares * np.isin(differences, [0, chosen])), rng)


def _rescale(draft: Draft, rng: Generator) -> Draft:
    """A little more or less mass on the suspects, or on the light points, in the same proportions."""
    chosen = _suspects(draft, rng) if rng.random() < 0.5 else draft.shares < draft.shares.max() / 2
    mass = draft.shares[chosen].sum() / draft.shares.sum() * rng.lognormal(sigma=0.35)
    return replace(draft, shares=split(draft.shares * ~chosen, draft.shares * chosen, mass))


def _gather(draft: Draft, rng: Generator) -> Draft:
    """The mass of the points that teach the learner, on only one or two of them."""
    chosen = _suspects(draft, rng)
    kept = np.zeros(len(chosen))
    kept[np.argsort(draft.shares * ~chosen * rng.exponential(size=len(kept)))[-rng.integers(1, 3) :]] = 1
    mass = max(draft.eps, draft.shares[chosen].sum() / draft.shares.sum())
    return replace(draft, shares=split(kept * ~chosen, draft.shares * chosen, mass))


def _thin(draft: Draft, rng: Generator) -> Draft:
    kept = rng.random(len(draft.shares)) < rng.choice([0.2, 0.5, 0.8])
    kept[draft.shares.argmax()] = True
    return replace(draft, shares=draft.shares * kept)


def _redistribute(draft: Draft, rng: Generator) -> Draft:
    labels = draft.space.concepts.labels(draft.target, draft.points)
    return replace(draft, shares=MASSES[rng.integers(len(MASSES))](labels, draft.eps, rng))


def _extend(draft: Draft, rng: Generator) -> Draft:
    """New points from the class: one or several, light or heavy."""
    concepts = draft.space.concepts
    near = draft.points[(_suspects(draft, rng), [draft.shares.argmax()], slice(None))[rng.integers(3)]]
    new = concepts.nearby(draft.target, near, rng)[: rng.choice([1, 1, 2, 16, 16])]
    if not len(new):
        return _redistribute(draft, rng)
    is_new = np.arange(len(draft.points) + len(new)) >= len(draft.points)
    grown = replace(
        draft,
        points=np.concatenate([draft.points, new]),
        shares=np.append(draft.shares, np.zeros(len(new))),
        p_one=np.append(draft.p_one, concepts.labels(draft.target, new)),
        blame=np.append(draft.blame, np.zeros(len(new))),
    )
    if len(new) > 2 and rng.random() < 0.5:
        return _regrade(focused(grown, is_new, draft.eps), rng)
    return focused(grown, is_new, rng.choice([draft.eps / 5, draft.eps, 2 * draft.eps, 0.5, 0.8]))


def _renoise(draft: Draft, rng: Generator) -> Draft:
    labels = draft.space.concepts.labels(draft.target, draft.points)
    return replace(draft, p_one=NOISES[rng.integers(len(NOISES))](labels, draft.eps, rng))


def _tune_noise(draft: Draft, rng: Generator) -> Draft:
    """Move the suspects' labels towards a fair coin, or away, until getting them wrong costs eps."""
    chosen, lean = _suspects(draft, rng), draft.p_one - 0.5
    cost = 2 * (np.abs(lean) * draft.shares)[chosen].sum() / draft.shares.sum()
    factor = draft.eps * rng.choice([1, 1, 1.2, 2]) / cost if cost else 1
    return replace(draft, p_one=(0.5 + lean * np.where(chosen, factor, 1)).clip(0, 1))


_Edits = tuple[Callable[[Draft, Generator], Draft], ...]
_EDITS: _Edits = (
    *(_focus, _focus, _focus_in_parts, _regrade, _regrade, _keep_a_shell),
    *(_rescale, _gather, _thin, _redistribute, _extend, _extend),
)
_NOISE_EDITS: _Edits = (_renoise, _tune_noise, _tune_noise)
