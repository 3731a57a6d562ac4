"""Putting to the kernel whatever a file holds or a search returns. Nothing here searches."""

import sys
from typing import TYPE_CHECKING

from pacproof.evidence.library import replay_applied
from pacproof.kernel.certificate import require
from pacproof.kernel.confirmation import Counterexample
from pacproof.kernel.evidence import Evidence, require_about, shown_by
from pacproof.kernel.replay import SOLVER_SECONDS
from pacproof.language.tasks import Task
from pacproof.prover.outcomes import Failure, Proof
from pacproof.prover.refute.failures import failure_at
from pacproof.runtime.limits import MAX_CERTIFICATE_DEPTH

if TYPE_CHECKING:
    from pacproof.prover.decide import Decider


def recheck(task: Task, is_fact: bool, evidence: Evidence, seconds: float) -> Proof | Failure | None:
    """What the evidence shows; None for a fact, which has nothing to show. Raises Rejected otherwise."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10 * MAX_CERTIFICATE_DEPTH))
    sys.set_int_max_str_digits(0)  # a model's numbers are printed, and the format bounds their length
    # A fact and a theorem with one admitted step have the same task, and so the same file.
    kinds = ("cited",) if is_fact else ("proof", "contradiction")
    require(evidence.kind in (*kinds, "counterexample"), "it is for another kind of statement")
    return None if evidence.kind == "cited" else _outcome(task, evidence, seconds)


def accepted(task: Task, found: Proof | Failure, decider: "Decider") -> tuple[Proof | Failure, Evidence]:
    """What the search found, with the evidence to store for it. Raises Rejected unless the kernel agrees."""
    closed = tuple(decider.closed_proofs.items())
    if isinstance(found, Failure):
        evidence = Evidence("counterexample", (), found.model, closed)
        return _outcome(task, evidence, SOLVER_SECONDS), evidence
    require_about(found.theorem, task.problem, task.citable)
    replay_applied(found.theorem)
    if found.is_contradiction and found.theorem.problem != task.problem:
        return found, Evidence("contradiction", found.certificate)
    return found, Evidence("proof", found.certificate, decider.model, closed)


def _outcome(task: Task, evidence: Evidence, seconds: float) -> Proof | Failure:
    shown = shown_by(evidence, task.problem, task.citable, seconds)
    if isinstance(shown, Counterexample):
        return failure_at(task, shown)
    replay_applied(shown)
    return Proof(shown, evidence.certificate)
