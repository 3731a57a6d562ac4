"""A finite class from a CSV file as spreadsheets, pandas and R save it: a row a concept, a column a point."""

import re
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path

from pacproof.finite.table import Table, column_names
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_CONCEPTS, MAX_CSV_POINTS, require_at_most
from pacproof.runtime.tables import HEADINGS_OF_ROW_NAMES, TRUTH_LETTERS, TRUTH_WORDS, Row, read_rows

_UNIT = re.compile(r"([-+−]?)([01])([.,]0*)?(e[+-]?0+)?")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?")
_HEADINGS_OF_NAMES = {*HEADINGS_OF_ROW_NAMES, "concept", "hypothesis"}


def read_table(path: Path, header: bool | None = None) -> Table:
    """Unless `header` says so, the cells tell whether the first row names the points."""
    try:
        rows, _ = read_rows(path)
        table = _Reader(rows, path).table(header)
        if header is None and len(rows) > 1 and rows[0].cells == ["0", "1"]:
            _require_same_answer(table, _Reader(rows, path).table(True), Span(str(path), rows[0].number))
        return table
    except InputError as error:
        raise InputError(error.message, error.span or Span(str(path))) from None


def _require_same_answer(table: Table, other: Table, place: Span) -> None:
    if len({len(reading.largest_shattered(Budget())) for reading in (table, other)}) > 1:
        cause = "the first row, 0,1, is ambiguous: it may be a concept, or the header that pandas writes"
        raise InputError(f"{cause}; add --header or --no-header", place)


