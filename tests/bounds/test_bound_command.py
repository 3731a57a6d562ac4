import csv
import subprocess
import sys

import pytest

from pacproof.bounds.api import bound
from pacproof.bounds.checked import Unproved

USUAL = ("eps=0.1", "delta=0.05")
MINE = """
theorem mine bound "{name}"
  fix n : int, eps, delta : real
  given 0 < eps < 1, 0 < delta < 1, n >= {factor}*ln(1/delta)/eps
  show exp(-n*eps) <= delta {ending}
"""


def mine(factor="1", ending="", name="my-bound"):
    return MINE.format(factor=factor, ending=ending, name=name)


def test_a_bundled_answer_rests_on_nothing(as_json):
    status, (answer,) = as_json("bound", "vc-realizable", "d=4", "ε=1/10", "δ=5e-2")
    assert (status, answer["m"], answer["verdict"], answer["rests_on"]) == (0, 914, "proved", [])


@pytest.mark.usefixtures("brief_attack")
def test_an_answer_names_the_facts_that_it_rests_on(command, proof_file):
    fact = """fact tail cite "A book" fix n : int, eps, delta : real
        given eps > 0, delta > 0, n >= ln(1/delta)/eps show exp(-n*eps) <= delta"""
    _, out, _ = command("bound", proof_file(fact + mine(ending="by tail")), *USUAL)
    assert "n = 30" in out and "tail (cited): A book" in out


def test_m_stands_for_a_sample_size_with_another_name(as_json):
    _, (answer,) = as_json("bound", "countable", "i=1", "m=35", "delta=0.05")
    assert (answer["solved"], answer["m"], answer["eps"]) == ("eps", 35, 0.0998124)


def test_with_every_value_it_confirms_the_givens(as_json):
    status, (answer,) = as_json("bound", "vc-realizable", "d=4", "m=914", *USUAL)
    assert (status, answer["solved"]) == (0, None)


def test_no_name_lists_the_bounds(as_json):
    _, entries = as_json("bound")
    parameters = {entry["bound"]: set(entry["parameters"]) for entry in entries}
    assert len(parameters) == len(entries)
    assert parameters["countable"] == {"i", "eps", "delta"}
    assert parameters["occam-realizable"] == {"bits", "eps", "delta"}


def test_values_alone_compare_the_bounds_that_apply(as_json, command):
    _, answers = as_json("bound", "d=4", *USUAL)
    sizes = {answer["bound"]: answer["m"] for answer in answers}
    assert sizes["vc-realizable-sharper"] < sizes["vc-realizable"] == 914
    assert "countable" not in sizes
    status, out, err = command("bound", "d=4", "i=1", "eps=0.5", "delta=0.05")
    assert status == 0 and "vc-agnostic" in out and "countable" not in out
    assert "0 < eps < 1/2 of countable" in err


def test_a_range_gives_a_csv_table(command):
    _, out, _ = command("bound", "vc-realizable", "d=1..4:3", "eps=0.001..0.1:x10", "delta=0.05,1/4")
    rows = list(csv.DictReader(out.splitlines()))
    assert len(rows) == 12
    assert {row["eps"] for row in rows} == {"0.001", "0.01", "0.1"}
    assert [row["m"] for row in rows if (row["eps"], row["delta"]) == ("0.1", "0.05")] == ["340", "914"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("vc-realizable d=4 eps=2 delta=0.05", "eps = 2 breaks the given 0 < eps <= 1"),
        ("vc-realizable d=4 eps=0 delta=0.05", "eps = 0 breaks the given 0 < eps <= 1"),
        ("vc-realizable d=0 eps=0.1 delta=0.05", "d = 0 breaks the given d >= 1"),
        ("vc-realizable d=4 m=913 eps=0.1 delta=0.05", "breaks the given m >= realizable_size"),
        ("vc-realizable d=4 m=3 delta=0.05", "no positive eps"),
        ("vc-realizable d=4 eps=0.1", "missing delta: vc-realizable takes d, eps, delta"),
        ("vc-realizable m=914 eps=0.1 delta=0.05", "missing d"),
        ("vc-realizable d=4 epsilon=0.1", "takes d, eps, delta; did you mean eps?"),
        ("vc-realisable d=4", "vc-agnostic, vc-realizable, countable"),
        ("vc-realizable d=4 m=-5 delta=0.05", "m must be an integer from 0"),
        ("vc-realizable d=4.5 eps=0.1 delta=0.05", "d must be an integer"),
        ("vc-realizable d=4 eps=0,1 delta=0.05", "one number or a list"),
        ("vc-realizable d=4 m=10,000 delta=0.05", "one number or a list"),
        ("vc-realizable d=4 eps=nan delta=0.05", "eps needs a number"),
        ("vc-realizable d=4 eps=1/0 delta=0.05", "the divisor is 0"),
        ("vc-realizable d=4 d=5", "set twice"),
        ("vc-realizable d 4", "write key=value"),
        ("vc-realizable d=1..1e9", "more rows than the limit"),
        ("vc-realizable d=9..1", "must rise"),
        ("vc-realizable eps=0.1..0.5", "needs a step"),
        ("vc-realizable d=4 eps=0.5..1.5:0.5 delta=0.05", "breaks the given"),
        ("occam-realizable bits=3 size=9 eps=0.1 delta=0.05", "breaks the given 1 <= size(H) <= 2^bits"),
        ("d=4 esp=0.1", "unknown parameter esp"),
        ("d=4", "no bound applies"),
        ("exp_above_tangent x=1", "no variable m"),
        ("absent.pac:mine eps=1", "cannot read the file"),
    ],
)
def test_bad_input_is_named(command, arguments, message):
    status, out, err = command("bound", *arguments.split())
    assert (status, out) == (2, "")
    assert message in err


