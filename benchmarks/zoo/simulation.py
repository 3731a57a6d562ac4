"""The baseline for the bundled promises: the seeded simulation that one would write without pacproof.

It tries a few textbook cases, and allows a failure rate three standard errors above delta.
"""

import math
from types import SimpleNamespace

import numpy as np

RUNS = 1000
# Each law with its mean.
LAWS = [
    (lambda rng, k: 1.0 * (rng.random(k) < 0.5), 0.5),
    (lambda rng, k: 1.0 * (rng.random(k) < 0.1), 0.1),
    (lambda rng, k: rng.random(k), 0.5),
    (lambda rng, k: rng.beta(2, 5, k), 2 / 7),
]
SIZES = (10, 100, 1000)


def _often(fails, delta, runs=RUNS):
    return np.mean([fails() for _ in range(runs)]) > delta + 3 * math.sqrt(delta * (1 - delta) / runs)


def mean_interval(f, eps, delta, rng):
    def misses(draw, mean, n):
        low, high = f(draw(rng, n), delta)
        return not low <= mean <= high

    return any(_often(lambda law=law, n=n: misses(*law, n), delta) for law in LAWS for n in SIZES)


def mean_estimate(f, eps, delta, rng):
    def is_off(draw, mean):
        return not abs(f(SimpleNamespace(draw=lambda k: draw(rng, k)), eps, delta) - mean) <= eps

    return any(_often(lambda law=law: is_off(*law), delta) for law in LAWS)


def conformal(f, eps, alpha, rng):
    def exceeds(draw, n):
        return draw(rng, 1)[0] > f(draw(rng, n), alpha)

    return any(_often(lambda draw=draw, n=n: exceeds(draw, n), alpha) for draw, _ in LAWS for n in SIZES)


def best_arm(f, eps, delta, rng):
    def is_poor(count):
        means = rng.random(count)
        arms = SimpleNamespace(count=count, pull=lambda i, k: 1.0 * (rng.random(k) < means[i]))
        return means[f(arms, eps, delta)] < means.max() - eps

    return any(_often(lambda count=count: is_poor(count), delta, 200) for count in (2, 5, 10))


def experts(f, eps, delta, rng):
    def regret(n, T):
        learner, losses, suffered = f(n, T), 1.0 * (rng.random((T, n)) < rng.random(n)), 0.0
        for row in losses:
            suffered += np.asarray(learner.weights()) @ row
            learner.update(row.copy())
        return suffered - losses.sum(axis=0).min()

    games = [(n, T) for n in (2, 10) for T in (100, 1000)] * 20
    return any(not regret(n, T) <= math.sqrt(T * math.log(n) / 2) for n, T in games)


def online_halfspaces(f, eps, delta, rng):
    def errs_too_often(n, margin):
        normal, X, learner, mistakes = rng.normal(size=n), rng.uniform(-1, 1, (500, n)), f(n), 0
        heights = X @ normal / np.linalg.norm(normal)
        X, heights = X[np.abs(heights) > margin], heights[np.abs(heights) > margin]
        for x, y in zip(X, (heights > 0).astype(int).tolist(), strict=True):
            mistakes += learner.predict(x) != y
            learner.update(x, y)
        return mistakes > (np.linalg.norm(X, axis=1).max() / np.abs(heights).min()) ** 2

    return any(errs_too_often(n, margin) for n in (2, 10) for margin in (0.05, 0.3) for _ in range(20))


def fails(f, kind, eps, delta, seed):
    np.random.seed(seed)
    try:
        return bool(globals()[kind.replace("-", "_")](f, eps, delta, np.random.default_rng(seed)))
    except (ArithmeticError, LookupError, ValueError):
        return True
