"""CPU seconds for the largest finite instances that docs/finite.md lists."""

import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from pacproof.finite.api import exact_sample_size
from pacproof.finite.consistency.checker import class_to_learn, consistency
from pacproof.finite.consistency.samples import loaded
from pacproof.finite.dimension import sauer
from pacproof.finite.dimension.search import search
from pacproof.finite.quantities.overrun import least_overrun, least_overrun_by_z3
from pacproof.finite.subjects import read_subject
from pacproof.runtime.budget import Budget

TENTH = Fraction(1, 10)
CLASSES = (
    "unions(7)",
    "boxes(10)",
    "halfspaces(20)",
    "conjunctions(10)",
    "k-dnf(5, 2)",
    "decision-lists(4)",
)


def dimension(name: str) -> object:
    *_, known = search(read_subject(name), Budget())
    return known.vc


def consistent(module: str, name: str, samples: int) -> object:
    learn = loaded(f"pacproof.learners.{module}:learn")
    return consistency(learn, class_to_learn(name, samples), samples, Budget()).verdict


INSTANCES: dict[str, Callable[[], object]] = {
    **{f"VC dimension of {name}": partial(dimension, name) for name in CLASSES},
    "Sauer's lemma on 5 points": lambda: sauer.every_class(sauer.cited_bound(), 5, Budget()).verdict,
    "rectangles, 8 points": partial(consistent, "rectangles", "rectangles", 8),
    "2-DNF, n = 3, 4 points": partial(consistent, "k_dnf", "k-dnf(3, 2)", 4),
    "exact sample size, intervals(22)": lambda: exact_sample_size("intervals(22)", 0.1, 0.05).m,
    "Lemma 6 by Z3, d = 6, n = 3": lambda: float(least_overrun_by_z3(6, 3, TENTH, TENTH, Budget())),
    "Lemma 6 by symmetry, d = 1000, n = 500": lambda: float(least_overrun(1000, 500, TENTH, TENTH)),
}


def main() -> None:
    for name, compute in INSTANCES.items():
        started = time.process_time()
        answer = compute()
        print(f"{name:42} {answer!s:8.8} {time.process_time() - started:6.1f} s", flush=True)


if __name__ == "__main__":
    main()
