"""Finding an arm whose mean is within eps of the best, except with probability delta."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, groupby
from numbers import Integral

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array
from pacproof.testing.promise import Code, Run, subsets
from pacproof.testing.promises.draws import Allowance, Source
from pacproof.testing.promises.laws import Law
from pacproof.testing.promises.procedure import Procedure, pick, wrong_answer
from pacproof.testing.promises.sampling.families import Laws

_COUNTS = (2, 2, 2, 2, 2, 3, 3, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11, 13, 17, 20, 33)
_MANY = (50, 65, 100, 129, 300)
_JUST_PAST = (1.001, 1.001, 1.01, 1.1, 1.5, 2.01)
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Bandit:
    arms: tuple[Law, ...]


class Arms:
    """`count` arms. `pull(i, k)` gives k more rewards of arm i."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.count, self._sources = len(sources), sources

    def __repr__(self) -> str:
        return "arms"

    def pull(self, arm: int, count: int = 1) -> Array:
        if not 0 <= arm < self.count:
            raise IndexError(f"there is no arm {arm} among {self.count}")
        return self._sources[arm].draw(count)


def _constant(mean: float) -> Law:
    return Law((mean,), (1,))


def _rarely_high(mean: float, eps: float) -> Law:
    """Usually a little below its mean, so that a few pulls understate it and show no variance."""
    usual = round(max(0.0, mean - 1.3 * eps), 6)
    return Law.coin((mean - usual) / (1 - usual), usual, 1)


def _rarely_low(mean: float, eps: float) -> Law:
    usual = round(min(1.0, mean + 1.3 * eps), 6)
    return Law.coin(mean / usual, 0, usual)


def _narrow(mean: float) -> Law:
    reach = min(mean, 1 - mean, 0.02)
    return Law.coin(0.5, round(mean - reach, 9), round(mean + reach, 9))


