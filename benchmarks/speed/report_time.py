"""The full bundled report beside a fresh check, in CPU time, and how many hypotheses it decides."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

BADGES = ("needed", "stronger than needed", "this proof needs it", "not needed", "undecided")


def cpu_seconds(cache: Path, *arguments: str) -> float:
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "pacproof", *arguments, *sys.argv[1:]]
    subprocess.run(command, env=os.environ | {"PACPROOF_CACHE": str(cache)}, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - before


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        fresh = cpu_seconds(Path(scratch, "one"), "check", "--search")
        report = cpu_seconds(Path(scratch, "two"), "report", "--out", f"{scratch}/site")
        pages = "".join(page.read_text(encoding="utf-8") for page in Path(scratch, "site").glob("result-*"))
    answers = Counter(re.findall(rf'<span class="badge \w+">. ({"|".join(BADGES)})</span>', pages))
    print(f"a fresh check {fresh:.0f} s, the full report {report:.0f} s: a ratio of {report / fresh:.2f}")
    print(f"{answers.total()} hypotheses: " + ", ".join(f"{answers[badge]} {badge}" for badge in BADGES))
