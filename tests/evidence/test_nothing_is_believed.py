"""Cited facts, shipped certificates, givens with no instance, and the cache's size."""

import os
import shutil
from pathlib import Path

import pytest

import pacproof
from pacproof.bounds import catalog
from pacproof.checking.sources import gather
from pacproof.checking.symbolic import check_symbolically
from pacproof.evidence import store
from pacproof.evidence.provenance import provenance
from pacproof.kernel.certificate import Line, Rejected
from pacproof.kernel.evidence import Evidence, require_about
from pacproof.kernel.replay import Theorem
from pacproof.language.formulas import parse_claim
from pacproof.language.tasks import task_for
from pacproof.logic.term import FALSE
from pacproof.prover import decide
from pacproof.results import Options

NEEDLE = """fact needle cite "nobody"
  fix x, y, z : real
  given 0 < x < 1, 0 < y < 1, 0 < z < 1
  show (x - 0.3137)^2 + (y - 0.7219)^2 + (z - 0.1573)^2 >= 0.0001"""
BOUND = """theorem enough bound "toy"
  fix m : int, eps : real
  given 0 < eps < 1, m >= {}/eps
  show m*eps >= 2"""


def statement_of(text, path):
    path.write_text(text)
    return gather([path]).statements[-1]


@pytest.mark.parametrize("where", ["cache", "replay"])
def test_a_stored_cited_does_not_save_a_false_fact(tmp_path, where):
    fact = statement_of(NEEDLE, tmp_path / "a.pac")
    store.save(store.cached_path(tmp_path, task_for(fact), 0), Evidence("cited"))
    store.save(store.saved_path(tmp_path, fact.id, task_for(fact)), Evidence("cited"))
    assert check_symbolically(fact, Options(**{where: tmp_path})).verdict == "refuted"


