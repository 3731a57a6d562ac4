"""`try` lines: what they refute, what they must not refute, and what they refuse."""

from pathlib import Path

import pytest

import pacproof
from pacproof.finite.quantities import trials
from pacproof.finite.quantities.trial_input import validate
from pacproof.finite.quantities.trials import try_statement
from pacproof.language.library import bundled_document
from pacproof.language.pac import Loader
from pacproof.runtime.errors import InputError

FACTS = [statement for statement in bundled_document("facts").statements if statement.trials]
P = "bad_consistent(H, m, 1/4)"
CASES = "H in {thresholds(4)}, m in 4..6"  # P is from 0.34 to 0.58 on the family


def fact(claim, trial=CASES, given="m >= 0", fix="H : class, m : int"):
    text = f'fact f cite "a test"\n fix {fix}\n given {given}\n show {claim}\n try {trial}'
    return Loader().read(text, Path("f.pac")).statements[0]


@pytest.mark.parametrize("statement", FACTS, ids=[statement.id for statement in FACTS])
def test_each_bundled_fact_stands_or_falls_as_it_says(statement):
    validate(statement)
    assert try_statement(statement, 600).verdict == (statement.expect or "pass")


def test_a_pass_names_its_instances_and_is_no_proof():
    result = try_statement(
        fact("growth(H, m) <= 2*(m + 1)", "H in {thresholds(4)}, m in 0..4", "m >= 1"), 600
    )
    assert "no proof" in result.notes[0] and "H in {thresholds(4)}, m in 0..4" in result.notes[0]
    trial = result.data["trial"]
    assert (trial["instances"], trial["outside_givens"]) == (4, 1)
    assert trial["looseness"]["tightest"]["ratio"] == "2.000"


@pytest.mark.parametrize(
    "claim",
    [
        f"{P} <= 1/4",
        f"1 - {P} >= 3/4",
        f"ln(4*{P}) < 0",
        f"1/{P} > 4",
        f"-2*{P}^2 > -1/8",
        f"0 <= max({P}, 0)/2 <= 1/8",
        "sum(growth(H, i), i, 0, m) <= 14",
        "growth(H, i) <= 4 for all i in 0..m",
        "growth(H, vc(H) + 1) == 4",
        "least_overrun(10, m, 1/10, 1/10) <= 1/2",
    ],
)
def test_a_false_claim_is_refuted_with_its_instance(claim):
    result = try_statement(fact(claim), 600)
    assert (result.verdict, result.witness) == ("refuted", {"H": "thresholds(4)", "m": "4"})


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (f"{P} >= 9/10", "m >= 0"),
        (f"{P} == 9/10", "m >= 0"),
        (f"-{P} <= -9/10", "m >= 0"),
        (f"(-1)*{P} <= -9/10", "m >= 0"),
        (f"abs({P} - 1) <= 1/10", "m >= 0"),
        (f"({P} - 1)^2 <= 1/100", "m >= 0"),
        (f"{P} <= bad_consistent(H, m + 1, 1/4)", "m >= 0"),
        (f"ln({P} - 9/10) <= 0", "m >= 0"),
        ("m < 0", f"{P} <= 9/10"),
    ],
)
def test_a_lower_bound_refutes_nothing_that_a_worse_distribution_could_mend(claim, given):
    assert try_statement(fact(claim, given=given), 600).verdict == "unknown"


def test_a_term_with_no_value_is_undefined():
    result = try_statement(fact("1/(vc(H) - 1) >= 0"), 600)
    assert (result.verdict, result.witness["m"]) == ("undefined", "4")


@pytest.mark.parametrize(
    ("statement", "seconds", "note"),
    [
        (fact("vc(H) >= 0", given="m < 0"), 600, "nothing was tried"),
        (fact("vc(H) >= 0"), 0, "the time ran out"),
        (fact("bad_consistent(H, m, 1/e) <= 1"), 600, "rational"),
        (fact("growth(H, -m) >= 0"), 600, "outside the range"),
    ],
)
def test_what_was_not_tried_is_unknown(statement, seconds, note):
    validate(statement)
    result = try_statement(statement, seconds)
    assert result.verdict == "unknown" and note in " ".join(result.notes)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (fact(f"{P} <= 1", "H in {treshold(4)}, m in 1..2"), "did you mean thresholds"),
        (fact(f"{P} <= 1", "H in {boxes(2)}, m in 1..2"), r"infinite; boxes\(n, N\)"),
        (fact(f"{P} <= 1", "H in {intervals(23)}, m in 1..2"), "limit of 22"),
        (fact(f"{P} <= 1", "H in {intervals(4)}, m in {6000}"), "limit of 5,000"),
        (fact(f"{P} <= 1", "H in {intervals(1/2)}, m in {1}"), "whole numbers"),
        (fact(f"{P} <= 1", "H in {intervals(4)}"), "none for m"),
        (fact("size(k_dnf(m, 3)) >= 1", "m in {6}"), "limit of 100,000"),
        (fact("m <= k", "m in 1..1000, k in 1..1000", fix="m, k : int"), "limit of 100,000"),
        (fact("g(m) >= 0", "m in {1}", fix="m : int, g : int -> real"), "none for g"),
    ],
)
def test_a_bad_try_line_is_refused_with_its_place(statement, message):
    with pytest.raises(InputError, match=message) as caught:
        validate(statement)
    assert caught.value.span.line == 5


def test_a_theorem_that_rests_on_a_refuted_fact_is_flagged(tmp_path):
    path = tmp_path / "wrong.pac"
    path.write_text("""
        fact small cite "nobody"
          fix H : class, m : int
          given m >= 1
          show growth(H, m) <= m
          try H in {thresholds(4)}, m in 1..4
        theorem consequence
          fix H : class, m : int
          given m >= 1
          show growth(H, m) <= m + 2^m  by small
    """)
    cited, theorem = pacproof.check(path)
    assert cited.verdict == "refuted"
    assert not theorem.ok and any("small" in note for note in theorem.notes)


def test_a_failure_that_the_kernel_does_not_confirm_refutes_nothing(monkeypatch):
    monkeypatch.setattr(trials, "holds", lambda formula, _: formula.op == ">=")
    result = try_statement(fact("vc(H) <= 1"), 600)
    assert result.verdict == "unknown" and "the kernel cannot confirm" in result.notes[-1]
