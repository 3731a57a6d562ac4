"""A chain's plot, drawn once for each setting of its controls. The script only swaps the drawings."""

import json
import math
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup

from pacproof.report.site.pictures.charts import line_chart, number
from pacproof.teaching.slack import Frame, Slack

_LETTERS = {"eps": "ε", "delta": "δ", "rho": "ρ", "gamma": "γ", "lambda": "λ", "eta": "η", "alpha": "α"}


@dataclass(frozen=True)
class Drawing:
    """`stops` and `values` are JSON lists, with an item for each control."""

    stops: str
    values: str
    chart: Markup
    reading: str


@dataclass(frozen=True)
class Plot:
    slack: Slack
    last_stops: list[int]
    first: Frame
    drawings: list[Drawing]  # the first is shown first


def plot(slack: Slack) -> Plot:
    """It opens with each control one stop from its lowest value, which is rarely a typical one."""
    first = min(slack.frames, key=lambda frame: sum(abs(stop - 1) for stop in frame.stops))
    frames = [first, *(frame for frame in slack.frames if frame is not first)]
    last_stops = [max(stops) for stops in zip(*(frame.stops for frame in frames), strict=True)]
    return Plot(slack, last_stops, first, [_drawing(slack, frame) for frame in frames])


def _drawing(slack: Slack, frame: Frame) -> Drawing:
    axis = _LETTERS.get(slack.axis.name, slack.axis.name)
    lines = {f"line {k}": values for (k, _), values in zip(slack.lines, frame.lines, strict=True)}
    values = json.dumps([number(value) for value in frame.values])
    return Drawing(
        json.dumps(frame.stops),
        values,
        line_chart(frame.axis, lines, axis, "value"),
        _reading(slack, frame, axis),
    )


def _reading(slack: Slack, frame: Frame, axis: str) -> str:
    """What each link gives away, at the left end of the plot."""
    for at, *values in zip(frame.axis, *frame.lines, strict=True):
        if all(map(math.isfinite, values)):
            numbered = pairwise(zip((k for k, _ in slack.lines), values, strict=True))
            gaps = [f"lines {j} and {k} {_gap(a, b)}" for (j, a), (k, b) in numbered]
            return f"At {axis} = {number(at)}: {'; '.join(gaps)}."
    return ""


def _gap(a: float, b: float) -> str:
    if math.isclose(a, b, rel_tol=1e-9):
        return "agree"
    if min(a, b) <= 0 or not math.isfinite(ratio := max(a, b) / min(a, b)):
        return f"differ by {number(abs(a - b), 3)}"
    return (
        f"differ by a factor of {number(ratio, 3)}" if ratio >= 2 else f"differ by {100 * (ratio - 1):.3g}%"
    )
