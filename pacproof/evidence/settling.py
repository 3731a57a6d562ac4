"""Settling a task: from stored evidence that still checks, or else by a search."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pacproof.evidence import store
from pacproof.evidence.format import Unreadable
from pacproof.evidence.rechecking import accepted, recheck
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.evidence import Evidence, closed_theorems
from pacproof.kernel.replay import SOLVER_SECONDS
from pacproof.language.tasks import Task
from pacproof.logic.traversal import variables
from pacproof.prover.outcomes import Failure, Impasse, Proof
from pacproof.results import Options
from pacproof.runtime.budget import Budget

if TYPE_CHECKING:
    from pacproof.prover.decide import Decider

# A damaged certificate may hold a hard problem. Most of the time limit must be left for the search.
_STORED_SHARE = 0.25
WORK_AGAINST_CITED = 1.0  # on looking for a counterexample to what is cited or admitted


@dataclass(frozen=True)
class Finding:
    """`outcome` is None for a fact with no counterexample. That has no evidence, and nor has an impasse."""

    outcome: Proof | Failure | Impasse | None
    evidence: Evidence | None = None
    givens_witnessed: bool = True

    def solver_problems(self) -> list[str]:
        """Every problem on which the verdict takes Z3's word."""
        theorems = closed_theorems(self.evidence, SOLVER_SECONDS) if self.evidence else []
        theorems += [self.outcome.theorem] if isinstance(self.outcome, Proof) else []
        return list(dict.fromkeys(problem for theorem in theorems for problem in theorem.solver_problems))


def settle(
    identifier: str, task: Task, is_fact: bool, options: Options, has_instance: Callable[[], bool] = bool
) -> Finding:
    """`has_instance` is asked whether the author supplied values that satisfy the givens."""
    budget = Budget(options.timeout)
    cached = None if options.cache is None else store.cached_path(options.cache, task, options.seed)
    stored: Finding | None
    if options.replay is not None:
        stored = _replayed(options.replay, identifier, task, is_fact, budget)
    else:
        paths = [] if options.search else [store.shipped_path(identifier, task), cached]
        stored = _stored([path for path in paths if path], task, is_fact, budget, has_instance)
    finding = stored
    # No file can show that a search for a counterexample finds nothing, so what is cited is always attacked.
    if any(stage.trusted_as for stage in task.stages) and not (stored and _is_final(stored)):
        finding = _refuted(task, budget, options.seed) or (Finding(None) if is_fact else stored)
    finding = finding or _searched(task, budget, options)
    if not finding.givens_witnessed and has_instance():
        finding = replace(finding, givens_witnessed=True)
    if finding.evidence is not None:
        if options.certificates is not None:
            store.save(store.saved_path(options.certificates, identifier, task), finding.evidence)
        if cached and finding.givens_witnessed and not (stored and stored.evidence is finding.evidence):
            store.save_if_possible(cached, finding.evidence)
    return finding


def _is_final(finding: Finding) -> bool:
    return finding.evidence is not None and finding.evidence.kind in ("counterexample", "contradiction")


def _rechecked(path: Path, task: Task, is_fact: bool, seconds: float) -> Finding:
    evidence = store.load(path, variables(*task.givens, task.problem.claim))
    witnessed = evidence.kind != "proof" or evidence.model is not None
    return Finding(recheck(task, is_fact, evidence, seconds), evidence, witnessed)


def _replayed(folder: Path, identifier: str, task: Task, is_fact: bool, budget: Budget) -> Finding:
    cause = f"{folder} has no certificate for the statement as it now stands"
    for path in store.saved_candidates(folder, identifier, task):
        try:
            return _rechecked(path, task, is_fact, budget.left)
        except (Unreadable, Rejected) as error:
            cause = f"{path} was rejected: {error}"
    return Finding(Impasse(None, (cause,)))


def _stored(
    paths: list[Path], task: Task, is_fact: bool, budget: Budget, has_instance: Callable[[], bool]
) -> Finding | None:
    for path in paths:
        with suppress(Unreadable, Rejected):
            finding = _rechecked(path, task, is_fact, _STORED_SHARE * budget.left)
            # With more time, a proof whose givens have no known instance may yet turn out to be vacuous.
            if finding.givens_witnessed or has_instance():
                return finding
    return None


def _refuted(task: Task, budget: Budget, seed: int) -> Finding | None:
    from pacproof.prover.decide import Decider

    decider = Decider(task, budget.left, seed)
    if (failure := decider.refute(WORK_AGAINST_CITED)) is None:
        return None
    return _found(task, failure, decider)


def _searched(task: Task, budget: Budget, options: Options) -> Finding:
    from pacproof.prover.decide import Decider
    from pacproof.prover.work import DEFAULT_WORK

    decider = Decider(task, budget.left, options.seed, options.effort or DEFAULT_WORK)
    decision = decider.decide()
    decider.budget.release()
    if isinstance(decision.outcome, Impasse):
        return Finding(decision.outcome, None, decision.givens_witnessed)
    return _found(task, decision.outcome, decider, decision.givens_witnessed)


def _found(task: Task, outcome: Proof | Failure, decider: "Decider", witnessed: bool = True) -> Finding:
    try:
        outcome, evidence = accepted(task, outcome, decider)
    except Rejected as error:
        return Finding(Impasse(None, (f"what the search found was rejected: {error}",)), None, witnessed)
    return Finding(outcome, evidence, witnessed or evidence.kind != "proof")