def test_a_cached_proof_does_not_save_a_false_cited_step(tmp_path, monkeypatch):
    theorem = statement_of('theorem t fix x : real show x^2 >= x cited "nobody"', tmp_path / "a.pac")
    with monkeypatch.context() as hurried:
        hurried.setattr(decide.Decider, "refute", lambda *_: None)
        hurried.setattr("pacproof.prover.refute.witnesses.examine", lambda *_: None)
        assert check_symbolically(theorem, Options(cache=tmp_path)).verdict == "proved"
    assert check_symbolically(theorem, Options(cache=tmp_path)).verdict == "refuted"


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A library of one theorem, with its certificate."""
    (proofs := tmp_path / "proofs").mkdir()
    (proofs / "toy.pac").write_text(BOUND.format(2))
    for module in (store, catalog):
        monkeypatch.setattr(module, "bundled", lambda _: proofs)
    assert all(pacproof.check(proofs, certificates=store.shipped_folder()))
    return proofs / "toy.pac"


def test_a_shipped_certificate_spares_the_search_unless_one_is_asked_for(shipped, monkeypatch):
    monkeypatch.delattr(decide, "Decider")
    assert pacproof.bound("toy", eps=0.1).m == 20
    assert all(pacproof.check(shipped)) and not any(pacproof.check(shipped, search=True))


def test_a_saved_folder_need_not_hold_the_librarys_certificates(shipped, tmp_path):
    (saved := tmp_path / "saved").mkdir()
    assert check_symbolically(gather([shipped]).statements[-1], Options(replay=saved)).verdict == "proved"
    weakened = statement_of(BOUND.format(1), shipped)
    assert check_symbolically(weakened, Options(replay=saved)).verdict == "unknown"


def test_a_weakened_theorem_gives_no_bound_even_with_the_old_certificate(shipped, run):
    [old] = store.shipped_folder().iterdir()
    weakened = statement_of(BOUND.format(1), shipped)
    shutil.copy(old, store.shipped_path(weakened.id, task_for(weakened)))
    with pytest.raises(pacproof.Unproved):
        pacproof.bound("toy", eps=0.1)
    assert run("library", "show", "enough")[0] == 1


def test_givens_with_no_known_instance_are_no_success(run, monkeypatch):
    monkeypatch.setattr(decide.Decider, "has_point", lambda _: False)
    claim = ("prove", "x > 0", "--given", "x^2 == 2, x > 1")
    status, results = run(*claim)
    assert (status, results["claim"]["verdict"]) == (3, "proved") and "--example" in str(results)
    assert run(*claim, "--example", "x = 3/2")[0] == 3
    assert run(*claim, "--example", "x = sqrt(2)")[0] == 0
    assert run(*claim, "--example", "x < 2")[0] == 2
    Path("a.pac").write_text("theorem t fix x : real given x^2 == 2, x > 1 show x > 0 try x in {sqrt(2)}")
    assert run("check", "a.pac")[0] == 0


def test_pruning_removes_only_our_entries_and_the_stalest_first(tmp_path):
    entries = [tmp_path / f"{k:024x}.json" for k in range(4)]
    for age, path in enumerate(entries):
        store.save(path, Evidence("cited"))
        os.utime(path, (1000 - age, 1000 - age))
    others = [tmp_path / "notes.json", tmp_path / f"{9:024x}.json"]
    for path in others:
        path.write_text("mine")
        os.utime(path, (1, 1))
    store.load(entries[3])
    store.prune(tmp_path, 2 * 4096)
    assert set(tmp_path.iterdir()) == {entries[0], entries[3], *others}


@pytest.mark.parametrize(("reason", "kind"), [("by bogus", "cited"), ("admit", "admitted")])
def test_a_contradiction_with_what_is_taken_on_trust_is_not_blamed_on_the_givens(tmp_path, reason, kind):
    (tmp_path / "a.pac").write_text(
        f"""fact bogus cite "nobody" fix H : class show deviation(H, 1, 1) < 0
        theorem t fix H : class given deviation(H, 1, 1) >= 0 show false {reason}"""
    )
    result = pacproof.check(tmp_path / "a.pac")[-1]
    assert result.verdict != "vacuous" and not result.ok
    assert [assumption.kind for assumption in result.rests_on] == [kind]


def test_the_kernel_checks_a_step_in_a_block_even_if_nothing_needs_it(tmp_path):
    text = "theorem t fix x : real show y^2 >= 0 for all y : real proof have exp(x) > {} end"
    true, false = (statement_of(text.format(k), tmp_path / "a.pac") for k in (0, 1))
    result = check_symbolically(true, Options(cache=tmp_path, explain=True))
    assert [step.verdict for step in result.steps] == ["proved", "proved"]
    lines = store.load(store.cached_path(tmp_path, task_for(true), 0)).certificate
    step = task_for(false).stages[0].formula
    forged = (*lines, Line("assume", "", (FALSE,), ()), Line("arithmetic", "linear", (step,), (len(lines),)))
    assert [step.verdict for step in provenance(task_for(false), forged)] == ["unknown", "proved"]


def test_a_series_with_a_term_that_has_no_value_does_not_converge():
    assert pacproof.prove("converges(sum(0*ln(i), i, 1, oo))").verdict == "proved"
    assert pacproof.prove("converges(sum(0*ln(i), i, 0, oo))").verdict == "refuted"


@pytest.mark.parametrize(
    ("asked", "answered"), [("x^2 >= 0", "x^2 >= x"), ("x^2 >= x", "x^2 >= 0")], ids=["refuted", "proved"]
)
def test_a_search_that_answers_another_question_gets_no_verdict(monkeypatch, asked, answered):
    decision = decide.Decider(task_for(parse_claim(answered)), 600).decide()
    monkeypatch.setattr(decide.Decider, "decide", lambda _: decision)
    assert check_symbolically(parse_claim(answered), Options()).verdict != "unknown"
    result = check_symbolically(parse_claim(asked), Options())
    assert result.verdict == "unknown" and "was rejected" in result.notes[0]


def test_a_theorem_may_cite_only_what_the_statement_offers():
    said, weaker = (parse_claim(claim).problem for claim in ("x > 1", "x > 0"))
    theorem = Theorem(said, {"lemma": said}, ())
    require_about(theorem, said, {"lemma": said})
    for citable in ({}, {"lemma": weaker}):
        with pytest.raises(Rejected):
            require_about(theorem, said, citable)
