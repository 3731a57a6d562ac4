"""A concept class of one's own, and a learner for it. parities.toml puts them together."""

import numpy as np
from hypothesis import strategies as st

from pacproof.classes import ConceptClass


class Parities(ConceptClass):
    """A target is a mask of bits, and gives the parity of the bits under it."""

    name = "parities"
    dtype = np.int64

    def __init__(self, n=5):
        self.bits = st.lists(st.integers(0, 1), min_size=n, max_size=n)

    def targets(self):
        return self.bits

    def points(self, target):
        return st.lists(self.bits, min_size=1, max_size=30)

    def label(self, target, X):
        return X @ target % 2

    def vc_dimension(self, n):
        return n

    def cardinality(self, n):
        return 2**n


def learn(X, y):
    """Gaussian elimination over GF(2)."""
    rows, pivots = np.column_stack([X, y]), {}
    for column in range(X.shape[1]):
        free = [row for row in np.flatnonzero(rows[:, column]) if row not in pivots]
        if free:
            pivots[free[0]], pivot = column, rows[free[0]].copy()
            rows[rows[:, column] == 1] ^= pivot
            rows[free[0]] = pivot
    mask = np.zeros(X.shape[1], dtype=int)
    mask[list(pivots.values())] = rows[list(pivots), -1]
    return lambda Z: Z @ mask % 2
