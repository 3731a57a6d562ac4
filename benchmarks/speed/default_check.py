"""The time of `pacproof check` on the bundled material, beside the time to import its three engines.

Usage: python benchmarks/speed/default_check.py
"""

import os
import subprocess
import sys
import time


def seconds(*arguments):
    """On the clock, and of CPU time in all its processes."""
    started, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - started, cpu


def main():
    baseline = min(seconds("-c", "import z3, sympy, hypothesis")[1] for _ in range(3))
    print(f"import z3, sympy, hypothesis: {baseline:.2f} s of CPU")
    elapsed, cpu = seconds("-m", "pacproof", "check", "--no-cache")
    print(f"check: {elapsed:.1f} s, and {cpu:.1f} s of CPU, which is {cpu / baseline:.0f} times the baseline")


if __name__ == "__main__":
    main()
