"""The search for finite models, on claims with the givens that papers have."""

import pytest
from typed.notation import OUTCOME, E, decider, each, of_type, problem, w
from typed.slips import SLIPS
from typed.soundness import TypedRun

import pacproof
from pacproof.evidence.format import decode, encode
from pacproof.evidence.rechecking import recheck
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.evidence import Evidence
from pacproof.language.formulas import parse_claim
from pacproof.language.tasks import Stage, Task
from pacproof.logic.models import probability
from pacproof.logic.term import FALSE
from pacproof.prover.refute.samples import Samples


def task(givens, claim):
    return Task(tuple(givens), (Stage(claim),), claim)


def failure_of(claim, givens=(), fixed=()):
    return decider(parse_claim(claim, list(givens), fixed=list(fixed)).problem).refute()


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_refuted_by_a_stored_model_that_spares_the_true_claim(name):
    givens, slip, true = SLIPS[name]()
    search = decider(problem(givens, slip))
    failure = search.refute()
    assert failure is not None and not failure.undefined and failure.witness
    evidence = decode(
        encode(Evidence("counterexample", (), search.model, tuple(search.closed_proofs.items())))
    )
    assert recheck(task(givens, slip), False, evidence, 20).sides == failure.sides
    with pytest.raises(Rejected):
        recheck(task(givens, true), False, evidence, 20)


def test_a_model_that_needs_proofs_is_rejected_without_them():
    givens, slip, _ = SLIPS["descent"]()
    search = decider(problem(givens, slip))
    assert search.refute() and search.closed_proofs
    with pytest.raises(Rejected):
        recheck(task(givens, slip), False, Evidence("counterexample", (), search.model), 20)


@pytest.mark.parametrize("name", ["signs", "martingale", "descent", "optimism", "projection"])
def test_the_givens_have_an_instance(name):
    givens, _, true = SLIPS[name]()
    assert decider(problem(givens, true)).has_point()


def test_contradictory_givens_have_no_instance():
    [X] = of_type("X", OUTCOME, "real")
    assert not decider(problem([each([w], [], X(w) >= 1), E(X(w)) < 1], E(X(w)) > 0)).has_point()


def test_a_lone_random_variable_is_given_by_its_law():
    failure = failure_of(
        "E(w ~ P, X(w)^2) <= E(w ~ P, X(w))^2", fixed=["W : type, P : dist(W), X : W -> real"]
    )
    assert failure.witness in ({"X": f"{pair}, each with probability 1/2"} for pair in ("0 or 1", "1 or 0"))
    assert failure.sides == "the left side is 0.5 and the right side is 0.25"


def test_an_empty_set_makes_a_sup_undefined():
    failure = failure_of(
        "sup(x in S, f(x)) >= inf(x in S, f(x))", fixed=["X : type, S : set(X), f : X -> real"]
    )
    assert failure.undefined and failure.witness["S"] == "{}"


def test_a_counterexample_may_be_algebraic():
    failure = failure_of("a^2 + b^2 != 1", ["a > 0", "-b == a*(a + b)"])
    assert failure.witness["a"] == "the zero of 2*a^4 + 2*a^3 - 2*a - 1 near 0.903408"
    assert failure_of("a^2 + b^2 != 1", ["a > 1", "-b == a*(a + b)"]) is None


def test_the_sides_have_only_correct_digits():
    sides = failure_of("exp(pi*sqrt(163)) >= 262537412640768744").sides
    assert sides.startswith("the left side is 262537412640768743.9999999999992500725972 and")


def test_samples_tell_a_slip_from_its_repair():
    givens, slip, true = SLIPS["variance_of_an_average"]()
    samples = Samples(givens, [slip, true])
    assert samples.refutes(slip) and not samples.refutes(true) and samples.support(true) > 1


def test_the_same_seed_gives_the_same_model():
    first, second = (decider(problem(*SLIPS["union_bound"]()[:2])).refute() for _ in range(2))
    assert first == second


def test_evaluation_agrees_with_the_reference_and_a_fault_in_it_is_noticed(monkeypatch):
    run = TypedRun(seed=0)
    run.evaluations(10, 20)
    assert (
        run.wrong == []
        and min(run.counts["formulas evaluated in a finite model"][k] for k in ("true", "false")) > 30
    )
    monkeypatch.setattr(probability, "combination", lambda terms: terms[0][1])
    run.evaluations(5, 20)
    assert run.wrong


def test_arbitrary_formulas_agree_with_the_reference_and_a_fault_is_noticed(monkeypatch):
    run = TypedRun(seed=0)
    run.arbitrary_formulas(8, 50)
    counts = run.counts["arbitrary formulas in a finite model"]
    assert run.wrong == [] and min(counts[k] for k in ("true", "false", "undefined")) > 20
    monkeypatch.setattr(probability.Probability, "is_of_type", lambda *_: FALSE)
    run.arbitrary_formulas(8, 50)
    assert run.wrong


@pytest.mark.parametrize(("given", "status"), [("size(H) == 1000", 0), ("size(H) == 1, vc(H) == 3", 3)])
def test_a_class_of_any_size_is_an_instance(given, status):
    assert pacproof.prove("size(H) >= 1", given=given, fix="H : class").status == status
