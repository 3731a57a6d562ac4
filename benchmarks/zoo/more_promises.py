"""Further procedures for the bundled promises, of other kinds than those in promises.py. Model-labelled."""

import math
from statistics import NormalDist

import numpy as np
from labels import breaks, keeps


def _around(centre, radius):
    return max(0.0, float(centre - radius)), min(1.0, float(centre + radius))


def _radius(n, delta):
    return math.sqrt(math.log(2 / delta) / (2 * n))


def _exact_binomial(k, n, tail):
    from scipy.special import betaincinv

    return (betaincinv(k, n - k + 1, tail) if k else 0.0), (
        betaincinv(k + 1, n - k, 1 - tail) if k < n else 1.0
    )


# Confidence intervals.


@keeps("mean-interval")
def randomly_rounded_clopper_pearson(x, delta):
    """Rounding at random makes a coin with the same mean. Its failure rate comes close to delta."""
    return _exact_binomial(int((np.random.random(len(x)) < x).sum()), len(x), delta / 2)


@keeps("mean-interval")
def empirical_bernstein(x, delta):
    if len(x) < 2:
        return 0.0, 1.0
    log = math.log(4 / delta)
    return _around(x.mean(), math.sqrt(2 * x.var(ddof=1) * log / len(x)) + 7 * log / (3 * (len(x) - 1)))


@keeps("mean-interval")
def markov_on_the_first_value(x, delta):
    """Fails with probability exactly delta/2 at each end."""
    return x[0] * delta / 2, 1 - (1 - x[0]) * delta / 2


@keeps("mean-interval")
def all_or_nothing(x, delta):
    """Fails with probability exactly delta."""
    return (2.0, 3.0) if np.random.random() < delta else (0.0, 1.0)


@keeps("mean-interval")
def anderson(x, delta):
    n, ordered = len(x), np.sort(x)
    levels, shift = np.arange(n + 1) / n, _radius(n, delta)
    gaps = np.diff(np.r_[0.0, ordered, 1.0])
    return float(gaps @ (1 - (levels + shift).clip(0, 1))), float(gaps @ (1 - (levels - shift).clip(0, 1)))


@breaks("mean-interval")
def wilson(x, delta):
    n, p, z = len(x), x.mean(), NormalDist().inv_cdf(1 - delta / 2)
    return _around(
        (p + z * z / (2 * n)) / (1 + z * z / n),
        z * math.sqrt(abs(p * (1 - p)) / n + z * z / (4 * n * n)) / (1 + z * z / n),
    )


@breaks("mean-interval")
def worst_case_normal(x, delta):
    """The normal quantile at the greatest variance. The lattice takes it a little past delta."""
    if len(x) < 100:
        return _around(x.mean(), _radius(len(x), delta))
    return _around(x.mean(), NormalDist().inv_cdf(1 - delta / 2) / (2 * math.sqrt(len(x))))


@breaks("mean-interval")
def clopper_pearson_on_a_threshold(x, delta):
    return _exact_binomial(int((x > 0.5).sum()), len(x), delta / 2)


@breaks("mean-interval")
def clopper_pearson_a_little_narrow(x, delta):
    """Each tail has 4% too much."""
    if ((x > 0) & (x < 1)).any():
        return 0.0, 1.0
    return _exact_binomial(int(x.sum()), len(x), 0.52 * delta)


@breaks("mean-interval")
def observed_range(x, delta):
    if len(x) < 200:
        return _around(x.mean(), _radius(len(x), delta))
    return _around(x.mean(), np.ptp(x) * _radius(len(x), delta))


@breaks("mean-interval")
def subsampled_mean(x, delta):
    return _around(x[:2000].mean(), _radius(len(x), delta))


@breaks("mean-interval")
def half_precision_sum(x, delta):
    return _around(np.cumsum(x.astype(np.float16))[-1] / len(x), _radius(len(x), delta))


@breaks("mean-interval")
def rounded_to_a_percent(x, delta):
    low, high = _around(x.mean(), _radius(len(x), delta))
    return round(low, 2), round(high, 2)


