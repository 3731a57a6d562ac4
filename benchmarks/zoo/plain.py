"""The baseline: the property test that one would write without pacproof.

Hypothesis draws 100 targets, the data is uniform, and held-out error must be at most eps on every run.
"""

import numpy as np
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from pacproof.classes import Instance

HELD_OUT = 2000


def _targets(concepts):
    """A number of features and a target. Real features are uniform on [-1, 1]."""
    unit = st.floats(-1, 1)

    def box(n):
        sides = st.lists(st.tuples(unit, unit).map(sorted), min_size=n, max_size=n)
        return sides.map(lambda sides: {"low": [s[0] for s in sides], "high": [s[1] for s in sides]})

    def halfspace(n):
        return st.fixed_dictionaries({"normal": st.lists(unit, min_size=n, max_size=n), "offset": unit})

    if concepts.name in ("conjunctions", "k-dnf"):
        return concepts.targets().map(lambda target: (target["n"], target))
    if concepts.name == "thresholds":
        return unit.map(lambda t: (1, {"threshold": t}))
    make = halfspace if concepts.name == "halfspaces" else box
    return st.one_of([st.tuples(st.just(n), make(n)) for n in concepts.dimensions])


class _Oracle:
    def __init__(self, spec, n, target, noise, rng):
        self.concepts, self.n, self.target, self.noise, self.rng = spec.concepts, n, target, noise, rng

    def draw(self, count):
        shape, boolean = (count, self.n), self.concepts.dtype is np.int64
        X = self.rng.integers(2, size=shape) if boolean else self.rng.uniform(-1, 1, shape)
        return X, (self.concepts.label(self.target, X) ^ (self.rng.random(count) < self.noise)).astype(int)


def passes(subject, spec, run_seed):
    learn, rng = subject.opened(), np.random.default_rng(run_seed)
    np.random.seed(run_seed)

    @seed(run_seed)
    @settings(database=None, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(_targets(spec.concepts), st.floats(0, 0.4 if spec.agnostic else 0))
    def test(chosen, noise):
        n, target = chosen
        oracle = _Oracle(spec, n, target, noise, rng)
        X, _ = _Oracle(spec, n, target, 0, rng).draw(HELD_OUT)
        if spec.adaptive:
            predict = learn(oracle, spec.eps, spec.delta)
        else:
            predict = learn(*oracle.draw(spec.tested.size(Instance(target, X, None, None))))
        assert np.mean(predict(X) != spec.concepts.label(target, X)) * (1 - 2 * noise) <= spec.eps

    try:
        test()
    except Exception:
        return False
    return True
