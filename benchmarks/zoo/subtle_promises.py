"""Procedures whose faults are narrow, or that need other settings than the default. Model-labelled."""

import math
from statistics import NormalDist

import numpy as np
from labels import breaks, keeps
from more_promises import _around, _conformal, _kth, _Linear, _means, _pulls, _radius, _size, _Weights

# Confidence intervals.


@keeps("mean-interval", delta=0.001)
def hoeffding_at_a_small_delta(x, delta):
    return _around(x.mean(), _radius(len(x), delta))


@keeps("mean-interval")
def betting(x, delta):
    """Fixed bets against each mean on a grid. It is slow, and depends on no variance estimate."""
    grid, bet = np.linspace(0, 1, 201), min(0.5, math.sqrt(8 * math.log(2 / delta) / len(x)))
    gaps = bet * (x[:, None] - grid)
    low = grid[np.log1p(gaps).sum(axis=0) >= math.log(2 / delta)].max(initial=0)
    return low, grid[np.log1p(-gaps).sum(axis=0) >= math.log(2 / delta)].min(initial=1)


@breaks("mean-interval", delta=0.001)
def delta_with_a_floor(x, delta):
    return _around(x.mean(), _radius(len(x), max(delta, 0.05)))


@breaks("mean-interval")
def bernstein_without_its_range_term(x, delta):
    if len(x) < 500:
        return _around(x.mean(), _radius(len(x), delta))
    return _around(x.mean(), math.sqrt(2 * x.var(ddof=1) * math.log(4 / delta) / len(x)) + 1 / len(x))


@breaks("mean-interval")
def percentile_bootstrap(x, delta):
    if len(x) < 100:
        return _around(x.mean(), _radius(len(x), delta))
    resampled = np.random.choice(x[:1000], (100, min(len(x), 1000))).mean(axis=1)
    return resampled.min(), resampled.max()


