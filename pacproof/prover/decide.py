"""The whole pipeline: search for a counterexample and for a proof in turn, each time with more work."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from pacproof.kernel.certificate import Certificate, Rejected
from pacproof.kernel.confirmation import Counterexample
from pacproof.kernel.replay import replay
from pacproof.language.tasks import Stage, Task
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, Term
from pacproof.prover import facts
from pacproof.prover.explaining import impasse_notes, why_it_stopped
from pacproof.prover.outcomes import Failure, Impasse, Proof
from pacproof.prover.refute.failures import failure_at
from pacproof.prover.refute.search import CounterexampleSearch
from pacproof.prover.strategy.logic import new_attempt
from pacproof.prover.strategy.stages import Builder
from pacproof.prover.work import DEFAULT_WORK, WorkBudget, charge
from pacproof.runtime.garbage import collect_rarely

EFFORTS = (2, 4, 6, 8, 10, 13, 17, 22)
_PRICE_OF_A_ROUND = 3000  # confirming its candidates; its floats are charged as they are computed


@dataclass(frozen=True)
class _Phase:
    """Search for a proof, then for a counterexample. The shares are of the whole work."""

    efforts: tuple[int, ...]
    share: float
    rounds: int
    refuting_share: float
    reordered: bool = False


# Most true claims fall to a little effort, and most false ones to a few more rounds.
_PHASES = (
    _Phase(EFFORTS[:2], 0.1, 3, 0.03),
    _Phase(EFFORTS[2:4], 0.25, 12, 0.04),
    _Phase(EFFORTS[1:5], 0.2, 30, 0.04, reordered=True),
    _Phase(EFFORTS[2:], 0.45, 400, 0.1),
)


@dataclass(frozen=True)
class Decision:
    outcome: Proof | Failure | Impasse
    givens_witnessed: bool = True


class Decider:
    """The task, the seed and the work fix the outcome. `seconds` can only cut the search short.

    The work is for each step of the task: completing one renews it.
    """

    def __init__(self, task: Task, seconds: float, seed: int = 0, work: float = DEFAULT_WORK) -> None:
        # The search recurses through terms, contexts and tactics at once, and prints huge exact numbers.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 12_000))
        sys.set_int_max_str_digits(0)
        collect_rarely()
        self._task, self._seed, self._work = task, seed, work
        self.budget = WorkBudget(work, seconds)
        self._attempt = new_attempt(self.budget, task.automation)
        self._rejections: list[str] = []
        self.model: Model | None = None  # the counterexample, or else an instance of the givens
        self.closed_proofs: dict[Term, Certificate] = {}  # what the kernel proved in confirming points
        self._oracle_work = work / 3  # for confirming points, in all
        self._sampled = False

    @cached_property
    def _search(self) -> CounterexampleSearch:
        return CounterexampleSearch(self._task.problem, self._kernel_proves, self._seed)

    @cached_property
    def _builder(self) -> Builder:
        return Builder(self._task, self._attempt, self._search.first_points if self._sampled else None)

    def prove(self, work: float) -> Proof | None:
        """A search for a proof alone. A later call goes on from where this one stopped."""
        self.budget.renew(work)  # work is counted for the whole process, and others may have done some since
        for phase in _PHASES:
            if proof := self._prove(phase, work * (phase.share + phase.refuting_share), work):
                return proof
        return None

    def refute(self, work: float = 1.0) -> Failure | None:
        """A search for a counterexample alone."""
        found = self._first_round() or self._rounds(_PHASES[-1].rounds, work) or self._search.from_solver()
        return self._failure(found) if found else None

    def has_point(self) -> bool:
        """Whether a confirmed point satisfies the givens."""
        if not self._sampled:
            self._first_round()
        self.model = self._search.instance()
        return self.model is not None

    def decide(self) -> Decision:
        work = self._work
        if found := self._first_round():
            return Decision(self._failure(found))
        witnessed = self.has_point()
        if not witnessed:
            if proof := self._vacuity(EFFORTS[:2], 0.1 * work):
                return Decision(proof)
            if found := self._rounds(4, 0.1 * work) or self._search.from_solver():
                return Decision(self._failure(found))
            witnessed = self.has_point()
            if not witnessed and (proof := self._vacuity(EFFORTS[2:5], 0.25 * work)):
                return Decision(proof)
        for phase in _PHASES:
            if proof := self._prove(phase, phase.share * work, work):
                return Decision(proof, witnessed)
            self.budget.renew(phase.refuting_share * work)
            if found := self._rounds(phase.rounds, phase.refuting_share * work) or self._search.from_solver():
                return Decision(self._failure(found))
        return Decision(self._impasse(), witnessed)

    def _impasse(self) -> Impasse:
        stage, notes = None, [*self._rejections, why_it_stopped(self._task, self.budget)]
        self.budget.renew(0.2)
        with self.budget.portion(0.2):  # even making the builder takes work
            stage = self._builder.pending[0] if self._builder.pending else None
            notes.extend(impasse_notes(self._task, self._builder, self._attempt, self._search))
        return Impasse(stage, tuple(notes))

    def _first_round(self) -> Counterexample | None:
        self._sampled = True
        return self._search.first()

    def _rounds(self, rounds: int, work: float) -> Counterexample | None:
        with self.budget.portion(work):
            for _ in range(rounds):
                self.budget.check()
                charge(_PRICE_OF_A_ROUND)
                if found := self._search.run(1):
                    return found
        return None

    def _vacuity(self, efforts: tuple[int, ...], work: float) -> Proof | None:
        with self.budget.portion(work):
            builder = Builder(self._task, new_attempt(self.budget), None)
            if fact := next(filter(None, map(builder.contradiction, efforts)), None):
                return self._checked(Problem(self._task.givens, FALSE), fact, ())
        return None

    def _prove(self, phase: _Phase, work: float, renewal: float) -> Proof | None:
        """Efforts rise until a step is done, and start low again for the next."""
        self._attempt.reordered = phase.reordered
        with self.budget.portion(work):
            builder, waiting = self._builder, list(phase.efforts)
            while waiting and not self._rejections:
                before = builder.progress
                if fact := builder.advance(waiting.pop(0)):
                    return self._checked(self._task.problem, fact, tuple(builder.stage_facts))
                if builder.progress > before:
                    waiting = [effort for effort in EFFORTS if effort <= phase.efforts[-1]]
                    self.budget.renew(renewal if builder.stage_facts else 0, here=work)
        return None

    def _checked(
        self, problem: Problem, fact: facts.Fact, stage_facts: tuple[facts.Fact, ...]
    ) -> Proof | None:
        inner = [shown for stage, shown in zip(self._task.stages, stage_facts, strict=False) if stage.scope]
        certificate = facts.certificate(fact, inner)
        try:
            return Proof(replay(problem, certificate, self._task.citable), certificate, stage_facts)
        except Rejected as error:
            self._rejections.append(f"the search found an argument, but the kernel rejected it at {error}")
            return None

    def _kernel_proves(self, closed: Term) -> bool:
        task, before = Task((), (Stage(closed),), closed), self.budget.spent
        with self.budget.portion(self._oracle_work / 2), suppress(Rejected):
            builder = Builder(task, new_attempt(self.budget), None)
            fact = builder.advance(EFFORTS[0]) or builder.advance(EFFORTS[2])
            if fact is not None and replay(task.problem, certificate := facts.certificate(fact), {}):
                self.closed_proofs[closed] = certificate
        self._oracle_work -= self.budget.spent - before
        return closed in self.closed_proofs

    def _failure(self, found: Counterexample) -> Failure:
        self.model = found.model
        return failure_at(self._task, found)
