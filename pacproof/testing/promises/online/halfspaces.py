"""Online learning of a halfspace through the origin, with a bound on the number of mistakes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from pacproof.classes.base import checked_dimensions
from pacproof.learners import Array
from pacproof.learners.halfspaces import separating_direction
from pacproof.testing.adapters import estimators
from pacproof.testing.adapters.program import Program
from pacproof.testing.promise import Code, Run, subsets
from pacproof.testing.promises.online.sequences import FAMILIES, Passes, Stream, long_lull, orthogonal, stream
from pacproof.testing.promises.procedure import Procedure, called, method, pick, shown, wrong_answer

_DIMENSIONS = (1, 2, 2, 2, 2, 2, 2, 3, 3, 4, 5, 8, 12, 20)
_WIDE = (40, 70, 130, 300)
_SCALES, _EXTREME_SCALES = (1, 1, 1, 1, 1, 10, 1000, 0.1, 0.01, 0.001), (1e-5, 1e-7, 1e-10, 1e6, 1e9)
_LONG_LULL = 20_000
_MOST_FOR_WOLFE = 32  # points: beyond this, least squares alone finds the separator
_SHOWN = 8


class OnlineHalfspaces(Procedure[Stream]):
    """`f(n)` gives an object with `predict(x)` and `update(x, y)`.

    R and gamma are those of the points shown so far, since the sequence could have ended there.
    """

    title = "online-halfspaces"
    parameters = ("n",)
    settings = ("range", "resolution", "margin", "float32", "labels")
    instance_type = Stream
    bound_names = ("R", "gamma", "n")
    bound_text = "mistake_bound(R, gamma)"

    def __init__(self, dimensions: Sequence[int] | None = None) -> None:
        self.dimensions = None if dimensions is None else checked_dimensions(dimensions, 1000)

    def allowed(self, instance: Stream) -> float:
        return 0.0

    def adapted(self, found: Any, name: str) -> Code:
        if not _is_incremental(found):
            return super().adapted(found, name)
        fresh = estimators.copier(found)
        return lambda n: fresh()

    def loss(self, code: Code, instance: Stream, rng: Generator) -> Run:
        rows, names = self.domain.passed(instance.rows), self.domain.labels
        learner = code(rows.shape[1])
        learner = estimators.Incremental(learner, names) if _is_incremental(learner) else learner
        predict, update = method(learner, "predict", "x"), method(learner, "update", "x", "y")
        labels: dict[int, int] = {}  # of the points shown
        mistakes = rounds = known = 0
        bound = radius = margin = closeness = 0.0
        for part in instance.passes:
            for _ in range(part.count):
                before = mistakes
                for index in part.points:
                    said = self._label(called(predict, "predict", rows[index]), rows[index])
                    given = instance.labels[index]
                    label = labels.setdefault(index, 1 - said if given is None else given)
                    mistakes += said != label
                    called(update, "update", rows[index], names[label])
                rounds += len(part.points)
                if len(labels) > known:
                    known, (radius, margin) = len(labels), _geometry(instance.rows, labels)
                    if margin <= 0 or margin < (self.domain.margin or 0):
                        return Run(0.0)  # nothing is promised about these points
                    bound = self.bound(R=radius, gamma=margin, n=rows.shape[1])
                if mistakes > bound:
                    made = f"it made {mistakes} mistakes in {rounds} rounds"
                    made += f", above the bound {self.bound_text} = {bound:.6g}"
                    return Run(1.0, 1.0, f"{made}, where R = {radius:.6g} and gamma = {margin:.6g}")
                closeness = max(closeness, mistakes / (math.floor(bound) + 1))
                if part.until_right and mistakes == before:
                    break
        return Run(0.0, closeness, work=2 + rounds / 60 + rows.size / 300)

    def _label(self, answer: Any, x: Array) -> int:
        negative, positive = self.domain.labels
        if isinstance(answer, bool | np.bool_):
            return int(answer)
        if np.ndim(answer) or answer not in (negative, positive):
            raise wrong_answer("predict", (x,), answer, f"which is not {negative} or {positive}")
        return int(answer == positive)

    def drawn(self, rng: Generator) -> Stream | None:
        scale = pick(rng, _SCALES if self.plain or rng.random() < 0.85 else _EXTREME_SCALES)
        return self._placed(pick(rng, FAMILIES)(pick(rng, self.dimensions or _DIMENSIONS), rng), scale)

    def _placed(self, plain: Stream, scale: float, rows: Array | None = None) -> Stream | None:
        """At this scale, or the nearest that the domain allows."""
        domain, rows = self.domain, plain.rows if rows is None else rows
        if not rows.any(axis=1).all() or (self.dimensions and rows.shape[1] not in self.dimensions):
            return None
        reach = np.abs(rows).max()
        scale = max(scale, (domain.resolution or 0) / reach, (domain.margin or 0) / reach)
        if domain.range:
            scale = min(scale, max(map(abs, domain.range)) / reach)
        rows = domain.snapped(np.round(rows * scale, 12 - math.floor(math.log10(reach * scale))))
        if not domain.within(rows).all() or not rows.any(axis=1).all():
            return None
        return stream(rows, list(plain.labels), *plain.passes)

    def extras(self, turn: int, drawn: Sequence[Stream], rng: Generator) -> Iterator[Stream]:
        """Many features, for a learner that keeps only so many; and one very long wait."""
        if 0 < turn <= len(_WIDE):
            long = long_lull(pick(rng, self.dimensions or (2,)), rng)
            long = replace(
                long, passes=(replace(long.passes[0], count=_LONG_LULL >> 3 - turn % 4), *long.passes[1:])
            )
            wide = [] if self.dimensions else [orthogonal(_WIDE[turn - 1], rng) for _ in range(2)]
            yield from filter(None, (self._placed(one, 1) for one in (long, *wide)))

    def mutate(self, instance: Stream, blame: Array | None, rng: Generator) -> Stream:
        rows, passes, kind = instance.rows.copy(), list(instance.passes), rng.random()
        place, point, scale = int(rng.integers(len(passes))), int(rng.integers(len(rows))), 1.0
        if kind < 0.15:
            scale = pick(rng, _SCALES) / np.abs(rows).max()
        elif kind < 0.55:
            size = np.abs(rows).max()
            step = rng.normal(size=rows.shape[1]) * pick(rng, [0.02, 0.1, 0.3])
            rows[point] += size * step.round(2)
        elif kind < 0.65:
            rows[point] *= pick(rng, [0.1, 0.5, 0.8, 1.25, 2])
        elif kind < 0.8:
            passes[place] = replace(
                passes[place], count=min(3000, math.ceil(passes[place].count * rng.lognormal()))
            )
        elif kind < 0.9:
            passes.insert(place, Passes((point,), pick(rng, [1, 5, 50, 500]), rng.random() < 0.3))
        else:
            passes *= 2 if instance.rounds < 2000 and len(passes) < 20 else 1
        return self._placed(replace(instance, passes=tuple(passes)), scale, rows) or instance

    def simpler(self, instance: Stream) -> Iterator[Stream]:
        return (one for one in self._smaller(instance) if one is not None and one.passes)

    def _smaller(self, instance: Stream) -> Iterator[Stream | None]:
        rows, passes = instance.rows, instance.passes
        for scale in _SCALES[4:]:
            yield self._placed(instance, scale / np.abs(rows).max())
        for kept in subsets(len(rows)) if len(rows) > 1 else ():
            number = (np.cumsum(kept) - 1).tolist()
            parts = [
                replace(part, points=tuple(number[i] for i in part.points if kept[i])) for part in passes
            ]
            yield stream(
                rows[kept], list(compress(instance.labels, kept)), *(part for part in parts if part.points)
            )
        yield self._placed(instance, 1, rows[:, rows.any(axis=0)])
        for kept in subsets(rows.shape[1]) if rows.shape[1] > 1 else ():
            yield self._placed(instance, 1, rows[:, kept])
        yield from (replace(instance, passes=tuple(compress(passes, kept))) for kept in subsets(len(passes)))
        for place, part in enumerate(passes):
            for count in (part.count // 10, part.count // 2, part.count * 4 // 5):
                yield replace(
                    instance,
                    passes=(*passes[:place], replace(part, count=max(1, count)), *passes[place + 1 :]),
                )
        for digits in (0, 1, 2):
            yield self._placed(instance, 1, rows.round(digits - math.floor(math.log10(np.abs(rows).max()))))

    def complexity(self, instance: Stream) -> tuple[float, ...]:
        most = sum(part.count for part in instance.passes)
        return *instance.rows.shape, len(instance.passes), len(repr(instance.points)), most

    def ordinary(self) -> Self | None:
        return None if self.plain else self.configured(plain=True)

    def extreme(self, instance: Stream) -> str | None:
        size = np.abs(instance.rows).max()
        if size > 1e4 and not self.domain.range:
            return "range = [-1000, 1000]"
        return "resolution = 0.001" if size < 1e-4 and not self.domain.resolution else None

    def size(self, instance: Stream) -> int:
        return instance.rounds

    def niche(self, instance: Stream) -> object:
        rows = instance.rows
        return min(len(rows), 3), round(math.log10(np.abs(rows).max()) / 2), instance.rounds > 100

    def is_costly(self, instance: Stream) -> bool:
        return instance.rounds > 4000 or instance.rows.size > 1000

    def describe(self, instance: Stream) -> str:
        lines = [f"n = {instance.rows.shape[1]} features"]
        for index, (point, label) in list(enumerate(zip(instance.points, instance.labels, strict=True)))[
            :_SHOWN
        ]:
            said = "the opposite of its first prediction" if label is None else self.domain.labels[label]
            lines.append(f"  point {index}: {shown(list(point))}, labelled {said}")
        lines += [f"  and {len(instance.points) - _SHOWN} more points"] * (len(instance.points) > _SHOWN)
        for part in instance.passes:
            times = "once" if part.count == 1 else f"{part.count} times"
            times = f"until it makes no mistake, at most {times}" if part.until_right else times
            lines.append(f"  show {shown(list(part.points))} {times}")
        return "\n".join(lines)

    def terms(self, sizes: Sequence[int]) -> str:
        return f"against the bound {self.bound_text}"


def _is_incremental(thing: object) -> bool:
    learns = hasattr(thing, "learn_one") or hasattr(thing, "partial_fit")
    return learns and not hasattr(thing, "update") and not isinstance(thing, Program)


def _geometry(rows: Array, labels: dict[int, int]) -> tuple[float, float]:
    """R, and the margin of a separator that is as wide as can be found. Any separator gives a valid bound."""
    signed = rows[list(labels)] * (2 * np.array(list(labels.values())) - 1)[:, None]
    radius = float(np.linalg.norm(signed, axis=1).max())
    signed = signed / radius
    normals = [np.linalg.lstsq(signed, np.ones(len(signed)))[0]]
    normals += [separating_direction(signed, 1 - 1e-9)] if len(signed) <= _MOST_FOR_WOLFE else []
    margins = [(signed @ normal).min() / np.linalg.norm(normal) for normal in normals if normal.any()]
    return radius, radius * max(0.0, float(max(margins, default=0)) - 1e-13)
