"""The search for a point where a problem fails: floats propose, and the kernel decides."""

from itertools import product

import numpy as np

from pacproof.kernel.confirmation import Counterexample, Oracle, examine, satisfies
from pacproof.kernel.definedness import defined
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.relations import ASCENDING, DESCENDING, REFLEXIVE, RELATIONS
from pacproof.logic.signature import PIECEWISE
from pacproof.logic.term import TRUE, Term, negation
from pacproof.logic.traversal import conjuncts, subterms, variables
from pacproof.logic.values import MAX_SUMMED_TERMS
from pacproof.prover.numeric.floats import Array, Points
from pacproof.prover.numeric.landmarks import comparisons
from pacproof.prover.numeric.sampling import Sampler
from pacproof.prover.numeric.suspects import is_in_doubt, seems_undefined, ties
from pacproof.prover.refute.solver_points import solver_points
from pacproof.prover.refute.witnesses import FEW_TERMS, examined, realize, simplest_plans, simplified

_CANDIDATES = 4
# Rounds. Sampling tests a given at a few indices only, so most long ranges fail it, and slowly.
_BEFORE_LONG_RANGES = 48


class PointSearch:
    def __init__(self, problem: Problem, oracle: Oracle, seed: int = 0, *, tidies: bool = True) -> None:
        self._problem, self._oracle, self._tidies = problem, oracle, tidies
        self._rng = np.random.default_rng(seed)
        self._variables = variables(*problem.givens, problem.claim)
        self._links = [link for link in conjuncts(problem.claim) if link.op in RELATIONS]
        self._rounds, self._asked_solver = 0, False
        self._point: Model | None = None
        self._sampler = self._sampler_for(len(problem.givens), self._variables)
        self._feasible: list[tuple[Sampler, Points]] = []
        self.closest: Points | None = None  # rows of small margin, the smallest first

    def _sampler_for(self, position: int, order: list[Term]) -> Sampler:
        formula = (*self._problem.givens, self._problem.claim)[position]
        pieces = [
            p.args[0] >= p.args[-1] * (p.op != "abs")
            for p in subterms(formula, under_binders=False)
            if p.op in PIECEWISE
        ]
        return Sampler(self._problem.givens[:position], order, [*defined(formula), formula, *pieces])

    def round(self, rows: int) -> Counterexample | None:
        """One round of fresh points, and of small steps from the closest calls so far."""
        order, givens = self._variables, self._problem.givens
        if self._rounds % 3:
            order = [order[k] for k in self._rng.permutation(len(order))]
        for position, given in enumerate(givens):
            if any(map(is_in_doubt, defined(given))):
                sampler = self._sampler_for(position, order)
                if found := self._among(sampler, sampler.draw(rows, self._rng), given, is_claim=False):
                    return found
        sampler = self._sampler if order == self._variables else self._sampler_for(len(givens), order)
        points = sampler.draw(rows, self._rng)
        if self.closest is not None and self.closest.rows:
            starts = self.closest.select(self._rng.integers(self.closest.rows, size=rows))
            points = points.joined(sampler.draw(rows, self._rng, starts))
        self._rounds += 1
        if points.rows and not self._feasible:
            self._feasible.append((sampler, points))
        found = self._among(sampler, points, self._problem.claim, is_claim=True)
        self._keep_closest(points)
        return found

    def full_round(self) -> Counterexample | None:
        if (not self._variables or self._problem.claim is TRUE) and self._rounds > 1:
            return None
        return self.round(384 if any(part.op == "sum" for part in subterms(self._problem.claim)) else 2048)

    def feasible_point(self) -> Model | None:
        """A confirmed point at which the givens hold."""
        for (sampler, points), (oracle, count) in product(self._feasible, ((None, 12), (self._oracle, 2))):
            for plan in simplest_plans(sampler, points, np.ones(points.rows, bool), count):
                if (point := realize(plan)) is not None and satisfies(self._problem.givens, point, oracle):
                    return point
        return self._point

    @property
    def first_points(self) -> Points | None:
        """Points that satisfy the givens, if the first draw gave plenty."""
        return next((points for _, points in self._feasible if points.rows >= 100), None)

    def from_solver(self) -> Counterexample | None:
        """Z3 reaches thin polynomial regions that sampling misses. It is asked once."""
        if self._asked_solver:
            return None
        self._asked_solver, problem = True, self._problem
        for wanted in (negation(problem.claim), TRUE):
            for point in solver_points([*problem.givens, wanted], self._sampler.order):
                oracle = self._oracle if point.roots else None
                if found := examine(problem, point, oracle, FEW_TERMS):
                    return (
                        found
                        if point.roots
                        else simplified(problem, dict(point.values), found, self._sampler)
                    )
                if satisfies(problem.givens, point, oracle):
                    self._point = point
        return None

    def margins(self, points: Points) -> Array:
        """The smallest relative gap over the claim's links: negative where one is false."""
        smallest = np.full(points.rows, np.inf)
        for link in self._links:
            (a, da), (b, db) = points[link.args[0]], points[link.args[1]]
            with np.errstate(all="ignore"):
                gap = (
                    b - a if link.op in ASCENDING else a - b if link.op in DESCENDING else -np.abs(a - b)
                ) / (np.abs(a) + np.abs(b))
                smallest = np.fmin(
                    smallest, np.where(np.abs(a - b) > 4 * (da + db), gap, np.nan).astype(float)
                )
        return smallest

    def _keep_closest(self, points: Points) -> None:
        """The best rows and a spread of good ones, since the very best often sit where sides touch."""
        pool = points if self.closest is None or self._rounds % 6 == 0 else points.joined(self.closest)
        ranked = np.argsort(self.margins(pool))
        spread = np.unique(np.geomspace(1, max(1, len(ranked) // 3), 96).astype(int) - 1)
        self.closest = pool.select(ranked[spread] if len(ranked) else ranked)

    def _among(
        self, sampler: Sampler, points: Points, formula: Term, *, is_claim: bool
    ) -> Counterexample | None:
        # The kernel is slow to consult. Givens about every index need it at each point, so they wait.
        universal = any(given.op == "forall" for given in self._problem.givens)
        oracle = self._oracle if self._rounds in ((8, 9) if universal else (0, 1, 3)) else None
        suspects = [(seems_undefined(points, formula), oracle, FEW_TERMS)]
        if is_claim:
            signs = [points.signs(link.args[0] - link.args[1]) for link in self._links]
            false = points.truth(formula).false
            if universal and self._rounds < _BEFORE_LONG_RANGES:
                lengths = [column.value for x, column in points.columns.items() if x.sort == "int"]
                false = np.all([false, *(np.abs(length) <= FEW_TERMS for length in lengths)], axis=0)
            suspects.append((false, oracle if universal else self._oracle, MAX_SUMMED_TERMS))
            suspects += [
                (ties(points, link), oracle, FEW_TERMS) for link in self._links if link.op not in REFLEXIVE
            ]
            # Inside a connective, any tie may tip the balance.
            inner = [c for part in conjuncts(formula) if part.op not in RELATIONS for c in comparisons(part)]
            suspects += [(ties(points, comparison), None, FEW_TERMS) for comparison in inner[:4]]
            # Balls can see what floats round away, or lose to overflow.
            chance = self._rng.random(points.rows) < 0.05
            suspects += [
                (chance & ~(np.abs(sign) == 1), None, FEW_TERMS) for sign in signs if self._rounds > 1
            ]
        for mask, helper, most_terms in suspects:
            plans = list(simplest_plans(sampler, points, mask, _CANDIDATES))
            tries = [(plan, None) for plan in plans] + [(plan, helper) for plan in plans[:2] if helper]
            for plan, prover in tries:
                point = realize(plan)
                if point is not None and (found := examined(self._problem, point, prover, most_terms)):
                    return simplified(self._problem, plan, found, sampler) if self._tidies else found
        return None
