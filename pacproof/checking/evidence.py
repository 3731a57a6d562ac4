"""Settling a task: from stored evidence that still checks, or else by a search."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pacproof.evidence import store
from pacproof.evidence.format import Evidence, Unreadable
from pacproof.evidence.rechecking import closed_theorems, recheck
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.replay import SOLVER_SECONDS
from pacproof.logic.term import FALSE
from pacproof.prover.tasks import Failure, Impasse, Proof, Task
from pacproof.results import Options

# A damaged certificate may hold a hard problem. Most of the time limit must be left for the search.
_CACHE_SHARE = 0.25


@dataclass(frozen=True)
class Finding:
    """`outcome` is None for a fact with no counterexample. An impasse has no evidence."""

    outcome: Proof | Failure | Impasse | None
    evidence: Evidence | None = None
    givens_witnessed: bool = True

    def solver_problems(self) -> list[str]:
        """Every problem on which the verdict takes Z3's word."""
        theorems = closed_theorems(self.evidence, SOLVER_SECONDS) if self.evidence else []
        theorems += [self.outcome.theorem] if isinstance(self.outcome, Proof) else []
        return list(dict.fromkeys(problem for theorem in theorems for problem in theorem.solver_problems))


def settle(identifier: str, task: Task, is_fact: bool, options: Options) -> Finding:
    if options.replay is not None:
        finding = _replayed(identifier, task, is_fact, options.replay, options.timeout)
    elif options.cache is None:
        finding = _searched(task, is_fact, options)
    else:
        finding = _through_cache(task, is_fact, options.cache, options)
    if options.certificates is not None and finding.evidence is not None:
        store.save(store.saved_path(options.certificates, identifier, task), finding.evidence)
    return finding


def _rechecked(task: Task, is_fact: bool, evidence: Evidence, seconds: float) -> Finding:
    witnessed = evidence.kind != "proof" or evidence.point is not None
    return Finding(recheck(task, is_fact, evidence, seconds), evidence, witnessed)


def _replayed(identifier: str, task: Task, is_fact: bool, folder: Path, seconds: float) -> Finding:
    path = store.saved_path(folder, identifier, task)
    if not path.exists():
        return Finding(Impasse(None, (f"{folder} has no certificate for the statement as it now stands",)))
    try:
        return _rechecked(task, is_fact, store.load(path), seconds)
    except (Unreadable, Rejected) as error:
        return Finding(Impasse(None, (f"{path} was rejected: {error}",)))


def _through_cache(task: Task, is_fact: bool, folder: Path, options: Options) -> Finding:
    path, deadline = store.cached_path(folder, task, options.seed), time.monotonic() + options.timeout
    if not options.explain:  # a certificate does not say which of its lines belong to which step
        with suppress(Unreadable, Rejected):
            return _rechecked(task, is_fact, store.load(path), _CACHE_SHARE * options.timeout)
    finding = _searched(task, is_fact, replace(options, timeout=deadline - time.monotonic()))
    # With more time, a proof whose givens have no known point may yet turn out to be vacuous.
    if finding.evidence is not None and finding.givens_witnessed:
        store.save_if_possible(path, finding.evidence)
    return finding


def _searched(task: Task, is_fact: bool, options: Options) -> Finding:
    from pacproof.prover.decide import Decider, Decision

    decider = Decider(task, options.timeout, options.seed)
    if any(stage.trusted_as for stage in task.stages) and (failure := decider.refute()):
        decision = Decision(failure)
    elif is_fact:
        return Finding(None, Evidence("cited"))
    else:
        decision = decider.decide()
    outcome = decision.outcome
    if isinstance(outcome, Impasse):
        return Finding(outcome, None, decision.givens_witnessed)
    if isinstance(outcome, Proof) and outcome.theorem.problem.claim is FALSE:
        return Finding(outcome, Evidence("contradiction", outcome.certificate))
    point = None if decider.point is None else tuple(decider.point.items())
    closed = tuple(decider.closed_proofs.items())
    if isinstance(outcome, Failure):
        return Finding(outcome, Evidence("counterexample", (), point, closed))
    return Finding(outcome, Evidence("proof", outcome.certificate, point, closed), decision.givens_witnessed)
