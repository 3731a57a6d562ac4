import copy
import math

import numpy as np
import pytest

from pacproof.testing.engine.evidence import FALSE_ALARM, Evidence, confirmation, interval, is_cleared


def chance_of_alarm(test, rate):
    """By following the distribution of the number of failures, leaving out what has no chance to speak of."""
    alive, alarm = {0: (Evidence(test), 1.0)}, 0.0
    while sum(chance for _, chance in alive.values()) > 1e-3:
        reached = {}
        for failures, (evidence, chance) in alive.items():
            for loss, share in ((0, 1 - rate), (1, rate)):
                if failures + loss not in reached:
                    after = copy.copy(evidence)
                    reached[failures + loss] = [after, after.after(loss), 0.0]
                reached[failures + loss][2] += chance * share
        alarm += sum(chance for _, decision, chance in reached.values() if decision)
        alive = {k: (after, chance) for k, (after, decision, chance) in reached.items() if decision is None}
    return alarm


def decision_on(losses, test):
    evidence = Evidence(test)
    return next(decision for loss in losses if (decision := evidence.after(loss)) is not None)


@pytest.mark.parametrize("delta", [0.4])
def test_a_rate_of_exactly_delta_almost_never_raises_the_alarm(delta):
    test = confirmation(delta, 0)
    assert 0 < chance_of_alarm(test, delta) <= test.alarm


@pytest.mark.parametrize("delta", [0.4])
def test_one_and_a_half_delta_is_caught_even_by_a_late_confirmation(delta):
    assert chance_of_alarm(confirmation(delta, 40), 1.5 * delta) > 0.994


def test_all_confirmations_together_stay_within_the_false_alarm_rate():
    assert 0.99 * FALSE_ALARM < math.fsum(confirmation(0.05, k).alarm for k in range(5000)) <= FALSE_ALARM


def test_the_interval_holds_the_observed_rate_and_narrows():
    (low, high), (lower, higher) = interval(100, 1000), interval(10, 100)
    assert 0 < lower < low < 0.1 < high < higher < 1
    assert interval(0, 268) == (0, pytest.approx(1 - (0.05 / 269) ** (1 / 268), abs=1e-6))
    assert interval(7, 7)[1] == 1


@pytest.mark.parametrize(("rank", "alarm"), [(11, True), (10, False)])
def test_losses_between_0_and_1_show_an_excess_of_a_tenth(rank, alarm):
    losses = np.random.default_rng(0).beta(rank, 100 - rank, 20_000)
    assert decision_on(losses, confirmation(0.1, 0)) is alarm


def test_a_pass_needs_runs_that_exclude_twice_the_allowed_rate():
    assert not is_cleared(0.05, 3, 18) and not is_cleared(0.05, 0, 30) and not is_cleared(0.05, 12, 200)
    assert is_cleared(0.05, 0, 80) and is_cleared(0.05, 50, 1000)
