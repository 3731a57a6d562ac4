"""What all the contexts of one search share: the budget, the random numbers and the way back in."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import z3

from pacproof.logic.term import Sort, Term, fresh_var
from pacproof.prover.facts import Fact
from pacproof.prover.work import WorkBudget, charge

if TYPE_CHECKING:
    from pacproof.prover.search.context import Context


@dataclass
class Attempt:
    prove: Callable[[Context, Term, int], Fact | None]
    simplify_sum: Callable[[Context, Term], Fact | None]
    budget: WorkBudget
    automation: str = "full"
    reordered: bool = False  # try the tactics in another order, in case the usual first choice is a trap
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))
    stuck: Term | None = None  # the simplest goal that no tactic settled
    plain_contexts: dict[tuple[Term, ...], Context] = field(default_factory=dict)  # by their hypotheses
    binomials: dict[Term, None] = field(default_factory=dict)  # those met, though since expanded
    expectations_exist: bool = False
    uses_library: bool = False
    scopes: dict[Hashable, Any] = field(default_factory=dict)  # the typed prover's, by their hypotheses
    unmet: dict[str, Term] = field(default_factory=dict)  # for a named result, a condition that was not shown
    _introduced: int = 0

    @cached_property
    def z3_context(self) -> z3.Context:
        """For all its incremental solvers, since a context takes about 17 MB."""
        return z3.Context()

    def tick(self, price: int) -> None:
        charge(price)
        self.budget.check()

    def new_variable(self, sort: Sort = "real") -> Term:
        """Its name cannot be typed, so it is new."""
        self._introduced += 1
        return fresh_var("k" if sort == "int" else "t", sort, f"{self._introduced:04}")
