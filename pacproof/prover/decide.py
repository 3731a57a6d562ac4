"""The whole pipeline: look for a counterexample, look for a proof, and let each have more time in turn."""

import sys
import time
from dataclasses import dataclass

from pacproof.kernel.certificate import Certificate, Rejected
from pacproof.kernel.replay import replay
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, Term
from pacproof.prover import facts
from pacproof.prover.explaining import impasse_notes
from pacproof.prover.refute.confirming import Counterexample, Point
from pacproof.prover.refute.counterexamples import Hunter
from pacproof.prover.refute.failures import failure_at
from pacproof.prover.refute.interpretation import interpret
from pacproof.prover.search.attempt import OutOfTime
from pacproof.prover.search.logic import new_attempt
from pacproof.prover.search.stages import Builder
from pacproof.prover.tasks import Failure, Impasse, Proof, Stage, Task

EFFORTS = (2, 4, 6, 8, 10, 13, 17, 22)
_FIRST_ROWS = 320


@dataclass(frozen=True)
class _Phase:
    """A spell of proof search, then rounds of hunting. The shares are of the whole time limit."""

    efforts: tuple[int, ...]
    share: float
    rounds: int
    hunting_share: float
    contrary: bool = False


# Most true claims fall to a little effort, and most false ones to a little more hunting.
_PHASES = (
    _Phase(EFFORTS[:2], 0.1, 3, 0.03),
    _Phase(EFFORTS[2:4], 0.25, 12, 0.05),
    _Phase(EFFORTS[1:5], 0.22, 30, 0.05, contrary=True),
    _Phase(EFFORTS[2:], 0.85, 400, 0.3),
)


@dataclass(frozen=True)
class Decision:
    outcome: Proof | Failure | Impasse
    givens_witnessed: bool = True


class Decider:
    def __init__(self, task: Task, seconds: float, seed: int = 0) -> None:
        # The search recurses through terms, contexts and tactics at once, and prints huge exact numbers.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 12_000))
        sys.set_int_max_str_digits(0)
        self._task, self._seconds, self._deadline = task, seconds, time.monotonic() + seconds
        self._interpretation = interpret(task.problem)
        self._hunter = Hunter(self._interpretation.problem, self._kernel_proves, seed)
        self._attempt = new_attempt(self._deadline, task.automation)
        self._rejections: list[str] = []
        self.point: Point | None = None  # the counterexample, or else a point that satisfies the givens
        self.closed_proofs: dict[Term, Certificate] = {}  # what the kernel proved in confirming points
        self._oracle_seconds = min(seconds, 30) / 3  # for confirming points, in all

    def refute(self) -> Failure | None:
        """A quick search for a counterexample alone."""
        found = self._hunter.hunt(_FIRST_ROWS) or self._hunter.hunt_until(self._after(0.1), 2)
        return self._failure(found) if found else None

    def has_point(self) -> bool:
        self.point = self._hunter.feasible_point()
        return self.point is not None

    def decide(self) -> Decision:
        hunter = self._hunter
        if found := hunter.hunt(_FIRST_ROWS):
            return Decision(self._failure(found))
        witnessed = self.has_point()
        if not witnessed:
            if proof := self._vacuity(EFFORTS[:2], 0.15):
                return Decision(proof)
            if found := hunter.hunt_until(self._after(0.1), 4) or hunter.from_solver():
                return Decision(self._failure(found))
            witnessed = self.has_point()
            if not witnessed and (proof := self._vacuity(EFFORTS[2:5], 0.35)):
                return Decision(proof)
        builder = Builder(
            self._task, self._attempt, None if self._interpretation.choices else hunter.first_points
        )
        for phase in _PHASES:
            self._attempt.contrary = phase.contrary
            if proof := self._prove(builder, phase.efforts, phase.share):
                return Decision(proof, witnessed)
            if (
                found := hunter.hunt_until(self._after(phase.hunting_share), phase.rounds)
                or hunter.from_solver()
            ):
                return Decision(self._failure(found))
        self._attempt.deadline = self._deadline + 0.2
        stage = builder.pending[0] if builder.pending else None
        notes = impasse_notes(self._task, builder, self._attempt, hunter)
        return Decision(Impasse(stage, (*self._rejections, *notes)), witnessed)

    def _after(self, share: float) -> float:
        return min(self._deadline, time.monotonic() + share * min(self._seconds, 30))

    def _vacuity(self, efforts: tuple[int, ...], share: float) -> Proof | None:
        attempt = new_attempt(self._after(share))
        builder = Builder(self._task, attempt, None)
        try:
            fact = next(filter(None, map(builder.contradiction, efforts)), None)
        except (OutOfTime, RecursionError):
            return None
        return self._checked(Problem(self._task.givens, FALSE), fact, ()) if fact else None

    def _prove(self, builder: Builder, efforts: tuple[int, ...], share: float) -> Proof | None:
        """Efforts rise until a step is done, and start low again for the next."""
        now = time.monotonic()
        self._attempt.deadline = now + share * (self._deadline - now) if share > 0.5 else self._after(share)
        waiting = list(efforts)
        try:
            while waiting and not self._rejections:
                before = builder.progress
                if fact := builder.advance(waiting.pop(0)):
                    return self._checked(self._task.problem, fact, tuple(builder.stage_facts))
                if builder.progress > before:
                    waiting = [effort for effort in EFFORTS if effort <= efforts[-1]]
                    self._attempt.deadline = max(self._attempt.deadline, self._after(min(share, 0.1)))
        except (OutOfTime, RecursionError):
            pass
        return None

    def _checked(
        self, problem: Problem, fact: facts.Fact, stage_facts: tuple[facts.Fact, ...]
    ) -> Proof | None:
        certificate = facts.certificate(fact)
        try:
            return Proof(replay(problem, certificate, self._task.citable), certificate, stage_facts)
        except Rejected as error:
            self._rejections.append(f"the search found an argument, but the kernel rejected it at {error}")
            return None

    def _kernel_proves(self, closed: Term) -> bool:
        task, started = Task((), (Stage(closed),), closed), time.monotonic()
        builder = Builder(task, new_attempt(min(self._deadline, started + self._oracle_seconds / 2)), None)
        try:
            fact = builder.advance(EFFORTS[0]) or builder.advance(EFFORTS[2])
            if fact is not None and replay(task.problem, certificate := facts.certificate(fact), {}):
                self.closed_proofs[closed] = certificate
            return closed in self.closed_proofs
        except (OutOfTime, RecursionError, Rejected):
            return False
        finally:
            self._oracle_seconds -= time.monotonic() - started

    def _failure(self, found: Counterexample) -> Failure:
        self.point = found.point
        return failure_at(self._task, found)