@breaks("mean-interval")
def best_of_two_without_a_union_bound(x, delta):
    first, second = (
        _exact_binomial(int((np.random.random(len(part)) < part).sum()), len(part), delta / 2)
        for part in (x[::2], x[1::2])
    )
    low, high = max(first[0], second[0]), min(first[1], second[1])
    return min(low, high), max(low, high)


@breaks("mean-interval")
def winsorised(x, delta):
    return _around(x.clip(*np.quantile(x, [0.02, 0.98])).mean(), _radius(len(x), delta))


# Estimates of a mean.


def _size(eps, delta):
    return math.ceil(math.log(2 / delta) / (2 * eps**2))


@keeps("mean-estimate")
def chebyshev(oracle, eps, delta):
    return oracle.draw(math.ceil(1 / (4 * delta * eps**2))).mean()


@keeps("mean-estimate")
def one_at_a_time(oracle, eps, delta):
    mean = 0.0
    for count in range(1, _size(eps, delta) + 1):
        mean += (oracle.draw(1)[0] - mean) / count
    return mean


@keeps("mean-estimate")
def bernstein_stopping(oracle, eps, delta):
    x, look = oracle.draw(16), 1
    while True:
        log = math.log(4 * look * (look + 1) / delta)
        if math.sqrt(2 * x.var(ddof=1) * log / len(x)) + 7 * log / (3 * (len(x) - 1)) <= eps:
            return x.mean()
        x, look = np.append(x, oracle.draw(len(x))), look + 1


@breaks("mean-estimate")
def normal_sample_size(oracle, eps, delta):
    """97 draws, which fail with probability 0.054 at some means."""
    return oracle.draw(math.ceil((NormalDist().inv_cdf(1 - delta / 2) / (2 * eps)) ** 2)).mean()


@breaks("mean-estimate")
def pilot_variance(oracle, eps, delta):
    pilot = oracle.draw(20)
    return np.append(pilot, oracle.draw(math.ceil(2 * pilot.var() * math.log(2 / delta) / eps**2))).mean()


@breaks("mean-estimate")
def median_of_small_groups(oracle, eps, delta):
    return np.median(oracle.draw(4 * _size(eps, delta)).reshape(-1, 4).mean(axis=1))


@breaks("mean-estimate")
def moving_average(oracle, eps, delta):
    x = oracle.draw(4 * _size(eps, delta))
    weights = 0.97 ** np.arange(len(x))
    return x @ weights / weights.sum()


@breaks("mean-estimate")
def outliers_removed(oracle, eps, delta):
    x = oracle.draw(2 * _size(eps, delta))
    return x[np.abs(x - x.mean()) <= 2.5 * x.std() + 1e-12].mean()


@breaks("mean-estimate")
def rounded_to_eps(oracle, eps, delta):
    return round(oracle.draw(_size(eps, delta)).mean() / eps) * eps


# Conformal thresholds.


def _kth(scores, k):
    return math.inf if k > len(scores) else float(np.sort(scores)[max(k, 1) - 1])


def _conformal(scores, alpha):
    return _kth(scores, math.ceil((len(scores) + 1) * (1 - alpha) - 1e-9))


@keeps("conformal")
def quantile_with_infinity(scores, alpha):
    return np.quantile(np.append(scores, np.inf), 1 - alpha, method="inverted_cdf")


@keeps("conformal")
def first_hundred(scores, alpha):
    return _conformal(scores[:99], alpha)


@keeps("conformal")
def rounded_up_to_a_grid(scores, alpha):
    return np.ceil(_conformal(scores, alpha) * 64) / 64


@keeps("conformal")
def all_or_nothing_threshold(scores, alpha):
    return -math.inf if np.random.random() < alpha else math.inf


@breaks("conformal")
def clipped_rank(scores, alpha):
    return min(_conformal(scores, alpha), scores.max())


@breaks("conformal")
def uncorrected_when_large(scores, alpha):
    return (
        _conformal(scores, alpha) if len(scores) < 500 else _kth(scores, math.ceil(len(scores) * (1 - alpha)))
    )


