"""Scales, and charts of a few lines. Lines differ in dashes as well as in colour."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from pacproof.report.site.pictures.svg import element, fluid, line, share, text

_STYLES = 5
_WIDE_RANGE = 60  # the ratio beyond which a scale is logarithmic


@dataclass(frozen=True)
class Scale:
    """From values to places. On a logarithmic scale, `low` and `high` are powers of ten."""

    low: float
    high: float
    start: float
    end: float
    logarithmic: bool = False
    whole: bool = False  # so its ticks are too

    @staticmethod
    def fitting(values: Iterable[float], start: float, end: float, *, may_bend: bool = False) -> "Scale":
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        if may_bend and low > 0 and high > _WIDE_RANGE * low:
            return Scale(math.log10(low), math.log10(high), start, end, True)
        low = 0 if may_bend and 0 < low < high / 2 else low
        room = max(abs(low) / 10, 0.5) if high - low <= 1e-12 * abs(high) else 0
        return Scale(low - room, high + room, start, end, whole=all(value == int(value) for value in finite))

    def __call__(self, value: float) -> float:
        return self._place(math.log10(value) if self.logarithmic else value)

    def _place(self, level: float) -> float:
        return self.start + (level / 2 - self.low / 2) / (self.high / 2 - self.low / 2) * (
            self.end - self.start
        )

    def ticks(self) -> list[tuple[float, str]]:
        rough = (self.high / 2 - self.low / 2) / 2.5
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * k for k in (1, 2, 5, 10) if unit * k >= rough)
        step = max(step, 1) if self.logarithmic or self.whole else step
        levels = [k * step for k in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        return [(self._place(level), number(10**level if self.logarithmic else level)) for level in levels]


def number(value: float, digits: int = 6) -> str:
    if value == int(value) and abs(value) < 1e6:
        return str(int(value))
    return f"{value:.{digits}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")


def line_chart(
    xs: Sequence[float],
    lines: Mapping[str, Sequence[float]],
    x_name: str,
    y_name: str,
    *,
    x_bends: bool = False,
) -> Markup:
    """A value that is not finite leaves a gap."""
    x = Scale.fitting(xs, 0, 100, may_bend=x_bends)
    y = Scale.fitting((value for values in lines.values() for value in values), 100, 0, may_bend=True)
    curves = []
    for k, values in enumerate(lines.values()):
        for finite, run in groupby(zip(xs, values, strict=True), key=lambda pair: math.isfinite(pair[1])):
            if finite:
                places = [(x(a), y(b)) for a, b in run]
                # A lone point is drawn as a dot by its round ends.
                path = " ".join(f"{a:.1f},{b:.1f}" for a, b in (places * 2 if len(places) == 1 else places))
                curves.append(element("polyline", f"series series-{k % _STYLES}", points=path))
    ticks = y.ticks()
    parts = [*x_axis(x, x_name), text(0, 0, y_name + ", log scale" * y.logarithmic, "tick", dy="-0.8em")]
    for height, words in ticks:
        parts.append(line(0, share(height), "100%", share(height), "grid"))
        parts.append(text(0, share(height), words, "tick end", dx="-0.4em", dy="0.35em"))
    parts.append(element("svg", "", *curves, viewBox="0 0 100 100", preserveAspectRatio="none"))
    room = 0.6 + 0.58 * max((len(words) for _, words in ticks), default=1)
    return fluid(f"{y_name} of {', '.join(lines)} against {x_name}", parts, room, 1.6)


def series_key(number: int) -> Markup:
    """A short piece of the line with this number, counted from 0."""
    piece = element("polyline", f"series series-{number % _STYLES}", points="1,5 35,5")
    return element("svg", "swatch", piece, viewBox="0 0 36 10", aria_hidden="true")


def with_key(chart: Markup, names: Iterable[str]) -> Markup:
    keys = (element("li", "", series_key(k), name) for k, name in enumerate(names))
    return chart + element("ul", "key inline", *keys)


def x_axis(x: Scale, name: str) -> Iterator[Markup]:
    yield line(0, "100%", "100%", "100%", "axis")
    for place, words in x.ticks():
        yield line(share(place), "99%", share(place), "101%", "axis")
        yield text(share(place), "100%", words, "tick middle", dy="1.4em")
    yield text("50%", "100%", name + ", log scale" * x.logarithmic, "middle", dy="2.8em")
