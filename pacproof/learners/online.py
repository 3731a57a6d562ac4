"""Exponential weights over n experts, and the perceptron."""

import numpy as np

from pacproof.learners import Array
from pacproof.learners.formulas import formula


class Hedge:
    def __init__(self, n: int, T: int) -> None:
        self._rate, self._totals = formula("hedge_rate", n, T), np.zeros(n)

    def weights(self) -> Array:
        # Measured from the best total, so that no horizon makes every weight underflow.
        weights: Array = np.exp(self._rate * (self._totals.min() - self._totals))
        return np.asarray(weights / weights.sum())

    def update(self, losses: Array) -> None:
        self._totals += losses


class Perceptron:
    def __init__(self, n: int) -> None:
        self._normal = np.zeros(n)

    def predict(self, x: Array) -> int:
        return int(self._normal @ x > 0)

    def update(self, x: Array, y: int) -> None:
        self._normal += (y - self.predict(x)) * x
