"""Finite specs, and the Python API that runs in workers."""

from pathlib import Path

import pytest

import pacproof
from pacproof.finite.api import check_consistency
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import bundled

OPEN_INTERVAL = """
def learn(X, y):
    print("learning")
    inside = X[y == 1, 0]
    return lambda Z: [len(inside) > 0 and min(inside) <= z < max(inside) for z in Z[:, 0]]
"""


@pytest.fixture
def check(tmp_path):
    def check(body):
        (tmp_path / "mine.py").write_text(OPEN_INTERVAL)
        (tmp_path / "spec.toml").write_text(f'kind = "finite"\n{body}')
        return pacproof.check(tmp_path / "spec.toml", jobs=1)

    return check


@pytest.mark.parametrize("path", [bundled("specs") / "finite", Path(__file__).parent / "spec_version_1.toml"])
def test_specs_that_hold(path):
    results = pacproof.check(path, jobs=1, timeout=600)
    assert {(result.verdict, result.leg) for result in results} == {("pass", "finite")}
    assert len({result.id for result in results}) == len(results)


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ('[[vc]]\nclass = "rectangles"\nexpect = 3', "expected 3"),
        ('[[vc]]\nclass = "rectangles"\nexpect = 5', "expected 5"),
        (
            '[[sauer]]\npoints = 3\nbound = "sum(binom(m, i), i, 0, d - 1)"',
            "2 concepts, and the bound allows 1",
        ),
        ('[[sauer]]\npoints = 4\nbound = "max(2^d, m + d + 1)"', "the bound allows 6"),
        ('[[overrun]]\nsizes = [[2, 1]]\neps = 0.1\ndelta = 0.1\nbound = "1 - delta"', "true optimum 4/5"),
        ('[[consistency]]\nlearner = "mine.py:learn"\nclass = "intervals"', "it predicts [0]"),
    ],
)
def test_each_kind_of_check_can_fail(check, body, note, capfd):
    [result] = check(body)
    assert result.verdict == "fail" and note in result.notes[0]
    assert not capfd.readouterr().out


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "nothing to check"),
        ("version = 2", "version"),
        ('[[vc]]\nclass = "rectangles"\nexpected = 4', "unknown field `expected`"),
        ('[[vc]]\nclass = "absent.csv"', "cannot read"),
        ("[[sauer]]\npoints = 9", r"\[\[sauer\]\] number 1: .* limit of 5"),
        ('[[sauer]]\npoints = 2\nbound = "k"', "but not k"),
        ("[[overrun]]\nsizes = [[3, 3]]\neps = 0.1\ndelta = 0.1", "n < d"),
        ('[[overrun]]\nsizes = [[30, 3]]\neps = 0.1\ndelta = 0.1\nmethod = "z3"', "limit of 7"),
        ("[[overrun]]\nsizes = [[4, 3]]\neps = 2\ndelta = 0.1", "between 0 and 1"),
        ('[[consistency]]\nlearner = "absent.py:learn"\nclass = "intervals"', "no file"),
        ('[[consistency]]\nlearner = "mine.py:lern"\nclass = "intervals"', "did you mean learn"),
    ],
)
def test_a_bad_spec_is_refused(check, body, message):
    with pytest.raises(InputError, match=message):
        check(body)


def test_consistency_from_python():
    assert check_consistency("pacproof.learners.thresholds:learn", "thresholds", samples=2).ok
    always_one = check_consistency(lambda X, y: lambda Z: [1] * len(Z), "thresholds")
    assert always_one.data["counterexample"]["y"] == [0]


def test_a_learner_that_never_returns_is_unknown():
    def spins(X, y):
        while True:
            pass

    assert check_consistency(spins, "thresholds", timeout=0.1).verdict == "unknown"
