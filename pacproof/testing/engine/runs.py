"""The tally of many runs on one instance."""

from dataclasses import dataclass, field

from pacproof.learners import Array
from pacproof.testing.promise import Run, Suspect


@dataclass
class Tally:
    """Sums over runs, of a size that does not grow with their number."""

    runs: int = 0
    loss: float = 0.0
    closeness: float = 0.0
    work: float = 0.0
    calls: int = 0
    draws: int = 0
    misfits: int = 0
    stalls: int = 0
    unsettled: int = 0
    blame: Array | None = None
    failed: Run | None = None  # the first run with the greatest loss, if any had one
    suspects: list[Suspect] = field(default_factory=list)

    def count(self, run: Run) -> None:
        self.runs += 1
        self.loss += float(run.loss)
        self.closeness += run.closeness
        self.work += run.work
        self.calls += run.calls
        self.draws += run.draws
        self.misfits += run.misfit
        self.stalls += run.stalled
        self.unsettled += run.unsettled
        self.suspects += run.suspects
        self.blame = _sum(self.blame, run.blame)
        self.failed = _worse(self.failed, run)

    def __add__(self, other: "Tally") -> "Tally":
        sums = {name: value + vars(other)[name] for name, value in vars(self).items() if name not in _APART}
        return Tally(**sums, blame=_sum(self.blame, other.blame), failed=_worse(self.failed, other.failed))

    @property
    def rate(self) -> float:
        return self.loss / self.runs if self.runs else 0.0


_APART = ("blame", "failed")


def _sum(first: Array | None, second: Array | None) -> Array | None:
    if second is None:
        return first
    return second.astype(int) if first is None else first + second


def _worse(first: Run | None, second: Run | None) -> Run | None:
    return second if second and second.loss > (first.loss if first else 0) else first
