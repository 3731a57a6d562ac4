"""The time of `pacproof check` on the bundled material, beside the time to import its three engines.

Usage: python benchmarks/speed/default_check.py
"""

import subprocess
import sys
import tempfile
import time


def seconds(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main():
    baseline = min(seconds("-c", "import z3, sympy, hypothesis") for _ in range(3))
    print(f"{'import z3, sympy, hypothesis':32}{baseline:6.1f} s")
    with tempfile.TemporaryDirectory() as cache:
        for label in ("check, first run", "check, with its cache"):
            elapsed = seconds("-m", "pacproof", "check", "--cache", cache)
            print(f"{label:32}{elapsed:6.1f} s {elapsed / baseline:5.0f} times the baseline")


if __name__ == "__main__":
    main()
