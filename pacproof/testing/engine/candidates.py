"""The instances that a search holds, and the measures by which it ranks them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pacproof.runtime.generation import Choices
from pacproof.testing.engine.harness import Case
from pacproof.testing.engine.runs import Tally


@dataclass
class Candidate:
    case: Case
    choices: Choices = ()  # with which the strategy made it
    tally: Tally = field(default_factory=Tally)
    fresh: Tally | None = None  # the runs of its confirmations
    settled: bool = False  # whether the last of those came to a decision

    @property
    def optimism(self) -> float:
        """A high estimate of the expected loss, in which near misses count while the runs are few."""
        tally = self.tally
        return (tally.loss + math.sqrt(tally.loss) + 2 * self.closeness) / (tally.runs + 4)

    @property
    def hardness(self) -> float:
        """A cautious estimate."""
        return (self.tally.loss + self.closeness) / (self.tally.runs + 30)

    @property
    def closeness(self) -> float:
        return self.tally.closeness / max(1, self.tally.runs)

    @property
    def work_a_run(self) -> float:
        return self.tally.work / max(1, self.tally.runs)

    @property
    def misfit(self) -> float:
        """Contradicting one's own sample is allowed, but it is where bugs begin."""
        return self.tally.misfits / (self.tally.runs + 1) * (0.2 + self.closeness)


def best(
    candidates: Iterable[Candidate], measure: Callable[[Candidate], float], most: int
) -> list[Candidate]:
    return sorted((c for c in candidates if measure(c) > 0), key=measure, reverse=True)[:most]
