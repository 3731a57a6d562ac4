"""The promise that code is tested against, the inputs that it is meant for, and how hard to try."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from pacproof.classes import ConceptClass
from pacproof.runtime.errors import InputError, suggestion
from pacproof.testing.domain import Data, Domain, read_data
from pacproof.testing.promise import Promise
from pacproof.testing.promises.learning.promise import Learning
from pacproof.testing.promises.learning.sample_rule import SampleRule
from pacproof.testing.promises.procedure import Procedure

SWITCHES = ("consistent", "proper", "deterministic", "input-unchanged", "efficient")
_ONLY_FOR_LEARNERS = ("adaptive", "agnostic", "samples", "require", "pointwise")
_THE_PROMISES_OWN = Fraction(-1)


@dataclass(frozen=True)
class Spec:
    """A `promise`, or else halting and Definition 1's guarantee on a concept class.

    `samples` is a batch learner's sample size: a number, a theorem's name, `FILE.pac:theorem`, or a
    formula in eps, delta, d, n and s. `fits` is the length of a search that sees no failed run.
    """

    concepts: ConceptClass | None = None
    eps: float | Fraction = _THE_PROMISES_OWN
    delta: float | Fraction = _THE_PROMISES_OWN
    adaptive: bool = False
    agnostic: bool = False
    samples: int | str | None = None
    require: Collection[str] = ()
    guarantee: bool = True  # False tests only halting and the switches
    examples: Collection[Any] = ()  # instances that are tried first on every run
    fits: int = 6000
    budget: float = 60.0  # seconds for the whole test
    fit_seconds: float = 10.0  # of CPU time, for one call
    max_draws: int = 10**7  # a run that draws more counts as not halting
    name: str = ""
    folder: Path | None = None  # where a file named in `samples` or `bound` is found
    promise: Promise[Any] | None = None
    bound: str | None = None  # a bundled promise's formula, in place of its own
    pointwise: bool = False  # a hypothesis takes one point at a time
    range: Sequence[float] | None = None
    resolution: float | None = None
    margin: float | None = None
    float32: bool = False
    labels: Sequence[int] = (0, 1)
    sizes: Sequence[int] | None = None
    data: Data | ArrayLike | Path | None = None

    def __post_init__(self) -> None:
        if self.promise is None and not isinstance(self.concepts, ConceptClass):
            hint = "; for a promise, write Spec(promise=...)" * isinstance(self.concepts, Promise)
            raise InputError(
                f"the class must be a pacproof.classes.ConceptClass, not {self.concepts!r}{hint}"
            )
        if self.promise is not None and (self.concepts is not None or not isinstance(self.promise, Promise)):
            raise InputError("a spec needs either a class, or a promise that is a pacproof.testing.Promise")
        for setting in ("eps", "delta"):
            if getattr(self, setting) is _THE_PROMISES_OWN:
                object.__setattr__(self, setting, getattr(self.promise or Promise, setting))
            if not 1e-6 <= (value := getattr(self, setting)) < 1:
                raise InputError(f"{setting} must be at least 1e-6 and below 1, not {value}")
        for setting in ("fits", "budget", "fit_seconds", "max_draws"):
            if not 0 < (value := getattr(self, setting)) <= 1e9:
                raise InputError(f"{setting} must be above 0 and at most 1e9, not {value}")
        self._check_switches()
        self.domain.require_only((self.promise or Learning).settings, self.title)

    def _check_switches(self) -> None:
        if isinstance(self.require, str):
            raise InputError(f"require takes a list of switches, such as [{self.require!r}]")
        for switch in self.require:
            if switch not in SWITCHES:
                hint = suggestion(switch, SWITCHES) or f"; the switches are {', '.join(SWITCHES)}"
                raise InputError(f"cannot require {switch!r}{hint}")
        if self.agnostic and "consistent" in self.require:
            raise InputError("no hypothesis is consistent with noisy labels: drop `consistent` or `agnostic`")
        inapplicable = [
            *_ONLY_FOR_LEARNERS * (self.promise is not None),
            *["bound"] * (not isinstance(self.promise, Procedure)),
        ]
        for setting in filter(self.__getattribute__, inapplicable):
            hint = "; its sizes are set with `sizes`" * (
                setting == "samples" and "sizes" in (self.promise or Learning).settings
            )
            raise InputError(f"the setting {setting} does not apply to {self.title}{hint}")

    @property
    def title(self) -> str:
        subject = self.promise or self.concepts
        assert subject is not None
        return self.name or subject.name

    @property
    def is_users_own(self) -> bool:
        """Whether making instances runs a user's code."""
        return not type(self.promise or self.concepts).__module__.startswith("pacproof.")

    @cached_property
    def domain(self) -> Domain:
        settings = {field.name: getattr(self, field.name) for field in fields(Domain)}
        if isinstance(self.data, str | Path):
            settings["data"] = read_data(Path(self.data))
        elif self.data is not None and not isinstance(self.data, Data):
            settings["data"] = Data(self.data)
        settings |= {name: tuple(value) for name, value in settings.items() if isinstance(value, list)}
        return Domain(**settings)

    @cached_property
    def tested(self) -> Promise[Any]:
        """The promise with these settings in force."""
        eps, promise = Fraction(str(self.eps)), self.promise
        if isinstance(promise, Procedure):
            promise = promise.bounded_by(self.bound, self.folder)
        elif promise is None:
            assert self.concepts is not None
            data = self.domain.data
            concepts = self.concepts.in_dimension(data.rows.shape[1]) if data else self.concepts
            source = str(
                ("vc_agnostic" if self.agnostic else "vc_realizable")
                if self.samples is None
                else self.samples
            )
            rule = (
                None
                if self.adaptive
                else SampleRule(source, eps, Fraction(str(self.delta)), concepts, self.folder)
            )
            promise = Learning(concepts, rule, self.agnostic, self.require, self.guarantee, self.pointwise)
        limits = {"fit_seconds": self.fit_seconds, "max_draws": self.max_draws, "domain": self.domain}
        return promise.configured(eps=float(eps), exact_eps=eps, delta=float(self.delta), **limits)
