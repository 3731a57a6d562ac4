"""scikit-learn's Perceptron, on the inputs that it is meant for."""

import pytest

from pacproof.testing import assert_learns, check_learner

linear_model = pytest.importorskip("sklearn.linear_model")

WELL_SEPARATED = {"range": [-1, 1], "resolution": 0.001, "margin": 0.1, "require": ["consistent"], "fits": 60}


def test_it_learns_well_separated_points():
    # With a bias, Novikoff's bound here is about 1,600 mistakes, and each pass makes one until none is left.
    assert_learns(
        linear_model.Perceptron(tol=None, max_iter=1600), "halfspaces", eps=0.3, delta=0.3, **WELL_SEPARATED
    )


def test_one_pass_is_not_enough():
    hasty = linear_model.Perceptron(tol=None, max_iter=1)
    assert (
        check_learner(hasty, "halfspaces", eps=0.3, delta=0.3, shrink=False, **WELL_SEPARATED).verdict
        == "fail"
    )
