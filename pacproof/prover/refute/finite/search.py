"""Attempts at a finite model of some givens, each in a shape of its own."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

import numpy as np

from pacproof.kernel.definedness import defined
from pacproof.kernel.grounding import EndlessRecursion
from pacproof.logic.models import folding as f
from pacproof.logic.models.model import Model
from pacproof.logic.term import FALSE, Term, num
from pacproof.logic.traversal import variables
from pacproof.prover.refute.finite.assembly import Assembly
from pacproof.prover.refute.finite.equations import eliminated
from pacproof.prover.refute.finite.local_search import LocalSearch, components
from pacproof.prover.refute.finite.plan import Plan, is_heavy, to_open
from pacproof.prover.refute.finite.shape import shape_for
from pacproof.prover.refute.finite.sketch import Learnt, Sketch
from pacproof.prover.refute.finite.unknowns import Conflict
from pacproof.prover.work import charge

_RETRIES = 5
_PRICE_OF_A_STEP = 18


class ModelSearch:
    """Proposes models. None is believed before `kernel/confirmation.py` has confirmed it."""

    def __init__(self, givens: Sequence[Term], others: Sequence[Term], seed: int = 0) -> None:
        self._plan, self._others = Plan(givens, others), others
        self._rng, self._numbers = Random(seed), np.random.default_rng(seed)
        self._definitions: dict[tuple[bool, bool], list[tuple[Term, Term]]] = {}
        self.attempts = 0
        self.share = 1.0  # of the usual work of an attempt
        self.searched = 0  # the attempts that got as far as looking for numbers
        self.obstacle = ""  # why the last attempt could not be grounded, if it could not

    def attempt(self, false: Term = FALSE, *, is_generic: bool = False) -> Model | None:
        """A model of the givens in which this formula has a value and is false.

        A generic model has arbitrary values, and not the plainest, for all that the other terms read.
        """
        self.attempts += 1
        self.obstacle = ""
        while True:
            try:
                with np.errstate(all="ignore"):
                    return self._attempt(false, is_generic)
            except Learnt:
                continue
            except EndlessRecursion:
                self._plan.follows_recurrences = False
            except Conflict:
                return None
            except (ArithmeticError, RecursionError) as error:
                self.obstacle = str(error)
                return None

    def _attempt(self, false: Term, is_generic: bool) -> Model | None:
        plan, rng, number = self._plan, self._rng, self.attempts - 1
        choice = plan.follows_recurrences and number % 8 != 7, number % 4 == 3
        if choice not in self._definitions:
            self._definitions[choice] = plan.definitions(with_recurrences=choice[0], backwards=choice[1])
        definitions = self._definitions[choice]
        sketch = Sketch(plan, shape_for(plan, number, rng), definitions, rng)
        steps = sketch.steps = round(self.share * sketch.steps)
        try:
            wanted = self._ground(sketch, false, {clause for _, clause in definitions}, is_generic)
        finally:
            charge(500 + _PRICE_OF_A_STEP * (steps - max(0, sketch.steps)))
        constraints = [*sketch.constraints, *sketch.conditions, *sketch.functionality()]
        left, solved = eliminated(map(sketch.now, constraints), rng, with_roots=number % 3 == 2)
        values = dict(sketch.chosen)
        self.searched += 1
        # Most claims are true, so the claim's own constraints are the likeliest to fail.
        for group in sorted(
            components(left), key=lambda group: all(c.free.isdisjoint(wanted.free) for c in group)
        ):
            found = LocalSearch(group, self._numbers, self.share).solution(
                8 + min(number, 24), shrink=not is_generic
            )
            if found is None:
                return None
            values |= found
        for cell in sketch.cells:
            if cell not in values and cell not in solved:
                plain = rng.choice([-2, -1, 0, 1, 2, 3, 5]) if is_generic else 0
                values[cell] = f.truth(plain > 0) if cell.sort == "bool" else num(plain)
        for cell, term in reversed(solved.items()):
            values[cell] = f.folded(term, {x: values[x] for x in variables(term)})
        return Assembly(sketch, values).model(definitions)

    def _ground(self, sketch: Sketch, false: Term, defining: set[Term], is_generic: bool) -> Term:
        """The light givens, which bound the sizes; the claim, which says what matters; then the rest."""
        plan, wanted = self._plan, [FALSE]
        for formula, is_true in [*((clause, True) for clause in plan.clauses), (false, False)]:
            for quantified in to_open(formula, is_true):
                sketch.open(quantified)

        def assume(clause: Term) -> None:
            for formula in (*plan.needs[clause], clause):
                sketch.require(sketch.scalar(formula, {}))

        def deny() -> None:
            for condition in defined(false):
                sketch.require(sketch.scalar(condition, {}))
            sketch.is_assuming = False
            wanted[0] = f.negated(sketch.scalar(false, {}))
            sketch.is_assuming = True
            sketch.require(wanted[0])

        clauses = [clause for clause in plan.clauses if clause not in defining]
        light = [clause for clause in clauses if not is_heavy(clause)]
        for clause in light:
            sketch.retrying(partial(assume, clause), _RETRIES)
        sketch.retrying(deny, _RETRIES)
        for term in self._others if is_generic else ():
            with suppress(ArithmeticError, Conflict):
                sketch.meaning(term, {})
        for clause in clauses[len(light) :]:
            sketch.retrying(partial(assume, clause), _RETRIES)
        return wanted[0]