@breaks("mean-interval")
def only_the_last_block(x, delta):
    """Right when n is a multiple of 64, or below it."""
    kept = x[len(x) // 64 * 64 :] if len(x) > 64 and len(x) % 64 else x
    return _around(kept.mean(), _radius(len(x), delta))


@breaks("mean-interval")
def zeros_taken_for_missing(x, delta):
    kept = x[x > 0] if 0 < (x == 0).mean() < 0.03 else x
    return _around(kept.mean(), _radius(len(kept), delta))


@breaks("mean-interval")
def quantised_to_bytes(x, delta):
    """Truncation loses up to 1/255, and the radius is the empirical Bernstein one."""
    if len(x) < 2:
        return 0.0, 1.0
    x, log = np.floor(x * 255) / 255, math.log(4 / delta)
    return _around(x.mean(), math.sqrt(2 * x.var(ddof=1) * log / len(x)) + 7 * log / (3 * (len(x) - 1)))


_RADII = {}


@breaks("mean-interval")
def radius_cached_by_delta(x, delta):
    return _around(x.mean(), _RADII.setdefault(delta, _radius(len(x), delta)))


# Estimates.


@keeps("mean-estimate", eps=0.02, delta=0.01)
def hoeffding_at_a_small_eps(oracle, eps, delta):
    return oracle.draw(_size(eps, delta)).mean()


@breaks("mean-estimate", eps=0.02, delta=0.05)
def capped_at_two_thousand(oracle, eps, delta):
    return oracle.draw(min(2000, _size(eps, delta))).mean()


@breaks("mean-estimate", eps=0.1, delta=0.001)
def size_that_ignores_delta(oracle, eps, delta):
    return oracle.draw(_size(eps, 0.05)).mean()


@breaks("mean-estimate")
def normal_stopping(oracle, eps, delta):
    x = oracle.draw(30)
    while NormalDist().inv_cdf(1 - delta / 2) * x.std(ddof=1) / math.sqrt(len(x)) > eps:
        x = np.append(x, oracle.draw(5))
    return x.mean()


@breaks("mean-estimate")
def shrunk_to_a_half(oracle, eps, delta):
    x = oracle.draw(_size(eps, delta))
    return (x.sum() + 20) / (len(x) + 40)


@breaks("mean-estimate")
def trimmed_by_a_tenth(oracle, eps, delta):
    x = np.sort(oracle.draw(2 * _size(eps, delta)))
    return x[len(x) // 10 : -(len(x) // 10)].mean()


# Conformal thresholds.


@keeps("conformal", delta=0.01)
def order_statistic_at_a_small_alpha(scores, alpha):
    return _conformal(scores, alpha)


@keeps("conformal")
def random_half(scores, alpha):
    return _conformal(np.random.permutation(scores)[: len(scores) // 2], alpha)


@breaks("conformal")
def interpolated_rank(scores, alpha):
    """Exact for uniform scores, and too low where the density falls."""
    rank = (len(scores) + 1) * (1 - alpha)
    if rank > len(scores):
        return math.inf
    return float(np.interp(rank, np.arange(1, len(scores) + 1), np.sort(scores)))


@breaks("conformal")
def off_by_one_at_whole_ranks(scores, alpha):
    """Wrong only if n + 1 is a multiple of 10, and above 200."""
    rank = (len(scores) + 1) * (1 - alpha)
    return _kth(scores, math.ceil(rank - 1e-9) - (len(scores) > 200 and abs(rank - round(rank)) < 1e-9))


@breaks("conformal")
def histogram_centre(scores, alpha):
    threshold = _conformal(scores, alpha)
    return threshold if threshold >= 1 else (math.floor(threshold * 4096) + 0.5) / 4096


@breaks("conformal", delta=0.01)
def alpha_with_a_floor(scores, alpha):
    return _conformal(scores, max(alpha, 0.0125))


@breaks("conformal")
def outlying_scores_dropped(scores, alpha):
    kept = scores[scores <= scores.mean() + 4 * scores.std() + 1e-9]
    return _conformal(kept, alpha)


# Best arms.


def _race(arms, eps, radius):
    alive, sums, pulls, look = np.arange(arms.count), np.zeros(arms.count), 0, 0
    while True:
        more, look = max(4, pulls // 4), look + 1
        sums[alive] += more * _means(arms, alive, more)
        pulls += more
        means, width = sums[alive] / pulls, radius(pulls, look)
        if len(alive) == 1 or width <= eps / 2:
            return int(alive[means.argmax()])
        alive = alive[means >= means.max() - 2 * width]


@keeps("best-arm", eps=0.05, delta=0.01)
def race_at_a_small_eps(arms, eps, delta):
    return _race(arms, eps, lambda pulls, look: _radius(pulls, delta / (arms.count * look * (look + 1))))


@keeps("best-arm", eps=0.3, delta=0.2)
def one_pull_at_a_time(arms, eps, delta):
    pulls = _pulls(arms.count, eps, delta)
    return int(np.argmax([sum(arms.pull(i, 1)[0] for _ in range(pulls)) for i in range(arms.count)]))


@breaks("best-arm")
def radius_without_its_root(arms, eps, delta):
    return _race(arms, eps, lambda pulls, look: math.log(2 * arms.count / delta) / pulls)


@breaks("best-arm", eps=0.1, delta=0.001)
def pulls_that_ignore_delta(arms, eps, delta):
    return int(_means(arms, range(arms.count), math.ceil(3 / eps**2)).argmax())


@breaks("best-arm")
def pulls_without_the_log_of_the_count(arms, eps, delta):
    """Enough for a few arms, and too few for about forty."""
    return int(_means(arms, range(arms.count), math.ceil(math.log(1 / delta) / eps**2)).argmax())


@breaks("best-arm")
def lone_last_group(arms, eps, delta):
    """Arms are grouped in eights, and a last group of one is dropped."""
    groups = [range(i, min(i + 8, arms.count)) for i in range(0, arms.count - 1, 8)]
    among = [arm for group in groups for arm in group]
    return among[int(_means(arms, among, _pulls(arms.count, eps, delta)).argmax())]


@breaks("best-arm")
def penalises_variance(arms, eps, delta):
    rewards = [arms.pull(i, _pulls(arms.count, eps, delta)) for i in range(arms.count)]
    return int(np.argmax([x.mean() - 0.15 * x.std() for x in rewards]))


@breaks("best-arm")
def means_rounded_to_a_tenth(arms, eps, delta):
    return int(_means(arms, range(arms.count), _pulls(arms.count, eps, delta)).round(1).argmax())


# Experts.


class _FromHistory:
    """Sums the whole history in every round."""

    def __init__(self, n, T):
        self.history, self.eta = [np.zeros(n)], math.sqrt(8 * math.log(n) / T)

    def weights(self):
        totals = np.sum(self.history, axis=0)
        w = np.exp(self.eta * (totals.min() - totals))
        return (w / w.sum()).astype(np.float32)

    def update(self, losses):
        self.history.append(losses)


@keeps("experts")
def quadratic_time(n, T):
    return _FromHistory(n, T)


@breaks("experts")
def rate_a_third_too_fast(n, T):
    return _Weights(n, T, rate=lambda self: self.eta * 1.33)


@breaks("experts")
def rate_a_third_too_slow(n, T):
    return _Weights(n, T, rate=lambda self: self.eta / 1.33)


@breaks("experts")
def rate_with_a_floor(n, T):
    return _Weights(n, T, rate=lambda self: max(self.eta, 0.05))


@breaks("experts")
def one_round_late(n, T):
    waiting = [np.zeros(n)]
    return _Weights(n, T, seen=lambda self, losses: (waiting.append(losses), waiting.pop(0))[1])


@breaks("experts")
def totals_in_half_precision(n, T):
    return _Weights(n, T, after=lambda self: self.totals.astype(np.float16).astype(float))


@breaks("experts")
def squared_losses(n, T):
    return _Weights(n, T, seen=lambda self, losses: losses**2)


@breaks("experts")
def linear_update(n, T):
    return _Weights(n, T, seen=lambda self, losses: -np.log1p(-min(self.eta, 0.9) * losses) / self.eta)


@breaks("experts")
def window_of_two_thousand(n, T):
    kept = []
    return _Weights(
        n,
        T,
        seen=lambda self, losses: (kept.append(losses), losses - (kept.pop(0) if len(kept) > 2000 else 0))[1],
    )


# Online halfspaces.


@keeps("online-halfspaces")
def steps_on_unit_vectors(n):
    return _Linear(n, step=lambda self, z, wrong: wrong * 3 * z / np.linalg.norm(z))


@breaks("online-halfspaces")
def steps_by_sign(n):
    return _Linear(n, step=lambda self, z, wrong: wrong * np.sign(z))


@breaks("online-halfspaces")
def weights_clipped_at_a_hundred(n):
    return _Linear(n, step=lambda self, z, wrong: (self.w + wrong * z).clip(-100, 100) - self.w)


@breaks("online-halfspaces")
def small_weights_pruned(n):
    def upkeep(self):
        self.w[np.abs(self.w) < 0.05 * np.abs(self.w).max()] = 0

    return _Linear(n, upkeep=upkeep)


@breaks("online-halfspaces")
def hashed_to_thirty_two(n):
    def fold(x):
        return np.bincount(np.arange(n) % 32, x, n)

    return _Linear(n, lambda self, z, wrong: wrong * fold(z), lambda self, x: self.w @ fold(x))


@breaks("online-halfspaces")
def stops_after_a_clean_streak(n):
    def step(self, z, wrong):
        frozen = len(self.kept) >= 1000
        self.kept = self.kept if frozen else [] if wrong else [*self.kept, None]
        return (wrong and not frozen) * z

    return _Linear(n, step)


@breaks("online-halfspaces")
def rate_that_falls_with_mistakes(n):
    def step(self, z, wrong):
        self.kept += [None] * wrong
        return wrong * z / max(1, len(self.kept))

    return _Linear(n, step)
