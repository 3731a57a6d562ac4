"""The search for a counterexample, or for an instance of the givens. Work is counted in rounds.

Numbers are searched for by sampling, which reaches far and thin regions. Everything else needs a finite
model. Whatever either proposes is confirmed by the kernel.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import count, cycle
from typing import TypeVar

from pacproof.kernel.confirmation import Counterexample, Oracle, examine, is_scalar, satisfies, with_values
from pacproof.kernel.definedness import defined
from pacproof.kernel.grounding import all_labelings, thresholds
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, ONE, Term
from pacproof.logic.traversal import conjuncts, unfold, variables
from pacproof.prover.numeric.floats import Points
from pacproof.prover.refute.families import family
from pacproof.prover.refute.finite.search import ModelSearch
from pacproof.prover.refute.points import PointSearch
from pacproof.prover.refute.relevance import joined, split
from pacproof.prover.work import WorkBudget, charge

T = TypeVar("T")

_FIRST_ROWS = 320
_FIRST_SEARCHES, _FIRST_ATTEMPTS, _INSTANCE_ATTEMPTS = 2, 7, 8
_FIRST_WORK = 0.25
_MOST_OBSTACLES = 8  # in a row; then the problem is taken to be beyond finite models
_PRICE_OF_A_NODE = 60  # to confirm
_TRUE_IN_FINITE_MODELS = ("integrable", "summable", "bounded", "finite", "has_integral")


class CounterexampleSearch:
    def __init__(self, problem: Problem, oracle: Oracle, seed: int = 0, *, tidies: bool = True) -> None:
        """`tidies` makes a point's numbers simple, which costs more than finding it."""
        self._problem, self._oracle, self._seed = problem, cache(oracle), seed
        self._tidies = tidies
        formulas = (*problem.givens, problem.claim)
        self._is_scalar = all(map(is_scalar, formulas))
        # Givens that have nothing to do with the claim are met once, and apart.
        self._near, self._far = (problem, ()) if self._is_scalar else split(problem)
        self._family = family(self._near)
        self._points = self._family and PointSearch(self._family.problem, self._oracle, seed, tidies=tidies)
        near = (*self._near.givens, self._near.claim)
        # The search for models knows one family of classes, so putting it in loses nothing.
        classes = {x: all_labelings(ONE) for x in variables(*near) if x.sort == "class"}
        is_enough = all(is_scalar(with_values(f, classes)) and not _is_quantified(f) for f in near)
        self._needs_models = not is_enough
        self._attempts = iter(()) if is_enough else self._proposals()
        self._instance: Model | None = None

    def first(self, work: float = _FIRST_WORK) -> Counterexample | None:
        """One small round, which finds most counterexamples."""
        if self._points and (found := self._from_point(self._points.round(_FIRST_ROWS))):
            return found
        # An attempt whose shape contradicts a given is soon over, and does not count.
        budget, obstacles = WorkBudget(work), 0
        for _ in range(_FIRST_ATTEMPTS if self._needs_models else 0):
            self._models.share = min(1, work / _FIRST_WORK)
            found, self._models.share = self._from_model(), 1
            obstacles += bool(self._models.obstacle)
            is_hopeless = obstacles >= _FIRST_SEARCHES and work < _FIRST_WORK
            if found or self._models.searched >= _FIRST_SEARCHES or budget.exhausted or is_hopeless:
                return found
        return None

    def run(self, rounds: int) -> Counterexample | None:
        for _ in range(rounds):
            if found := (self._points and self._from_point(self._points.full_round())) or self._from_model():
                return found
        return None

    def from_solver(self) -> Counterexample | None:
        return self._from_point(self._points.from_solver()) if self._points else None

    def instance(self) -> Model | None:
        """A confirmed model of the givens. Each call that finds none tries further."""
        if (
            self._instance is None
            and self._points
            and self._family
            and (point := self._points.feasible_point())
        ):
            self._instance = self._completed(self._family.model(point), self._satisfying)
        self._instance = self._instance or self._with_thresholds
        for _ in range(
            0 if self._is_scalar and not any(map(_is_quantified, self._near.givens)) else _INSTANCE_ATTEMPTS
        ):
            if self._instance is None and (model := self._instances.attempt()):
                self._instance = self._completed(model, self._satisfying)
        return self._instance

    @property
    def first_points(self) -> Points | None:
        return self._points.first_points if self._points and self._is_scalar else None

    def closest_call(self) -> tuple[float, str] | None:
        """The least relative margin of the claim that was seen, and where."""
        points = self._points and self._points.closest
        if not self._points or not points or not points.rows or (self._family and self._family.choices):
            return None
        margin = float(self._points.margins(points)[0])
        place = ", ".join(f"{x} = {float(c.value[0]):.4g}" for x, c in points.columns.items())
        return (margin, place) if math.isfinite(margin) else None

    @cached_property
    def _with_thresholds(self) -> Model | None:
        """An instance for givens that all the labelings of some points cannot meet, as size(H) == 1000."""
        has_class = any(x.sort == "class" for x in variables(*self._near.givens))
        if not has_class or (other := family(Problem(self._near.givens, FALSE), thresholds)) is None:
            return None
        points = PointSearch(other.problem, self._oracle, self._seed, tidies=False)
        found = points.round(_FIRST_ROWS) or points.from_solver()
        return self._completed(other.model(found.model), self._satisfying) if found else None

    @cached_property
    def _models(self) -> ModelSearch:
        return ModelSearch(self._near.givens, [self._near.claim], self._seed)

    @cached_property
    def _instances(self) -> ModelSearch:
        return ModelSearch(self._near.givens, [], self._seed)

    @cached_property
    def _far_model(self) -> Model | None:
        search = CounterexampleSearch(Problem(self._far, FALSE), self._oracle, self._seed)
        search.first()
        tries = (search.instance() for _ in range(3 if self._tidies else 1))
        return next(filter(None, tries), None)

    def _proposals(self) -> Iterator[Model | None]:
        """Mostly for a false part of the claim, and now and then for a term that has no value."""
        givens, claim = self._near.givens, self._near.claim
        search, parts, doubts = self._models, cycle(conjuncts(claim)), _doubts(self._near)
        earlier = cache(lambda k: ModelSearch(givens[:k], givens[k : k + 1] or [claim], self._seed))
        obstacles = 0
        for number in count() if conjuncts(claim) else ():
            if number % 4 == 3 and doubts:
                position, condition = doubts[number // 4 % len(doubts)]
                yield earlier(position).attempt(condition)
            else:
                yield search.attempt(next(parts))
                if (obstacles := obstacles + 1 if search.obstacle else 0) == _MOST_OBSTACLES:
                    return

    def _from_model(self) -> Counterexample | None:
        model = next(self._attempts, None)
        return None if model is None else self._completed(model, self._failing)

    def _from_point(self, found: Counterexample | None) -> Counterexample | None:
        if found is None or self._family is None or self._is_scalar:
            return found
        return self._completed(self._family.model(found.model), self._failing)

    def _failing(self, model: Model, oracle: Oracle) -> Counterexample | None:
        return examine(self._problem, model, oracle)

    def _satisfying(self, model: Model, oracle: Oracle) -> Model | None:
        return model if satisfies(self._problem.givens, model, oracle) else None

    def _completed(self, model: Model, confirm: Callable[[Model, Oracle], T | None]) -> T | None:
        """Confirm the model for the whole problem. Proofs are sought only if all else is well."""
        if self._far:
            if self._far_model is None:
                return None
            model = joined(model, self._far_model)
        if not self._is_scalar:
            charge(
                _PRICE_OF_A_NODE * sum(min(f.size, 500) for f in (*self._problem.givens, self._problem.claim))
            )
        asked: list[Term] = []

        def hopeful(formula: Term) -> bool:
            asked.append(formula)
            return True

        found = confirm(model, hopeful)
        return confirm(model, self._oracle) if found is not None and asked else found


def _is_quantified(formula: Term) -> bool:
    return any(part.op == "forall" for part in conjuncts(unfold(formula)))


def _doubts(problem: Problem) -> list[tuple[int, Term]]:
    """Conditions for terms to have values, each with the number of givens that come before it."""
    found, known = [], set[Term]()
    for position, formula in enumerate((*problem.givens, problem.claim)):
        needs = [
            c for c in defined(formula) if c not in known and c.op not in _TRUE_IN_FINITE_MODELS and c.free
        ]
        found += [(position, condition) for condition in needs]
        known.update(needs, conjuncts(formula))
    return found[::-1]
