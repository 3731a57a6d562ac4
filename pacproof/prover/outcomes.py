"""What the prover answers."""

from dataclasses import dataclass
from typing import final

from pacproof.kernel.certificate import Certificate
from pacproof.kernel.replay import Theorem
from pacproof.language.inequalities import NAMED
from pacproof.logic.models.model import Model
from pacproof.logic.term import FALSE, Term
from pacproof.prover.facts import Fact


@dataclass(frozen=True)
class Proof:
    """The kernel's theorem: of the task's problem, or of `false` under its givens."""

    theorem: Theorem
    certificate: Certificate
    stage_facts: tuple[Fact, ...] = ()

    @property
    def is_contradiction(self) -> bool:
        """Whether the givens alone are at fault, and not a result or a step that it takes on trust."""
        return self.theorem.problem.claim is FALSE and set(self.theorem.cited) <= set(NAMED)


@final
@dataclass(frozen=True)
class Failure:
    """A confirmed counterexample. The culprit lies in the given or the stage at that position."""

    witness: dict[str, str]
    culprit: Term
    undefined: str  # which term has no value, if that is the trouble
    sides: str
    given: int | None
    stage: int | None
    model: Model


@dataclass(frozen=True)
class Impasse:
    """`stage` is None if the search stopped at the givens."""

    stage: int | None
    notes: tuple[str, ...]
