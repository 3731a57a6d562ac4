"""What is found of one step. It names facts by their positions, so it holds wherever the step moves to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pacproof.results import Details, Verdict


@dataclass(frozen=True)
class PaperStep(Details):
    """Formulas are LaTeX in the author's notation, but for `read_as` and `given`, which are plain."""

    read_as: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    ambiguous: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    repair: str | None = None  # the whole step, mended
    change: tuple[str, str] | None = None  # what the repair takes out, and what it puts in
    needs: str | None = None
    reading: str = ""
    values: tuple[tuple[str, str], ...] = ()  # the witness, by the author's names
    is_probabilistic: bool = False

    def as_json(self) -> Mapping[str, object]:
        always = {"read_as": list(self.read_as), "given": list(self.given), "ambiguous": list(self.ambiguous)}
        found = {"conditions": list(self.conditions), "repair": self.repair, "needs": self.needs}
        return always | {key: value for key, value in found.items() if value}


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    details: PaperStep = PaperStep()
    used: tuple[int, ...] = ()  # by the proof
    witness: dict[str, str] | None = None
    notes: tuple[str, ...] = ()
    doubted: tuple[int, ...] = ()  # what may rule out a counterexample, among the question's `all_facts`
    unreadable: bool = False
    is_cut_short: bool = False  # by the time limit, so that a rerun may do better
    seconds: float = field(default=0.0, compare=False)
    solver_problems: tuple[str, ...] = ()
