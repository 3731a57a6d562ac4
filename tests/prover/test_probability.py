"""One step of each kind about probability, sets and sup is proved, and its false twin is not."""

import pytest
from typed.probability import STEPS

import pacproof
from pacproof.evidence import library, store
from pacproof.kernel.certificate import Rejected
from pacproof.results import Verdict

KINDS = [
    "linear", "implied event", "two tails", "union and bound", "intersection", "two good", "Markov",
    "Jensen for ln", "Jensen for a root", "Cauchy-Schwarz", "variance of a sum", "a sample", "a sign",
    "exchange", "tower", "martingale", "almost surely", "a bit's moment", "good event",
    "a sub-Gaussian tail", "weighted Jensen", "split", "reversed", "factorwise", "Gibbs", "mediant",
    "sup of a sum", "max and mean", "a minimiser", "minimax", "a recurrence", "a mean by its masses",
    "a mean as a sum", "Jensen under a factor", "part by part", "by the count", "Chebyshev for an average",
    "a free parameter", "a defined set", "one term", "states that telescope", "total variance",
    "expectations of both sides", "supermartingale", "an independent maximum", "independent of a pair",
    "a product squared", "maxima side by side", "a double sum of bounds", "a maximum is some member",
    "a soft maximum", "a regression", "a union of unions", "mistakes as a correlation",
    "a mean of a double sum", "some term is large", "the last mean", "a small ball",
]  # fmt: skip
DRAWS = ["W : type", "P : dist(W)", "A : W -> bool", "n : int"]
TAIL = "Pr(s ~ P^n, sum(indicator(A(s(i))), i, 1, n)/n - Pr(w ~ P, A(w)) >= a) <= exp(-{}*n*a^2)"


@pytest.mark.parametrize("name", KINDS)
def test_a_true_step_is_proved_and_its_twin_refuted(name):
    assert STEPS.is_proved(name)
    assert STEPS.is_refuted(name)


@pytest.mark.parametrize(
    "name", ["Markov", "two good", "a sign", "almost surely", "factorwise", "training error"]
)
def test_the_search_alone_proves_no_twin(name):
    assert STEPS.decider(name, false=True).prove(0.3) is None


@pytest.mark.parametrize("name", ["a conjugate", "the best rate", "the area under a tail"])
def test_a_step_beyond_finite_models_is_proved_and_its_twin_is_not(name):
    assert STEPS.is_proved(name)
    assert STEPS.decider(name, false=True).prove(0.3) is None


def test_hoeffding_is_applied_unasked_and_says_so():
    result = pacproof.prove(TAIL.format(2), given=["n >= 1", "a > 0"], fix=DRAWS, timeout=120)
    assert result.verdict is Verdict.PROVED
    assert "applies the library's hoeffding_sum" in result.notes


def test_hoeffding_needs_independence():
    givens, claim, twin = STEPS.rows["Hoeffding"]
    dependent = givens.replace("mutually_independent(P, 1..n, V), ", "")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(STEPS.rows, "dependent", [dependent, claim, twin])
        assert STEPS.decider("dependent").prove(0.5) is None


def test_the_library_counts_only_with_its_certificates(monkeypatch, tmp_path):
    proof = STEPS.decider("Hoeffding's lemma").prove(3.0)
    assert library.applied_by(proof.theorem)
    library.replay_applied(proof.theorem)
    library._replay_down_from.cache_clear()
    monkeypatch.setattr(store, "shipped_folder", lambda: tmp_path)
    with pytest.raises(Rejected, match="cannot be read"):
        library.replay_applied(proof.theorem)


def test_a_constant_has_a_conditional_expectation():
    claim = "E(o ~ P, E(w ~ given(v ~ P, A(v), A(o)), a)) == a"
    assert pacproof.prove(claim, fix=DRAWS[:3]).verdict is Verdict.PROVED