class BestArm(Procedure[Bandit]):
    """`f(arms, eps, delta) -> index`. A bound limits its pulls."""

    title = "best-arm"
    parameters = ("arms", "eps", "delta")
    settings = ("range", "resolution", "float32", "sizes")
    instance_type = Bandit
    usual_sizes = (2, _MANY[-1])
    bound_names = ("n", "eps", "delta")

    @property
    def laws(self) -> Laws:
        return Laws(self.domain, plain=True)

    def drawn(self, rng: Generator) -> Bandit:
        return self._bandit(self.any_size(rng, 0) if self.domain.sizes else pick(rng, _COUNTS), rng)

    def extras(self, turn: int, drawn: Sequence[Bandit], rng: Generator) -> Iterator[Bandit]:
        """A missing union bound shows only among many rivals."""
        if turn and not self.domain.sizes:
            gap = round(self.eps / self.laws.width * _JUST_PAST[0], 9)
            for count in (_MANY[(turn - 1) % len(_MANY)], pick(rng, _MANY[:3])):
                arms = [self.laws.placed(Law.coin(0.5 - gap / 2))] * count
                arms[pick(rng, [0, -1, -1, count // 2])] = self.laws.placed(Law.coin(0.5 + gap / 2))
                yield Bandit(tuple(arms))

    def _bandit(self, count: int, rng: Generator) -> Bandit:
        eps = self.eps / self.laws.width
        past = eps * pick(rng, _JUST_PAST)
        step = pick(
            rng, [past / (count - 1), past / (count - 1), 0.45 * eps, 0.95 * eps]
        )  # small errors add up
        gaps = pick(
            rng,
            [
                *[np.full(count - 1, past)] * 5,
                np.append(past, np.ones(count - 2)),  # one rival, and the rest far behind
                *[step * np.arange(1, count)] * 2,
                rng.choice([0, eps / 2, 0.99 * eps, past, past], count - 1),
                rng.uniform(0, 0.6, count - 1).round(2),
            ],
        )
        best = min(
            1.0,
            pick(
                rng,
                [0.5 + past / 2] * 4
                + [past, 1.4 * past, 1.0, 1 - eps / 3, round(rng.uniform(min(past, 1), 1), 2)],
            ),
        )
        high, low = (lambda mean: _rarely_high(mean, eps)), (lambda mean: _rarely_low(mean, eps))
        coin = Law.coin
        of_best, of_rival = pick(
            rng,
            [
                *[(coin, coin)] * 6,
                *(
                    (coin, _constant),
                    (_constant, coin),
                    (_constant, _constant),
                    (_narrow, _narrow),
                    (_narrow, coin),
                ),
                *((high, _constant), (_constant, low), (high, low), (coin, low)),
            ],
        )
        arms = [of_best(round(best, 9)), *(of_rival(round(max(0.0, best - gap), 9)) for gap in gaps.tolist())]
        placed = {law: self.laws.placed(law) for law in set(arms)}
        order = pick(
            rng, [range(count), range(count), range(count)[::-1], range(count)[::-1], rng.permutation(count)]
        )
        return Bandit(tuple(placed[arms[i]] for i in order))

    def loss(self, code: Code, instance: Bandit, rng: Generator) -> Run:
        used, means = Allowance(self.max_draws), [law.mean for law in instance.arms]
        arguments = Arms([Source(law, rng, used, self.domain) for law in instance.arms]), self.eps, self.delta
        chosen = code(*arguments)
        if not isinstance(chosen, Integral) or not 0 <= int(chosen) < len(means):
            raise wrong_answer("f", arguments, chosen, f"which is not an index from 0 to {len(means) - 1}")
        used.require_within(self.bound(n=len(means), eps=self.eps, delta=self.delta))
        gap = max(means) - means[int(chosen)]
        if gap > self.eps + _ROUNDING * max(1.0, *map(abs, means)):
            detail = f"one run chose arm {chosen}, which is {gap:.6g} below arm {means.index(max(means))}"
            return Run(1.0, 1.0, detail, used.work, draws=used.used)
        # Choosing a rival within eps is allowed, so it counts for little: it may happen every time.
        return Run(0.0, 0.2 * min(1.0, gap / self.eps) ** 2, work=used.work, draws=used.used)

    def mutate(self, instance: Bandit, blame: Array | None, rng: Generator) -> Bandit:
        arms, laws, kind = list(instance.arms), self.laws, rng.random()
        chosen, best = pick(rng, arms), max(arms, key=lambda law: law.mean)
        if kind < 0.3:
            rivals = [law for law in arms if law != best] or arms
            count = self.other_size(len(arms), rng, _COUNTS[-1])
            while len(arms) < count:
                arms.insert(pick(rng, [0, len(arms), arms.index(best)]), pick(rng, rivals))
            while len(arms) > count:
                arms.pop(pick(rng, [i for i in range(len(arms)) if i != arms.index(best)]))
        elif kind < 0.45:
            arms.remove(best)
            arms.insert(pick(rng, [0, len(arms), rng.integers(len(arms) + 1)]), best)
        elif kind < 0.6:
            step = self.eps * rng.normal()
            arms = [self._at_mean(law, law.mean + step) for law in arms]
        else:
            changed = laws.mutated(chosen, rng) if kind < 0.85 else chosen
            arms = [changed if law == chosen else law for law in arms]
            best = max(arms, key=lambda law: law.mean)
            mean = best.mean - self.eps * pick(rng, _JUST_PAST[:4])
            arms = [law if law == best else self._at_mean(law, mean) for law in arms]
        return Bandit(tuple(arms))

    def _at_mean(self, law: Law, mean: float) -> Law:
        """The same two values at other odds, or else the same shape shifted."""
        low, high = law.values[0], law.values[-1]
        if len(law.values) == 2 and low < mean < high:
            return Law.coin(round((mean - low) / (high - low), 6), low, high)
        return self.laws.within((law.points + mean - law.mean).round(6), law.shares)

    def size(self, instance: Bandit) -> int:
        return len(instance.arms)

    def niche(self, instance: Bandit) -> object:
        return len(instance.arms).bit_length()

    def is_costly(self, instance: Bandit) -> bool:
        return len(instance.arms) > 2 * _COUNTS[-1] and not self.domain.sizes

    def simpler(self, instance: Bandit) -> Iterator[Bandit]:
        arms, laws = instance.arms, self.laws
        fewer = (tuple(compress(arms, kept)) for kept in subsets(len(arms)))
        yield from (Bandit(kept) for kept in fewer if len(kept) >= self.sizes[0])
        for digits in (0, 1, 2):
            yield Bandit(tuple(laws.within(np.array([round(law.mean, digits)]), np.ones(1)) for law in arms))
        for law in dict.fromkeys(arms):
            yield from (
                Bandit(tuple(plain if one == law else one for one in arms)) for plain in laws.simpler(law)
            )

    def complexity(self, instance: Bandit) -> tuple[float, ...]:
        return len(instance.arms), sum(law.complexity for law in instance.arms)

    def describe(self, instance: Bandit) -> str:
        lines, first = [f"{len(instance.arms)} arms"], 0
        for law, equal in groupby(instance.arms):
            count = len(list(equal))
            which = f"arms {first} to {first + count - 1}" if count > 1 else f"arm {first}"
            lines.append(f"  {which}, with mean {law.mean:.6g}: {law}")
            first += count
        return "\n".join(lines)

    def terms(self, sizes: Sequence[int]) -> str:
        return super().terms(sizes) + (f" with {sizes[0]} to {sizes[-1]} arms" if sizes else "")

    def accusation(self, instance: Bandit, loss: float, runs: int) -> str:
        seen = f"its arm was more than eps = {self.eps:g} below the best in {loss:.0f} of {runs} fresh runs"
        return f"{seen}, against delta = {self.delta:g}"
