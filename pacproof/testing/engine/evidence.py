"""Sequential tests of an expected loss in [0, 1]. They may be watched after every run."""

import math
from dataclasses import dataclass

# The chance that a whole test fails code whose expected loss is within the promise on every instance.
FALSE_ALARM = 1e-6
# A pass must exclude these odds of failure, as a multiple of the odds allowed, with 95% confidence.
PASS_EXCLUDES = 2.0

# The rates that the mixture bets on, as multiples of the odds allowed.
_BETS = (1.2, 1.5, 2, 3, 6, 20, 1000)
# A confirmation gives up once these odds are unlikely, and so misses 1.5 delta at most once in 200.
_SENSITIVITY, _MISS = 1.4, 1 / 200
_STANDARD_ERRORS = 2.5


@dataclass(frozen=True)
class SequentialTest:
    """Is the expected loss above `null`?

    Each of the `alternatives` q multiplies its stake by 1 + b*(loss - null) at every run, with
    b = (q - null)/(null*(1 - null)). For losses of 0 and 1 that is the likelihood ratio of q. If no run
    has an expected loss above `null`, the mean stake is a supermartingale, and by Ville's inequality it
    ever reaches `1 / alarm` with probability at most `alarm`. The same argument bounds by `miss` the
    chance of giving up on an expected loss of `plausible`.
    """

    null: float
    alternatives: tuple[float, ...]
    alarm: float
    plausible: float
    miss: float
    max_runs: int
    min_runs: int = 0  # before it may give up
    suspected: float | None = None  # nor does it give up while the losses fit this mean

    def log_evidence(self, loss: float, runs: int) -> float:
        """From the total alone: exact for losses of 0 and 1, and too low for others."""
        return _log_mean([_log_ratio(rate, self.null, loss, runs) for rate in self.alternatives])


class Evidence:
    """A test in progress."""

    def __init__(self, test: SequentialTest) -> None:
        self._test = test
        self._bets = [(rate - test.null) / (test.null * (1 - test.null)) for rate in test.alternatives]
        self._stakes = [0.0] * len(self._bets)  # as logarithms
        self._runs, self._loss, self._squares = 0, 0.0, 0.0

    @property
    def log_stake(self) -> float:
        return _log_mean(self._stakes)

    def after(self, loss: float) -> bool | None:
        """True for above, False for giving up, None to go on."""
        test = self._test
        self._runs, self._loss, self._squares = self._runs + 1, self._loss + loss, self._squares + loss**2
        self._stakes = [
            stake + math.log1p(bet * (loss - test.null))
            for stake, bet in zip(self._stakes, self._bets, strict=True)
        ]
        if loss > test.null and self.log_stake >= -math.log(test.alarm):
            return True
        unlikely = _log_ratio(test.plausible, test.null, self._loss, self._runs) <= math.log(test.miss)
        if unlikely and self._runs >= test.min_runs and not self._is_promising():
            return False
        return False if self._runs >= test.max_runs else None

    def _is_promising(self) -> bool:
        """Losses that vary little can show a small excess, which is worth following."""
        if self.log_stake > 1:
            return True
        mean = self._loss / self._runs
        error = math.sqrt(max(0.0, self._squares / self._runs - mean**2) / self._runs)
        return self._test.suspected is not None and mean + _STANDARD_ERRORS * error >= self._test.suspected


def confirmation(allowed: float, number: int) -> SequentialTest:
    """The test for a run's `number`th confirmation, from 0. Their alarm rates add up to FALSE_ALARM."""
    share = 8 / ((number + 8) * (number + 9))
    bets = tuple(times_odds(allowed, factor) for factor in _BETS)
    plausible, most = times_odds(allowed, _SENSITIVITY), math.ceil(1000 / min(allowed, 1 - allowed))
    return SequentialTest(allowed, bets, FALSE_ALARM * share, plausible, _MISS, most)


def between(low: float, high: float, error: float) -> SequentialTest:
    """Wald's test of one rate against another. It guides a search, and never gives a verdict."""
    typical = -math.log(error) / (high * math.log(high / low) + (1 - high) * math.log((1 - high) / (1 - low)))
    return SequentialTest(low, (high,), error, high, error, math.ceil(4 * typical) + 4)


def still_failing(allowed: float, rate: float) -> SequentialTest:
    """A quick look at whether an instance fails about as often as `rate`."""
    high = min(max(rate, times_odds(allowed, _SENSITIVITY)), times_odds(allowed, 200))
    return between(max(allowed, high / 4), high, 0.03)


def times_odds(rate: float, factor: float) -> float:
    return rate * factor / (1 - rate + rate * factor)


def interval(loss: float, runs: int) -> tuple[float, float]:
    """A 95% interval for the expected loss that holds wherever the runs were stopped (Robbins's mixture).

    Each likelihood ratio is convex in a run's loss, so losses between 0 and 1 only make it safer.
    """
    if not runs:
        return 0.0, 1.0
    floor = math.log(0.05) + math.lgamma(loss + 1) + math.lgamma(runs - loss + 1) - math.lgamma(runs + 2)

    def edge(outside: float) -> float:
        inside = loss / runs
        while abs(inside - outside) > 1e-9:
            middle = (inside + outside) / 2
            likely = loss * math.log(middle) + (runs - loss) * math.log1p(-middle) > floor
            inside, outside = (middle, outside) if likely else (inside, middle)
        return outside

    return edge(0.0), edge(1.0)


def is_cleared(allowed: float, loss: float, runs: int) -> bool:
    """Whether these fresh runs are enough for a pass."""
    return interval(loss, runs)[1] <= times_odds(allowed, PASS_EXCLUDES)


def runs_to_clear(allowed: float) -> int:
    """About how many runs without a loss that takes."""
    high = times_odds(allowed, PASS_EXCLUDES)
    return math.ceil(math.log(160 / high) / -math.log1p(-high))


def _log_ratio(rate: float, null: float, loss: float, runs: int) -> float:
    return loss * math.log(rate / null) + (runs - loss) * math.log((1 - rate) / (1 - null))


def _log_mean(logs: list[float]) -> float:
    top = max(logs)
    return top + math.log(sum(math.exp(one - top) for one in logs) / len(logs))
