"""`try` lines for sets, distributions and vectors."""

import pytest

from pacproof.checking.sources import gather
from pacproof.finite.quantities.trials import Tried, try_statement

MARKOV = """fix X : type, D : dist(X), f : X -> real, a : real
  given a > 0, f(x) >= 0 for all x : X
  show Pr(x ~ D, f(x) >= a) <= E(x ~ D, f(x))/a^POWER
  try D in {uniform({0, 2}), bernoulli(1/3)}, f in {fun(x : int, x^2), fun(x : int, x)}, a in {1, 4}"""


@pytest.fixture
def tried(tmp_path):
    def run(text):
        (path := tmp_path / "tried.pac").write_text(f'fact tried cite "a test"\n  {text}\n')
        return try_statement(gather([str(path)]).statements[0], 60)

    return run


def test_a_given_about_every_value_sorts_the_instances(tried):
    result = tried(MARKOV.replace("POWER", "1"))
    assert result.verdict == "pass"
    assert (result.detail(Tried).instances, result.detail(Tried).outside_givens) == (4, 4)


def test_a_false_claim_is_refuted_with_both_sides(tried):
    result = tried(MARKOV.replace("POWER", "2"))
    assert result.verdict == "refuted" and result.witness["a"] == "4"
    assert "the claim needs 1/2 <= 1/8" in result.notes


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("fix u : vector\n  show norm(u) == 3\n  try u in {coordinates(1, 2, 2)}", "pass"),
        ("fix u : vector\n  show 2*u == u\n  try u in {coordinates(0, 0), coordinates(0, 1)}", "refuted"),
        (
            "fix u, v : vector\n  show u != v\n  try u in {coordinates(1)}, v in {coordinates(1, 0)}",
            "unknown",
        ),
        (
            "fix S : set(int)\n  show max(i in S, i) >= 1\n  try S in {{1, 2}, {i in 1..0 : true}}",
            "undefined",
        ),
        ("fix m : int\n  show E(s ~ bernoulli(1/2)^m, s(m)) == 1/2\n  try m in {3}", "pass"),
        ("fix m : int\n  show E(s ~ bernoulli(1/2)^m, s(m)) == 1/2\n  try m in {40}", "unknown"),
    ],
)
def test_verdicts(tried, text, verdict):
    assert tried(text).verdict == verdict
