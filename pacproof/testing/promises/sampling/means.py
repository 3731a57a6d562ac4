"""A confidence interval for a mean, and an estimate of one within eps."""

from collections.abc import Iterator, Sequence

import numpy as np

from pacproof.learners import Array
from pacproof.testing.faults import Violation
from pacproof.testing.promise import Code, Run
from pacproof.testing.promises.draws import Allowance, Source
from pacproof.testing.promises.laws import Law
from pacproof.testing.promises.procedure import call_text, number, pick, wrong_answer
from pacproof.testing.promises.sampling.samples import SamplePromise, Sampling

_PROBED_SIZES = (range(1, 13), (*range(13, 42), 50, 64, 100), (128, 200, 300, 500), (1000,))
_MOST_PROBED_DRAWS, _MOST_PROBED_REQUESTS = 6000, 300_000


class _AboutMeans(SamplePromise):
    @property
    def rounding(self) -> float:
        """What an answer may be off by for nothing: a few units in the last place of the values."""
        low, high = self.domain.range or (0.0, 1.0)
        return max(abs(low), abs(high)) * (1e-6 if self.domain.float32 else 1e-12)


class MeanInterval(_AboutMeans):
    """`f(x, delta) -> (lo, hi)` holds the mean, except with probability delta. A bound limits its width."""

    title = "mean-interval"
    parameters = ("x", "delta")
    bound_names = ("n", "delta")

    def loss(self, code: Code, instance: Sampling, rng: np.random.Generator) -> Run:
        if instance.probe:
            ends = [self._interval(code, instance.with_count(k, rng)) for k in range(instance.size + 1)]
            lows, highs = np.array(ends).T
            suspects = self.worst_chance(instance, lows - self.rounding, highs + self.rounding, rng)
            return Run(0.0, calls=len(ends), suspects=suspects)
        x, mean, work = instance.draw(rng), instance.law.mean, 1 + instance.size / 5000
        low, high = self._interval(code, x)
        if not low - self.rounding <= mean <= high + self.rounding:
            return Run(1.0, 1.0, f"the mean is {mean:.6g}, and one run gave [{low:.6g}, {high:.6g}]", work)
        # An end at the edge of the range can never be too short.
        centre, (least, most) = float(x.sum()) / len(x), self.domain.range or (0.0, 1.0)
        reach = (
            high - centre
            if centre < mean and high < most
            else low - centre
            if mean < centre and low > least
            else 0
        )
        return Run(
            0.0, min(1.0, ((mean - centre) / reach) ** 2) if abs(reach) > self.rounding else 0.0, work=work
        )

    def _interval(self, code: Code, x: Array) -> tuple[float, float]:
        arguments = self.domain.passed(x), self.delta
        answer = code(*arguments)
        is_pair = isinstance(answer, tuple | list) or (isinstance(answer, np.ndarray) and answer.ndim == 1)
        low, high = map(number, answer) if is_pair and len(answer) == 2 else (None, None)
        if low is None or high is None:
            raise wrong_answer("f", arguments, answer, "which is not two numbers (lo, hi)")
        if low > high + self.rounding:
            raise wrong_answer("f", arguments, answer, "where lo is above hi")
        if high - low > (widest := self.bound(n=len(x), delta=self.delta)):
            raise Violation(
                "bound",
                f"{call_text('f', arguments)} has width {high - low:.6g}, above the bound {widest:.6g}",
            )
        return low, high

    def probes(self, turn: int, rng: np.random.Generator) -> Iterator[Sampling]:
        for size in dict.fromkeys(map(self.sized, _PROBED_SIZES[turn] if turn < len(_PROBED_SIZES) else ())):
            yield from self.two_points(size) if size <= _MOST_PROBED_DRAWS else ()
        for _ in range(4 if turn else 0):
            low, high = pick(
                rng, [(0, 1), (0, 1), (0, 0.5), (0.5, 1), (0.1, 0.9), (0, 0.1), (0.9, 1), (0.4, 0.6)]
            )
            size = self.any_size(rng, 200)
            yield from self.two_points(size, low, high) if size <= _MOST_PROBED_DRAWS else ()

    def accusation(self, instance: Sampling, loss: float, runs: int) -> str:
        return self.accused("its interval missed the mean", instance, loss, runs)


