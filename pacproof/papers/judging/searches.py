"""The prover and the counterexample search as one step asks them, with every answer kept for a rerun.

A stored proof or counterexample is checked again before it counts. Only failures are believed.
Once the step's time is up, whatever needs a search raises `OutOfTime`. An answer keeps the work that it took,
so that an allowance runs out at the same question on a rerun.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pacproof.evidence import store
from pacproof.evidence.format import Unreadable, digest
from pacproof.evidence.rechecking import accepted, recheck
from pacproof.kernel.certificate import Certificate, Rejected
from pacproof.kernel.evidence import Evidence
from pacproof.language.tasks import Stage, Task
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, Term
from pacproof.logic.traversal import conjuncts
from pacproof.papers.judging.premises.pointwise import with_signs_at_hand
from pacproof.papers.math.api import Plane
from pacproof.prover.decide import Decider
from pacproof.prover.outcomes import Failure, Proof
from pacproof.prover.refute.samples import is_likely
from pacproof.prover.refute.search import CounterexampleSearch
from pacproof.prover.work import DEFAULT_WORK, WorkBudget
from pacproof.results import Options
from pacproof.runtime.budget import Budget, OutOfTime

Givens = tuple[Term, ...]
Answers = dict[str, tuple[bool, float]]  # each with its work
_Search = Callable[[Decider], Proof | Failure | None]
_LEAST_WORK = 0.01  # of a question


class _Spent(Exception):
    """The allowance in hand is used up."""


class Searches:
    def __init__(self, name: str, options: Options, answers: Answers, *, is_thrifty: bool = False) -> None:
        """A step `is_thrifty` if it is one of many."""
        self.is_thrifty = is_thrifty
        self.plane = Plane()  # in which all models are sought
        self._name, self._options, self.answers = name, options, answers
        self.clock = Budget(options.timeout)
        self._scale = (options.effort or DEFAULT_WORK) / DEFAULT_WORK
        self._sampling = 0.1 if is_thrifty else 0.25  # work
        self._misses: dict[Term, dict[frozenset[Term], Model]] = {}
        self._met: list[frozenset[Term]] = []  # givens of which a model has been seen
        self._found: dict[Task, Proof | Failure] = {}
        self._deciders: dict[Task, Decider] = {}
        self._asked: set[str] = set()
        self._spent, self._limit = 0.0, math.inf

    @contextmanager
    def allowance(self, work: float, *, always: bool = False) -> Iterator[None]:
        """A block that ends quietly at its first new question after this much work.

        Unless it is for `always`, that is only in a thrifty step.
        """
        outer = self._limit
        self._limit = self._spent + work * self._scale if self.is_thrifty or always else math.inf
        try:
            with suppress(_Spent):
                yield
        finally:
            self._limit = outer

    @contextmanager
    def until_spent(self) -> Iterator[None]:
        """A block that ends quietly when the allowance in hand is used up."""
        with suppress(_Spent):
            yield

    @property
    def is_spent(self) -> bool:
        return self._spent >= self._limit

    @property
    def spent(self) -> float:
        """The work of all the questions so far."""
        return self._spent / self._scale

    def prove(self, givens: Givens, goal: Stage, work: float, lemmas: Givens = ()) -> Proof | None:
        """The `lemmas` are proved first, on the way."""
        task = _task(givens, *map(Stage, lemmas), goal)
        found = self._settled(task, ("prove", work), lambda decider: decider.prove(work * self._scale))
        return found if isinstance(found, Proof) else None

    def refute(self, givens: Givens, claim: Term, work: float) -> Failure | None:
        """A confirmed model of the givens in which the claim has a value, and is false."""
        task = _task(self.for_models(givens, claim), Stage(self.plane.formula(claim)))
        found = self._settled(task, ("refute", work), lambda decider: decider.refute(work * self._scale))
        if not isinstance(found, Failure) or found.undefined:
            return None
        self._misses.setdefault(claim, {})[frozenset(givens)] = found.model
        return found

    def seems_false(self, givens: Givens, formula: Term) -> bool:
        """Whether a short search finds a model of the givens in which it fails. That is no verdict."""
        question = "false", givens, formula
        return self._noting(givens, self._remembered(question, lambda: bool(self.near_miss(givens, formula))))

    def has_model(self, givens: Givens) -> bool:
        if not givens or any(wider.issuperset(givens) for wider in self._met):
            return True

        def search() -> bool:
            sampler = self._sampler(givens, FALSE)
            return sampler.first(self._sampling) is not None or (
                not self.is_thrifty and sampler.run(2) is not None
            )

        return self._noting(givens, self._remembered(("model", givens), search))

    def near_miss(self, givens: Givens, formula: Term) -> Model | None:
        """The model behind `seems_false`."""
        known = self._misses.setdefault(formula, {})
        if model := next((m for wider, m in known.items() if wider.issuperset(givens)), None):
            return model
        sampler = self._sampler(givens, formula)
        found = sampler.first(self._sampling)
        if found is None or found.undefined:
            return None
        known[frozenset(givens)] = found.model
        return found.model

    def for_models(self, givens: Givens, claim: Term) -> Givens:
        """Givens that are easier to meet, and whose models are as good."""
        return self.plane.givens(with_signs_at_hand(givens, claim), claim)

    def _noting(self, givens: Givens, is_met: bool) -> bool:
        self._met += [frozenset(givens)] * is_met
        return is_met

    def _sampler(self, givens: Givens, formula: Term) -> CounterexampleSearch:
        problem = Problem(self.for_models(givens, formula), self.plane.formula(formula))
        return CounterexampleSearch(problem, is_likely, self._options.seed, tidies=False)

    def _remembered(self, question: object, answer: Callable[[], bool]) -> bool:
        key = digest(question)
        if key not in self._asked and self.is_spent:
            raise _Spent
        if key not in self.answers:
            self.clock.check()
            meter = WorkBudget()
            self.answers[key] = answer(), meter.spent + _LEAST_WORK
        if key not in self._asked:
            self._asked.add(key)
            self._spent += self.answers[key][1]
        return self.answers[key][0]

    def _settled(self, task: Task, how: tuple[str, float], search: _Search) -> Proof | Failure | None:
        if task in self._found:
            return self._found[task]

        def is_found() -> bool:
            return task in self._found or self._search(task, search)

        # Success is not believed, and has to be had again.
        return self._found[task] if self._remembered((task, how), is_found) and is_found() else None

    def _search(self, task: Task, search: _Search) -> bool:
        found, options = self._stored(task), self._options
        if found is None and options.replay is None:
            self.clock.check()
            if task not in self._deciders:
                self._deciders[task] = Decider(task, self.clock.left, options.seed)
            decider = self._deciders[task]
            with suppress(Rejected):
                found = accepted(task, outcome, decider) if (outcome := search(decider)) else None
            if found is None and decider.budget.timed_out:
                raise OutOfTime
            if found is not None and options.cache is not None:
                store.save_if_possible(store.cached_path(options.cache, task, options.seed), found[1])
        if found is None:
            return False
        if options.certificates is not None:
            store.save(store.saved_path(options.certificates, self._name, task), found[1])
        self._found[task] = found[0]
        return True

    def _stored(self, task: Task) -> tuple[Proof | Failure, Evidence] | None:
        options = self._options
        cache = None if options.search else options.cache
        path = None if cache is None else store.cached_path(cache, task, options.seed)
        if options.replay is not None:
            path = store.saved_path(options.replay, self._name, task)
        with suppress(Unreadable, Rejected):
            if path is not None and path.exists() and (evidence := store.load(path)).kind != "contradiction":
                outcome = recheck(task, False, evidence, max(0.1, self.clock.left))
                return (outcome, evidence) if outcome else None
        return None


def _task(givens: Givens, *stages: Stage) -> Task:
    return Task(givens, stages, stages[-1].formula, expectations_exist=True, uses_library=True)


def assumed(proof: Proof) -> frozenset[Term]:
    """The givens, or parts of them, from which the certificate derives the claim.

    The lines that only show the other givens to have values are left out.
    """
    lines, givens = proof.certificate, proof.theorem.problem.givens
    inner = [k for k, line in enumerate(lines) if line.rule == "discharge" and line.terms == givens[-1:]]
    behind = _behind(lines, inner[-1] if inner else len(lines) - 1)
    return frozenset(
        part for k in behind if lines[k].rule == "assume" for part in conjuncts(lines[k].terms[0])
    )


def _behind(lines: Certificate, last: int) -> set[int]:
    needed = {last}
    for k in range(last, -1, -1):
        if k in needed:
            needed.update(lines[k].premises)
    return needed
