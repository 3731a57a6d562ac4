import sys
from pathlib import Path

import pytest
import z3

from pacproof.checking.symbolic import check_symbolically
from pacproof.cli import main
from pacproof.evidence.store import save, saved_path
from pacproof.kernel import solver
from pacproof.kernel.certificate import Line
from pacproof.kernel.definedness import obligation
from pacproof.kernel.evidence import Evidence
from pacproof.language.formulas import parse_claim
from pacproof.language.tasks import task_for
from pacproof.results import Options, Verdict

PROOFS = Path(__file__).parent / "each_kind.pac"


def test_cvc5_confirms_proofs_contradictions_and_proved_counterexamples(run):
    results = run("check", PROOFS, "--second-opinion")[1]
    for name, verdict in [("tail", "proved"), ("empty", "vacuous"), ("series", "refuted")]:
        counts = results[name]["second_opinion"]
        assert results[name]["verdict"] == verdict and counts["agreed"] == counts["problems"] > 0


def test_a_fault_in_z3_is_caught(tmp_path, monkeypatch):
    statement = parse_claim("x^2 >= x")
    task = task_for(statement)
    forged = (Line("arithmetic", "real", (obligation(task.problem),), ()),)
    save(saved_path(tmp_path, statement.id, task), Evidence("proof", forged))
    monkeypatch.setattr(solver, "ask", lambda *_: "unsat")
    assert check_symbolically(statement, Options(replay=tmp_path)).verdict is Verdict.PROVED
    result = check_symbolically(statement, Options(replay=tmp_path, second_opinion=True))
    assert result.verdict is Verdict.UNKNOWN and "SOLVERS DISAGREE" in result.notes[0]


@pytest.mark.parametrize("command", [["prove", "1 < 2"], ["check", str(PROOFS)]])
def test_a_missing_extra_is_bad_usage(command, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "cvc5", None)
    assert main([*command, "--second-opinion"]) == 2
    assert "pacproof[cvc5]" in capsys.readouterr().err


def test_exported_problems_stand_alone(run):
    run("check", PROOFS, "--smtlib", "out")
    scripts = list(Path("out").glob("*.smt2"))
    assert {"tail", "empty"} <= {path.name.split(".")[0] for path in scripts}
    for path in scripts:
        other = z3.Solver()
        other.from_file(str(path))
        assert other.check() == z3.unsat
