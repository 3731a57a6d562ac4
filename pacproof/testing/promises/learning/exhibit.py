"""An instance and a failed run of a learner, as a result shows them."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from pacproof.testing.promise import Exhibit
from pacproof.testing.promises.learning.runner import Grid

_POINTS_SHOWN = 12


@dataclass(frozen=True)
class Hypothesis:
    """What one failed run answered. `wrong` and `sample` hold indices of the instance's points."""

    error: Fraction
    predictions: list[int | None]
    wrong: list[int]
    sample: list[int]
    grid: Grid | None


@dataclass(frozen=True)
class LabelledPoints(Exhibit):
    """`description` is the target's."""

    target: object
    points: list[Any]
    mass: list[Fraction]
    p_one: list[Fraction]
    hypothesis: Hypothesis | None
    names: tuple[int, int] = (0, 1)  # what the learner calls the labels

    def as_json(self) -> dict[str, object]:
        run = self.hypothesis
        return {
            "target": self.target,
            "description": self.description,
            "points": self.points,
            "mass": list(map(str, self.mass)),
            "p_one": list(map(str, self.p_one)),
            "samples": self.samples,
            "error": str(run.error) if run else None,
            "predictions": run.predictions if run else None,
            "wrong": run.wrong if run else [],
            "sample": run.sample if run else None,
            "grid": asdict(run.grid) if run and run.grid else None,
        }

    def lines(self) -> list[str]:
        lines = [f"target: {self.description}" + f"; m = {self.samples}" * bool(self.samples), *self._table()]
        if run := self.hypothesis:
            at_least = "at least " * (None in run.predictions)  # the asking may have stopped early
            lines.append(f"the run shown has error {at_least}{run.error}")
        return lines

    def _table(self) -> list[str]:
        """The heaviest point, then the wrong ones, if there is no room for all."""
        run, mass = self.hypothesis, self.mass
        wrong = {i: run.predictions[i] for i in run.wrong} if run else {}
        heaviest, noisy = mass.index(max(mass)), not set(self.p_one) <= {0, 1}
        chosen = sorted(range(len(mass)), key=lambda i: (i != heaviest, i not in wrong, -mass[i]))[
            :_POINTS_SHOWN
        ]
        rows = [("point", "mass", "P(1)" if noisy else "label", "")]
        for i in sorted(chosen, key=lambda i: self.points[i]):
            said = wrong.get(i)
            remark = (
                "" if i not in wrong else "no answer" if said is None else f"wrong: said {self.names[said]}"
            )
            label = self.p_one[i] if noisy else self.names[int(self.p_one[i])]
            rows.append((_point_text(self.points[i]), str(mass[i]), str(label), remark))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        if hidden := len(mass) - len(chosen):
            also_wrong = len(wrong.keys() - set(chosen))
            lines.append(f"  and {hidden} more points" + f", {also_wrong} of them wrong" * bool(also_wrong))
        return lines


def _point_text(point: Any) -> str:
    if not isinstance(point, list):
        return repr(point)
    return repr(point[0]) if len(point) == 1 else f"({', '.join(map(repr, point))})"
