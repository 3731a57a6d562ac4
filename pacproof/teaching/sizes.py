"""A bound's proved sample size, beside the exact one and the one that a learner was measured to need."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from pathlib import Path

from pacproof.finite.quantities.trial_input import validate
from pacproof.finite.quantities.trials import try_statement
from pacproof.finite.quantities.values import plan
from pacproof.language.document import Statement, Step, Trial
from pacproof.logic.term import Term, call, num
from pacproof.logic.traversal import substitute, variables
from pacproof.logic.types import NUMBERS
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.budget import Budget, Unsettled
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_toml
from pacproof.sample_size.conditions import SampleTheorem
from pacproof.sample_size.least import least_sample_size, least_such_that
from pacproof.teaching.outline import Entry
from pacproof.testing.adapters.subject import Subject
from pacproof.testing.least_size import measure_sample_size
from pacproof.testing.outcome import MeasuredSize, Outcome
from pacproof.testing.spec_file import read_spec

_ACCURACY = {"eps": Fraction(1, 10), "delta": Fraction(1, 20)}
_OTHER_VALUES = (Fraction(1, 2), Fraction(1), Fraction(10), Fraction(1000))
# Finite parts of the tester's classes, on which probabilities are exact.
_FINITE_PARTS = {name: call(name, "class", num(8)) for name in ("thresholds", "intervals")}
_MEASURING_FITS = 300
_EXACT_SECONDS = 2.0


@dataclass(frozen=True)
class Sizes:
    """`exact` is the least size at which the theorem's conclusion holds, on the class `exact_on`."""

    case: str
    proved: int
    exact: int | None = None
    exact_on: Term | None = None
    learner: str = ""
    measured: int | None = None  # with a learner, None means that the measurement ran out of time


def sample_sizes(entry: Entry, options: Options) -> list[Sizes]:
    """For a theorem that holds, and that gave learners their sample size or is marked `bound`."""
    theorem = entry.item
    if not isinstance(theorem, Statement) or not entry.holds:
        return []
    results = (user.result for user in entry.needed_by if user.result is not None and user.result.ok)
    tests = [(result, test) for result in results if (test := result.detail(Outcome)) and test.samples]
    if tests := [(result, test) for result, test in tests if result.verdict is Verdict.PASS]:
        # Measuring takes many tests, so only the cheapest learner is measured.
        return [_of_learner(theorem, *min(tests, key=lambda pair: max(pair[1].samples)), options)]
    with suppress(InputError):
        return list(_of_formula(SampleTheorem(theorem))) if theorem.bound else []
    return []


def _of_learner(theorem: Statement, test: Result, outcome: Outcome, options: Options) -> Sizes:
    assert test.span
    path = Path(test.span.file)
    file = read_spec(read_toml(path), path)
    spec, learner = file.spec, Subject.of(file.learner, path.parent)
    measurement = measure_sample_size(
        learner,
        spec,
        seed=options.seed,
        jobs=options.jobs,
        rough=True,
        fits=_MEASURING_FITS,
        budget=options.timeout,
    )
    values = {"eps": Fraction(str(spec.eps)), "delta": Fraction(str(spec.delta))}
    proved, part = max(outcome.samples), _FINITE_PARTS.get(spec.tested.name)
    exact = None if part is None else _exact(SampleTheorem(theorem), values, part, proved)
    size = measurement.detail(MeasuredSize)
    return Sizes(
        f"{test.id}, {_case(values)}", proved, exact, part, outcome.learner, size.measured if size else None
    )


def _of_formula(sized: SampleTheorem) -> Iterator[Sizes]:
    """At the usual accuracy: on each small class. Solving a bound's own formula again would show nothing."""
    if any(x.sort == "class" for x in sized.statement.variables):
        for part in _FINITE_PARTS.values():
            yield from islice(_cases(sized, part), 1)


def _cases(sized: SampleTheorem, part: Term) -> Iterator[Sizes]:
    """Those that the givens allow."""
    theorem, names = sized.statement, [x.name for x in sized.parameters.values()]
    whole = any(x.sort == "int" for x in sized.parameters.values())
    for number in _OTHER_VALUES[whole:] if set(names) - set(_ACCURACY) else _OTHER_VALUES[:1]:
        values = {name: _ACCURACY.get(name, number) for name in names}
        with suppress(InputError, Unsettled):
            values |= _quantities(sized, {x: part for x in theorem.variables if x.sort == "class"})
            proved = least_sample_size(theorem, values, sized.size.name)
            if (exact := _exact(sized, values, part, proved)) is not None:
                yield Sizes(f"{part}, {_case(values)}", proved, exact, part)


def _quantities(sized: SampleTheorem, classes: Mapping[Term, Term]) -> dict[str, Fraction]:
    """The parameters that the class settles, such as its VC dimension."""
    calls = [substitute(x, classes) for x in sized.parameters.values() if x.name in ("vc", "size")]
    return {x.name: plan(x)(Budget(_EXACT_SECONDS)).value for x in calls if x.op == "call" and not x.free}


def _case(values: Mapping[str, Fraction]) -> str:
    return ", ".join(f"{name} = {float(value):g}" for name, value in values.items())


def _exact(sized: SampleTheorem, values: Mapping[str, Fraction], part: Term, proved: int) -> int | None:
    """The conclusion is tried alone, with no givens, at one size after another."""
    old = sized.statement
    others = [x for x in variables(old.problem.claim) if x is not sized.size]
    point = {x: num(values[x.name]) for x in others if x.name in values and x.sort in NUMBERS}
    point |= {x: part for x in others if x.sort == "class"}
    if len(point) < len(others) or not old.claim.mentions(sized.size):
        return None
    conclusion = replace(
        old, variables=(*others, sized.size), givens=(), steps=(Step("show", old.claim, old.span),)
    )

    def suffices(size: int) -> bool:
        trial = Trial(
            tuple((x, (value,)) for x, value in (point | {sized.size: num(size)}).items()), old.span
        )
        tried = replace(conclusion, trials=(trial,))
        validate(tried)
        verdict = try_statement(tried, _EXACT_SECONDS).verdict
        if verdict is Verdict.UNKNOWN:
            raise Unsettled(f"the conclusion at {size}")
        return verdict is Verdict.PASS

    with suppress(InputError, Unsettled):
        return least_such_that(suffices, 1, proved)
    return None
