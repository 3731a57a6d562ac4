"""A shattered set, once for each labeling, with a concept that gives it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from markupsafe import Markup

from pacproof.finite.dimension.search import Dimension
from pacproof.report.site.pictures.charts import Scale
from pacproof.report.site.pictures.svg import SHATTERING, Figure, box, element, labelled_point, panel

Point: TypeAlias = Sequence[float]

_PANEL, _INSET, _STRIP = 126, 20, 40


def shattered_set(known: Dimension) -> Figure | None:
    labelings, count = known.labelings, len(known.shattered)
    if not labelings or not count:
        return None
    title = f"{known.title}: a shattered set of {count} point{'s' * (count != 1)}"
    caption = f"All {len(labelings)} labelings. A filled point has the label 1."
    try:
        places = [list(map(float, point)) for point in known.shattered if not isinstance(point, int)]
        concepts = [{k: float(Fraction(v)) for k, v in one.concept.items()} for one in labelings]
    except (ValueError, OverflowError):
        places, concepts = [], []
    if not places or len(places[0]) > 2 or not all(concepts):
        rows = [[float(k)] for k in range(count)]
        strips = (
            panel(_PANEL, _STRIP, one.text, _labeled(rows, one.labels, {}, _STRIP)) for one in labelings
        )
        return Figure(title, _panels(strips), f"{caption} Each row of points is one concept.")
    height = _PANEL if len(places[0]) == 2 else _STRIP
    panels = (
        panel(_PANEL, height, one.text, _labeled(places, one.labels, concept, height))
        for one, concept in zip(labelings, concepts, strict=True)
    )
    caption += " The shading is a concept that gives the labeling."
    return Figure(title, _panels(panels), caption, SHATTERING)


def _panels(panels: Iterable[Markup]) -> Markup:
    listed = list(panels)
    return element("div", "picture panels", *listed, style=f"--count: {len(listed)}")


def _labeled(
    points: list[list[float]], labels: Sequence[int], concept: Mapping[str, float], height: int
) -> Iterator[Markup]:
    flat = len(points[0]) == 1
    x = Scale.fitting((point[0] for point in points), _INSET, _PANEL - _INSET)
    y = Scale.fitting((0 if flat else point[1] for point in points), height - _INSET, _INSET)
    if "w1" in concept:
        yield half_plane([concept["w1"], concept.get("w2", 0)], -concept["b"], x, y)
    for low, high in _boxes(concept, len(points[0])):
        # Shrunk to the points inside, so that a margin around those takes in no other.
        if inside := [p for p in points if all(a <= c <= b for a, c, b in zip(low, p, high, strict=True))]:
            axes = list(zip(*inside, strict=True))
            yield region(list(map(min, axes)), high if "t" in concept else list(map(max, axes)), x, y, 8)
    for point, label in zip(points, labels, strict=True):
        yield labelled_point(x(point[0]), height / 2 if flat else y(point[1]), label)


def _boxes(concept: Mapping[str, float], dimension: int) -> list[tuple[Point, Point]]:
    """The corners of a threshold's ray, of a union's intervals, or of a rectangle."""
    if "t" in concept:
        return [([concept["t"]], [math.inf])] * (dimension == 1)
    numbers = [k for k in range(1, len(concept)) if f"low{k}" in concept and f"high{k}" in concept]
    low, high = ([concept[f"{end}{k}"] for k in numbers] for end in ("low", "high"))
    if dimension == 1:
        return [([a], [b]) for a, b in zip(low, high, strict=True)]
    return [(low, high)] * (len(numbers) == 2)


def region(low: Point, high: Point, x: Scale, y: Scale, margin: float = 0.5) -> Markup:
    """A closed box, or an interval as a band."""
    if any(a > b for a, b in zip(low, high, strict=True)):
        return Markup()
    left, right = (_within(x, end[0]) for end in (low, high))
    top, bottom = (_within(y, high[1]), _within(y, low[1])) if len(low) > 1 else (y.end - 5, y.start + 5)
    return box(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin, "concept")


def _within(scale: Scale, value: float) -> float:
    first, last = sorted((scale.start, scale.end))
    return min(max(scale(value), first - 2 * _INSET), last + 2 * _INSET)


def half_plane(normal: Point, offset: float, x: Scale, y: Scale) -> Markup:
    """Where normal . point >= offset, cut out of a rectangle that covers the view."""
    (left, right), (bottom, top) = ((2 * s.low - s.high, 2 * s.high - s.low) for s in (x, y))
    corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    outline = []
    for here, there in pairwise(corners):
        a, b = (normal[0] * corner[0] + normal[1] * corner[1] - offset for corner in (here, there))
        if a >= 0:
            outline.append(here)
        if (a >= 0) != (b >= 0):
            outline.append(
                (here[0] + a / (a - b) * (there[0] - here[0]), here[1] + a / (a - b) * (there[1] - here[1]))
            )
    return element("polygon", "concept", points=" ".join(f"{x(p):.1f},{y(q):.1f}" for p, q in outline))