class _Reader:
    def __init__(self, rows: list[Row], path: Path) -> None:
        self._path, self._rows = path, [row for row in rows if not _is_hashed(row)]
        # In a table of digits, a column may be named y and a concept T.
        self._lettered = bool(self._rows) and self._rows[-1].cells[-1].lower() in TRUTH_LETTERS
        names = [row.cells[0] for row in self._rows[-2:] if self._label(row.cells[-1]) is not None]
        if all(self._label(name) is None for name in names):
            self._rows = [row for row in rows if not _is_hashed(row) or self._is_named_by_hash(row)]

    def _label(self, cell: str) -> int | None:
        return _label(cell, self._lettered)

    def _is_named_by_hash(self, row: Row) -> bool:
        if len(row.cells) < 2 or None in map(self._label, row.cells[1:]):
            return False
        if not row.cells[0][1:].strip().isdecimal():
            raise self._error(
                row, 0, "this is ambiguous: it may be a comment or a concept; remove the row or its #"
            )
        return True

    def table(self, header: bool | None) -> Table:
        heading, body = self._heading_and_body(header)
        if not body:
            raise InputError("no concepts: the file needs rows of zeros and ones")
        if heading and len(heading.cells) == len(body[0].cells) - 1 and self._are_names(body, 0, least=1):
            heading = Row(heading.number, ["", *heading.cells])  # R gives row names no heading
        model = heading or body[0]
        first, width = self._first_point(heading, body), len(model.cells)
        require_at_most(MAX_CSV_POINTS, width - first, "the number of columns")
        require_at_most(MAX_CONCEPTS, len(body), "the number of rows")
        points = [k for k in range(first, width) if k == first or not self._is_remark(body, k)]
        concepts, negative = set(), None
        for row in body:
            if len(row.cells) != width:
                cause = f"this row has {len(row.cells)} cell{'s' * (len(row.cells) > 1)}, "
                cause += f"but row {model.number} has {width}"
                raise self._error(row, min(len(row.cells), width), cause)
            labels = [_label(cell, self._lettered) for cell in map(row.cells.__getitem__, points)]
            if None in labels:
                column = points[labels.index(None)]
                found = repr(row.cells[column][:40]) if row.cells[column] else "an empty cell"
                advice = "; if this row names the points, add --header" if row is model else ""
                advice = advice or "; if this column names the concepts, head it `name`" * (column == 0)
                raise self._error(row, column, f"{found} is not 0 or 1{advice}")
            for value in {0, -1}.intersection(labels):
                negative = value if negative is None else negative
                if value != negative:
                    cause = "the table has both 0 and -1, so it is ambiguous; use 0 and 1, or -1 and +1"
                    raise self._error(row, points[labels.index(value)], cause)
            concepts.add(int("".join(["1" if label == 1 else "0" for label in reversed(labels)]), 2))
        names = [heading.cells[k] for k in points] if heading else column_names(len(points))
        return Table(self._path.name, tuple(names), tuple(sorted(concepts)))

    def _heading_and_body(self, header: bool | None) -> tuple[Row | None, list[Row]]:
        """Titles are dropped: rows of text at the top that are narrower than the table."""
        rows, start = self._rows, 0
        widest = max((len(row.cells) for row in rows[-3:]), default=0)
        while start + 1 < len(rows) and self._is_title(rows[start], rows[start + 1], widest):
            start += 1
        if rows and (self._names_points(rows[start], rows[start + 1 :]) if header is None else header):
            return rows[start], rows[start + 1 :]
        return None, rows[start:]

    def _has_label(self, cells: list[str]) -> bool:
        return any(self._label(cell) is not None for cell in cells)

    def _is_title(self, row: Row, below: Row, width: int) -> bool:
        filled = list(filter(None, row.cells))
        if _NUMBER.fullmatch(filled[0]) or self._has_label(filled):
            return False
        if not self._has_label(below.cells) and not all(map(_NUMBER.fullmatch, below.cells)):
            return len(filled) < max(width, 2)
        return len(filled) == 1 < width and len(row.cells) < width

    def _names_points(self, row: Row, below: list[Row]) -> bool:
        """Names, or rising numbers such as 0, 1, 2. A row of labels with one slip in it is neither."""
        has_corner = row.cells[0].lower() in _HEADINGS_OF_NAMES and len(row.cells) > 1
        cells = row.cells[has_corner:]
        others = [cell for cell in cells if self._label(cell) is None]
        if not all(map(_NUMBER.fullmatch, cells)):
            return len(others) == len(cells)
        numbers = [float(cell) for cell in cells]
        if len(others) == len(cells):
            return len(set(numbers)) == len(numbers) > 1
        if numbers in ([*range(len(cells))], [*range(1, len(cells) + 1)]):
            spelled_otherwise = not any("0" in other.cells[has_corner:] for other in below) and any(
                self._label(cell) in (0, -1) for other in below for cell in other.cells[has_corner:]
            )
            numbered_rows = [other.cells[0] for other in below[:2]] == ["0", "1"][: len(below)]
            if others or (has_corner and numbered_rows) or (cells == ["0", "1"] and spelled_otherwise):
                return bool(below)
        return len(others) + has_corner > 1 and all(a < b for a, b in pairwise(numbers))

    def _first_point(self, heading: Row | None, body: list[Row]) -> int:
        """The index of the first column of labels, after an empty margin and the concepts' names."""
        rows = [heading, *body] if heading else body
        margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
        firsts = [row.cells[margin] for row in body]
        if len(body[0].cells) == margin + 1:
            return margin
        if heading and heading.cells[margin].lower() in _HEADINGS_OF_NAMES:
            return margin + (len(set(firsts)) == len(firsts) or not self._has_label(firsts))
        is_text = (
            len(set(firsts)) > 1 and not self._has_label(firsts) and not any(map(_NUMBER.fullmatch, firsts))
        )
        return margin + (is_text or self._are_names(body, margin, least=2))

    def _is_remark(self, body: list[Row], column: int) -> bool:
        """A column of names or notes. One with just two words in it may hold labels, and is refused."""
        cells = (row.cells[column] if column < len(row.cells) else "" for row in body)
        texts = list(takewhile(lambda c: c and self._label(c) is None and not _NUMBER.fullmatch(c), cells))
        return len(texts) == len(body) > 2 and len(set(texts)) != 2

    def _are_names(self, body: list[Row], column: int, least: int) -> bool:
        """All different, and with too many that are no label to be slips."""
        cells = [row.cells[column] for row in body]
        return len(set(cells)) == len(cells) and sum(self._label(cell) is None for cell in cells) >= least

    def _error(self, row: Row, column: int, cause: str) -> InputError:
        return InputError(
            f"row {row.number}, column {column + 1}: {cause}", Span(str(self._path), row.number)
        )


def _is_hashed(row: Row) -> bool:
    return row.cells[0].startswith("# ")


@lru_cache(maxsize=256)
def _label(cell: str, lettered: bool) -> int | None:
    """The 1, 0 or -1 that the cell stands for."""
    text = cell.lower()
    if spelled := _UNIT.fullmatch(text):
        return -int(spelled[2]) if spelled[1] in ("-", "−") else int(spelled[2])
    return TRUTH_WORDS.get(text, TRUTH_LETTERS.get(text) if lettered else None)
