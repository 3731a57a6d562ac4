"""The task, the seed and the work fix the outcome, whatever the clock says and whatever ran before."""

import itertools
import time

import pytest
import z3

from pacproof.kernel.solver import Solver
from pacproof.language.formulas import parse_claim
from pacproof.language.tasks import task_for
from pacproof.prover.decide import Decider
from pacproof.prover.outcomes import Impasse, Proof

SAMPLE_SIZE = "H*(1-eps)^m <= delta", ["0 < eps < 1", "0 < delta < 1", "H >= 1", "m >= ln(H/delta)/eps"]
HOEFFDING = "p*exp(t*(1-p)) + (1-p)*exp(-t*p) <= exp(t^2/8)", ["0 <= p <= 1"]


def decided(claim, seconds=600, work=8):
    decider = Decider(task_for(parse_claim(*claim)), seconds, 0, work)
    return decider.decide().outcome, decider.budget.spent


def test_a_slow_clock_and_earlier_searches_change_nothing(monkeypatch):
    first, spent = decided(SAMPLE_SIZE)
    stopped = decided(HOEFFDING, work=0.05)
    ticks = itertools.count(time.monotonic(), 0.01)
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks))
    again, spent_again = decided(SAMPLE_SIZE)
    assert isinstance(first, Proof) and (first.certificate, spent) == (again.certificate, spent_again)
    assert decided(HOEFFDING, work=0.05) == stopped


@pytest.mark.parametrize(("seconds", "work", "struck"), [(600, 0.02, False), (0, 8, True)])
def test_the_time_limit_says_when_it_strikes(seconds, work, struck):
    outcome, _ = decided(HOEFFDING, seconds, work)
    assert isinstance(outcome, Impasse)
    assert any("time limit struck" in note for note in outcome.notes) == struck


def test_a_search_for_a_proof_alone_goes_on_where_it_stopped():
    decider = Decider(task_for(parse_claim(*SAMPLE_SIZE)), 600)
    assert decider.prove(0.001) is None
    assert isinstance(decider.prove(2), Proof)
    assert Decider(task_for(parse_claim("exp(x) <= 1 + x")), 600).prove(0.2) is None


def test_z3_stops_at_its_count_of_resources():
    problem = "(declare-const x Real)(declare-const y Real)(assert (< (+ (* x x) (* y y)) (* 2 x y)))"
    assert Solver().ask("real", problem, 20, 600).text == "unknown"
    answers = {Solver().ask("real", problem, 10**6, 600) for _ in range(2)}
    assert [answer.text for answer in answers] == ["unsat"]


@pytest.mark.parametrize(("theory", "contexts"), [("mixed", 3), ("real", 1)])
def test_products_of_integers_are_put_to_a_z3_that_has_no_past(monkeypatch, theory, contexts):
    """A replay shares its solver with other statements, and must take the path that the search took."""
    made, make = [], z3.Context
    monkeypatch.setattr(z3, "Context", lambda: made.append(make()) or made[-1])
    solver = Solver()
    for n in range(3):
        assert (
            solver.ask(theory, f"(declare-const x Real)(assert (< (* x x) (- {n})))", 10**5, 60).text
            == "unsat"
        )
    assert len(made) == contexts
