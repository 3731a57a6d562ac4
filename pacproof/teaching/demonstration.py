"""Small runs that the report draws: a learner that fails, and a dovetailing schedule with a winner."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import repeat

import numpy as np

from pacproof.classes import Boxes
from pacproof.learners.universal.experiment import Step, parity, schedule_trace
from pacproof.learners.universal.programs import Run, Stepwise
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


def small_schedule() -> list[Step]:
    """Loose values of eps and delta keep m(i) small enough to draw."""
    programs = [
        Stepwise("always 0", partial(_after, 0, lambda _: 0)),
        Stepwise("never halts", _never),
        Stepwise("slow parity", partial(_after, 3, parity)),
        Stepwise("parity", partial(_after, 0, parity)),
        Stepwise("last bit", partial(_after, 1, lambda bits: int(bits[-1]))),
        Stepwise("always 1", partial(_after, 0, lambda _: 1)),
    ]
    return schedule_trace(parity, eps=0.45, delta=0.5, programs=programs)


def _after(steps: int, answer: Callable[[str], int], bits: str) -> Run:
    yield from repeat(None, steps)
    return answer(bits)


def _never(bits: str) -> Run:
    yield from repeat(None)
    return 0
