"""Steps, hints and unknown functions."""

from pathlib import Path

import pytest

from pacproof.checking.symbolic import check_symbolically
from pacproof.language.pac import Loader
from pacproof.results import Options, Verdict

TAIL = """
fact tail cite "a source"
  fix H : class, m : int
  given m >= 10
  show bad_consistent(H, m, 1/2) <= 1/m
"""


def last(text, timeout=120):
    statement = Loader().read(text, Path("test.pac")).statements[-1]
    return check_symbolically(statement, Options(timeout=timeout))


def test_a_fact_is_matched_through_its_quantity():
    result = last(
        TAIL + "theorem t fix G : class, n : int given n >= 5 show bad_consistent(G, 2*n, 1/2) <= 1/n by tail"
    )
    assert (result.verdict, result.uses) == (Verdict.PROVED, ("tail",))


def test_a_fact_whose_givens_fail_is_not_used():
    result = last(
        TAIL + "theorem t fix G : class, n : int given n >= 4 show bad_consistent(G, n, 1/2) <= 1/n by tail",
        3,
    )
    assert result.verdict is not Verdict.PROVED


def test_a_named_result_that_is_not_needed_is_not_listed():
    result = last(TAIL + "theorem t fix H : class, m : int given m >= 10 show m + 1 > 10 by tail")
    assert (result.verdict, result.uses) == (Verdict.PROVED, ())


def test_a_claim_about_the_dimension_alone_is_refuted_by_a_real_class():
    result = last("theorem t fix H : class given vc(H) >= 2 show vc(H) >= 3")
    assert (result.verdict, result.witness) == (Verdict.REFUTED, {"H": "all_labelings(2)"})


def test_the_failing_link_is_the_one_reported():
    result = last("theorem t fix x : real given x > 0\ncalc ln(x)\n<= x - 1\n<= x/2\n<= x")
    assert (result.verdict, result.span.line) == (Verdict.REFUTED, 4)


@pytest.mark.parametrize(("bound", "verdict"), [("2", Verdict.PROVED), ("-1", Verdict.REFUTED)])
def test_a_given_for_every_index_bounds_a_series(bound, verdict):
    text = f"""theorem t fix p : int -> real
      given 0 <= p(i) <= 1/2^i for all i in 0..oo
      show sum(p(i), i, 0, oo) <= {bound}"""
    result = last(text, 120 if verdict is Verdict.PROVED else 5)
    assert (result.verdict is Verdict.PROVED) == (verdict is Verdict.PROVED)


def test_every_call_of_a_function_gets_the_same_meaning():
    text = "theorem t fix f : real -> int, n : int, x : real given x == n show f(n) == f(x)"
    assert last(text).verdict is Verdict.PROVED


def test_induction_uses_a_recurrence():
    text = """theorem t fix a : int -> real, n : int
      given n >= 0, a(0) <= 1, a(i + 1) <= a(i) + 2 for all i in 0..oo
      show a(n) <= 1 + 2*n by induction on n"""
    assert last(text).verdict is Verdict.PROVED


def test_limited_automation_needs_the_hint_that_full_automation_does_not():
    theorem = "theorem t fix x : real given x >= 0 show exp(x) >= 1 + x + x^2/2 "
    assert last(theorem).verdict is Verdict.PROVED
    assert last(theorem + "automation algebra", 3).verdict is Verdict.UNKNOWN


def test_an_unknown_says_what_is_open_how_close_it_came_and_what_to_try():
    result = last("theorem t fix x : real given x >= 1 show exp(x) >= 2.7*x automation algebra", 20)
    notes = "\n".join(result.notes)
    assert result.verdict is Verdict.UNKNOWN
    assert "could not show exp(x) >= 2.7*x" in notes
    assert "within a relative 0.006" in notes
    assert "hint:" in notes


def test_an_admitted_step_is_still_searched_for_counterexamples():
    assert last("theorem t fix x : real show x^2 >= x admit").verdict is Verdict.REFUTED
