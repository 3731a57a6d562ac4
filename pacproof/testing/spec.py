"""The promise that a learner is tested against, and how hard to try."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from pacproof.classes import ConceptClass, Instance
from pacproof.runtime.errors import InputError, suggestion
from pacproof.testing.promises.sample_rule import SampleRule

SWITCHES = ("consistent", "proper", "deterministic", "input-unchanged", "efficient")


@dataclass(frozen=True)
class Spec:
    """Halting and the (eps, delta) guarantee on a concept class, with the `require`d switches.

    `samples` is a batch learner's sample size: a number, a theorem's name, `FILE.pac:theorem`, or a
    formula in eps, delta, d, n and s. `fits` is the length of a search that sees no failed run.
    """

    concepts: ConceptClass
    eps: float | Fraction = 0.1
    delta: float | Fraction = 0.05
    adaptive: bool = False
    agnostic: bool = False
    samples: int | str | None = None
    require: Collection[str] = ()
    guarantee: bool = True  # False tests only halting and the switches
    examples: Collection[Instance] = ()  # tried first on every run
    fits: int = 6000
    budget: float = 60.0  # seconds for the whole test
    fit_seconds: float = 10.0  # a longer run counts as not halting
    max_draws: int = 10**7  # and so does a run that draws more
    name: str = ""
    folder: Path | None = None  # where a file named in `samples` is found

    def __post_init__(self) -> None:
        if not isinstance(self.concepts, ConceptClass):
            raise InputError(f"the class must be a pacproof.classes.ConceptClass, not {self.concepts!r}")
        for setting in ("eps", "delta"):
            if not 1e-6 <= (value := getattr(self, setting)) < 1:
                raise InputError(f"{setting} must be at least 1e-6 and below 1, not {value}")
        for setting in ("fits", "budget", "fit_seconds", "max_draws"):
            if not 0 < (value := getattr(self, setting)) <= 1e9:
                raise InputError(f"{setting} must be above 0 and at most 1e9, not {value}")
        if isinstance(self.require, str):
            raise InputError(f"require takes a list of switches, such as [{self.require!r}]")
        for switch in self.require:
            if switch not in SWITCHES:
                hint = suggestion(switch, SWITCHES) or f"; the switches are {', '.join(SWITCHES)}"
                raise InputError(f"cannot require {switch!r}{hint}")
        if self.agnostic and "consistent" in self.require:
            raise InputError("no hypothesis is consistent with noisy labels: drop `consistent` or `agnostic`")

    @property
    def title(self) -> str:
        return self.name or self.concepts.name

    @cached_property
    def exact_eps(self) -> Fraction:
        """0.1 means one tenth, and not the float next to it."""
        return Fraction(str(self.eps))

    @cached_property
    def sample_rule(self) -> SampleRule:
        default = "vc_agnostic" if self.agnostic else "vc_realizable"
        source = default if self.samples is None else str(self.samples)
        return SampleRule(source, self.exact_eps, Fraction(str(self.delta)), self.concepts, self.folder)

    def sample_size(self, instance: Instance) -> int | None:
        """How many examples a batch learner gets on this instance. An adaptive one draws its own."""
        if self.adaptive:
            return None
        size = self.sample_rule.size(instance)
        if size > self.max_draws:
            raise InputError(f"the sample size {size} is above max_draws = {self.max_draws}; raise eps or it")
        return size
