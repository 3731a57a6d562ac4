"""A spec in users' own tests: as an assertion, as named pytest cases, or as a strategy."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from hypothesis.strategies import SearchStrategy

from pacproof.results import Result
from pacproof.testing.adapters.subject import name_of
from pacproof.testing.saved import FOLDER
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import SpecLike, load_spec
from pacproof.testing.tester import check_learner

# One run shows a fault, so those checks need fewer than the guarantee does.
_SHORTER = 5


def assert_learns(learner: object, spec: SpecLike, **options: Any) -> Result:
    """`check_learner`, raising AssertionError unless it passes. Failures are saved and replayed first."""
    __tracebackhide__ = True
    result = check_learner(learner, spec, **{"failures": FOLDER, **options})
    if not result.ok:
        raise AssertionError("\n".join([f"{result.verdict}: {result.id} {result.title}", *result.notes]))
    return result


def instances(spec: SpecLike) -> SearchStrategy[Any]:
    """The instances that are hard at the spec's eps, for your own `@given` tests.

    Take a learner's i.i.d. sample from `Instance.sample`: a strategy promises no distribution.
    """
    return load_spec(spec).tested.instances()


def checks_of(spec: Spec) -> dict[str, Spec]:
    """A spec for each demand on its own."""
    if spec.promise is not None:
        return {"guarantee": spec}
    brief = replace(spec, guarantee=False, require=(), fits=max(1, spec.fits // _SHORTER))
    switches = {switch: replace(brief, require=(switch,)) for switch in spec.require}
    return {"halts": brief, "guarantee": replace(spec, require=()), **switches}


def parametrize_with_checks(
    learners: object, spec: SpecLike, *, seed: int = 0, jobs: int | None = None, **settings: Any
) -> Callable[[Any], Any]:
    """Decorates `def test_it(learner, check): check(learner)`, with a case for each learner and demand."""
    import pytest

    listed: Iterable[object] = learners if isinstance(learners, list | tuple) else [learners]
    checks = checks_of(load_spec(spec, **settings))
    cases = [
        pytest.param(
            learner, partial(assert_learns, spec=one, seed=seed, jobs=jobs), id=f"{name_of(learner)}-{name}"
        )
        for learner in listed
        for name, one in checks.items()
    ]
    return pytest.mark.parametrize(("learner", "check"), cases)
