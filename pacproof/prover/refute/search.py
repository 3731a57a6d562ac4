"""The search for a counterexample, or for an instance of the givens. Work is counted in rounds."""

import math

from pacproof.logic.problem import Problem
from pacproof.prover.numeric.floats import Points
from pacproof.prover.refute.confirming import Counterexample, Oracle, Point
from pacproof.prover.refute.counterexamples import Hunter
from pacproof.prover.refute.interpretation import interpret

_FIRST_ROWS = 320


class CounterexampleSearch:
    def __init__(self, problem: Problem, oracle: Oracle, seed: int = 0) -> None:
        self._interpretation = interpret(problem)
        self._points = Hunter(self._interpretation.problem, oracle, seed)

    def first(self) -> Counterexample | None:
        """One small round, which finds most counterexamples."""
        return self._points.hunt(_FIRST_ROWS)

    def run(self, rounds: int) -> Counterexample | None:
        return self._points.hunt_for(rounds)

    def from_solver(self) -> Counterexample | None:
        return self._points.from_solver()

    def instance(self) -> Point | None:
        """A confirmed model of the givens."""
        return self._points.feasible_point()

    @property
    def first_points(self) -> Points | None:
        return None if self._interpretation.choices else self._points.first_points

    def closest_call(self) -> tuple[float, str] | None:
        """The least relative margin of the claim that was seen, and where."""
        points = self._points.closest
        if points is None or not points.rows or not math.isfinite(margin := self._points.margins(points)[0]):
            return None
        return float(margin), ", ".join(f"{x} = {float(c.value[0]):.4g}" for x, c in points.columns.items())
