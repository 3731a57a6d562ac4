"""What the manual of 0.1.0 shows can still be imported and typed. Its stored formats have their own tests."""

import shlex
from pathlib import Path
from pkgutil import resolve_name

import pytest
from cyclopts import CycloptsError

from pacproof.cli import _app

COMMANDS = Path(__file__).with_name("commands_0_1.txt").read_text(encoding="utf-8").splitlines()[1:]
LEARNERS = (
    "thresholds",
    "intervals",
    "rectangles",
    "halfspaces",
    "conjunctions",
    "k_dnf",
    "agnostic_thresholds",
)
NAMES = {
    "pacproof": "check prove Result Verdict InputError bound tighten Unproved vc_dimension check_consistency "
    "exact_sample_size check_learner assert_learns parametrize_with_checks "
    "Spec ConceptClass learn NotLearned",
    "pacproof.classes": "ConceptClass",
    "pacproof.finite.api": "check_consistency exact_sample_size vc_dimension",
    "pacproof.testing": "Spec check_learner assert_learns parametrize_with_checks "
    "instances measure_sample_size",
    **{f"pacproof.learners.{name}": "learn" for name in LEARNERS},
    "pacproof.learners.finite_erm": "erm",
    "pacproof.learners.universal.adversary": "Adversary points_needed",
    "pacproof.learners.universal.dovetailing": "dovetail",
    "pacproof.learners.universal.enumeration": "ALL_PROGRAMS",
    "pacproof.learners.universal.halting": "Halting ask_and_check",
    "pacproof.learners.universal.learning": "learn",
    "pacproof.learners.universal.programs": "Stepwise",
    "pacproof.learners.universal.symmetry": "CountingLearner memorize",
}


@pytest.mark.parametrize("module", NAMES)
def test_its_names_can_be_imported(module):
    assert all(resolve_name(f"{module}:{name}") is not None for name in NAMES[module].split())


def test_its_commands_are_understood(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "saved").mkdir()
    app = _app()
    for line in COMMANDS:
        app.parse_args(shlex.split(line)[1:], exit_on_error=False)
    with pytest.raises(CycloptsError):
        app.parse_args(["check", "--no-such-option"], exit_on_error=False)
