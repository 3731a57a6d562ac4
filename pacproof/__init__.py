"""Formal verification and property testing for PAC learning."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pacproof.api import check as check
    from pacproof.api import prove as prove
    from pacproof.bounds.api import bound as bound
    from pacproof.bounds.api import tighten as tighten
    from pacproof.bounds.checked import Unproved as Unproved
    from pacproof.classes import ConceptClass as ConceptClass
    from pacproof.finite.api import check_consistency as check_consistency
    from pacproof.finite.api import exact_sample_size as exact_sample_size
    from pacproof.finite.api import vc_dimension as vc_dimension
    from pacproof.learners.universal.learning import learn as learn
    from pacproof.learners.universal.search import NotLearned as NotLearned
    from pacproof.results import Result as Result
    from pacproof.results import Verdict as Verdict
    from pacproof.runtime.errors import InputError as InputError
    from pacproof.testing import Spec as Spec
    from pacproof.testing import assert_learns as assert_learns
    from pacproof.testing import check_learner as check_learner
    from pacproof.testing import parametrize_with_checks as parametrize_with_checks

# Imported on first use, so that the command and the pytest plugin start fast.
_HOMES = {
    "check": "api",
    "prove": "api",
    "bound": "bounds.api",
    "tighten": "bounds.api",
    "Unproved": "bounds.checked",
    "ConceptClass": "classes",
    "InputError": "runtime.errors",
    "check_consistency": "finite.api",
    "exact_sample_size": "finite.api",
    "vc_dimension": "finite.api",
    "learn": "learners.universal.learning",
    "NotLearned": "learners.universal.search",
    "Result": "results",
    "Verdict": "results",
    "Spec": "testing",
    "assert_learns": "testing",
    "check_learner": "testing",
    "parametrize_with_checks": "testing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pacproof' has no attribute {name!r}")
    return getattr(import_module(f"pacproof.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
