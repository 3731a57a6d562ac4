"""Does code keep its promise? Definition 1 for learners, the bundled promises, or one of your own."""

from pacproof.testing.cases import assert_learns, instances, parametrize_with_checks
from pacproof.testing.domain import Data
from pacproof.testing.least_size import measure_sample_size
from pacproof.testing.promise import Promise, Run
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import load_spec
from pacproof.testing.tester import check_learner

__all__ = [
    "Data",
    "Promise",
    "Run",
    "Spec",
    "assert_learns",
    "check_learner",
    "instances",
    "load_spec",
    "measure_sample_size",
    "parametrize_with_checks",
]
