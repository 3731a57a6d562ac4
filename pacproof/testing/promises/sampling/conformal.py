"""A conformal threshold: a fresh score exceeds it with probability at most alpha, on average."""

from collections.abc import Iterator

import numpy as np

from pacproof.learners import Array
from pacproof.testing.promise import Code, Run, Suspect
from pacproof.testing.promises.laws import Law
from pacproof.testing.promises.procedure import ROUNDING, number, pick, wrong_answer
from pacproof.testing.promises.sampling.samples import SamplePromise, Sampling

_PROBED_SIZES = (range(1, 61), range(61, 301))
_SECOND_OPINIONS = 15  # calls that tell a randomised rank from a wrong one


class Conformal(SamplePromise):
    """A run's loss is the exact probability above its threshold, so no fresh score has to be drawn."""

    title = "conformal"
    parameters = ("scores", "alpha")

    def rare(self, size: int, rng: np.random.Generator) -> float:
        return self.delta

    def drawn(self, rng: np.random.Generator) -> Sampling:
        instance = super().drawn(rng)
        if self.laws.fixed or rng.random() < 0.75:
            return instance
        # A tie that holds a little more than alpha is lost whole by a threshold just below it.
        top = min(0.99, round(self.delta * pick(rng, [1.05, 1.3, 2, 3]), 6))
        low, high = sorted(rng.random(2).round(pick(rng, [1, 3, 6])).tolist())
        return Sampling(self.laws.placed(Law.coin(top, low, high)), instance.size)

    def loss(self, code: Code, instance: Sampling, rng: np.random.Generator) -> Run:
        if instance.probe:
            return self._probed(code, instance, rng)
        threshold = self._threshold(code, instance.draw(rng))
        above = instance.law.above(threshold)
        return Run(
            above,
            detail=f"one run gave {threshold!r}, with {above:.3g} above it",
            work=1 + instance.size / 5000,
        )

    def _threshold(self, code: Code, scores: Array) -> float:
        arguments = self.domain.passed(scores), self.delta
        if (threshold := number(answer := code(*arguments))) is None:
            raise wrong_answer("f", arguments, answer, "which is not a number")
        return threshold

    def _probed(self, code: Code, probe: Sampling, rng: np.random.Generator) -> Run:
        """Scores at their expected ranks show the mean loss of any weighted mean of order statistics."""
        law, n = probe.law, probe.size

        def above() -> float:
            return law.above(
                self._threshold(code, rng.permutation(law.quantiles(np.arange(1, n + 1) / (n + 1))))
            )

        losses = [above()]
        if losses[0] > self.delta + ROUNDING:
            losses.append(above())
            losses += [above() for _ in range(_SECOND_OPINIONS * (n < 300 or losses[0] != losses[1]))]
        guess = float(np.mean(losses))
        suspected = guess - 2 * float(np.std(losses)) / len(losses) ** 0.5 > self.delta + ROUNDING
        return Run(0.0, calls=len(losses), suspects=[Suspect(Sampling(law, n), guess)] * suspected)

    def probes(self, turn: int, rng: np.random.Generator) -> Iterator[Sampling]:
        law = self.laws.fixed or self.laws.placed(Law((0.0, 1.0)))
        sizes = (
            _PROBED_SIZES[turn]
            if turn < len(_PROBED_SIZES)
            else [self.any_size(rng, 20_000) for _ in range(40)]
        )
        return (Sampling(law, size, probe=True) for size in dict.fromkeys(map(self.sized, sizes)))

    def accusation(self, instance: Sampling, loss: float, runs: int) -> str:
        seen = (
            f"a fresh score exceeded its threshold with probability {loss / runs:.4g} over {runs} fresh runs"
        )
        return f"{seen}, against alpha = {self.delta:g}"