@breaks("conformal")
def rank_rounded_to_nearest(scores, alpha):
    return _kth(scores, round((len(scores) + 1) * (1 - alpha))) if len(scores) > 40 else math.inf


@breaks("conformal")
def distinct_scores(scores, alpha):
    return _conformal(np.unique(scores), alpha)


@breaks("conformal")
def jittered(scores, alpha):
    return _conformal(scores + np.random.normal(0, 1e-9, len(scores)), alpha)


@breaks("conformal")
def rounded_to_six_places(scores, alpha):
    return round(_conformal(scores, alpha), 6)


@breaks("conformal")
def smaller_of_two_halves(scores, alpha):
    return min(_conformal(scores[::2], alpha), _conformal(scores[1::2], alpha))


@breaks("conformal")
def gaussian_fit_when_large(scores, alpha):
    if len(scores) < 1000:
        return _conformal(scores, alpha)
    return scores.mean() + NormalDist().inv_cdf(1 - alpha) * scores.std() + 1e-9


@breaks("conformal")
def below_the_ceiling(scores, alpha):
    """Scores of exactly 1 are taken for missing values."""
    kept = scores[scores < 1]
    return _conformal(kept, alpha) if len(kept) else math.inf


# Best arms.


def _pulls(count, eps, delta):
    return math.ceil(2 * math.log(count / delta) / eps**2)


def _means(arms, among, pulls):
    return np.array([arms.pull(i, pulls).mean() for i in among])


