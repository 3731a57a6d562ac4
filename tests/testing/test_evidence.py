import math

import numpy as np
import pytest

from pacproof.testing.engine.evidence import FALSE_ALARM, confirmation, interval


def chance_of_alarm(test, rate):
    """Exactly, by following the distribution of the number of failures until the test has decided."""
    alive, fewest, alarm = np.ones(1), 0, 0.0
    for runs in range(1, test.max_runs + 1):
        alive = np.convolve(alive, [1 - rate, rate])
        while len(alive) and test.decision(fewest + len(alive) - 1, runs) is True:
            alarm, alive = alarm + alive[-1], alive[:-1]
        while len(alive) and test.decision(fewest, runs) is False:
            fewest, alive = fewest + 1, alive[1:]
        if not len(alive):
            break
    return alarm


@pytest.mark.parametrize("delta", [0.05, 0.3])
def test_a_rate_of_exactly_delta_almost_never_raises_the_alarm(delta):
    test = confirmation(delta, 0)
    assert 0 < chance_of_alarm(test, delta) <= test.alarm


@pytest.mark.parametrize("delta", [0.05, 0.3])
def test_one_and_a_half_delta_is_caught_even_by_a_late_confirmation(delta):
    assert chance_of_alarm(confirmation(delta, 40), 1.5 * delta) > 0.995


def test_all_confirmations_together_stay_within_the_false_alarm_rate():
    assert 0.99 * FALSE_ALARM < math.fsum(confirmation(0.05, k).alarm for k in range(5000)) <= FALSE_ALARM


def test_the_interval_holds_the_observed_rate_and_narrows():
    (low, high), (lower, higher) = interval(100, 1000), interval(10, 100)
    assert 0 < lower < low < 0.1 < high < higher < 1
    assert interval(0, 268) == (0, pytest.approx(1 - (0.05 / 269) ** (1 / 268), abs=1e-6))
    assert interval(7, 7)[1] == 1
