"""A few models of some givens, kept for a quick test of many formulas."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.confirmation import ModelChecker, satisfies
from pacproof.logic.models.folding import negated
from pacproof.logic.models.model import Model
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms, variables
from pacproof.logic.values import SIGNS_WHERE_TRUE, Undefined
from pacproof.prover.numeric.floats import Points
from pacproof.prover.numeric.sampling import Sampler, can_evaluate
from pacproof.prover.refute.finite.scores import Scores
from pacproof.prover.refute.finite.search import ModelSearch
from pacproof.prover.work import charge

_PRICE_OF_A_NODE = 40
_ROWS = 300
_QUADRATURE_ERROR = 0.02


def is_likely(formula: Term) -> bool:
    """A guess at what evaluation cannot decide: sides are equal, a "for all" holds, or floats are right."""
    while formula.op == "implies":
        formula = formula.args[1]
    if formula.op in RELATIONS and formula.nesting and not formula.free and can_evaluate(formula):
        points = Points({}, 1)
        if points.truth(negated(formula)).false[0] or points.truth(formula).false[0]:
            return not points.truth(formula).false[0]
    if formula.op in RELATIONS and not formula.free and _has_integral(formula):
        with np.errstate(all="ignore"):
            left, right = (float(Scores({}).value(side).sum()) for side in formula.args)
        if abs(left - right) > _QUADRATURE_ERROR * (abs(left) + abs(right)):
            return (1 if left > right else -1) in SIGNS_WHERE_TRUE[formula.op]
    return formula.op not in ("<", ">", "!=", "not", "exists")


def _has_integral(formula: Term) -> bool:
    return any(part.op == "integral" for part in subterms(formula))


class Samples:
    """A filter, and no verdict: a given that would need a proof is believed on the evidence of floats.

    The models are drawn at first use. They hold arbitrary values for all that the terms in `about` read,
    and plain ones elsewhere. `known` are models to start from, such as a counterexample.
    """

    def __init__(
        self,
        givens: Sequence[Term],
        about: Sequence[Term],
        count: int = 4,
        seed: int = 0,
        known: Sequence[Model] = (),
        reading: Callable[[Term], Term] = lambda formula: formula,
    ) -> None:
        """`reading` puts a formula that is to be tested into the terms of the givens."""
        self._reading = reading
        self._givens, self._about, self._count, self._seed = tuple(givens), about, count, seed
        self._models = list(known)
        self._judges: list[ModelChecker] | None = None
        self._answers: dict[Term, bool] = {}

    @property
    def judges(self) -> list[ModelChecker]:
        if self._judges is None:
            search, wanted = (
                ModelSearch(self._givens, self._about, self._seed),
                len(self._models) + self._count,
            )
            while len(self._models) < wanted and search.attempts < 2 * self._count:
                model = search.attempt(is_generic=True)
                charge(_PRICE_OF_A_NODE * sum(min(given.size, 500) for given in self._givens) if model else 0)
                if model is not None and satisfies(self._givens, model, lambda _: True):
                    self._models.append(model)
            self._judges = []
            for model in self._models:
                with suppress(Rejected):
                    self._judges.append(ModelChecker(model, is_likely, most_terms=600))
        return self._judges

    def refutes(self, formula: Term) -> bool:
        """Whether the formula is false in one of the models. Where it has no value, it is not."""
        if (formula := self._reading(formula)) not in self._answers:
            self._answers[formula] = self._fails_at_a_point(formula) or any(
                self._truth(judge, formula) is False for judge in self.judges
            )
        return self._answers[formula]

    @cached_property
    def _points(self) -> Points | None:
        """Where everything is a number, hundreds of points cost less than one model."""
        if not self._count or not all(map(can_evaluate, (*self._givens, *self._about))):
            return None
        sampler = Sampler(self._givens, variables(*self._givens, *self._about), self._about[:1])
        return sampler.draw(_ROWS, np.random.default_rng(self._seed))

    def _fails_at_a_point(self, formula: Term) -> bool:
        points = self._points
        if points is None or not can_evaluate(formula) or not set(variables(formula)) <= set(points.columns):
            return False
        return bool(points.truth(formula).false.any())

    def support(self, formula: Term) -> int:
        """In how many of the models the formula is true for certain."""
        return sum(self._truth(judge, self._reading(formula)) is True for judge in self.judges)

    @staticmethod
    def _truth(judge: ModelChecker, formula: Term) -> bool | None:
        charge(_PRICE_OF_A_NODE * min(formula.size, 500))
        try:
            found = judge.truth(formula)
            return judge.truth(formula, hoped=False) if found is None and _has_integral(formula) else found
        except Undefined:
            return None
