"""Whether real code labels its own sample correctly, on every small sample that a concept labels."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from pacproof.classes import ConceptClass
from pacproof.classes.catalog import own_class, parse_name
from pacproof.classes.exact.cube import BooleanEncoding
from pacproof.classes.exact.encoding import Encoding, Point, labels_of
from pacproof.finite.consistency import search
from pacproof.finite.consistency.samples import Failure, Learner, failure_on
from pacproof.finite.consistency.stand_ins import watching_chance
from pacproof.finite.grids import named_class
from pacproof.results import Details, Result, Verdict
from pacproof.runtime.budget import Budget, OutOfTime, Unsettled
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_BOOLEAN_SAMPLES, MAX_SYMBOLIC_SAMPLE, require_at_most

_TIME_FOR_EVERY_SAMPLE = 0.9
_RANDOM_SETS = 20
# The spacing and centre of random points: ordinary, close together far from 0, and tiny.
_SCALES = [(Fraction(1, 4), 0), (Fraction(1), 10**9), (Fraction(1, 2**40), 0)]


@dataclass(frozen=True)
class Coverage(Details):
    """The sample that fails, or else the size up to which every sample was covered, and by how many paths."""

    covered: int | None = None
    paths: int | None = None
    failure: Failure | None = None

    def as_json(self) -> dict[str, object]:
        counts = {"covered": self.covered, "paths": self.paths}
        example = None if self.failure is None else asdict(self.failure)
        return {"counterexample": example} | {key: n for key, n in counts.items() if n is not None}


def class_to_learn(name: str | ConceptClass, samples: int, folder: Path | None = None) -> Encoding:
    """The class by that name, if every sample of this size is within reach."""
    if isinstance(name, str) and ":" not in name:
        concepts: object = named_class(*parse_name(name))
    else:
        own = own_class(name, folder) if isinstance(name, str) else name
        name, concepts = own.name, own.encoding(max(own.dimensions, default=1))
    if not isinstance(concepts, Encoding) or not concepts.linear:
        raise InputError(
            f"consistency cannot be checked on {name}: use thresholds, intervals, unions(k), rectangles, "
            "boxes(n), conjunctions(n), k-dnf(n, k), decision_lists(n) or a linear Formula; "
            "`pacproof test --require consistent` samples any class"
        )
    if samples < 1:
        raise InputError("a sample needs one point at least")
    require_at_most(MAX_SYMBOLIC_SAMPLE, samples, "the sample size")
    if isinstance(concepts, BooleanEncoding):
        require_at_most(
            MAX_BOOLEAN_SAMPLES, 2 ** ((concepts.dimension + 1) * samples), "the number of samples"
        )
    return concepts


def consistency(learn: Learner, concepts: Encoding, samples: int, budget: Budget) -> Result:
    """Every size from 1 to `samples`, so that a failing sample is a smallest one."""
    runs = _every_sample if isinstance(concepts, BooleanEncoding) else search.runs
    covered, count, exhaustive_budget = 0, 0, budget.share(_TIME_FOR_EVERY_SAMPLE)
    with redirect_stdout(sys.stderr), watching_chance() as drew_random_numbers:
        try:
            for size in range(1, samples + 1):
                for failure in runs(learn, concepts, size, exhaustive_budget):
                    if failure:
                        return _failed(failure, drew_random_numbers())
                    count += 1
                if drew_random_numbers():
                    raise Unsettled("the learner draws random numbers, so one run does not settle a sample")
                covered = size
        except Unsettled as cause:
            if failure := _by_chance(learn, concepts, samples, budget):
                return _failed(failure, drew_random_numbers())
            progress = [f"every sample of up to {covered} points was covered"] if covered else []
            return _result(Verdict.UNKNOWN, [str(cause), *progress], Coverage(covered))
    if isinstance(concepts, BooleanEncoding):
        how = [f"all {count:,} were run"]
    else:
        reach = f"up to {search.LARGEST_COORDINATE:.0e} in size"
        how = [f"Z3 closed all {count:,} paths: a claim over the reals, {reach}, and not about rounding"]
    claim = f"consistent on every sample of 1 to {samples} points from {concepts.title}"
    return _result(Verdict.PASS, [claim, *how], Coverage(samples, count))


def _failed(failure: Failure, random: bool) -> Result:
    notes = [f"run normally on this sample, {failure.cause}"]
    notes += ["the learner draws random numbers, so another run may differ"] * random
    result = _result(Verdict.FAIL, notes, Coverage(failure=failure))
    return replace(result, witness={"X": str(failure.X), "y": str(failure.y)})


def _result(verdict: Verdict, notes: list[str], coverage: Coverage) -> Result:
    return Result("consistency", verdict, "finite", notes=tuple(notes), details=(coverage,))


def _every_sample(learn: Learner, concepts: Encoding, size: int, budget: Budget) -> Iterator[Failure | None]:
    """Boolean points are few, so the code is run on each sample as it is, and needs no following."""
    corners = product((Fraction(0), Fraction(1)), repeat=concepts.dimension)
    for points in product(corners, repeat=size):
        yield from _every_labeling(learn, concepts, list(points), budget)


def _every_labeling(
    learn: Learner, concepts: Encoding, points: list[Point], budget: Budget
) -> Iterator[Failure | None]:
    budget.check()
    X = np.array(points, dtype=np.int64 if isinstance(concepts, BooleanEncoding) else np.float64)
    exact = [tuple(map(Fraction, row)) for row in X.tolist()]
    for mask in sorted(concepts.labelings(exact, budget)):
        yield failure_on(learn, X, np.array(labels_of(mask, len(points)), dtype=np.int64))


def _by_chance(learn: Learner, concepts: Encoding, samples: int, budget: Budget) -> Failure | None:
    """Code that was not followed to the end can still be caught out on a plain sample."""
    chance, scales = Random(0), [(Fraction(1), 0)] if isinstance(concepts, BooleanEncoding) else _SCALES
    with suppress(OutOfTime):
        for size, _, (unit, centre) in product(range(1, samples + 1), range(_RANDOM_SETS), scales):
            grid = concepts.random_points(chance, size, 4 * size)
            points = [tuple(centre + unit * x for x in point) for point in chance.sample(grid, len(grid))]
            if failure := next(filter(None, _every_labeling(learn, concepts, points, budget)), None):
                return failure
    return None
