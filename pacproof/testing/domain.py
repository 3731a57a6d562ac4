"""The inputs that code is meant for, where a maintainer says that they are fewer than a promise's."""

import math
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pacproof.learners import Array
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_RUN_SIZE
from pacproof.runtime.tables import HEADINGS_OF_ROW_NAMES, TRUTH_LETTERS, TRUTH_WORDS, Row, read_rows

# Ordinary numbers have three decimals and are at most 1000, so that even float32 tells them apart.
_ORDINARY_RESOLUTION, _ORDINARY_STEPS = 0.001, 10**6
_FINEST = 1e-15  # of the range: about the spacing of floats


@dataclass(frozen=True, eq=False)
class Data:
    """A fixed distribution: a row a point, equally likely unless there are `weights`."""

    points: ArrayLike
    labels: ArrayLike | None = None
    weights: ArrayLike | None = None

    def __post_init__(self) -> None:
        rows, shares = self.rows, self.shares
        if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
            raise InputError("data must be rows of finite numbers, all of one length")
        if shares.shape != (len(rows),) or not (shares >= 0).all() or not 0 < shares.sum() < math.inf:
            raise InputError("data needs a weight of at least 0 for each row, and some above 0")
        if self.labels is not None and np.shape(self.labels) != (len(rows),):
            raise InputError(f"data has {len(rows)} rows, and needs a label for each")

    @property
    def rows(self) -> Array:
        rows = _numbers(self.points)
        return rows[:, None] if rows.ndim == 1 else rows

    @property
    def shares(self) -> Array:
        return np.ones(len(self.rows)) if self.weights is None else _numbers(self.weights)

    @property
    def whole_weights(self) -> Array:
        """Whole weights as they are, and others to nine places of their total."""
        shares = self.shares
        exact = (shares == np.rint(shares)).all() and shares.sum() <= 1e9
        return np.asarray(np.rint(shares if exact else shares * (1e9 / shares.sum())), dtype=np.int64)


def _numbers(values: ArrayLike) -> Array:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise InputError("data must be rows of finite numbers, all of one length") from None


def read_data(path: Path) -> Data:
    """A CSV file with a header. Columns named `label` and `weight` are those, and the rest are features."""
    rows, delimiter = read_rows(path)
    rows = [row for row in rows if not row.cells[0].startswith(("# ", "sep="))]
    while len(rows) > 2 and _is_title(rows[0], rows[1], delimiter):
        del rows[0]
    names = [cell.lower() for cell in rows[0].cells] if rows else []
    if len(rows) < 2 or None not in (_number(name, delimiter) for name in names if name):
        raise InputError("data needs a header that names its columns, and then rows", Span(str(path)))
    if delimiter != "," and all(len(row.cells) == len(names) + 1 for row in rows[1:]):
        names.insert(0, "")  # R's write.table gives row names no heading
    kept = [column for column, name in enumerate(names) if name not in HEADINGS_OF_ROW_NAMES]
    if delimiter == ";":
        _require_one_decimal_mark(rows[1:], kept, path)
    table = np.array([_values(row, names, kept, delimiter, path) for row in rows[1:]])
    names = [names[column] for column in kept]
    labels, weights = (table[:, names.index(x)] if x in names else None for x in ("label", "weight"))
    try:
        return Data(table[:, [name not in ("label", "weight") for name in names]], labels, weights)
    except InputError as error:
        raise InputError(error.message, Span(str(path))) from None


def _is_title(row: Row, below: Row, delimiter: str) -> bool:
    """One cell of text, above a row with no number in it."""
    cells = [*row.cells, *below.cells]
    return sum(map(bool, row.cells)) == 1 < len(below.cells) and all(
        _number(cell, delimiter) is None for cell in cells
    )


def _require_one_decimal_mark(rows: list[Row], kept: list[int], path: Path) -> None:
    """Beside decimal commas, the point in 1.200 would mark thousands."""
    cells = [(row.number, cell) for row in rows for column, cell in enumerate(row.cells) if column in kept]
    if any("," in cell for _, cell in cells):
        for line, cell in cells:
            if "." in cell:
                cause = f"{cell[:40]!r} is ambiguous beside decimal commas; save it with no thousands mark"
                raise InputError(cause, Span(str(path), line))


def _values(row: Row, names: list[str], kept: list[int], delimiter: str, path: Path) -> list[float]:
    place, truths = Span(str(path), row.number), TRUTH_WORDS | TRUTH_LETTERS
    if len(row.cells) != len(names):
        raise InputError(f"the header has {len(names)} columns, but this row fills {len(row.cells)}", place)
    values = []
    for column in kept:
        cell = row.cells[column]
        if (value := truths.get(cell.lower(), _number(cell, delimiter))) is None:
            raise InputError(f"{cell[:40]!r}, under {names[column][:40]}, is not a finite number", place)
        values.append(value)
    return values


