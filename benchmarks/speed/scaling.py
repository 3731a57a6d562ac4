"""Time and memory of `pacproof check` as a job grows tenfold. The baseline is the same job at size 1."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (100, 1000)


def claims(count):
    lines = ({"given": [f"x > {k}"], "claim": f"x^2 + 1 > {k}*x"} for k in range(count))
    return "\n".join(map(json.dumps, lines))


def chain_of_results(count):
    link = "theorem t{1} fix H : class show size(H) >= -{1} by t{0}\n"
    first = 'fact t0 cite "A book" fix H : class show size(H) >= 0\n'
    return first + "".join(link.format(k, k + 1) for k in range(count))


def one_long_formula(count):
    total = " + ".join(f"{k}*x" for k in range(1, count + 1))
    return f"theorem t fix x : real given x > 0 show {total} > 0"


JOBS = {"claims.jsonl": claims, "chain.pac": chain_of_results, "formula.pac": one_long_formula}


def measured(name, text):
    """CPU seconds of the command with its workers, and the peak MiB of the largest of them."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text)
        command = [sys.executable, "-m", "pacproof", "check", name, "--no-cache", "--json", "--jobs=1"]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{name} did not check"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    print(f"{'job':<14}{'size':>6}{'CPU s':>8}{'ms an item':>12}{'MiB':>6}")
    for name, write in JOBS.items():
        start_up, memory = measured(name, write(1))
        print(f"{name:<14}{1:6}{start_up:8.1f}{'':12}{memory:6.0f}")
        for size in SIZES:
            seconds, memory = measured(name, write(size))
            each = 1000 * (seconds - start_up) / (size - 1)
            print(f"{name:<14}{size:6}{seconds:8.1f}{each:12.1f}{memory:6.0f}", flush=True)


if __name__ == "__main__":
    main()
