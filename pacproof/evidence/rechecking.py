"""Evidence to a decision, by the kernel and by exact or ball arithmetic. Nothing here searches."""

import sys

from pacproof.evidence.format import Evidence
from pacproof.evidence.library import vouch_for
from pacproof.kernel.certificate import Rejected, require
from pacproof.kernel.confirmation import Judge, examine, satisfies
from pacproof.kernel.replay import Theorem, replay
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE
from pacproof.prover.refute.failures import failure_at
from pacproof.prover.tasks import Failure, Proof, Task
from pacproof.runtime.limits import MAX_CERTIFICATE_DEPTH


def recheck(task: Task, is_fact: bool, evidence: Evidence, seconds: float) -> Proof | Failure | None:
    """What the evidence shows; None for a fact, which has nothing to show. Raises Rejected otherwise."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10 * MAX_CERTIFICATE_DEPTH))
    sys.set_int_max_str_digits(0)  # a model's numbers are printed, and the format bounds their length
    # A fact and a theorem with one admitted step have the same task, and so the same file.
    kinds = ("cited",) if is_fact else ("proof", "contradiction")
    require(evidence.kind in (*kinds, "counterexample"), "it is for another kind of statement")
    if evidence.kind == "cited":
        return None
    if evidence.kind == "contradiction":
        theorem = replay(Problem(task.givens, FALSE), evidence.certificate, {}, seconds)
        return Proof(theorem, evidence.certificate)
    if evidence.kind == "proof" and evidence.model is None:
        return _proof(task, evidence, seconds)
    model = evidence.model or Model()
    Judge(model)  # which says what is wrong with a malformed one
    is_proved = {theorem.problem.claim for theorem in closed_theorems(evidence, seconds)}.__contains__
    if evidence.kind == "proof":
        require(satisfies(task.givens, model, is_proved), "its model does not satisfy the givens")
        return _proof(task, evidence, seconds)
    if (found := examine(task.problem, model, is_proved)) is None:
        raise Rejected("the statement does not fail in its model")
    return failure_at(task, found)


def closed_theorems(evidence: Evidence, seconds: float) -> list[Theorem]:
    return [replay(Problem((), formula), lines, {}, seconds) for formula, lines in evidence.closed_proofs]


def _proof(task: Task, evidence: Evidence, seconds: float) -> Proof:
    theorem = replay(task.problem, evidence.certificate, task.citable, seconds)
    vouch_for(theorem)
    return Proof(theorem, evidence.certificate)
