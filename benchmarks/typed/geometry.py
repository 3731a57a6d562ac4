"""The steps of `claims/geometry.txt` and their false twins: `cd benchmarks; python -m typed.geometry`."""

import re
import statistics
import time
from pathlib import Path

from pacproof.language.formulas import parse_claim
from typed.notation import decider

TYPES = {
    "u v y z g": "vector", "A B": "matrix", "P": "dist(W)", "S": "set(I)", "n t": "int",
    "f": "vector -> real", "grad proj": "vector -> vector", "K": "set(vector)", "x d": "int -> vector",
    "U": "I -> vector", "V": "W -> vector", "X": "W -> real", "H": "int -> matrix", "h k": "real -> real",
    "s": "int -> real", "Z": "int -> W -> vector",
}  # fmt: skip
GIVENS = {
    "SMOOTH": "f(q) <= f(p) + inner(grad(p), q - p) + L/2*norm(q - p)^2 for all p, q : vector",
    "CONVEX": "f(q) >= f(p) + inner(grad(p), q - p) + mu/2*norm(q - p)^2 for all p, q : vector",
    "CHORD": "(0 <= l <= 1 implies f(l*p + (1 - l)*q) <= l*f(p) + (1 - l)*f(q) for all p, q : vector)"
    " for all l : real",
    "LIPSCHITZ": "norm(grad(p) - grad(q)) <= L*norm(p - q) for all p, q : vector",
    "PROJECTS": "proj(p) in K for all p : vector",
    "NEAREST": "(inner(p - proj(p), q - proj(p)) <= 0 for all q in K) for all p : vector",
    "TANGENT": "f(q) >= f(p) + inner(grad(p), q - p) for all p, q : vector",
    "SEMIDEFINITE": "transpose(A) == A and (inner(p, A*p) >= 0 for all p : vector)",
    "DESCENT": "x(i + 1) == x(i) - a*d(i) for all i in 0..oo",
    "NOISE": "mutually_independent(P, 1..n, Z) and (integrable(w ~ P, norm(Z(i, w))^2) for all i in 1..n)",
    "SQUARES": "integrable(w ~ P, norm(V(w))^2)",
}
_LINES = (Path(__file__).parents[1] / "claims" / "geometry.txt").read_text().splitlines()
_ROWS = ([field.strip() for field in line.split(";")] for line in _LINES if not line.startswith("#"))
CLAIMS = {name: rest for name, *rest in _ROWS}


def _problem(givens, claim):
    assumed = [GIVENS.get(given, given) for given in givens.split(" & ") if given]
    used = set(re.findall(r"\w+", " ".join([*assumed, claim])))
    fixed = [f"{name} : {sort}" for names, sort in TYPES.items() for name in names.split() if name in used]
    return parse_claim(claim, assumed, fixed=["W, I : type", *fixed]).problem


def true_claim(name):
    return _problem(*CLAIMS[name][:2])


def false_twin(name):
    givens, claim, edit = CLAIMS[name]
    old, new = map(str.strip, edit.split("=>"))
    assert old in claim
    return _problem(givens, claim.replace(old, new, 1))


def is_proved(name):
    return decider(true_claim(name)).prove(2.0) is not None


def is_refuted(name):
    failure = decider(false_twin(name)).refute(1.0)
    return failure is not None and not failure.undefined


def main():
    for what, succeeds in (("proved", is_proved), ("refuted", is_refuted)):
        seconds, missed = [], []
        for name in CLAIMS:
            started = time.process_time()
            missed += [] if succeeds(name) else [name]
            seconds.append(time.process_time() - started)
        times = f"median {statistics.median(seconds):.2f} CPU s, longest {max(seconds):.2f}"
        print(f"{len(CLAIMS) - len(missed)} of {len(CLAIMS)} {what}; {times}; missed: {missed}")


if __name__ == "__main__":
    main()
