"""Verdicts on LaTeX: ambiguity, opaque terms, cited steps and repairs."""

import pytest

from pacproof import api
from pacproof.results import Verdict


def prove(claim, *given, integers=()):
    return api.prove(claim, given=given, integers=integers, latex=True, timeout=60)


def by_line(path):
    return {result.span.line: result for result in api.check(path, jobs=1)}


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
        (r"\Pr[A] \le 1", [], "unknown"),
        (r"\sqrt{\Pr[A]} \ge 0", [], "unknown"),
        (r"x \le 1", [r"x \le \Pr[A]"], "unknown"),
        (r"\sum_{i=1}^2 \Pr[A_i] = 2\Pr[A_i]", [], "unknown"),
        (r"\Pr[A] + x^2 \ge \Pr(A)", [], "proved"),
        (r"\Pr[A] + x^2 + 1 \le \Pr[A]", [], "refuted"),
        (r"\Pr[A]/x = \Pr[A]/x", [], "undefined"),
        (r"\sqrt[3]{x} \le 0", ["x < 0"], "unknown"),
    ],
)
def test_no_verdict_hangs_on_a_meaning_that_is_not_known(claim, givens, verdict):
    assert prove(claim, *givens).verdict == verdict


def test_a_missing_assumption_is_suggested_and_proves_the_claim():
    claim = r"\epsilon/2 \le \epsilon + x^2"
    result = prove(claim)
    assert (result.verdict, result.data["repair"]) == (Verdict.REFUTED, [r"\varepsilon \ge 0"])
    assert prove(claim, *result.data["repair"]).verdict is Verdict.PROVED


@pytest.mark.parametrize(("claim", "givens"), [(r"(a+b)^2 = a^2 + b^2", []), (r"2x \le 1", ["0 < x < 1"])])
def test_a_real_slip_gets_no_repair(claim, givens):
    result = prove(claim, *givens)
    assert result.verdict is Verdict.REFUTED
    assert "repair" not in result.data


def test_an_undefined_claim_gets_the_givens_that_define_it():
    result = prove(r"\sum_{i=1}^n i \le -1")
    assert (result.verdict, result.data["repair"]) == (Verdict.UNDEFINED, [r"n \in \mathbb{Z}"])
    assert result.notes[-1].startswith("every term has a value")


def test_a_cited_step_is_trusted_only_as_it_stands(write):
    results = by_line(
        write(r"""
        \[ L \le R + 1 \label{eq:gap} \] % pacproof: cite Vapnik 1998
        \[ 2L \le 2R + 2 \label{eq:twice} \] % pacproof: by eq:gap
        \[ 2L \le 2R + 3 \] % pacproof: by eq:twice
        \[ 2R \le 2L + 2 \] % pacproof: by eq:twice
        \[ 2L \le 2R + 2 \]
    """)
    )
    verdicts = [result.verdict for result in results.values()]
    assert verdicts == ["cited", "proved", "proved", "refuted", "refuted"]
    assert [assumption.source for assumption in results[3].rests_on] == ["Vapnik 1998"]


def test_substitution_reaches_inside_an_opaque_term(write):
    results = by_line(
        write(r"""
        \[ \Pr[X > t] \le t \label{eq:tail} \] % pacproof: cite Chernoff
        \[ \Pr[X > s] \le s \] % pacproof: by eq:tail(t = s)
        \[ \Pr[X > s] \le s \]
    """)
    )
    assert (results[2].verdict, results[3].verdict) == ("proved", "unknown")
    assert results[2].data["given"] == [r"(\Pr[X>t] at t = s) <= s"]
    assert "mark it as cited" in results[3].notes[0]


def test_a_cited_step_holds_only_under_its_own_givens(write):
    results = by_line(
        write(r"""
        \[ 2L \le 1 \label{eq:small} \] % pacproof: given m \ge 100; cite Folklore
        \[ 2L \le 1 \text{ for } m \ge 100 \label{eq:large} \] % pacproof: cite Folklore
        \[ 2L \le 2 \text{ for } m \ge 200 \] % pacproof: by eq:large
        \[ 2L \le 2 \text{ for } m \ge 1 \] % pacproof: by eq:large
        \[ 2L \le 2 \] % pacproof: by eq:small
    """)
    )
    assert results[3].verdict is Verdict.PROVED
    assert Verdict.PROVED not in (results[4].verdict, results[5].verdict)


def test_nothing_is_proved_from_a_wrong_step(write):
    results = by_line(
        write(r"""
        \[ x^2 \ge x \label{eq:wrong} \]
        \[ x^2 + 1 \ge x + 1 \] % pacproof: by eq:wrong
    """)
    )
    assert results[1].verdict is Verdict.REFUTED
    assert results[2].verdict is not Verdict.PROVED
