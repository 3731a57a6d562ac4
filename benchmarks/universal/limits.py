"""What computability costs: queries that the halting oracle leaves open, and Theorem 5's overruns.

Usage: python benchmarks/universal/limits.py
"""

import time
from collections import Counter
from itertools import islice
from random import Random

from pacproof.learners.universal.adversary import Adversary
from pacproof.learners.universal.dovetailing import dovetail
from pacproof.learners.universal.enumeration import ALL_PROGRAMS
from pacproof.learners.universal.halting import exact_if_bounded
from pacproof.learners.universal.sampling import MixedLengths
from pacproof.learners.universal.symmetry import CountingLearner, memorize

RUNS = 1000
LEARNERS = {
    "dovetail": dovetail,
    "memorize": memorize,
    "until a repeat": CountingLearner(lambda counts, eps, delta: counts.draws > counts.zeros + counts.ones),
}


def oracle_answers(programs):
    random, distribution = Random(0), MixedLengths()
    answers = Counter(exact_if_bounded(h, distribution(random)).value for h in islice(ALL_PROGRAMS, programs))
    print(f"one query on each of the first {programs:,} programs: {dict(answers)}")


def overrun(name, budget, points):
    started = time.process_time()
    defeat = Adversary(LEARNERS[name]).defeat(budget, points, 0.1, 0.1)
    seconds = time.process_time() - started
    print(
        f"{name:15} m = {budget:3}, d = {points:4}: Lemma 6 {float(defeat.question.bound):.3f}, "
        f"exact {float(defeat.overrun):.3f}, {defeat.observed_overruns(RUNS)} of {RUNS} runs, "
        f"{seconds:.1f} s CPU"
    )


if __name__ == "__main__":
    oracle_answers(500_000)
    overrun("dovetail", 3, 7)
    overrun("memorize", 140, 400)
    overrun("memorize", 200, 1000)
    overrun("until a repeat", 30, 400)
