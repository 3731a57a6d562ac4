"""Lemma 6 against every learner: the least probability of drawing more than n samples.

The target is any labeling of d equally likely points. A learner may be randomised, and has to keep its
promise on this distribution only, which is all that the lemma's proof asks. One that goes past n samples
is credited with making no error. One that would stop sooner loses nothing by waiting for all n.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, comb

import z3

from pacproof.classes.exact.solving import Expr, find_model, rational, real
from pacproof.runtime.budget import Budget


def least_overrun(d: int, n: int, eps: Fraction, delta: Fraction) -> Fraction:
    """By symmetry, only the number of distinct points seen matters, and the others are coin flips.

    The best learner spends delta on stopping where stopping is safest: a fractional knapsack.
    """
    sequences = [1]  # by the number of distinct points in them
    for _ in range(n):
        repeats, firsts = [*sequences, 0], [0, *sequences]
        sequences = [k * repeats[k] + (d - k + 1) * firsts[k] for k in range(min(len(repeats), d + 1))]
    fatal = ceil(eps * d)  # this many mistakes are an error of eps
    budget, stopped = delta * d**n, Fraction(0)
    failure = Fraction(0)  # the chance of that many heads in as many flips as there are points unseen
    for unseen in range(d + 1):
        if d - unseen < len(sequences):
            count = sequences[d - unseen]
            if count * failure > budget:
                return 1 - Fraction(stopped + budget / failure, d**n)
            budget, stopped = budget - count * failure, stopped + count
        failure += Fraction(comb(unseen, fatal - 1), 2 ** (unseen + 1))
    return Fraction(0)


def least_overrun_by_z3(d: int, n: int, eps: Fraction, delta: Fraction, budget: Budget) -> Fraction:
    """The same with no appeal to symmetry: a linear program with a choice for each observation.

    Whatever a learner answers on stopping, it fails on at least as many targets as the best answer,
    which is found by trying all. The program holds the sum of those failures to delta a target, as every
    learner must, and so no learner does better than its optimum.
    """
    targets, fatal = range(1 << d), ceil(eps * d)
    overrun, optimizer = z3.Real("overrun"), z3.Optimize()
    stops: dict[int, list[Expr]] = {target: [] for target in targets}
    failures = []
    for seen, chance in _sets_seen(d, n).items():
        for labels in {target & seen for target in targets}:
            budget.check()
            possible = [target for target in targets if target & seen == labels]
            fewest = min(sum((h ^ c).bit_count() >= fatal for c in possible) for h in targets)
            stop = z3.Real(f"stop.{seen}.{labels}")
            optimizer.add(stop >= 0, stop <= 1)
            failures.append(real(chance * fewest) * stop)
            share = real(chance) * stop
            for target in possible:
                stops[target].append(share)
    optimizer.add(z3.Sum(failures) <= real(delta * len(targets)))
    optimizer.add([1 - z3.Sum(shares) <= overrun for shares in stops.values()])
    optimizer.minimize(overrun)
    return rational(find_model(optimizer, budget), overrun)


def _sets_seen(d: int, n: int) -> dict[int, Fraction]:
    counts = Counter({0: 1})
    for _ in range(n):
        counts, before = Counter(), counts
        for (seen, count), point in product(before.items(), range(d)):
            counts[seen | 1 << point] += count
    return {seen: Fraction(count, d**n) for seen, count in counts.items()}