class MeanEstimate(_AboutMeans):
    """`f(oracle, eps, delta)` is within eps of the mean, except with probability delta.

    A bound limits its draws. An instance's size is the number of first draws that its counts are about.
    """

    title = "mean-estimate"
    parameters = ("oracle", "eps", "delta")
    settings = ("range", "resolution", "float32", "data")
    usual_sizes = (0, 0)
    bound_names = ("eps", "delta")

    def drawn(self, rng: np.random.Generator) -> Sampling:
        laws = self.laws
        eps = self.eps / laws.width
        if laws.fixed or rng.random() < 0.7:
            return Sampling(laws.drawn(pick(rng, [eps, eps, eps**2]), rng), 0)
        # Missing the rarer value costs a little more than eps.
        usual, far = pick(rng, [(0, 1), (1, 0), (0.5, 1), (0.5, 0), (0.2, 1)])
        chance = min(0.5, round(eps * pick(rng, [1.001, 1.01, 1.1, 1.5, 2]) / abs(far - usual), 6))
        return Sampling(laws.placed(Law.of([usual, far], [1 - chance, chance])), 0)

    def loss(self, code: Code, instance: Sampling, rng: np.random.Generator) -> Run:
        if instance.probe:
            return self._probed(code, instance.law, rng)
        estimate, used = self._estimate(code, instance.law, rng, instance.draw(rng))
        error = abs(estimate - instance.law.mean)
        if error > self.eps + self.rounding:
            detail = (
                f"the mean is {instance.law.mean:.6g}, and one run gave {estimate:.6g} from {used.used} draws"
            )
            return Run(1.0, 1.0, detail, used.work, draws=used.used)
        return Run(0.0, min(1.0, error / self.eps) ** 2, work=used.work, draws=used.used)

    def _estimate(
        self, code: Code, law: Law, rng: np.random.Generator, first: Array
    ) -> tuple[float, Allowance]:
        used = Allowance(self.max_draws)
        arguments = Source(law, rng, used, self.domain, first), self.eps, self.delta
        answer = code(*arguments)
        if (estimate := number(answer)) is None:
            raise wrong_answer("f", arguments, answer, "which is not a number")
        used.require_within(self.bound(eps=self.eps, delta=self.delta))
        return estimate, used

    def _probed(self, code: Code, law: Law, rng: np.random.Generator) -> Run:
        """Only code that always draws the same number of values has one answer for each count."""
        first, second = (self._estimate(code, law, rng, np.empty(0))[1] for _ in range(2))
        n = first.used
        if n != second.used or not 0 < n <= _MOST_PROBED_DRAWS or n * first.requests > _MOST_PROBED_REQUESTS:
            return Run(0.0, calls=2)
        probe, reach = Sampling(law, n), self.eps + self.rounding
        answers = np.array(
            [self._estimate(code, law, rng, probe.with_count(k, rng))[0] for k in range(n + 1)]
        )
        return Run(0.0, calls=n + 3, suspects=self.worst_chance(probe, answers - reach, answers + reach, rng))

    def probes(self, turn: int, rng: np.random.Generator) -> Iterator[Sampling]:
        return self.two_points(0) if turn == 0 else iter(())

    def mutate(self, instance: Sampling, blame: Array | None, rng: np.random.Generator) -> Sampling:
        return Sampling(self.laws.mutated(instance.law, rng), 0)

    def size(self, instance: Sampling) -> None:
        return None

    def terms(self, sizes: Sequence[int]) -> str:
        return f"at eps = {self.eps:g}"

    def accusation(self, instance: Sampling, loss: float, runs: int) -> str:
        return self.accused(f"its estimate was off by more than eps = {self.eps:g}", instance, loss, runs)