def _number(text: str, delimiter: str) -> float | None:
    """Spreadsheets separate cells by semicolons where the comma is decimal."""
    try:
        value = float((text.replace(",", ".") if delimiter == ";" else text).replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


@dataclass(frozen=True)
class Domain:
    range: tuple[float, float] | None = None
    resolution: float | None = None  # every value is a multiple of it
    margin: float | None = None  # the least distance of a point from the target's boundary
    float32: bool = False
    labels: tuple[int, int] = (0, 1)
    sizes: tuple[int, int] | None = None
    data: Data | None = None

    def __post_init__(self) -> None:
        if self.range is not None and not (_is_pair(self.range, Real) and self.width > 0):
            raise InputError(f"range must be two finite numbers, the lower first, not {self.range}")
        if self.sizes is not None and not (
            _is_pair(self.sizes, Integral) and 1 <= self.sizes[0] <= self.sizes[1] <= MAX_RUN_SIZE
        ):
            raise InputError(
                f"sizes must be the least and the most, from 1 to {MAX_RUN_SIZE:,}, not {self.sizes}"
            )
        if not _is_pair(self.labels, Integral) or self.labels[0] == self.labels[1]:
            raise InputError(f"labels must be two integers, the negative one first, not {self.labels}")
        for name, value in (("resolution", self.resolution), ("margin", self.margin)):
            if value is not None and not (_is_pair((value, value), Real) and value > 0):
                raise InputError(f"{name} must be a number above 0, not {value!r}")
        finest = _FINEST * max(map(abs, self.range or (0,)))
        if self.resolution and not finest <= self.resolution <= self.width:
            raise InputError(f"the resolution {self.resolution:g} does not suit the range {self.range}")
        if self.margin and 2 * self.margin > self.width:
            raise InputError(
                f"the range {self.range} has no room for a margin of {self.margin:g} on each side"
            )
        if self.data and self.restricts_numbers:
            raise InputError("data fixes the points, so leave out range and resolution")

    @property
    def width(self) -> float:
        return math.inf if self.range is None else self.range[1] - self.range[0]

    @property
    def restricts_numbers(self) -> bool:
        return self.range is not None or self.resolution is not None

    def require_only(self, settings: Collection[str], promise: str) -> None:
        for field in fields(self):
            if field.name not in settings and getattr(self, field.name) != field.default:
                raise InputError(f"the setting {field.name} does not apply to {promise}")

    def snapped(self, values: Array) -> Array:
        """The nearest numbers at the resolution and the precision. They may be out of range."""
        if self.resolution:
            steps = round(1 / self.resolution)
            values = np.rint(values / self.resolution)
            # 3 / 10 is the float that people write as 0.3, and 3 * 0.1 is not.
            values = values / steps if steps * self.resolution == 1 else values * self.resolution
        return np.asarray(self.passed(values).astype(float) + 0.0)

    def within(self, values: Array) -> Array:
        low, high = self.range or (-math.inf, math.inf)
        return np.asarray((low <= values) & (values <= high))

    def passed(self, values: Array) -> Array:
        """As the code gets them."""
        return values.astype(np.float32) if self.float32 and values.dtype.kind == "f" else values

    @property
    def ordinary(self) -> "Domain":
        """Without numbers that are huge or nearly equal, unless the settings ask for them."""
        if self.data:
            return self
        fine = 10.0 ** math.ceil(math.log10(self.width / 2 / _ORDINARY_STEPS)) if self.range else None
        resolution = self.resolution or fine or _ORDINARY_RESOLUTION
        if self.range and resolution < _FINEST * max(map(abs, self.range)):
            return self
        reach = _ORDINARY_STEPS * resolution
        return replace(self, range=self.range or (-reach, reach), resolution=resolution)

    def setting_against(self, values: Array) -> str | None:
        """The setting of the ordinary domain that excludes these numbers, if one does."""
        plain = self.ordinary
        if plain.range and not plain.within(values).all():
            return f"range = [{plain.range[0]:g}, {plain.range[1]:g}]"
        if plain.resolution and (plain.snapped(values) != values).any():
            return f"resolution = {plain.resolution:g}"
        return None


def _is_pair(values: object, kind: type) -> bool:
    return (
        isinstance(values, tuple)
        and len(values) == 2
        and all(isinstance(value, kind) for value in values)
        and all(abs(value) < 1e300 for value in values)
    )
