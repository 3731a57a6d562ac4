"""Evidence to a decision, by the kernel and by exact or ball arithmetic. Nothing here searches."""

import sys

from pacproof.evidence.format import MAX_DEPTH, Evidence
from pacproof.kernel.certificate import Rejected, require
from pacproof.kernel.replay import Theorem, replay
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, Term
from pacproof.logic.traversal import variables
from pacproof.logic.types import is_subtype
from pacproof.logic.values import MAX_SUMMED_TERMS, value
from pacproof.prover.refute.confirming import Point, examine, satisfies
from pacproof.prover.refute.failures import failure_at
from pacproof.prover.refute.interpretation import interpret
from pacproof.prover.tasks import Failure, Proof, Task


def recheck(task: Task, is_fact: bool, evidence: Evidence, seconds: float) -> Proof | Failure | None:
    """What the evidence shows; None for a fact, which has nothing to show. Raises Rejected otherwise."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10 * MAX_DEPTH))
    sys.set_int_max_str_digits(0)  # a point's numbers are printed, and the format bounds their length
    # A fact and a theorem with one admitted step have the same task, and so the same file.
    kinds = ("cited",) if is_fact else ("proof", "contradiction")
    require(evidence.kind in (*kinds, "counterexample"), "it is for another kind of statement")
    if evidence.kind == "cited":
        return None
    if evidence.kind == "contradiction":
        theorem = replay(Problem(task.givens, FALSE), evidence.certificate, {}, seconds)
        return Proof(theorem, evidence.certificate)
    if evidence.kind == "proof" and evidence.point is None:
        return _proof(task, evidence, seconds)
    problem = interpret(task.problem).problem
    point = _point(problem, evidence)
    is_proved = {theorem.problem.claim for theorem in closed_theorems(evidence, seconds)}.__contains__
    if evidence.kind == "proof":
        require(satisfies(problem.givens, point, is_proved), "its point does not satisfy the givens")
        return _proof(task, evidence, seconds)
    found = examine(problem, point, is_proved, MAX_SUMMED_TERMS)
    if found is None:
        raise Rejected("the statement does not fail at its point")
    return failure_at(task, found)


def closed_theorems(evidence: Evidence, seconds: float) -> list[Theorem]:
    return [replay(Problem((), formula), lines, {}, seconds) for formula, lines in evidence.closed_proofs]


def _proof(task: Task, evidence: Evidence, seconds: float) -> Proof:
    return Proof(replay(task.problem, evidence.certificate, task.citable, seconds), evidence.certificate)


def _point(problem: Problem, evidence: Evidence) -> Point:
    """Each variable must hold a number of its sort: at x = ln(0), any claim about x would look undefined."""
    point: dict[Term, Term] = dict(evidence.point or ())
    named = set(variables(*problem.givens, problem.claim))
    require(named >= point.keys() >= {x for x in named if x.sort != "class"}, "its point has other variables")
    for x, number in point.items():
        require(is_subtype(number.sort, x.sort), f"{x} is not of its type, {x.sort}, at its point")
        try:
            value(number)
        except ArithmeticError:
            raise Rejected(f"{x} is not a number at its point") from None
    return point
