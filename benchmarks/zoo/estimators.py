"""What the tester finds on scikit-learn's classifiers, with their default settings."""

import sklearn.utils

from pacproof.report.terminal import print_result
from pacproof.testing import check_learner

CLASSIFIERS = dict(sklearn.utils.all_estimators("classifier"))
TRIED = [
    ("Perceptron", "halfspaces"),
    ("LogisticRegression", "halfspaces"),
    ("SVC", "halfspaces"),
    ("DecisionTreeClassifier", "halfspaces"),
    ("DecisionTreeClassifier", "thresholds"),
    ("KNeighborsClassifier", "halfspaces"),
]

if __name__ == "__main__":
    for name, spec in TRIED:
        print_result(check_learner(CLASSIFIERS[name](), spec, budget=300))
