"""pacproof beside SymPy, Z3 and cvc5 on labelled claims, then its cache and scaling ratios.

Usage: python benchmarks/prover.py [FILE ...] [--timeout 10] [--peer-timeout S] [--every N]
                                   [--alone] [--no-ratios]
The time limit is in CPU seconds, so the figures hold on a busy machine. Every theorem of a .pac file is true.
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from peers import PEERS
from reference import verdict_at_witness

from pacproof.checking.symbolic import check_symbolically
from pacproof.language.jsonl import load_jsonl
from pacproof.language.pac import Loader
from pacproof.results import Options
from pacproof.runtime.workers import TIMED_OUT, Lost, run_limited

CLAIMS = Path(__file__).parent / "claims" / "claims.jsonl"
PATIENCE = 40  # seconds on the clock for each second of CPU time
KINDS = {
    "true, proved": ("proved",),
    "false, refuted": ("refuted",),
    "undefined or vacuous, named": ("undefined", "vacuous"),
}


@dataclass(frozen=True)
class Answer:
    verdict: str
    seconds: float


def by_pacproof(statement, seconds):
    result = check_symbolically(statement, Options(timeout=seconds))
    return str(result.verdict), result.witness


def answer(tool, statement, seconds):
    """Runs in a worker. A peer's counterexample counts only if mpmath confirms it."""
    solve, module = PEERS.get(tool, (by_pacproof, "pacproof.prover.decide"))
    import_module(module)
    started = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, seconds)  # this ends the worker, even in native code
    try:
        verdict, witness = solve(statement.problem if tool in PEERS else statement, PATIENCE * seconds)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    elapsed = time.process_time() - started
    if tool in PEERS and witness is not None and verdict_at_witness(statement.problem, witness) != "refuted":
        verdict = "unknown"
    return Answer(verdict if elapsed <= seconds else "unknown", elapsed)


def answers(tool, statements, limits):
    tasks = [partial(answer, tool, *pair) for pair in zip(statements, limits, strict=True)]
    outcomes = zip(run_limited(tasks, PATIENCE * max(limits) + 1, 1), limits, strict=True)
    return [unanswered(found, seconds) if isinstance(found, Lost) else found for found, seconds in outcomes]


def unanswered(lost, seconds):
    stopped = lost == TIMED_OUT or lost.cause.endswith(f"exit code -{signal.SIGPROF.value}")
    return Answer("unknown" if stopped else "error", seconds)


def is_wrong(tool, verdict, label):
    """A peer is not asked about holes or empty givens, so its word on such a claim is not held against it."""
    return verdict not in (label, "unknown", "error") and not (
        tool in PEERS and label in ("undefined", "vacuous")
    )


def print_table(results, labels, seconds):
    def row(title, cell):
        print(f"| {title} | {' | '.join(str(cell(tool)) for tool in results)} |")

    right = {
        tool: [k for k, a in enumerate(found) if a.verdict == labels[k]] for tool, found in results.items()
    }
    charged = {
        tool: sum(results[tool][k].seconds for k in places) + seconds * (len(labels) - len(places))
        for tool, places in right.items()
    }
    row("", lambda tool: tool)
    row("---", lambda _: "---")
    for title, kinds in KINDS.items():
        total = sum(label in kinds for label in labels)
        row(f"{title} ({total})", lambda tool, kinds=kinds: sum(labels[k] in kinds for k in right[tool]))
    row(f"settled ({len(labels)})", lambda tool: len(right[tool]))
    row(
        "wrong",
        lambda tool: sum(is_wrong(tool, a.verdict, x) for a, x in zip(results[tool], labels, strict=True)),
    )
    row(f"seconds, with {seconds:g} for each unsettled", lambda tool: f"{charged[tool]:.1f}")
    row("errors raised", lambda tool: sum(a.verdict == "error" for a in results[tool]))
    if len(results) > 1:
        print_against_peers(results, right, charged)


def print_against_peers(results, right, charged):
    most, quickest = max(1, *(len(right[peer]) for peer in PEERS)), min(charged[peer] for peer in PEERS)
    print(f"\nsettled, against the best peer: {len(right['pacproof']) / most:.2f}")
    print(f"time, against the best peer: {charged['pacproof'] / quickest:.3f}")
    for peer in PEERS:
        print(f"settled by {peer} and not by pacproof: {len(set(right[peer]) - set(right['pacproof']))}")
    if both := set(right["pacproof"]) & set(right["Z3"]):
        ours, z3 = (1000 * statistics.median(results[t][k].seconds for k in both) for t in ("pacproof", "Z3"))
        print(f"median on the {len(both)} that Z3 also settles: {ours:.1f} ms, {ours / z3:.2f} times Z3's")


def command_cost(lines, folder, *flags):
    """CPU seconds of `pacproof check` with its workers, and the megabytes of its largest process."""
    path = Path(folder, "claims.jsonl")
    path.write_text("\n".join(lines))
    process = subprocess.Popen(
        [sys.executable, "-m", "pacproof", "check", path, "--json", *flags], stdout=subprocess.DEVNULL
    )
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def print_ratios(settled, seconds):
    """On the settled claims alone: an unknown one takes its whole limit every time."""
    few, limit = settled[::10], f"--timeout={seconds}"
    with tempfile.TemporaryDirectory() as folder:
        first, again = (command_cost(settled, folder, "--cache", folder, limit)[0] for _ in range(2))
        (short, small), (long, large) = (command_cost(few * n, folder, "--no-cache", limit) for n in (1, 10))
    print(f"{len(settled)} claims again, cached: {again:.1f} s of CPU after {first:.1f}, {again / first:.2f}")
    print(f"10 times {len(few)} claims: {long / short:.1f} times the CPU, {large / small:.2f} the memory")


def labelled(path):
    """Each statement, with its label and, if it has one, its line of JSON."""
    if path.suffix == ".pac":
        return [(statement, "proved", None) for statement in Loader().load(path).statements]
    lines = [line for line in path.read_text().splitlines() if line.strip()]
    pairs = zip(load_jsonl(path).statements, lines, strict=True)
    return [(statement, json.loads(line)["expect"], line) for statement, line in pairs]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[CLAIMS])
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--peer-timeout", type=float, help="the peers' time on claims that pacproof settles")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth claim")
    parser.add_argument("--alone", action="store_true", help="leave out the peers")
    parser.add_argument("--no-ratios", action="store_true", help="leave out the cache and scaling runs")
    arguments = parser.parse_args()
    claims = [claim for path in arguments.files for claim in labelled(path)][:: arguments.every]
    statements, labels, lines = zip(*claims, strict=True)
    results = {"pacproof": answers("pacproof", statements, [arguments.timeout] * len(statements))}
    limits = [
        (ours.verdict == label and arguments.peer_timeout) or arguments.timeout
        for ours, label in zip(results["pacproof"], labels, strict=True)
    ]
    results |= {peer: answers(peer, statements, limits) for peer in ([] if arguments.alone else PEERS)}
    print_table(results, labels, arguments.timeout)
    settled = []
    for line, statement, label, ours in zip(lines, statements, labels, results["pacproof"], strict=True):
        if ours.verdict == label:
            settled += [line] if line else []
        else:
            print(f"{statement.id}: {ours.verdict}, labelled {label}")
    if settled and not arguments.no_ratios:
        print_ratios(settled, arguments.timeout)


if __name__ == "__main__":
    main()
