"""What classes of Boolean formulas share. A literal is i for x_i and -i for its negation."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Generic, TypedDict, TypeVar

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass, Layout, checked_dimensions, generators
from pacproof.learners import Array

_SHAPES = ("few", "star", "star", "ball", "cube", "subset", "biased", "edge", "edge", "needed", "chain")


class OnCube(TypedDict):
    n: int


class Dnf(OnCube):
    terms: list[list[int]]  # a disjunction of conjunctions of literals, such as [[1, -3], [2]]


T = TypeVar("T", bound=OnCube)


class BooleanFunctions(ConceptClass, Generic[T]):
    """Any class on the cube {0, 1}^n."""

    dtype = np.int64
    most_features = 16

    def __init__(self, dimensions: Sequence[int]) -> None:
        self.dimensions = checked_dimensions(dimensions, self.most_features)

    def _widths(self) -> st.SearchStrategy[int]:
        # Bounds that grow too slowly with n show at the largest.
        return st.sampled_from(self.dimensions + self.dimensions[-1:] * (len(self.dimensions) // 2))

    @abstractmethod
    def _covers(self, target: T, X: Array) -> Array:
        """For each point, the number of the target's parts that make it positive."""

    def label(self, target: T, X: Array) -> Array:
        return np.asarray(self._covers(target, X) > 0, dtype=np.uint8)

    def admits(self, target: T, points: Array) -> bool:
        return (
            points.shape[1:] == (target["n"],) and target["n"] in self.dimensions and not (points >> 1).any()
        )

    def points(self, target: T) -> st.SearchStrategy[Array]:
        return st.builds(self._points, st.just(target), st.sampled_from(_SHAPES), generators)

    def _points(self, target: T, shape: str, rng: np.random.Generator) -> Array:
        n = target["n"]
        points, codes, flips = cube(n), np.arange(2**n), 1 << np.arange(n)
        covers = self._covers(target, points)
        labels = covers > 0
        on_edge = (labels[codes[:, None] ^ flips] != labels[:, None]).any(axis=1)
        homes = [codes[labels], codes[labels], codes[~labels], codes[on_edge], codes[:1], codes[-1:]]
        home = homes[rng.integers(len(homes))]
        hub = rng.choice(home if len(home) else codes)
        distances = points[codes ^ hub].sum(axis=1)
        bias, some = rng.choice([0.1, 0.25, 0.75, 0.9]), rng.choice([8, 30, 100, 2**n])
        shapes: dict[str, Callable[[], Array]] = {
            "few": lambda: rng.choice(codes, rng.integers(5)),
            "star": lambda: hub ^ flips,
            "ball": lambda: codes[distances == rng.choice([2, 2, n - 1])],
            "cube": lambda: codes,
            "subset": lambda: rng.permutation(codes[labels == labels[hub]])[:some],
            "biased": lambda: (rng.random((100, n)) < bias) @ flips,
            "edge": lambda: rng.permutation(codes[on_edge])[:some],
            "needed": lambda: rng.permutation(codes[covers == 1])[:some],  # each needs one term
            "chain": lambda: hub ^ np.cumsum(rng.permutation(flips)),
        }
        return np.asarray(points[np.append(hub, shapes[shape]())])

    def nearby(self, target: T, points: Array, rng: np.random.Generator) -> Array:
        """The neighbours of one point, and a few points from anywhere."""
        n = target["n"]
        neighbours = points[rng.integers(len(points))] ^ np.eye(n, dtype=np.uint8)
        return rng.permutation(np.vstack([neighbours, cube(n)[rng.integers(2**n, size=3)]]))


class BooleanFormulas(BooleanFunctions[Dnf]):
    def _covers(self, target: Dnf, X: Array) -> Array:
        return np.asarray(_satisfied(target, X).sum(axis=1))

    def describe(self, target: Dnf) -> str:
        terms = [" and ".join(f"x{i}" if i > 0 else f"not x{-i}" for i in term) for term in target["terms"]]
        shown = [f"({term})" if len(terms) > 1 and " " in term else term or "true" for term in terms]
        return f"{' or '.join(shown) or 'false'}, with n = {target['n']}"

    def size(self, target: Dnf) -> int:
        return max(1, sum(map(len, target["terms"])))

    def simpler(self, target: Dnf, points: Array) -> Iterator[Layout]:
        """Without one variable, one term, or one literal."""
        n, terms = target["n"], target["terms"]
        for gone in range(n, 0, -1):
            kept = [[i - (i > gone) + (i < -gone) for i in term if abs(i) != gone] for term in terms]
            yield {"n": n - 1, "terms": kept}, np.delete(points, gone - 1, axis=1)
        for place, term in enumerate(terms):
            shorter = [[[i for i in term if i != literal]] for literal in term]
            for replacement in ([], *shorter):
                yield {"n": n, "terms": [*terms[:place], *replacement, *terms[place + 1 :]]}, points


@cache
def cube(n: int) -> Array:
    """Row c holds the bits of c."""
    return np.asarray(np.arange(2**n)[:, None] >> np.arange(n) & 1, dtype=np.uint8)


def random_term(n: int, length: int, negated: float, rng: np.random.Generator) -> list[int]:
    chosen = np.sort(rng.permutation(n)[:length]) + 1
    return [int(-i if rng.random() < negated else i) for i in chosen]


negation_rates = st.sampled_from([0.0, 0.5, 0.5, 1.0])


def _satisfied(target: Dnf, X: Array) -> Array:
    """A row a point and a column a term."""
    needs = np.zeros((2 * X.shape[1], len(target["terms"])), dtype=bool)
    for column, term in enumerate(target["terms"]):
        needs[[i - 1 if i > 0 else X.shape[1] - i - 1 for i in term], column] = True
    return np.asarray(~(np.hstack([X == 0, X == 1]) @ needs))
