"""The finite leg from Python. Bad input raises InputError."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import cloudpickle

from pacproof.classes import ConceptClass
from pacproof.classes.catalog import parse_name
from pacproof.classes.exact.encoding import Encoding
from pacproof.finite.consistency.checker import class_to_learn, consistency
from pacproof.finite.consistency.samples import Learner, loaded
from pacproof.finite.dimension.own_class import OwnClass
from pacproof.finite.dimension.search import Dimension, Subject, search
from pacproof.finite.grids import finite_class
from pacproof.finite.quantities import family
from pacproof.finite.quantities.worst_cases import bad_consistent, least_samples
from pacproof.finite.subjects import probability, read_subject
from pacproof.finite.table import table_of
from pacproof.results import Result, Verdict
from pacproof.runtime import limits
from pacproof.runtime.budget import Budget, Unsettled
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import write_whole
from pacproof.runtime.limits import require_at_most
from pacproof.runtime.user_code import anchored
from pacproof.runtime.workers import GRACE_SECONDS, Lost, run_limited


def vc_dimension(
    concepts: str | Path | ConceptClass | Iterable[Iterable[object]],
    *,
    point: Iterable[str] | str = (),
    given: Iterable[str] | str = (),
    integers: Iterable[str] | str = (),
    header: bool | None = None,
    growth: int = 0,
    timeout: float = 60,
) -> Dimension:
    """The VC dimension of a class, a CSV file, a 0/1 matrix, or a formula in `point` and parameters.

    `growth` asks for the growth function up to that many points. At the time limit, the bounds so far.
    """
    require_at_most(limits.MAX_GROWTH_POINTS, growth, "the number of points for the growth function")
    if isinstance(concepts, str | Path):
        point, given, integers = ([x] if isinstance(x, str) else list(x) for x in (point, given, integers))
        subject = read_subject(concepts, point=point, givens=given, integers=integers, header=header)
    elif isinstance(concepts, ConceptClass):
        subject = OwnClass(concepts.name, cloudpickle.dumps(concepts))
    else:
        subject = table_of("the matrix", concepts)
    with TemporaryDirectory() as folder:
        progress = Path(folder) / "progress"
        write_whole(progress, pickle.dumps(next(search(subject, Budget()))))
        [outcome] = run_limited(
            [partial(_search, subject, growth, timeout, progress)], timeout + GRACE_SECONDS, 1
        )
        known: Dimension = pickle.loads(progress.read_bytes())
    return replace(known, stopped=outcome.cause) if isinstance(outcome, Lost) else known


def _search(subject: Subject, growth: int, seconds: float, progress: Path) -> None:
    """Each step goes to a file, so that the bounds outlive a worker that has to be killed."""
    for known in search(subject, Budget(seconds), growth):
        write_whole(progress, pickle.dumps(known))


def check_consistency(
    learn: Learner | str, concepts: str | ConceptClass, *, samples: int = 3, timeout: float = 60
) -> Result:
    """Whether `learn`, or "FILE.py:NAME", fits every sample of up to `samples` points from the class."""
    started = perf_counter()
    learner = cloudpickle.dumps(anchored(learn) if isinstance(learn, str) else learn)
    task = partial(_consistency, learner, class_to_learn(concepts, samples), samples, timeout)
    [outcome] = run_limited([task], timeout + GRACE_SECONDS, 1)
    if isinstance(outcome, Lost):
        outcome = Result("consistency", Verdict.UNKNOWN, "finite", notes=(outcome.cause,))
    return replace(outcome, seconds=perf_counter() - started)


def _consistency(learner: bytes, concepts: Encoding, samples: int, seconds: float) -> Result:
    return consistency(loaded(pickle.loads(learner)), concepts, samples, Budget(seconds))


@dataclass(frozen=True)
class SampleSize:
    """The least m at which every consistent learner succeeds on each case of `family`.

    Other distributions may need more, so no valid bound can be below m. `case` needs all m samples.
    """

    m: int
    vc: int
    case: str
    family: str = family.WORDS


def exact_sample_size(
    concepts: str, eps: Fraction | float | str, delta: Fraction | float | str
) -> SampleSize:
    """For a finite class, such as "intervals(8)"."""
    grid, budget = finite_class(*parse_name(concepts)), Budget()
    require_at_most(limits.MAX_PROBABILITY_POINTS, len(grid.points), "the number of points")
    table, accuracy = grid.table(budget), probability("eps", eps)
    try:
        m = least_samples(table, accuracy, probability("delta", delta), budget)
    except Unsettled as cause:
        raise InputError(str(cause)) from None
    hardest = bad_consistent(table, max(m - 1, 0), accuracy, budget)
    return SampleSize(m, len(table.largest_shattered(budget)), hardest.case)
