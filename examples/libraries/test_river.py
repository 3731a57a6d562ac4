"""river's objects as they are: an online classifier, and the count-min sketch."""

from pathlib import Path

import pytest

from pacproof.testing import assert_learns, check_learner

river = pytest.importorskip("river")
linear_model = pytest.importorskip("river.linear_model")
sketch = pytest.importorskip("river.sketch")

COUNT_MIN = f"{Path(__file__).parents[1] / 'count_min.py'}:CountMin"


def test_passive_aggressive_keeps_the_perceptrons_mistake_bound():
    model = linear_model.PAClassifier(mode=0, learn_intercept=False)
    assert_learns(model, "online-halfspaces", range=[-10, 10], resolution=0.001, fits=100)


@pytest.mark.skipif(not river.__version__.startswith("0.27."), reason="a later release may mend it")
def test_the_sketch_breaks_its_documented_promise():
    """Its rows hash by XOR with a mask, so keys that share their low bits collide too often."""
    result = check_learner(sketch.Counter, COUNT_MIN, shrink=False)
    assert (result.verdict, result.data["cause"]) == ("fail", "error")
