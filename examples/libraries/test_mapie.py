"""MAPIE's split conformal regressor. With a model that always predicts 0, each target is its own score."""

import numpy as np
import pytest

from pacproof.testing import assert_learns

regression = pytest.importorskip("mapie.regression")
dummy = pytest.importorskip("sklearn.dummy")

ZERO = dummy.DummyRegressor(strategy="constant", constant=0.0).fit([[0.0]], [0.0])


def threshold(scores, alpha):
    model = regression.SplitConformalRegressor(ZERO, confidence_level=1 - alpha, prefit=True)
    model.conformalize(np.zeros((len(scores), 1)), scores)
    return model.predict_interval([[0.0]])[1][0, 1, 0]


def test_its_intervals_cover():
    # MAPIE refuses about 1/alpha scores or fewer.
    assert_learns(threshold, "conformal", delta=0.25, sizes=[8, 40], fits=30)
