"""What a test adds to its result."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from pacproof.results import Details
from pacproof.testing.promise import Exhibit


@dataclass(frozen=True)
class Rate:
    """The total loss of some fresh runs, with a 95% interval for its mean."""

    label: str
    failures: float
    runs: int
    low: float
    high: float
    allowed: float


@dataclass(frozen=True)
class Counterexample:
    """`history` holds the instances that the code is called on first, if it keeps state."""

    exhibit: Exhibit
    failures: float
    runs: int
    detail: str
    history: tuple[Exhibit, ...]
    extreme: str | None  # the setting that excludes it, if it needs extreme floats

    def as_json(self) -> dict[str, object]:
        history = [earlier.as_json() for earlier in self.history]
        own = {"failures": self.failures, "runs": self.runs, "detail": self.detail, "extreme": self.extreme}
        return {**self.exhibit.as_json(), **own, "history": history}


@dataclass(frozen=True)
class Growth:
    """Mean draws and seconds a run at some values of one parameter, and the powers that fit them best."""

    parameter: str
    values: list[float]
    draws: list[float]
    seconds: list[float]
    draws_power: float
    seconds_power: float


@dataclass(frozen=True)
class Outcome(Details):
    reason: str
    learner: str
    spec: str
    promise: str  # its name, which for a learner is the class's
    eps: float
    delta: float
    fits: int
    instances: int
    samples: list[int]
    learner_seconds: float
    rates: tuple[Rate, ...] = ()
    cause: str | None = None
    counterexample: Counterexample | None = None
    replay: str | None = None
    saved: str | None = None
    growth: tuple[Growth, ...] = ()

    def as_json(self) -> Mapping[str, object]:
        return {
            **{name: value for name, value in vars(self).items() if name != "promise"},
            "class": self.promise,
            "rates": list(map(asdict, self.rates)),
            "growth": list(map(asdict, self.growth)),
            "counterexample": self.counterexample and self.counterexample.as_json(),
        }


@dataclass(frozen=True)
class MeasuredSize(Details):
    """`measured` is an estimate, as a harder instance may exist. Failing at `fails_at` is confirmed."""

    measured: int | None
    proved: int
    fails_at: int | None
    hardest: Exhibit | None = None

    def as_json(self) -> Mapping[str, object]:
        return {**vars(self), "hardest": self.hardest and self.hardest.as_json()}
