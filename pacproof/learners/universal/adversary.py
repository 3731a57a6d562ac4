"""Theorem 5's program P: a computable concept that simulates a learner, and so makes it draw many samples."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import islice, product, repeat
from random import Random
from typing import TypeAlias

from pacproof.learners.universal.formulas import Number, accuracy, overrun_bound
from pacproof.learners.universal.programs import Example
from pacproof.learners.universal.questions import Question, decode
from pacproof.learners.universal.sampling import Oracle, Uniform
from pacproof.learners.universal.symmetry import CountingLearner
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_ADVERSARY_POINTS, MAX_SIMULATIONS, MAX_SYMMETRIC_WORK

Learner: TypeAlias = Callable[[Oracle, float, float], object]
Labeling: TypeAlias = tuple[int, ...]


class _Overrun(BaseException):
    """Ends a simulation. Not an `Exception`, so that a learner's own handlers let it through."""


class _Replay:
    """An oracle that has only these samples."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._examples, self.overrun = iter(examples), False

    def draw(self, count: int) -> tuple[list[str], list[int]]:
        drawn = list(islice(self._examples, count))
        if len(drawn) < count:
            self.overrun = True
            raise _Overrun
        return [bits for bits, _ in drawn], [label for _, label in drawn]


def asks_for_more(learner: Learner, question: Question, examples: Iterable[Example]) -> bool:
    oracle = _Replay(examples)
    try:
        learner(oracle, float(question.eps), float(question.delta))
    except _Overrun:
        pass
    except (Exception, SystemExit) as error:
        raise InputError(f"the learner raised {type(error).__name__}: {error}") from error
    return oracle.overrun


def worst_as_printed(learner: Learner, question: Question) -> tuple[Labeling, Fraction]:
    """Try every labeling on every sequence. A tie goes to the first labeling in lexicographic order."""
    d, m = question.points, question.budget
    if max(d, m) >= MAX_SIMULATIONS.bit_length() or 2**d * d**m > MAX_SIMULATIONS:
        raise InputError(
            f"2^{d} labelings times {d}^{m} sequences is past the limit of {MAX_SIMULATIONS:,}; "
            "only a CountingLearner can be defeated at this size"
        )

    @cache
    def overruns(examples: tuple[Example, ...]) -> bool:
        first, second = (asks_for_more(learner, question, examples) for _ in range(2))
        if first != second:
            raise InputError("the learner is not deterministic: it acted in two ways on the same samples")
        return first

    domain = question.domain

    def overrun(labels: Labeling) -> Fraction:
        return Fraction(sum(map(overruns, product(zip(domain, labels, strict=True), repeat=m))), d**m)

    worst = max(product((0, 1), repeat=d), key=overrun)
    return worst, overrun(worst)


def worst_by_symmetry(learner: CountingLearner, question: Question) -> tuple[Labeling, Fraction]:
    """The same answer as `worst_as_printed`: only the number of ones in a labeling matters."""
    d, m = question.points, question.budget
    if d > MAX_ADVERSARY_POINTS or max(d, m) * m**2 > MAX_SYMMETRIC_WORK:
        limits = f"d <= {MAX_ADVERSARY_POINTS:,} and d*m^2 <= {MAX_SYMMETRIC_WORK:,}"
        raise InputError(f"d = {d}, m = {m} is past the limits {limits}")
    overruns = learner.overruns(question)
    ones = overruns.index(max(overruns))
    return (*repeat(0, d - ones), *repeat(1, ones)), overruns[ones]


@dataclass(frozen=True)
class Defeat:
    """With target `concept` and this distribution, the learner overruns the budget with this probability."""

    concept: "Adversary"
    question: Question
    labels: Labeling
    overrun: Fraction

    @property
    def distribution(self) -> Uniform:
        return Uniform(self.question.domain)

    def observed_overruns(self, runs: int, seed: int = 0) -> int:
        """Run the learner itself on samples that P labels, and count the runs that overrun."""
        random, question = Random(seed), self.question
        examples: Sequence[Example] = [(bits, self.concept(bits)) for bits in question.domain]
        samples = (random.choices(examples, k=question.budget) for _ in range(runs))
        return sum(asks_for_more(self.concept.learner, question, sample) for sample in samples)


class Adversary:
    """P for one deterministic learner. It is one target concept for all budgets: call it on bits."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self._answer = cache(self._find_worst)

    def __call__(self, bits: str) -> int:
        if (decoded := decode(bits)) is None:
            return 0
        question, i = decoded
        return self._answer(question).labels[i - 1]

    def defeat(self, budget: int, points: int, eps: Number = 0.1, delta: Number = 0.05) -> Defeat:
        """The distribution on `points` points that most often makes it draw more than `budget` samples."""
        if not 0 <= budget < points:
            raise InputError(f"Lemma 6 needs 0 <= m < d, but m = {budget} and d = {points}")
        eps, delta = accuracy(eps, delta)
        return self._answer(Question(delta, eps, budget, points))

    def _find_worst(self, question: Question) -> Defeat:
        if isinstance(self.learner, CountingLearner):
            return Defeat(self, question, *worst_by_symmetry(self.learner, question))
        return Defeat(self, question, *worst_as_printed(self.learner, question))


def points_needed(budget: int, rho: Number, eps: Number = 0.1, delta: Number = 0.05) -> int:
    """The least d at which Lemma 6 promises an overrun with probability rho."""
    promise, wanted = accuracy(eps, delta), Fraction(str(rho))
    sizes = range(budget + 1, 2**62)
    place = bisect_left(sizes, wanted, key=lambda points: overrun_bound(points, budget, *promise))
    if place == len(sizes):
        raise InputError(f"Theorem 5 promises no overrun with probability {rho} at this eps and delta")
    return sizes[place]
