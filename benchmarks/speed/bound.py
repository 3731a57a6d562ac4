"""The time of `pacproof bound`, against `python -c "import sympy"` in the same run."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RUNS = 3
BOUND = ["-m", "pacproof", "bound"]
COMMANDS = {
    "import sympy": ["-c", "import sympy"],
    "least m": [*BOUND, "vc-realizable", "d=4", "eps=0.1", "delta=0.05"],
    "least m at eps = 1e-9": [*BOUND, "vc-agnostic", "d=4", "eps=1e-9", "delta=0.05"],
    "solve for eps": [*BOUND, "countable", "i=1000", "m=500", "delta=0.05"],
    "compare all": [*BOUND, "d=4", "size=1000", "eps=0.1", "delta=0.05"],
    "own file, cached": [*BOUND, "examples/elimination.pac", "n=10", "eps=0.1", "delta=0.05"],
}


def cpu_seconds(arguments, environment):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], env=environment, cwd=ROOT, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    with tempfile.TemporaryDirectory() as folder:
        # Both sides run from compiled bytecode, as an installed package does. The first round writes it.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PACPROOF_CACHE": f"{folder}/cache"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        rounds = [
            [cpu_seconds(command, environment) for command in COMMANDS.values()] for _ in range(RUNS + 1)
        ]
        medians = [statistics.median(times) for times in zip(*rounds[1:], strict=True)]
        print(f"{'':<24}{'CPU s':>8}{'against sympy':>15}")
        for name, seconds in zip(COMMANDS, medians, strict=True):
            print(f"{name:<24}{seconds:8.2f}{seconds / medians[0]:15.2f}")


if __name__ == "__main__":
    main()
