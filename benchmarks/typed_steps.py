"""Steps about probability, sums over sets and sup: `python benchmarks/typed_steps.py [NAME...]`."""

import re
import sys
import time
from dataclasses import replace
from pathlib import Path

from pacproof.language.formulas import parse_claim
from pacproof.prover.decide import Decider
from pacproof.prover.statements import task_for

TYPES = {
    "P": "dist(W)", "Q": "dist(U)", "o": "W", "y": "U", "X Y": "W -> real", "A B": "W -> bool",
    "V": "(int, W) -> real", "C": "(int, W) -> bool", "F": "(int, W) -> G", "Z": "(U, W) -> real",
    "T": "(int, U) -> real", "f g": "U -> real", "u": "int -> real", "H K": "set(U)", "n": "int",
    "z": "U", "R": "W -> U", "M": "(int, W) -> U", "N": "W -> int", "p q": "real -> real",
}  # fmt: skip


def steps():
    """By name: the givens, a true claim and its false twin."""
    lines = (Path(__file__).parent / "claims" / "typed.txt").read_text().splitlines()
    rows = ([field.strip() for field in line.split(";")] for line in lines if not line.startswith("#"))
    return {name: rest for name, *rest in rows}


def task(givens, claim, expectations_exist=True):
    used = set(re.findall(r"\w+", f"{givens} {claim}"))
    fixed = [f"{name} : {sort}" for names, sort in TYPES.items() for name in names.split() if name in used]
    statement = parse_claim(claim, [givens] if givens else [], fixed=["W, U, G : type", *fixed])
    return replace(task_for(statement), expectations_exist=expectations_exist)


def main():
    chosen = {name: step for name, step in steps().items() if name in (sys.argv[1:] or [name])}
    proved = 0
    for name, (givens, claim, _) in chosen.items():
        started, decider = time.process_time(), Decider(task(givens, claim), 60)
        found = decider.prove(2.0) is not None
        proved += found
        print(f"{'proved ' if found else 'UNKNOWN'} {time.process_time() - started:5.2f} s  {name}")
    print(f"{proved} of {len(chosen)} proved")


if __name__ == "__main__":
    main()
