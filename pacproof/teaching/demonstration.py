"""A learner that fails, for the bundled report: the bundled specs alone would show only passes."""

from dataclasses import replace

import numpy as np

from pacproof.classes import Boxes
from pacproof.results import Check, Options, Result, Verdict
from pacproof.runtime.errors import Span
from pacproof.runtime.files import bundled
from pacproof.testing.spec_file import load_spec
from pacproof.testing.tester import check_instance

_SAMPLES, _POINTS = 20, 70
_NAME, _TITLE = "too_few_samples", f"Example 1's learner fails when it gets only {_SAMPLES} samples"
_SPAN = Span(str(bundled("specs") / "rectangles.toml"))


def starved_learner() -> Check:
    return Check(_NAME, "empirical", _TITLE, _SPAN, _run, own_workers=True)


def _run(options: Options) -> Result:
    spec = load_spec("rectangles", samples=_SAMPLES)
    points = np.random.default_rng(0).uniform(0, 10, (_POINTS, 2)).round(1).tolist()
    scatter = Boxes().instance({"low": [1.5, 2.0], "high": [8.5, 8.0]}, points, [1] * _POINTS)
    result = check_instance("pacproof.learners.rectangles:learn", spec, scatter, options.seed)
    return replace(result, id=_NAME, title=_TITLE, span=_SPAN, expected=Verdict.FAIL)
