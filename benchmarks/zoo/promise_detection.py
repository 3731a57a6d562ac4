"""How many broken procedures are caught, and how many correct ones pass, beside a plain seeded simulation.

python benchmarks/zoo/promise_detection.py [--seeds 0 1 2] [--only NAME...] [--expect pass|fail] [--no-plain]
"""

import argparse
import json
import statistics
import warnings
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import simulation
from overhead import cpu_seconds

from pacproof.testing import check_learner, load_spec

FOLDER = Path(__file__).parent
MODULES = {name: import_module(name) for name in ("promises", "more_promises", "subtle_promises")}
ZOOS = {"promises": json.loads((FOLDER / "promises.json").read_text()), **import_module("labels").ENTRIES}


def judge(zoo, entry, seed, options):
    """Each tester's verdict and CPU time."""
    given = {name.replace("alpha", "delta"): value for name, value in entry["params"].items()}
    spec = load_spec(
        entry["kind"],
        budget=options.budget,
        **{name: given[name] for name in given.keys() & {"eps", "delta"}},
    )
    code, before = getattr(MODULES[zoo], entry["name"]), cpu_seconds()
    result = check_learner(code, spec, seed=seed, jobs=options.jobs, shrink=options.shrink)
    yield "pacproof", result.verdict.value, cpu_seconds() - before
    if options.verbose:
        print(*result.notes, sep="\n")
    if not options.no_plain:
        before = cpu_seconds()
        with warnings.catch_warnings(action="ignore"):
            failed = simulation.fails(code, entry["kind"], spec.eps, spec.delta, seed)
        yield "simulation", "fail" if failed else "pass", cpu_seconds() - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--only", nargs="+", help="procedures, specs or zoos, by name")
    parser.add_argument("--expect", choices=["pass", "fail"])
    parser.add_argument("--no-plain", action="store_true")
    parser.add_argument("--shrink", action="store_true", help="it never changes a verdict")
    parser.add_argument("--verbose", action="store_true")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--budget", type=float, default=60, help="raise it on a busy machine")
    options = parser.parse_args()
    for seed in options.seeds:
        outcomes = defaultdict(list)
        for zoo, entries in ZOOS.items():
            for entry in entries:
                name, expect = entry["name"], entry["expect"]
                chosen = not options.only or {name, zoo, entry["kind"]} & set(options.only)
                if not chosen or options.expect not in (None, expect):
                    continue
                for tester, verdict, seconds in judge(zoo, entry, seed, options):
                    outcomes[zoo, tester, expect].append((verdict == expect, seconds))
                    mark = "ok" if verdict == expect else "WRONG"
                    print(f"  {mark} {tester} {name}: {verdict}, {seconds:.1f} s", flush=True)
        for (zoo, tester, expect), rows in sorted(outcomes.items()):
            right, seconds = zip(*rows, strict=True)
            kind = "broken caught" if expect == "fail" else "correct passed"
            median = f"median {statistics.median(seconds):.1f} CPU s"
            print(f"seed {seed}, {zoo}, {tester}: {sum(right)} of {len(right)} {kind}, {median}")


if __name__ == "__main__":
    main()
