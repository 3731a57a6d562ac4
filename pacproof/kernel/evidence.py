"""What some evidence shows of a problem. Every symbolic verdict is one of this module's answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pacproof.kernel.certificate import Certificate, Rejected, require
from pacproof.kernel.confirmation import Counterexample, ModelChecker, examine, satisfies
from pacproof.kernel.replay import Theorem, replay
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, Term


@dataclass(frozen=True)
class Evidence:
    """What a search or a file puts forward. None of it is believed.

    `model` is the counterexample or, beside a proof, one that satisfies the givens. `closed_proofs`
    settle the comparisons in that model which evaluation cannot, such as exact ties and series.
    """

    kind: Literal["proof", "contradiction", "counterexample", "cited"]
    certificate: Certificate = ()
    model: Model | None = None
    closed_proofs: tuple[tuple[Term, Certificate], ...] = ()


def shown_by(
    evidence: Evidence, problem: Problem, citable: Mapping[str, Problem], seconds: float
) -> Theorem | Counterexample:
    """Or Rejected. The theorem of a contradiction has `false` as its claim."""
    if evidence.kind == "contradiction":
        return replay(Problem(problem.givens, FALSE), evidence.certificate, {}, seconds)
    if evidence.kind == "proof" and evidence.model is None:
        return replay(problem, evidence.certificate, citable, seconds)
    model = evidence.model or Model()
    ModelChecker(model)  # which says what is wrong with a malformed one
    is_proved = {theorem.problem.claim for theorem in closed_theorems(evidence, seconds)}.__contains__
    if evidence.kind == "proof":
        require(satisfies(problem.givens, model, is_proved), "its model does not satisfy the givens")
        return replay(problem, evidence.certificate, citable, seconds)
    if (found := examine(problem, model, is_proved)) is None:
        raise Rejected("the statement does not fail in its model")
    return found


def closed_theorems(evidence: Evidence, seconds: float) -> list[Theorem]:
    return [replay(Problem((), formula), lines, {}, seconds) for formula, lines in evidence.closed_proofs]


def require_about(theorem: Theorem, problem: Problem, citable: Mapping[str, Problem]) -> None:
    """For a theorem that a search has had replayed, so that Z3 need not be asked twice."""
    require(theorem.problem in (problem, Problem(problem.givens, FALSE)), "it proves something else")
    for name, cited in theorem.cited.items():
        try:
            require(citable[name] == cited, f"{name} says something else")
        except KeyError:
            raise Rejected(f"{name} may not be cited") from None
