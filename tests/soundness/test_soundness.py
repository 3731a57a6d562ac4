"""A short, seeded part of benchmarks/soundness.py, and evidence that it notices a broken product."""

import pytest
from reference import verdict_at_witness
from soundness import Run, true_claims

from pacproof.kernel import solver
from pacproof.language.formulas import parse_claim

KNOWN = [
    parse_claim("(1 - eps)^m <= exp(-m*eps)", ["0 < eps < 1", "m >= 1"], ["m"]).problem,
    parse_claim("sqrt(a*b) <= (a + b)/2", ["a >= 0", "b >= 0"]).problem,
    parse_claim("x/(1 + x) <= ln(1 + x)", ["x > -1"]).problem,
]


@pytest.fixture
def run():
    run = Run(seed=0)
    assert run.claims("known", KNOWN, 5) == ["proved"] * len(KNOWN)
    return run


def test_generated_claims_get_no_wrong_verdict(run):
    run.generated_claims(120, work=0.3)
    assert run.wrong == []
    assert {"proved", "refuted", "undefined"} <= set(run.counts["generated claims"])


def test_mutated_claims_get_no_wrong_verdict_and_inherit_no_certificate(run):
    run.mutated_claims([*KNOWN, *true_claims()[::16]], 30, work=0.4)
    assert run.wrong == []
    assert run.counts["forged certificates"]["rejected"] > 0


def test_a_damaged_line_is_rejected_or_true(run):
    run.damaged_lines(1000)
    assert run.wrong == []
    counts = run.counts["damaged certificate lines"]
    assert counts["rejected"] > 100 and counts["accepted and judged"] > 20


def test_a_kernel_that_believes_anything_is_noticed(run, monkeypatch):
    monkeypatch.setattr(solver, "ask", lambda *_: "unsat")
    run.damaged_lines(300)
    assert any("which is false at" in complaint for complaint in run.wrong)
    false = parse_claim("sqrt(a*b) < (a + b)/2", ["a >= 0", "b >= 0"]).problem
    assert run.forgery(KNOWN[1], false) == "accepted"


def test_wrong_verdicts_are_noticed():
    run = Run(seed=0)
    run.judge_proof(parse_claim("x^2 >= x").problem, "proved", ())
    run.judge_proof(parse_claim("x/x == 1").problem, "proved", ())
    run.judge_proof(KNOWN[0], "vacuous", ())
    run.judge_witness(KNOWN[2], "refuted", {"x": "1"})
    run.judge_witness(KNOWN[2], "undefined", {"x": "-1"})
    assert len(run.wrong) == 5


def test_the_judge_allows_for_mpmaths_last_place():
    point = {"x": "(97/10^8)*5"}
    assert verdict_at_witness(parse_claim("ln(exp(x)) == x").problem, point) == "unknown"
    assert verdict_at_witness(parse_claim("ln(exp(x)) == x + 1e-100").problem, point) == "refuted"
