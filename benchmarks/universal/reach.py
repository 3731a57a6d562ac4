"""Which simple concepts, and their complements, does Theorem 2's learner reach at eps = 0.02?

Each run is a fresh process. Errors are exact, over the default distribution's 2,046 strings.
Usage: python benchmarks/universal/reach.py [--steps N]
"""

import argparse
import multiprocessing
import resource
import time
from itertools import product

from concepts import CONCEPTS

from pacproof.learners.universal.learning import learn
from pacproof.learners.universal.sampling import MixedLengths
from pacproof.learners.universal.search import NotLearned
from pacproof.runtime.budget import Budget

EPS, DELTA = 0.02, 0.05


def exact_error(learned, target):
    lengths = range(MixedLengths.shortest, MixedLengths.longest + 1)
    strings = ("".join(bits) for length in lengths for bits in product("01", repeat=length))
    return sum(2 ** -len(s) for s in strings if learned.label(s) != target(s)) / len(lengths)


def attempt(task):
    name, complement, steps = task

    def target(bits):
        return int(CONCEPTS[name](bits)) ^ complement

    started = time.process_time()
    try:
        learned = learn(target, EPS, DELTA, budget=Budget(steps=steps))
    except NotLearned as stop:
        seconds, error = time.process_time() - started, None
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        outcome = f"{stop.progress.reached:>12,} not learned; {stop.progress.live} live, {megabytes} MB"
    else:
        seconds, error = time.process_time() - started, exact_error(learned, target)
        outcome = f"{learned.index:>12,} {learned.samples:5} samples, error {error:.4f}  {learned.program}"
    print(f"{'not ' * complement + name:32}{seconds:6.2f} s {outcome}", flush=True)
    return seconds, error


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10**7)
    tasks = product(CONCEPTS, (0, 1), [parser.parse_args().steps])
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        outcomes = pool.map(attempt, tasks, chunksize=1)
    learned = [(seconds, error) for seconds, error in outcomes if error is not None]
    print(
        f"{len(learned)} of {len(outcomes)} learned; "
        f"{sum(seconds < 1 for seconds, _ in learned)} in under 1 s of CPU, "
        f"{sum(error == 0 for _, error in learned)} with no error, "
        f"{sum(error >= EPS for _, error in learned)} with error of eps or more"
    )


if __name__ == "__main__":
    main()
