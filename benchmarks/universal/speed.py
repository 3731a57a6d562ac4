"""Theorem 2's learner beside a literal transcription of the paper's loop, and its memory.

All use the same machine, enumeration, m(i) and samples. Each run is a fresh process.
Usage: python benchmarks/universal/speed.py
"""

import multiprocessing
import time
import tracemalloc
from functools import partial
from itertools import count

from concepts import CONCEPTS
from reach import DELTA, EPS, exact_error

from pacproof.learners.universal.enumeration import ALL_PROGRAMS
from pacproof.learners.universal.learning import learn
from pacproof.learners.universal.machine.rewriting import parse_program
from pacproof.learners.universal.sampling import MixedLengths, TargetOracle
from pacproof.learners.universal.search import Search

TARGET = CONCEPTS["contains 0110"]


def literal(target):
    """For k = 1, 2, ..., for i = 1 to k, perform the next step of thread i."""
    search = Search(TargetOracle(target, MixedLengths()), EPS, DELTA)

    def thread(i, program):
        for j in range(search.required(i)):
            bits, label = search.example(j)
            if (yield from program.run(bits)) != label:
                return
            yield
        yield search.learned(i, program)

    programs, threads = iter(ALL_PROGRAMS), []
    while True:
        threads.append(thread(len(threads) + 1, next(programs)))
        for each in threads:
            if learned := next(each, None):
                return learned


def timed(learner):
    started = time.process_time()
    learned = learner(TARGET)
    return time.process_time() - started, learned.index, learned.samples, exact_error(learned, TARGET)


def peak_kilobytes(wrong_programs):
    wrong, right = parse_program("else reject"), parse_program("else accept")
    programs = (wrong if i < wrong_programs else right for i in count())
    learn(lambda bits: 1)  # reads the formula
    tracemalloc.start()
    learn(lambda bits: 1, programs=programs)
    return tracemalloc.get_traced_memory()[1] // 1024


def main():
    learners = {
        "literal": literal,
        "triangular": partial(learn, eps=EPS, delta=DELTA, method="triangular"),
        "doubling": partial(learn, eps=EPS, delta=DELTA),
    }
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        runs = {name: pool.apply(timed, [learner]) for name, learner in learners.items()}
        for name, (seconds, index, samples, error) in runs.items():
            ratio = runs["literal"][0] / seconds
            print(f"{name:11}{seconds:7.2f} s CPU {ratio:6.1f}x  h_{index}, {samples} samples, error {error}")
        for size in (10**3, 10**5):
            print(f"peak memory after {size:,} wrong programs: {pool.apply(peak_kilobytes, [size])} KB")


if __name__ == "__main__":
    main()
