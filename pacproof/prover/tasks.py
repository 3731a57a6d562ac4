"""What the prover is asked, and what it answers."""

from dataclasses import dataclass

from pacproof.kernel.certificate import Certificate
from pacproof.kernel.replay import Theorem
from pacproof.logic.problem import Problem
from pacproof.logic.term import Term, all_of
from pacproof.prover.facts import Fact


@dataclass(frozen=True)
class Citation:
    """A result to use. `chosen` fixes some of its variables; `namesakes` are the last resort for the rest."""

    name: str
    problem: Problem
    chosen: tuple[tuple[Term, Term], ...] = ()
    namesakes: tuple[tuple[Term, Term], ...] = ()


@dataclass(frozen=True)
class Stage:
    """One step of a proof, with its hints."""

    formula: Term
    is_link: bool = False
    citations: tuple[Citation, ...] = ()
    cases: tuple[Term, ...] = ()
    induction: Term | None = None
    trusted_as: str = ""  # the name under which an admitted or cited step is assumed


@dataclass(frozen=True)
class Task:
    givens: tuple[Term, ...]
    stages: tuple[Stage, ...]
    claim: Term
    automation: str = "full"

    @property
    def problem(self) -> Problem:
        """Every step has to be defined and true, and not only the claim."""
        return Problem(
            self.givens, all_of(*dict.fromkeys([*(stage.formula for stage in self.stages), self.claim]))
        )

    @property
    def citable(self) -> dict[str, Problem]:
        named = {c.name: c.problem for stage in self.stages for c in stage.citations}
        return named | {s.trusted_as: Problem(self.givens, s.formula) for s in self.stages if s.trusted_as}


@dataclass(frozen=True)
class Proof:
    """The kernel's theorem: of the task's problem, or of `false` under its givens."""

    theorem: Theorem
    certificate: Certificate
    stage_facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Failure:
    """A confirmed point. The culprit lies in the given or the stage at that position."""

    witness: dict[str, str]
    culprit: Term
    undefined: str  # which term has no value, if that is the trouble
    sides: str
    given: int | None
    stage: int | None


@dataclass(frozen=True)
class Impasse:
    """`stage` is None if the search stopped at the givens."""

    stage: int | None
    notes: tuple[str, ...]
