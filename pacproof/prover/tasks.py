"""What the prover is asked, and what it answers."""

from dataclasses import dataclass
from typing import final

from pacproof.kernel.certificate import Certificate
from pacproof.kernel.replay import Theorem
from pacproof.logic.build import integrable
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, Term, all_of, forall, implies, var
from pacproof.logic.types import dist, function, type_variable
from pacproof.prover.facts import Fact
from pacproof.prover.library import NAMED, WithLibrary

_OUTCOME = var("x", type_variable("A"))
_INTEGRABLE = integrable(
    var("f", function(_OUTCOME.sort, "real"))(_OUTCOME), _OUTCOME, var("D", dist(_OUTCOME.sort))
)
EXPECTATIONS_EXIST = "expectations exist", Problem((), _INTEGRABLE)


@dataclass(frozen=True)
class Citation:
    """A result to use. `chosen` fixes some of its variables; `namesakes` are the last resort for the rest."""

    name: str
    problem: Problem
    chosen: tuple[tuple[Term, Term], ...] = ()
    namesakes: tuple[tuple[Term, Term], ...] = ()
    is_law: bool = False  # one of the kernel's own, which needs no citing


@dataclass(frozen=True)
class Recall:
    """An earlier step or assumption, with values for some of the variables of its "for all"s."""

    formula: Term
    values: tuple[Term | None, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Local:
    """A new variable, an assumption, or both. A witness is known to exist from the step before it."""

    variable: Term | None
    assumption: Term | None
    is_witness: bool = False
    is_folded: bool = False  # the assumption is known only to the steps that recall it


@dataclass(frozen=True)
class Stage:
    """One step of a proof, with its hints. Its formula holds in its scope, which starts from the givens.

    A step that concludes a block shows `goal` in the scope extended by `inner`, after the block's steps.
    """

    formula: Term
    is_link: bool = False
    citations: tuple[Citation, ...] = ()
    cases: tuple[Term, ...] = ()
    induction: Term | None = None
    trusted_as: str = ""  # the name under which an admitted or cited step is assumed
    scope: tuple[Local, ...] = ()
    inner: tuple[Local, ...] = ()
    goal: Term | None = None
    recalls: tuple[Recall, ...] = ()
    is_named: bool = False  # so the steps that need it are likely to say so
    ends_induction: bool = False  # it follows from the last two steps of its scope, a base and a step

    @property
    def closed(self) -> Term:
        """What it says under the givens alone."""
        formula = self.formula
        for local in reversed(self.scope):
            formula = formula if local.assumption is None else implies(local.assumption, formula)
            formula = formula if local.variable is None else forall(local.variable, formula)
        return formula


@dataclass(frozen=True)
class Task:
    givens: tuple[Term, ...]
    stages: tuple[Stage, ...]
    claim: Term
    automation: str = "full"
    expectations_exist: bool = False  # as papers take for granted
    uses_library: bool = False  # whether the library's named inequalities may be applied unasked

    @property
    def problem(self) -> Problem:
        """Every step has to be defined and true, and not only the claim. A block's steps serve its last."""
        outer = (stage.formula for stage in self.stages if not stage.scope)
        return Problem(self.givens, all_of(*dict.fromkeys([*outer, self.claim])))

    @property
    def citable(self) -> dict[str, Problem]:
        named = {c.name: c.problem for stage in self.stages for c in stage.citations if not c.is_law}
        named |= dict([EXPECTATIONS_EXIST] * self.expectations_exist)
        named |= {s.trusted_as: Problem(self.givens, s.closed) for s in self.stages if s.trusted_as}
        return WithLibrary(named) if self.uses_library else named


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

    @property
    def point(self) -> dict[Term, Term]:
        return dict(self.model.values)


@dataclass(frozen=True)
class Impasse:
    """`stage` is None if the search stopped at the givens."""

    stage: int | None
    notes: tuple[str, ...]
