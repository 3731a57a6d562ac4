"""A consistent affine halfspace with at least half the widest margin, in any dimension."""

import numpy as np

from pacproof.learners import Array, Predictor

# Wolfe's method ends after a few steps a dimension. The cap is for samples that no plane separates.
_STEPS_A_DIMENSION = 100


def learn(X: Array, y: Array) -> Predictor:
    if y.min() == y.max():
        return lambda Z: np.full(len(Z), y[0], dtype=np.uint8)
    centre = X[0].astype(float)
    spread = np.abs(X - centre).max() or 1.0

    def lifted(Z: Array) -> Array:
        return np.column_stack([(Z - centre) / spread, np.ones(len(Z))])

    normal = separating_direction(lifted(X) * np.where(y == 1, 1.0, -1.0)[:, None])
    return lambda Z: (lifted(Z) @ normal > 0).astype(np.uint8)


def separating_direction(rows: Array, share: float = 0.5) -> Array:
    """A vector with a positive product with every row, at this `share` of the widest margin, if one exists.

    The point of the rows' convex hull that is nearest the origin is such a vector. This is Wolfe's
    method for finding it ("Finding the nearest point in a polytope", 1976), stopped early.
    """
    corners, weights = rows[:1], np.ones(1)
    for _ in range(_STEPS_A_DIMENSION * rows.shape[1]):
        nearest: Array = weights @ corners
        products = rows @ nearest
        if products.min() >= share * (nearest @ nearest):
            break
        corners, weights = _nearest_face(np.vstack([corners, rows[products.argmin()]]), np.append(weights, 0))
    return nearest


def _nearest_face(corners: Array, weights: Array) -> tuple[Array, Array]:
    """Move towards the affine hull's nearest point, dropping each corner whose weight runs out."""
    while True:
        steps = np.linalg.lstsq((corners[1:] - corners[0]).T, -corners[0])[0]
        goal = np.append(1 - steps.sum(), steps)
        blocked = np.flatnonzero(goal < 0)
        if not len(blocked):
            return corners, goal
        reach = weights[blocked] / (weights[blocked] - goal[blocked])
        kept = np.arange(len(corners)) != blocked[reach.argmin()]
        corners, weights = corners[kept], (weights + reach.min() * (goal - weights))[kept]
