"""The prover's verdicts and CPU time, beside those of an earlier release. The two take each claim in turn.

Usage: python benchmarks/speed/release.py CHECKOUT [FILE.jsonl ...] [--every N]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SECONDS = 300  # on the clock: a release that shares its time by the clock should not lose by a busy machine


def serve():
    """Answers lines of a file and a position in it, with whichever pacproof is on the path."""
    from pacproof.checking.symbolic import check_symbolically
    from pacproof.results import Options

    reader = import_module(f"pacproof.{'language' if find_spec('pacproof.language') else 'syntax'}.jsonl")
    files = {}
    for line in sys.stdin:
        path, position = json.loads(line)
        files[path] = files.get(path) or reader.load_jsonl(Path(path)).statements
        started = time.process_time()
        verdict = check_symbolically(files[path][position], Options(timeout=SECONDS)).verdict
        print(json.dumps([files[path][position].id, str(verdict), time.process_time() - started]), flush=True)


def start(checkout):
    environment, pipe = os.environ | {"PYTHONPATH": str(checkout)}, subprocess.PIPE
    return subprocess.Popen([sys.executable, __file__], env=environment, stdin=pipe, stdout=pipe, text=True)


def ask(server, claim):
    print(json.dumps(claim), file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("files", nargs="*", type=Path, default=[ROOT / "benchmarks/claims/claims.jsonl"])
    parser.add_argument("--every", type=int, default=1, help="take only every Nth claim")
    arguments = parser.parse_args()
    claims = [(str(path), k) for path in arguments.files for k in range(len(path.read_text().splitlines()))]
    servers, times = [start(arguments.checkout), start(ROOT)], []
    for server in servers:
        ask(server, claims[0])  # pays for the imports
    for claim in claims[1 :: arguments.every]:
        (name, before, then), (_, after, now) = (ask(server, claim) for server in servers)
        if before != after or now > 1.2 * then + 0.1:
            print(f"{name}: {before} in {then:.2f} s, now {after} in {now:.2f} s", flush=True)
        times += [(then, now)] if before == after != "unknown" else []
    total = sum(now for _, now in times) / sum(then for then, _ in times)
    median = statistics.median(now / then for then, now in times)
    print(f"{len(times)} settled alike, in {total:.2f} times the CPU time; the median ratio is {median:.2f}")
    for server in servers:
        server.communicate()


if __name__ == "__main__":
    main() if sys.argv[1:] else serve()
