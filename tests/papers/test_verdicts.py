"""Verdicts on one LaTeX formula, which states all its givens."""

import pytest

from pacproof import api
from pacproof.papers.judging.judgements import PaperStep
from pacproof.results import Verdict


def prove(claim, *given, integers=()):
    return api.prove(claim, given=given, integers=integers, latex=True, timeout=60)


@pytest.mark.parametrize(
    ("claim", "givens", "verdict"),
    [
        (r"(1-\epsilon)^m \leq e^{-m\varepsilon}.", [r"\epsilon \in (0,1)", r"m \in \mathbb{N}"], "proved"),
        (r"\frac{2em}{d} \le 5m/d", ["m, d > 0"], "refuted"),
        (r"\log(xy) = \log x + \log y", ["x, y > 0"], "proved"),
        (r"\log x \ge x", ["x > 0"], "refuted"),
        (r"f(x+1) = f(1+x)", [], "proved"),
        (r"x > 0", ["y > 1", "y < 0"], "vacuous"),
    ],
)
def test_a_verdict_stands_if_every_reading_agrees(claim, givens, verdict):
    assert prove(claim, *givens).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "givens", "advice"),
    [
        (r"a/bc = \frac{a}{bc}", ["a, b, c > 0"], r"write it with \frac"),
        (r"\log x \le x - 1", ["x > 0"], r"write \ln or \log_2"),
        (r"f(x+1) = fx + f", [], r"f \cdot"),
        (r"1/k \le 1", [r"k \in \mathbb{N}"], r"\mathbb{N}_{>0}"),
    ],
)
def test_a_verdict_that_depends_on_the_reading_is_unknown(claim, givens, advice):
    result = prove(claim, *givens)
    assert (result.verdict, result.witness) == (Verdict.UNKNOWN, None)
    assert "ambiguous" in result.notes[0]
    assert advice in result.notes[-1]


@pytest.mark.parametrize(
    ("claim", "givens", "verdict"),
    [
        (r"\Pr[A] \le 1", [], "proved"),
        (r"x \le 1", [r"x \le \Pr[A]"], "proved"),
        (r"\Pr[A] + x^2 + 1 \le \Pr[A]", [], "refuted"),
        (r"\Pr[A]/x = \Pr[A]/x", [], "undefined"),
        (r"\mathrm{KL}(P \| Q) \ge 0", [], "unknown"),
        (r"\mathrm{KL}(P \| Q) + x^2 \ge \mathrm{KL}(P \| Q)", [], "proved"),
    ],
)
def test_no_verdict_hangs_on_a_meaning_that_is_not_known(claim, givens, verdict):
    assert prove(claim, *givens).verdict == verdict


def test_a_missing_assumption_is_suggested_and_proves_the_claim():
    claim = r"\epsilon/2 \le \epsilon + x^2"
    result = prove(claim)
    assert (result.verdict, result.detail(PaperStep).conditions) == (Verdict.REFUTED, (r"\epsilon \ge 0",))
    assert prove(claim, r"\epsilon \ge 0").verdict is Verdict.PROVED


@pytest.mark.parametrize(("claim", "givens"), [(r"(a+b)^2 = a^2 + b^2", []), (r"2x \le 1", ["0 < x < 1"])])
def test_no_assumption_is_suggested_for_a_real_slip(claim, givens):
    result = prove(claim, *givens)
    assert (result.verdict, result.detail(PaperStep).conditions) == (Verdict.REFUTED, ())
