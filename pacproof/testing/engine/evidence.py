"""Sequential tests of a failure rate. They may be watched after every run."""

import math
from dataclasses import dataclass

# The chance that a whole test fails a learner whose failure rate is at most delta on every instance.
FALSE_ALARM = 1e-6

# The rates that the mixture bets on, as multiples of delta's odds.
_BETS = (1.2, 1.5, 2, 3, 6, 20, 1000)
# A confirmation gives up once these odds are unlikely, and so misses 1.5 delta at most once in 200.
_SENSITIVITY, _MISS = 1.4, 1 / 200


@dataclass(frozen=True)
class SequentialTest:
    """Is the failure rate above `null`?

    The mean likelihood ratio of the `alternatives` is a supermartingale if each run fails with
    probability at most `null`. By Ville's inequality it then ever reaches `1 / alarm` with probability
    at most `alarm`. The same argument bounds by `miss` the chance of giving up on a rate of `plausible`.
    """

    null: float
    alternatives: tuple[float, ...]
    alarm: float
    plausible: float
    miss: float
    max_runs: int
    min_runs: int = 0  # before it may give up

    def log_evidence(self, failures: int, runs: int) -> float:
        ratios = [_log_ratio(rate, self.null, failures, runs) for rate in self.alternatives]
        top = max(ratios)
        return top + math.log(sum(math.exp(ratio - top) for ratio in ratios) / len(ratios))

    def decision(self, failures: int, runs: int) -> bool | None:
        """True for above, False for giving up, None to go on."""
        if failures > self.null * runs and self.log_evidence(failures, runs) >= -math.log(self.alarm):
            return True
        unlikely = _log_ratio(self.plausible, self.null, failures, runs) <= math.log(self.miss)
        return False if runs >= self.max_runs or (unlikely and runs >= self.min_runs) else None


def confirmation(delta: float, number: int) -> SequentialTest:
    """The test for a run's `number`th confirmation, from 0. Their alarm rates add up to FALSE_ALARM."""
    share = 8 / ((number + 8) * (number + 9))
    bets = tuple(times_odds(delta, factor) for factor in _BETS)
    plausible = times_odds(delta, _SENSITIVITY)
    return SequentialTest(delta, bets, FALSE_ALARM * share, plausible, _MISS, math.ceil(1000 / delta))


def between(low: float, high: float, error: float) -> SequentialTest:
    """Wald's test of one rate against another. It guides a search, and never gives a verdict."""
    typical = -math.log(error) / (high * math.log(high / low) + (1 - high) * math.log((1 - high) / (1 - low)))
    return SequentialTest(low, (high,), error, high, error, math.ceil(4 * typical) + 4)


def still_failing(delta: float, rate: float) -> SequentialTest:
    """A quick look at whether an instance fails about as often as `rate`."""
    high = min(max(rate, times_odds(delta, _SENSITIVITY)), times_odds(delta, 200))
    return between(max(delta, high / 4), high, 0.03)


def times_odds(rate: float, factor: float) -> float:
    return rate * factor / (1 - rate + rate * factor)


def interval(failures: int, runs: int) -> tuple[float, float]:
    """A 95% interval for the rate that holds wherever the runs were stopped (Robbins's mixture)."""
    if not runs:
        return 0.0, 1.0
    floor = (
        math.log(0.05) + math.lgamma(failures + 1) + math.lgamma(runs - failures + 1) - math.lgamma(runs + 2)
    )

    def edge(outside: float) -> float:
        inside = failures / runs
        while abs(inside - outside) > 1e-9:
            middle = (inside + outside) / 2
            likely = failures * math.log(middle) + (runs - failures) * math.log1p(-middle) > floor
            inside, outside = (middle, outside) if likely else (inside, middle)
        return outside

    return edge(0.0), edge(1.0)


def _log_ratio(rate: float, null: float, failures: int, runs: int) -> float:
    return failures * math.log(rate / null) + (runs - failures) * math.log((1 - rate) / (1 - null))
