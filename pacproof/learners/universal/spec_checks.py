"""Specs of kind "universal": the learners of Theorems 2 and 4 on given targets, and Theorem 5."""

import sys
import time
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from pacproof.learners.universal.adversary import Adversary
from pacproof.learners.universal.enumeration import ALL_PROGRAMS, BOUNDED_PROGRAMS
from pacproof.learners.universal.experiment import LENGTHS, Measurement, slow_inputs
from pacproof.learners.universal.formulas import accuracy, sample_size
from pacproof.learners.universal.learning import Method, learn
from pacproof.learners.universal.machine.rewriting import parse_program
from pacproof.learners.universal.sampling import MixedLengths, TargetOracle
from pacproof.learners.universal.search import NotLearned
from pacproof.results import Check, Details, Options, Result, Verdict
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.user_code import anchored, load_function

Positive = Annotated[int, msgspec.Meta(ge=1)]


@dataclass(frozen=True)
class LearnedProgram(Details):
    index: int
    program: str
    samples: int
    bound: int | None = None  # Theorem 4's, for its learner

    def as_json(self) -> Mapping[str, object]:
        return {key: value for key, value in asdict(self).items() if value is not None}


@dataclass(frozen=True)
class Overrun(Details):
    """The chance of drawing more than m samples when `ones` of d points are 1, and Lemma 6's bound."""

    d: int
    m: int
    ones: int
    overrun: float
    bound: float

    def as_json(self) -> Mapping[str, object]:
        return asdict(self)


@dataclass(frozen=True)
class SlowInputs(Details):
    measurements: tuple[Measurement, ...]

    def as_json(self) -> Mapping[str, object]:
        return {"measurements": list(map(asdict, self.measurements))}


class _Item(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    id: str
    title: str = ""
    eps: float = 0.1
    delta: float = 0.05

    def result(self, holds: bool, notes: list[str], details: Details) -> Result:
        verdict = Verdict.PASS if holds else Verdict.FAIL
        return Result(self.id, verdict, "empirical", notes=tuple(notes), details=(details,))


class _Learning(_Item, kw_only=True):
    """One run on a target program. The output must fit m(i) samples, and Theorem 4 draw at most m(i*)."""

    target: str
    method: Method = "doubling"

    def run(self, options: Options) -> Result:
        target = parse_program(self.target)
        budget = Budget(options.timeout)
        learned = learn(target, self.eps, self.delta, seed=options.seed, method=self.method, budget=budget)
        notes = [f"one run: h_{learned.index} = {learned.program}, after {learned.samples} samples"]
        found = LearnedProgram(learned.index, str(learned.program), learned.samples)
        points, labels = TargetOracle(target, MixedLengths(), options.seed).draw(learned.required)
        fits = learned(points) == labels
        if self.method in ("doubling", "triangular"):
            return self.result(fits, notes, found)
        index = (BOUNDED_PROGRAMS if self.method == "decidable" else ALL_PROGRAMS).index(target)
        bound = sample_size(index, *accuracy(self.eps, self.delta))
        notes.append(f"the target is h_{index}, and Theorem 4 allows m({index}) = {bound}")
        return self.result(fits and learned.samples <= bound, notes, replace(found, bound=bound))


class _Defeat(_Item, kw_only=True):
    """P against a learner. A learner that overruns less often than Lemma 6 says breaks Definition 1."""

    learner: str
    m: Annotated[int, msgspec.Meta(ge=0)]
    d: Positive

    def run(self, options: Options) -> Result:
        defeat = Adversary(load_function(self.learner)).defeat(self.m, self.d, self.eps, self.delta)
        overrun, bound, ones = defeat.overrun, defeat.question.bound, sum(defeat.labels)
        notes = [
            f"P labels {ones} of {self.d} points 1; the learner then draws more than {self.m} samples",
            f"with probability {float(overrun):.4g}, and Lemma 6 asks for at least {float(bound):.4g}",
        ]
        if overrun < bound:
            notes.append("so on some labeling of these points it does not keep Definition 1's promise")
        return self.result(
            overrun >= bound, notes, Overrun(self.d, self.m, ones, float(overrun), float(bound))
        )


class _Experiment(_Item, kw_only=True):
    lengths: Annotated[tuple[Positive, ...], msgspec.Meta(min_length=2)] = LENGTHS

    def run(self, options: Options) -> Result:
        rows = slow_inputs(self.lengths, self.eps, self.delta, seed=options.seed)
        rises = all(a.dovetailing_samples < b.dovetailing_samples for a, b in pairwise(rows))
        stays = all(row.oracle_samples <= row.bound for row in rows)
        notes = [
            "input length:      " + "".join(f"{row.length:6}" for row in rows),
            "Theorem 2 samples: " + "".join(f"{row.dovetailing_samples:6}" for row in rows),
            "Theorem 4 samples: " + "".join(f"{row.oracle_samples:6}" for row in rows),
        ]
        return self.result(rises and stays, notes, SlowInputs(tuple(rows)))


class _Spec(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    kind: Literal["universal"]
    learning: tuple[_Learning, ...] = ()
    adversary: tuple[_Defeat, ...] = ()
    experiment: tuple[_Experiment, ...] = ()


def checks(table: Mapping[str, object], path: Path) -> list[Check]:
    span = Span(str(path))
    try:
        spec = msgspec.convert(table, _Spec)
        items: list[_Learning | _Defeat | _Experiment] = [*spec.learning, *spec.adversary, *spec.experiment]
        for item in items:
            accuracy(item.eps, item.delta)
        for learning in spec.learning:
            parse_program(learning.target)
        for defeat in spec.adversary:
            defeat.learner = anchored(defeat.learner, path.parent)
    except (msgspec.ValidationError, InputError) as error:
        raise InputError(str(error), span) from None
    return [Check(item.id, "empirical", item.title, span, partial(_run, item, span)) for item in items]


def _run(item: _Learning | _Defeat | _Experiment, span: Span, options: Options) -> Result:
    started = time.perf_counter()
    try:
        with redirect_stdout(sys.stderr):
            result = item.run(options)
    except NotLearned as stop:
        result = Result(item.id, Verdict.UNKNOWN, "empirical", notes=(stop.reason,))
    except InputError as error:
        raise InputError(f"{item.id}: {error.message}", error.span or span) from None
    return replace(result, title=item.title, span=span, seconds=time.perf_counter() - started)
