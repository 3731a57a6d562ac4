"""How many broken learners are caught, and how many correct ones failed, beside a plain Hypothesis test.

python benchmarks/zoo/detection.py [--seeds 0 1 2] [--only NAME...] [--expect pass|fail] [--no-plain]
"""

import argparse
import json
import statistics
from collections import defaultdict
from functools import partial
from pathlib import Path

import fresh
import plain
import sklearn.linear_model  # noqa: F401  (some learners need it, and forks then inherit it)

from pacproof.runtime.workers import run_limited
from pacproof.testing import check_learner, load_spec
from pacproof.testing.adapters.subject import Subject

FOLDER = Path(__file__).parent
ZOOS = {"zoo": json.loads((FOLDER / "zoo.json").read_text()), "fresh": fresh.ENTRIES}


def judge(zoo, entry, seed, options):
    """Each tester's verdict, and pacproof's result."""
    settings = {name: entry[name] for name in ("eps", "delta") if name in entry}
    spec = load_spec(entry["spec"], adaptive=entry["kind"] == "adaptive", budget=options.budget, **settings)
    subject = Subject.of(f"{FOLDER / zoo}.py:{entry['name']}")
    result = check_learner(subject, spec, seed=seed, jobs=options.jobs, shrink=options.shrink)
    verdicts = {"pacproof": result.verdict.value}
    if not options.no_plain:
        [passed] = run_limited([partial(plain.passes, subject, spec, seed)], 20, 1)
        verdicts["plain"] = "pass" if passed is True else "fail"  # a hang counts as caught
    return verdicts, result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(10))
    parser.add_argument("--only", nargs="+", help="learners or zoos, by name")
    parser.add_argument("--expect", choices=["pass", "fail"])
    parser.add_argument("--no-plain", action="store_true")
    parser.add_argument("--shrink", action="store_true", help="it never changes a verdict")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--budget", type=float, default=60, help="raise it on a busy machine")
    options = parser.parse_args()
    for seed in options.seeds:
        failed, seconds = defaultdict(list), defaultdict(list)
        for zoo, entries in ZOOS.items():
            for entry in entries:
                name, expect = entry["name"], entry["expect"]
                if (options.only and not {name, zoo} & set(options.only)) or options.expect not in (
                    None,
                    expect,
                ):
                    continue
                verdicts, result = judge(zoo, entry, seed, options)
                seconds[expect].append(result.seconds)
                for tester, verdict in verdicts.items():
                    failed[zoo, tester, expect].append(verdict == "fail")
                mark = "ok" if result.verdict == expect else "WRONG"
                print(
                    f"  {mark} {name}: {result.verdict}, {result.data['fits']} fits, {result.seconds:.1f} s",
                    flush=True,
                )
        for (zoo, tester, expect), outcomes in sorted(failed.items()):
            kind = "broken caught" if expect == "fail" else "correct failed"
            print(f"seed {seed}, {zoo}, {tester}: {sum(outcomes)} of {len(outcomes)} {kind}")
        for expect, times in seconds.items():
            print(f"seed {seed}: median {statistics.median(times):.1f} s to {expect}", flush=True)


if __name__ == "__main__":
    main()
