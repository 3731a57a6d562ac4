import pytest

from pacproof.results import Verdict
from pacproof.runtime.errors import InputError
from pacproof.testing import check_learner
from pacproof.testing.adapters import estimators

tree = pytest.importorskip("sklearn.tree")


def test_an_estimator_is_tested_as_an_object_or_by_name():
    assert check_learner(tree.DecisionTreeClassifier(), "conjunctions", fits=20, samples=20_000, delta=0.5).ok
    stump = check_learner("sklearn.tree:DecisionTreeClassifier(max_depth=1)", "conjunctions", shrink=False)
    assert (stump.verdict, stump.data["cause"]) == (Verdict.FAIL, "error")


def test_names_resolve_to_estimators_and_never_run_code():
    assert estimators.named("sklearn:SVC(C=10, kernel='linear')").C == 10
    assert estimators.named("sklearn.tree.DecisionTreeClassifier") is tree.DecisionTreeClassifier
    with pytest.raises(InputError, match="did you mean Perceptron"):
        estimators.named("sklearn:Perceptrom")
    with pytest.raises(InputError, match="cannot make"):
        estimators.named("sklearn:SVC(C=print(1))")
