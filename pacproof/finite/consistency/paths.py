"""Every path through a function, by running it again for each choice that Z3 finds possible."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

import z3

from pacproof.classes.exact.solving import Expr, Model, find_model
from pacproof.runtime.budget import Budget, Unsettled

T = TypeVar("T")

_MOST_DECISIONS = 2000


class Stop(BaseException):
    """Ends a run from inside the code being followed, which is unlikely to catch it."""


@dataclass
class Path:
    """One run. `model` is a point on it; `lost` is kept even if the code swallows the Stop."""

    solver: Expr
    budget: Budget
    model: Model
    script: Sequence[tuple[Expr, bool]] = ()
    taken: list[tuple[Expr, bool]] = field(default_factory=list)
    forks: list["Path"] = field(default_factory=list)
    lost: Unsettled | None = None

    def decide(self, condition: Expr) -> bool:
        if len(self.taken) < len(self.script):
            expected, answer = self.script[len(self.taken)]
            if not expected.eq(condition):
                self.give_up("it takes different steps on the same sample")
        else:
            answer = self._fork(condition)
        self.taken.append((condition, answer))
        self.solver.add(condition if answer else z3.Not(condition))
        return answer

    def _fork(self, condition: Expr) -> bool:
        if len(self.taken) >= _MOST_DECISIONS:
            self.give_up(f"one run makes more than {_MOST_DECISIONS} comparisons")
        answer = bool(z3.is_true(self.model.eval(condition, model_completion=True)))
        try:
            other = find_model(self.solver, self.budget, z3.Not(condition) if answer else condition)
        except Unsettled as cause:
            self.lost = self.lost or cause
            raise Stop from None
        if other is not None:
            self.forks.append(Path(self.solver, self.budget, other, [*self.taken, (condition, not answer)]))
        return answer

    def give_up(self, cause: str) -> NoReturn:
        self.lost = self.lost or Unsettled(f"the code cannot be followed symbolically: {cause}")
        raise Stop


def explore(assumed: Expr, run: Callable[[Path], T], budget: Budget) -> Iterator[tuple[Path, T | None]]:
    """Each path with its outcome, or with None if it was lost. The solver holds the path meanwhile."""
    solver = z3.SimpleSolver()
    solver.add(assumed)
    model = find_model(solver, budget)
    pending = [] if model is None else [Path(solver, budget, model)]
    while pending:
        budget.check()
        path, outcome = pending.pop(), None
        solver.push()
        try:
            outcome = run(path)
            if len(path.taken) < len(path.script):
                path.give_up("it takes different steps on the same sample")
        except Stop:
            pass
        yield path, None if path.lost else outcome
        solver.pop()
        pending += path.forks
