"""Definition 1 as a test: does a learner keep its (eps, delta) promise?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pacproof.testing.cases import assert_learns as assert_learns
    from pacproof.testing.cases import parametrize_with_checks as parametrize_with_checks
    from pacproof.testing.engine.tester import check_learner as check_learner
    from pacproof.testing.promises.least_size import measure_sample_size as measure_sample_size
    from pacproof.testing.promises.strategies import instances as instances
    from pacproof.testing.spec import Spec as Spec
    from pacproof.testing.spec_file import load_spec as load_spec

# Imported on first use, so that a worker which only runs learners loads none of them.
_HOMES = {
    "Spec": "spec",
    "assert_learns": "cases",
    "check_learner": "engine.tester",
    "instances": "promises.strategies",
    "load_spec": "spec_file",
    "measure_sample_size": "promises.least_size",
    "parametrize_with_checks": "cases",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
