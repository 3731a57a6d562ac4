"""`pacproof test`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from pacproof.cli.flags import Jobs, Json, Seed


def run(
    learner: str,
    /,
    *,
    spec: str,
    adaptive: bool = False,
    agnostic: bool = False,
    eps: float | None = None,
    delta: float | None = None,
    samples: str | None = None,
    require: list[str] | None = None,
    bound: str | None = None,
    pointwise: bool = False,
    within: Annotated[
        tuple[float, float] | None, Parameter(name="--range", allow_leading_hyphen=True)
    ] = None,
    resolution: float | None = None,
    margin: float | None = None,
    float32: Annotated[bool, Parameter(name="--float32")] = False,
    labels: Annotated[tuple[int, int] | None, Parameter(allow_leading_hyphen=True)] = None,
    sizes: tuple[int, int] | None = None,
    data: Path | None = None,
    measure: bool = False,
    replay: Path | None = None,
    fits: int | None = None,
    budget: Annotated[float | None, Parameter(name=["--budget", "--timeout"])] = None,
    fit_seconds: float | None = None,
    no_save: bool = False,
    seed: Seed = 0,
    jobs: Jobs = None,
    cluster: str | None = None,
    junit: Path | None = None,
    json: Json = False,
) -> int:
    """Test a learner, or other code, against what it promises.

    Parameters
    ----------
    learner
        FILE.py:NAME, module:NAME, sklearn:NAME, or exec:COMMAND for a program in any language.
    spec
        A bundled spec such as rectangles or mean-interval, a TOML file, or FILE.py:NAME.
    adaptive
        It is learn(oracle, eps, delta), and not learn(X, y).
    agnostic
        Labels are noisy, and error counts in excess of the best concept's.
    eps
        The error that counts as a failure; 0.1 in most specs.
    delta
        The probability of failure that is allowed; 0.05.
    samples
        A batch learner's sample size: a number, a theorem, or a formula in eps, delta, d, n and s.
    require
        consistent, proper, deterministic, input-unchanged or efficient; repeatable.
    bound
        A formula in place of a bundled promise's bound, such as "2*sqrt(T*ln(n))".
    pointwise
        A hypothesis takes one point at a time. This is usually recognised.
    within
        The least and the greatest value that the code is meant for.
    resolution
        Every value is a multiple of this.
    margin
        Every point is at least this far from the target's boundary.
    float32
        The code gets arrays of float32.
    labels
        The negative and the positive label, such as -1 1.
    sizes
        The least and the greatest sample size, number of arms, or horizon.
    data
        A CSV file with the one distribution to test on.
    measure
        Find the least sample size at which it passes.
    replay
        Run only this saved failure, and show what the learner prints.
    fits
        The length of a search that sees no failed run; 6000.
    budget
        Seconds for the whole test; 60.
    fit_seconds
        The CPU seconds that one call may take; 10.
    no_save
        Neither read nor write .pacproof/failures.
    cluster
        The address of a Dask scheduler to run on.
    junit
        Also write JUnit XML to this file.
    """
    from pacproof.report.json_lines import as_json, print_json
    from pacproof.report.junit import claim, write_junit
    from pacproof.report.terminal import print_result
    from pacproof.runtime.errors import InputError
    from pacproof.testing import least_size, saved, tester
    from pacproof.testing.spec_file import load_spec

    if junit:
        claim(junit)
    if measure and replay:
        raise InputError("choose one of --measure and --replay")
    promise = saved.as_it_was(replay, load_spec(spec)) if replay else load_spec(spec)
    switches = [switch.strip() for listed in require or () for switch in listed.split(",")]
    settings: dict[str, object] = {
        "adaptive": adaptive or None,
        "agnostic": agnostic or None,
        "eps": eps,
        "delta": delta,
        "samples": int(samples) if samples and samples.isdecimal() else samples,
        "require": tuple(dict.fromkeys([*promise.require, *switches])),
        "bound": bound,
        "pointwise": pointwise or None,
        "range": within,
        "resolution": resolution,
        "margin": margin,
        "float32": float32 or None,
        "labels": labels,
        "sizes": sizes,
        "data": data,
        "fits": fits,
        "budget": budget,
        "fit_seconds": fit_seconds,
    }
    promise = load_spec(promise, **{name: value for name, value in settings.items() if value is not None})
    if samples and promise.adaptive:
        raise InputError("an adaptive learner chooses its own sample size: drop --samples")
    if replay:
        result = tester.replay(learner, promise, replay)
    elif measure:
        result = least_size.measure_sample_size(learner, promise, seed=seed, jobs=jobs, cluster=cluster)
    else:
        failures = None if no_save else saved.FOLDER
        result = tester.check_learner(
            learner, promise, seed=seed, jobs=jobs, cluster=cluster, failures=failures
        )
    if json:
        print_json(as_json(result))
    else:
        print_result(result)
    if junit:
        write_junit([result], junit)
    return result.status
