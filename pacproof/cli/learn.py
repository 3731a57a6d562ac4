"""`pacproof learn`."""

import math
import time
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from pacproof.cli.flags import Json, Seed, Timeout


def run(
    target: str,
    /,
    *,
    eps: Annotated[str, Parameter(allow_leading_hyphen=True)] = "0.1",
    delta: Annotated[str, Parameter(allow_leading_hyphen=True)] = "0.05",
    predict: list[str] | None = None,
    lengths: tuple[int, int] = (1, 10),
    distribution: str | None = None,
    programs: str | None = None,
    method: Literal["doubling", "triangular", "oracle", "decidable"] = "doubling",
    steps: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    timeout: Annotated[Timeout, Parameter(help="Seconds for the whole run.")] = 60,
    seed: Seed = 0,
    json: Json = False,
) -> int:
    """Learn a computable classifier with the universal learner.

    Parameters
    ----------
    target
        FILE.py:NAME or module:NAME, a function from a string of bits to 0 or 1.
    eps
        The error to stay below, between 0 and 1/2.
    delta
        The probability of failing to, between 0 and 1.
    predict
        A string of bits for the learned program to label; repeatable.
    lengths
        The shortest and the longest string of the default distribution.
    distribution
        FILE.py:NAME, a function from a random.Random to a string of bits, in place of the default.
    programs
        FILE.py:NAME, your own enumeration of step-wise programs.
    method
        Theorem 2 with a fast schedule (doubling) or the paper's (triangular); Theorem 4 on all programs
        (oracle) or on those whose halting is decidable (decidable).
    steps
        Stop after this many steps of all programs together.
    """
    from pacproof.learners.universal.sampling import MixedLengths
    from pacproof.learners.universal.supervision import Job, supervise
    from pacproof.report.json_lines import print_json
    from pacproof.report.learning import as_json, follow, print_report
    from pacproof.runtime.budget import Budget

    started = time.perf_counter()
    job = Job(
        target=target,
        eps=eps,
        delta=delta,
        seed=seed,
        method=method,
        budget=Budget(timeout, steps or math.inf),
        lengths=MixedLengths(*lengths),
        distribution=distribution,
        programs=programs,
        predict=tuple(predict or ()),
    )
    report = follow(supervise(job))
    seconds = time.perf_counter() - started
    if json:
        print_json(as_json(report, seconds))
    else:
        print_report(job, report, seconds)
    return report.status