def test_a_users_own_theorem(as_json, proof_file):
    path = proof_file(mine())
    for name in (path, f"{path}:mine", f"{path}:my-bound"):
        status, (answer,) = as_json("bound", name, *USUAL)
        assert (status, answer["m"], answer["verdict"]) == (0, 30, "proved")


@pytest.mark.parametrize("ending", ["", "expect refuted"])
def test_a_false_theorem_gives_no_number(as_json, proof_file, ending):
    path = proof_file(mine("1/2", ending))
    status, (answer,) = as_json("bound", path, *USUAL)
    assert (status, answer["m"], answer["verdict"]) == (1, None, "refuted")
    with pytest.raises(Unproved):
        bound(f"{path}:mine", eps=0.1, delta=0.05)


def test_a_bundled_slip_gives_no_number(as_json):
    status, (answer,) = as_json("bound", "classical_tail", "d=4", *USUAL)
    assert (status, answer["m"]) == (1, None)


@pytest.mark.usefixtures("brief_attack")
def test_an_admitted_theorem_is_not_shown_as_proved(command, proof_file):
    path = proof_file(mine(ending="admit"))
    status, out, _ = command("bound", path, *USUAL)
    assert status == 3 and "NOT PROVED" in out
    assert command("bound", path, *USUAL, "--csv")[1].endswith(",30,admitted\n")
    with pytest.raises(Unproved):
        bound(f"{path}:mine", eps=0.1, delta=0.05)


@pytest.mark.parametrize(("kind", "failure"), [("real", "p"), ("int -> real", "p(m)")])
def test_a_given_about_the_probability_is_shown_as_a_proviso(as_json, proof_file, kind, failure):
    path = proof_file(f"""
        theorem t fix m : int, eps, delta : real, p : {kind}
        given eps > 0, delta > 0, m >= ln(1/delta)/eps, {failure} <= exp(-m*eps) show {failure} <= delta""")
    _, (answer,) = as_json("bound", f"{path}:t", *USUAL)
    assert (answer["m"], answer["provided"]) == (30, [f"{failure} <= exp(-m*eps)"])


def test_a_name_stays_text_in_a_spreadsheet(command, proof_file):
    _, out, _ = command("bound", proof_file(mine(name="=1+1")), *USUAL, "--csv")
    assert out.splitlines()[1].startswith("'=1+1,")


def test_a_bundled_bound_is_replayed_with_no_search():
    """The workers fork, so they cannot import what is barred here."""
    script = (
        "import sys; sys.modules['pacproof.prover.decide'] = sys.modules['sympy'] = None;"
        "from pacproof.cli import main; sys.exit(main('bound countable i=1 eps=0.1 delta=0.05'.split()))"
    )
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "n = 35" in out and "proved" in out


def test_a_second_call_replays_the_certificate_and_an_edit_is_checked_again(
    as_json, proof_file, tmp_path, monkeypatch
):
    monkeypatch.setenv("PACPROOF_CACHE", str(tmp_path / "cache"))
    path = proof_file(mine())
    assert as_json("bound", path, *USUAL)[0] == 0
    (certificate,) = (file for file in (tmp_path / "cache").rglob("*") if file.is_file())
    written = certificate.stat().st_ino
    assert as_json("bound", path, *USUAL)[0] == 0
    assert certificate.stat().st_ino == written  # a search would put a new file in its place
    assert as_json("bound", proof_file(mine("1/2")), *USUAL)[0] == 1
