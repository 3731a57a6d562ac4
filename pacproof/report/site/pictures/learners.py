"""Pictures of a learner's test: the instance on which it fails, and its failure rates."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from markupsafe import Markup

from pacproof.report.site.pictures.charts import Scale, x_axis
from pacproof.report.site.pictures.shattering import half_plane, region
from pacproof.report.site.pictures.svg import (
    LEARNERS,
    Figure,
    element,
    fluid,
    labelled_point,
    line,
    panel,
    share,
    shortened,
    table,
    text,
)
from pacproof.testing.outcome import Rate
from pacproof.testing.promises.learning.exhibit import LabelledPoints
from pacproof.testing.promises.learning.runner import Grid

_PANEL, _INSET = 290, 26
_MOST_POINTS, _MOST_ROWS = 2000, 16


def failure(learner: str, example: LabelledPoints) -> Figure:
    run, caption = example.hypothesis, f"The target is {example.description}."
    title = f"Where {learner} fails" + f", with m = {example.samples}" * bool(example.samples)
    if not _can_be_scattered(example.points):
        caption += (
            f" The run shown has error {run.error}, and its heaviest mistakes come first." if run else ""
        )
        return Figure(title, _rows(example), caption, LEARNERS)
    caption += " A point's area is its probability, and a filled point has the label 1."
    if run:
        shading = "The shading is where its hypothesis says 1, the dashes are the target" * bool(run.grid)
        caption += (
            f" In one failed run the learner saw the ringed points. "
            f"{shading or 'The dashes are the target'}, "
            f"and crosses mark its mistakes, which make an error of {run.error}."
        )
    return Figure(title, _side_by_side(example), caption, LEARNERS)


def _can_be_scattered(points: Sequence[object]) -> bool:
    """A few points that would hide each other, as when they differ only by rounding, are listed instead."""
    vectors = [point for point in points if isinstance(point, list) and len(point) <= 2]
    if len(vectors) < len(points) or len(points) > _MOST_POINTS:
        return False
    scales = [Scale.fitting(axis, _INSET, _PANEL - _INSET) for axis in zip(*vectors, strict=True)]
    places = [[scale(c) for scale, c in zip(scales, point, strict=True)] for point in vectors]
    return len(points) > _MOST_ROWS or all(math.dist(*pair) > 12 for pair in combinations(places, 2))


def _side_by_side(example: LabelledPoints) -> Markup:
    points, run = [[*point, 0][:2] for point in example.points], example.hypothesis
    height = _PANEL - 50 if len(example.points[0]) == 2 else 2 * _INSET + 20
    x = Scale.fitting((point[0] for point in points), _INSET, _PANEL - _INSET)
    y = Scale.fitting((point[1] for point in points), height - _INSET, _INSET)
    largest, heaviest = 12 if len(points) < 20 else 4, max(example.mass)
    dots = [
        (x(a), y(b), max(1.5, largest * math.sqrt(p / heaviest)))
        for (a, b), p in zip(points, example.mass, strict=True)
    ]
    target = _target(example.target, x, y)
    labelled = (labelled_point(a, b, p > 0.5, r) for (a, b, r), p in zip(dots, example.p_one, strict=True))
    views = {"The target and the distribution": [target, *labelled]}
    if run:
        parts = [*([_shading(run.grid, x, y)] if run.grid else []), element("g", "outlined", target)]
        for k, ((a, b, r), said) in enumerate(zip(dots, run.predictions, strict=True)):
            parts.append(text(a, b + 4, "?", "middle") if said is None else labelled_point(a, b, said, r))
            parts += [element("circle", "sampled", cx=a, cy=b, r=r + 3)] if k in run.sample else []
            parts += _cross(a, b, max(r, 4)) if k in run.wrong else []
        views["The learner's sample and hypothesis"] = parts
    shown = (
        element("div", "", element("p", "", name), panel(_PANEL, height, name, parts))
        for name, parts in views.items()
    )
    return element("div", "picture views", *shown)


def _shading(grid: Grid, x: Scale, y: Scale) -> Markup:
    """The cells that the hypothesis labels 1, a run of them at a time."""
    width, height, path = x(grid.x[1]) - x(grid.x[0]), y(grid.y[1]) - y(grid.y[0]), []
    for middle, row in zip(grid.y, grid.labels, strict=True):
        for label, cells in groupby(zip(grid.x, row, strict=True), lambda cell: cell[1]):
            if label == 1 and (run := list(cells)):
                left, bottom, across = x(run[0][0]) - width / 2, y(middle) - height / 2, width * len(run)
                path.append(f"M{left:.2f} {bottom:.2f}h{across:.2f}v{height:.2f}h{-across:.2f}z")
    return element("path", "hypothesis", d="".join(path))


def _target(target: object, x: Scale, y: Scale) -> Markup:
    """Shaded if it is a shape that the tester's own classes use."""
    match target:
        case {"low": [int() | float(), *_] as low, "high": [int() | float(), *_] as high}:
            return region(low, high, x, y) if len(low) == len(high) else Markup()
        case {"threshold": int() | float() as threshold}:
            return region([threshold], [math.inf], x, y)
        case {"normal": [int() | float(), int() | float()] as normal, "offset": int() | float() as offset}:
            return half_plane(normal, offset, x, y)
    return Markup()


def _cross(x: float, y: float, arm: float) -> Iterator[Markup]:
    yield line(x - arm, y - arm, x + arm, y + arm, "mistake")
    yield line(x - arm, y + arm, x + arm, y - arm, "mistake")


def _rows(example: LabelledPoints) -> Markup:
    run, masses = example.hypothesis, example.mass
    wrong, rows = set(run.wrong if run else ()), []
    for k in sorted(range(len(masses)), key=lambda k: (k not in wrong, -masses[k]))[:_MOST_ROWS]:
        rows.append([shortened(str(example.points[k]), 48), f"{float(masses[k]):.3g}"])
        rows[-1].append(str(example.names[example.p_one[k] > 0.5]))
        if run:
            said = run.predictions[k]
            rows[-1].append(("no answer" if said is None else str(example.names[said])) + " ✗" * (k in wrong))
    return table(["point", "probability", "target", "hypothesis"][: len(rows[0])], rows)


def failure_rates(title: str, rates: Sequence[tuple[str, Rate]], delta: float) -> Figure:
    """Two lines for each named rate: its name and count, and its interval."""
    x, row = (
        Scale(0, min(1, 1.15 * max(delta, *(rate.high for _, rate in rates))) or 1, 0, 100),
        100 / len(rates),
    )
    limit = share(x(delta))
    parts = [line(limit, 0, limit, "100%", "limit"), text(limit, 0, f"δ = {delta:g}", "middle", dy="-0.5em")]
    for k, (name, rate) in enumerate(rates):
        level = share(row * (k + 0.7))
        parts += [
            text(
                0,
                level,
                f"{shortened(name, 24)}: {round(rate.failures, 1):g} of {rate.runs}",
                "over",
                dy="-0.7em",
            ),
            line(share(x(rate.low)), level, share(x(rate.high)), level, "interval"),
            labelled_point(share(x(rate.failures / rate.runs)), level, 1),
        ]
    parts += x_axis(x, "share of runs that fail")
    caption = (
        "Each bar is a 95% interval for the failure rate on one distribution. The promise is a rate of at "
        "most δ. A bar that crosses the line decides nothing; one wholly to its right is a broken promise."
    )
    return Figure(title, fluid(title, parts, 1, 1.4, 2 * len(rates)), caption)