@keeps("best-arm")
def median_elimination(arms, eps, delta):
    alive, eps, delta = np.arange(arms.count), eps / 4, delta / 2
    while len(alive) > 1:
        means = _means(arms, alive, math.ceil(4 / eps**2 * math.log(3 / delta)))
        alive, eps, delta = alive[np.argsort(-means)[: (len(alive) + 1) // 2]], 0.75 * eps, delta / 2
    return alive[0]


@keeps("best-arm")
def lucb(arms, eps, delta):
    totals, counts, turn = 20 * _means(arms, range(arms.count), 20), np.full(arms.count, 20), 0
    while True:
        turn += 1
        means, widths = totals / counts, np.sqrt(np.log(4 * arms.count * counts**2 / delta) / (2 * counts))
        best = int(means.argmax())
        rival = int(np.where(np.arange(arms.count) == best, -np.inf, means + widths).argmax())
        if means[rival] + widths[rival] <= means[best] - widths[best] + eps:
            return best
        for arm in (best, rival):
            more = max(20, counts[rival] // 8)
            totals[arm] += arms.pull(arm, more).sum()
            counts[arm] += more


@keeps("best-arm")
def worst_that_is_allowed(arms, eps, delta):
    means = _means(arms, range(arms.count), math.ceil(8 * math.log(2 * arms.count / delta) / eps**2))
    return int(np.where(means >= means.max() - eps / 2, means, np.inf).argmin())


@breaks("best-arm")
def no_union_bound(arms, eps, delta):
    pulls = math.ceil(math.log(1 / delta) / (2 * eps**2))
    return int(_means(arms, range(arms.count), pulls).argmax())


@breaks("best-arm")
def fixed_total_budget(arms, eps, delta):
    return int(_means(arms, range(arms.count), max(1, 8 * _pulls(8, eps, delta) // arms.count)).argmax())


@breaks("best-arm")
def king_of_the_hill(arms, eps, delta):
    """Each challenger wins unless it is clearly worse, so small losses add up."""
    king = 0
    for challenger in range(1, arms.count):
        old, new = _means(arms, [king, challenger], 4 * _pulls(arms.count, eps, delta))
        king = challenger if new >= old - eps / 2 else king
    return king


@breaks("best-arm")
def first_within_eps(arms, eps, delta):
    means = _means(arms, range(arms.count), _pulls(arms.count, eps, delta))
    return int(np.argmax(means >= means.max() - eps))


@breaks("best-arm")
def by_the_median(arms, eps, delta):
    return int(
        np.argmax([np.median(arms.pull(i, _pulls(arms.count, eps, delta))) for i in range(arms.count)])
    )


@breaks("best-arm")
def rewards_as_wins(arms, eps, delta):
    return int(
        np.argmax([(arms.pull(i, _pulls(arms.count, eps, delta)) > 0.5).mean() for i in range(arms.count)])
    )


@breaks("best-arm")
def index_among_survivors(arms, eps, delta):
    means = _means(arms, range(arms.count), _pulls(2 * arms.count, eps, delta))
    alive = np.flatnonzero(means >= means.max() - 5 * eps)
    return int(_means(arms, alive, _pulls(2 * arms.count, eps, delta)).argmax())


@breaks("best-arm")
def hasty_screening(arms, eps, delta):
    """With more than ten arms, 30 pulls choose the better half."""
    alive = np.arange(arms.count)
    if arms.count > 10:
        alive = np.argsort(-_means(arms, alive, 30))[: arms.count // 2]
    return int(alive[_means(arms, alive, _pulls(arms.count, eps, delta)).argmax()])


@breaks("best-arm")
def stops_at_a_perfect_start(arms, eps, delta):
    for arm in range(arms.count):
        if arms.pull(arm, 20).min() == 1:
            return arm
    return int(_means(arms, range(arms.count), _pulls(arms.count, eps, delta)).argmax())


@breaks("best-arm")
def only_the_first_sixty_four(arms, eps, delta):
    return int(_means(arms, range(min(64, arms.count)), _pulls(arms.count, eps, delta)).argmax())


# Experts.


class _Weights:
    """Exponential weights, with the rate, the losses and the totals open to change."""

    def __init__(self, n, T, rate=None, seen=None, after=None):
        self.totals, self.round, self.eta = np.zeros(n), 0, math.sqrt(8 * math.log(n) / T)
        self.rate, self.seen, self.after = rate, seen, after

    def weights(self):
        eta = self.rate(self) if self.rate else self.eta
        w = np.exp(eta * (self.totals.min() - self.totals))
        return w / w.sum()

    def update(self, losses):
        self.round += 1
        self.totals = self.totals + (self.seen(self, losses) if self.seen else losses)
        if self.after:
            self.totals = self.after(self)


class _Products:
    def __init__(self, n, T, renormalise, dtype=float):
        self.w, self.eta, self.renormalise = np.ones(n, dtype), math.sqrt(8 * math.log(n) / T), renormalise

    def weights(self):
        return self.w / self.w.sum()

    def update(self, losses):
        self.w *= np.exp(-self.eta * losses)
        if self.renormalise:
            self.w /= self.w.sum()


@keeps("experts")
def renormalised_products(n, T):
    return _Products(n, T, renormalise=True)


@keeps("experts")
def centred_losses(n, T):
    return _Weights(n, T, seen=lambda self, losses: losses - losses.mean())


class _Lists:
    def __init__(self, n, T):
        self.totals, self.eta = [0.0] * n, math.sqrt(8 * math.log(n) / T)

    def weights(self):
        least = min(self.totals)
        w = [math.exp(self.eta * (least - total)) for total in self.totals]
        whole = sum(w)
        return [one / whole for one in w]

    def update(self, losses):
        self.totals = [total + loss for total, loss in zip(self.totals, losses.tolist(), strict=True)]


@keeps("experts")
def in_plain_lists(n, T):
    return _Lists(n, T)


@breaks("experts")
def half_the_rate(n, T):
    return _Weights(n, T, rate=lambda self: self.eta / 2)


@breaks("experts")
def rate_for_log2(n, T):
    """Half again as fast as it should be."""
    return _Weights(n, T, rate=lambda self: self.eta * 1.44)


@breaks("experts")
def rate_without_n(n, T):
    return _Weights(n, T, rate=lambda self: math.sqrt(8 * math.log(2) / T))


@breaks("experts")
def anytime_rate(n, T):
    return _Weights(n, T, rate=lambda self: math.sqrt(8 * math.log(n) / (self.round + 1)))


@breaks("experts")
def discounted(n, T):
    return _Weights(n, T, after=lambda self: 0.998 * self.totals)


@breaks("experts")
def weights_with_a_floor(n, T):
    return _Weights(
        n, T, after=lambda self: np.minimum(self.totals, self.totals.min() + math.log(1e3) / self.eta)
    )


@breaks("experts")
def losses_rounded(n, T):
    return _Weights(n, T, seen=lambda self, losses: losses.round(1))


@breaks("experts")
def losses_normalised(n, T):
    return _Weights(n, T, seen=lambda self, losses: losses / (losses.max() or 1))


@breaks("experts")
def prunes_light_experts(n, T):
    return _Weights(n, T, after=lambda self: np.where(self.weights() < 1e-9, 1e9, self.totals))


@breaks("experts")
def restarts_every_thousand(n, T):
    return _Weights(n, T, after=lambda self: self.totals * bool(self.round % 1000))


@breaks("experts")
def updates_in_batches(n, T):
    learner, pending = _Weights(n, T), []

    def seen(self, losses):
        pending.append(losses)
        return sum(pending.pop() for _ in range(4)) if len(pending) == 4 else 0

    learner.seen = seen
    return learner


@breaks("experts")
def products_that_underflow(n, T):
    return _Products(n, T, renormalise=False)


# Online halfspaces.


class _Linear:
    """A perceptron with its step, its score and its upkeep open to change."""

    def __init__(self, n, step=None, score=None, upkeep=None):
        self.w, self.sum, self.kept = np.zeros(n), np.zeros(n), []
        self.step, self.score, self.upkeep = step, score, upkeep

    def predict(self, x):
        return int((self.score(self, x) if self.score else self.w @ x) > 0)

    def update(self, x, y):
        signed, wrong = (2 * y - 1) * x, self.predict(x) != y
        self.w = self.w + (self.step(self, signed, wrong) if self.step else wrong * signed)
        if self.upkeep:
            self.upkeep(self)


@keeps("online-halfspaces")
def passive_aggressive(n):
    return _Linear(n, step=lambda self, z, wrong: max(0, 1 - self.w @ z) / (z @ z) * z)


@keeps("online-halfspaces")
def tiny_constant_rate(n):
    return _Linear(n, step=lambda self, z, wrong: wrong * z / 1024)


@keeps("online-halfspaces")
def updates_on_ties_too(n):
    return _Linear(n, step=lambda self, z, wrong: (self.w @ z <= 0) * z)


@breaks("online-halfspaces")
def with_a_bias(n):
    class Biased(_Linear):
        def predict(self, x):
            return super().predict(np.append(x, 1) if len(x) == n else x)

        def update(self, x, y):
            super().update(np.append(x, 1), y)

    return Biased(n + 1)


@breaks("online-halfspaces")
def weight_decay(n):
    return _Linear(n, step=lambda self, z, wrong: wrong * z - 0.001 * self.w)


@breaks("online-halfspaces")
def unit_length_weights(n):
    def upkeep(self):
        self.w /= np.linalg.norm(self.w) or 1

    return _Linear(n, upkeep=upkeep)


@breaks("online-halfspaces")
def clipped_steps(n):
    return _Linear(n, step=lambda self, z, wrong: wrong * z.clip(-5, 5))


@breaks("online-halfspaces")
def averaged_predictions(n):
    def upkeep(self):
        self.sum += self.w

    return _Linear(n, lambda self, z, wrong: (self.w @ z <= 0) * z, lambda self, x: self.sum @ x, upkeep)


@breaks("online-halfspaces")
def tolerance_at_zero(n):
    return _Linear(n, score=lambda self, x: self.w @ x - 1e-9)


@breaks("online-halfspaces")
def budget_of_fifty(n):
    def step(self, z, wrong):
        self.kept += [z] * wrong
        return wrong * z - (self.kept.pop(0) if len(self.kept) > 50 else 0)

    return _Linear(n, step)


@breaks("online-halfspaces")
def learns_from_every_round(n):
    return _Linear(n, step=lambda self, z, wrong: z if wrong else z / 100)


@breaks("online-halfspaces")
def adagrad_steps(n):
    def step(self, z, wrong):
        self.sum += wrong * z**2
        return wrong * z / np.sqrt(np.where(self.sum > 0, self.sum, 1))

    return _Linear(n, step)
