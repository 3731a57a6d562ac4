"""Whether the prover's verdict, certificate and counted work are the same in other circumstances.

Usage: python benchmarks/determinism.py [--every 12] [--busy 4]
The first run gives each claim a new process. The second takes them backwards in one process, with another
PYTHONHASHSEED. The third repeats the first beside busy processes.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from prover import labelled
from typed import geometry, probability

from pacproof.evidence.format import encode
from pacproof.evidence.rechecking import accepted
from pacproof.language.tasks import task_for
from pacproof.prover.decide import Decider
from pacproof.prover.outcomes import Impasse
from pacproof.runtime.workers import run_limited

CLAIMS = Path(__file__).parent / "claims"
NO_LIMIT = 600


def tasks(every):
    for path in sorted([*CLAIMS.glob("*.jsonl"), *CLAIMS.glob("*.pac")]):
        for statement, _, _ in labelled(path)[::every]:
            yield f"{path.name} {statement.id}", task_for(statement)
    for steps in (probability.STEPS, geometry.STEPS):
        for name in list(steps.rows)[::every]:
            yield from ((f"{name} {false}", steps.task(name, false=false)) for false in (False, True))


def fingerprint(task):
    decider = Decider(task, NO_LIMIT)
    outcome = decider.decide().outcome
    stored = b"" if isinstance(outcome, Impasse) else encode(accepted(task, outcome, decider)[1])
    decider.budget.release()
    return [type(outcome).__name__, hashlib.sha256(stored).hexdigest(), decider.budget.spent]


def fingerprints(every, together):
    if together:
        return {name: fingerprint(task) for name, task in reversed(list(tasks(every)))}
    return {
        name: found
        for name, task in tasks(every)
        for found in run_limited([partial(fingerprint, task)], NO_LIMIT, 1)
    }


def run(every, way, hash_seed, busy=0):
    command = [sys.executable, __file__, f"--every={every}", f"--only={way}"]
    started = time.monotonic()
    with ExitStack() as stack:
        for _ in range(busy):
            spinning = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(spinning.kill)
        found = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}))
    return found, time.monotonic() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=12, help="take only every Nth claim of each file")
    parser.add_argument("--busy", type=int, default=4, help="how many busy processes; 0 leaves that run out")
    parser.add_argument("--only", choices=["apart", "together"], help="print one run's results as JSON")
    arguments = parser.parse_args()
    if arguments.only:
        print(json.dumps(fingerprints(arguments.every, arguments.only == "together")))
        return
    first, seconds = run(arguments.every, "apart", "0")
    kinds = [kind for kind, _, _ in first.values()]
    print(f"{seconds:.0f} s:", ", ".join(f"{kinds.count(kind)} {kind}" for kind in sorted(set(kinds))))
    others = {"backwards in one process, with another hash seed": ("together", "1")}
    if arguments.busy:
        others[f"beside {arguments.busy} busy processes"] = "apart", "0", arguments.busy
    for title, settings in others.items():
        again, seconds = run(arguments.every, *settings)
        print(f"{title}, in {seconds:.0f} s:")
        for k, what in enumerate(("verdict", "certificate", "work")):
            differing = [name for name in first if first[name][k] != again[name][k]]
            print(f"  the same {what}: {len(first) - len(differing)} of {len(first)}", *differing, sep="; ")


if __name__ == "__main__":
    main()
