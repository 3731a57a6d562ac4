"""The tester's own time beside a learner that takes a millisecond a fit, and its memory as runs grow."""

import resource
import subprocess
import sys
import time

from pacproof.learners import rectangles, thresholds
from pacproof.testing import check_learner
from pacproof.testing.engine.harness import Case
from pacproof.testing.running import with_harness
from pacproof.testing.spec_file import load_spec

FIT_SECONDS = 0.001


def a_millisecond(X, y):
    done = time.process_time() + FIT_SECONDS
    predict = rectangles.learn(X, y)
    while time.process_time() < done:
        pass
    return predict


def cpu_seconds():
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def overhead(spec):
    before = cpu_seconds()
    fits = check_learner(a_millisecond, spec, budget=600).data["fits"]
    learner = fits * FIT_SECONDS
    own = cpu_seconds() - before - learner
    print(
        f"{spec}: {fits} fits, learner {learner:.1f} s, tester {own:.1f} s of CPU, ratio {own / learner:.2f}"
    )


def memory(kind, fits):
    """A whole search, or all the runs in one process on one instance."""
    spec = load_spec("thresholds", fits=fits, budget=600)
    if kind == "search":
        check_learner(thresholds.learn, spec)
    else:
        case = Case(spec.concepts.instance({"threshold": 0.0}, [[-1.0], [1.0]]))
        with_harness(lambda harness: harness.attempt(case, 0, fits), thresholds.learn, spec, 0, 1, None)
    main, worker = (
        resource.getrusage(who).ru_maxrss / 1024 for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"{kind}, {fits} fits: peak {main:.0f} MiB in the main process, {worker:.0f} MiB in a worker")


if __name__ == "__main__":
    if sys.argv[1:]:
        memory(sys.argv[1], int(sys.argv[2]))
    else:
        for kind, fits in [("search", 3000), ("search", 30_000), ("runs", 1000), ("runs", 100_000)]:
            subprocess.run([sys.executable, __file__, kind, str(fits)], check=True)
        for name in ("intervals", "rectangles"):
            overhead(name)
