"""Total programs on bit strings, as a concept class for the Definition 1 tester."""

from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass
from pacproof.learners import Array
from pacproof.learners.universal.enumeration import ALL_PROGRAMS
from pacproof.learners.universal.machine.rewriting import RewritingProgram, parse_program
from pacproof.runtime.errors import InputError

_MOST_POINTS = 40


@dataclass(frozen=True)
class Computable(ConceptClass):
    """Targets are texts of total programs among the first `programs`; points have at most `longest` bits."""

    name = "computable"

    programs: int = 5000
    longest: int = 8

    def __post_init__(self) -> None:
        for setting, limit in (("programs", 10**7), ("longest", 1000)):
            if type(value := getattr(self, setting)) is not int or not 1 <= value <= limit:
                raise InputError(f"{setting} must be an integer from 1 to {limit:,}, not {value!r}")

    def targets(self) -> st.SearchStrategy[str]:
        return st.integers(1, self.programs).map(ALL_PROGRAMS.program).filter(_always_halts).map(str)

    def points(self, target: str) -> st.SearchStrategy[list[str]]:
        strings = st.text("01", max_size=self.longest)
        # Left to itself, Hypothesis keeps lists short, and a few points hide too small a sample.
        sizes = st.integers(1, min(_MOST_POINTS, 2**self.longest))
        return sizes.flatmap(lambda size: st.lists(strings, min_size=size, max_size=size, unique=True))

    def label(self, target: str, X: Array) -> Array:
        return np.array([*map(parse_program(target), X.tolist())], dtype=np.uint8)

    def describe(self, target: str) -> str:
        return target


def _always_halts(program: RewritingProgram) -> bool:
    return all(rule.growth < 0 for rule in program.rules if isinstance(rule.action, str))
