"""statsmodels' intervals for a proportion. Only Clopper and Pearson's promises its level at every n and p."""

import pytest

from pacproof.testing import assert_learns, check_learner

proportion = pytest.importorskip("statsmodels.stats.proportion")

COINS = {"resolution": 1, "sizes": [1, 200], "fits": 100}  # values are 0 or 1


def interval(method):
    return lambda x, delta: proportion.proportion_confint(x.sum(), len(x), alpha=delta, method=method)


def test_clopper_pearson_keeps_its_level():
    assert_learns(interval("beta"), "mean-interval", **COINS)


@pytest.mark.parametrize("method", ["normal", "wilson"])
def test_the_approximations_fall_short_somewhere(method):
    result = check_learner(interval(method), "mean-interval", shrink=False, **COINS)
    assert (result.verdict, result.data["cause"]) == ("fail", "error")
