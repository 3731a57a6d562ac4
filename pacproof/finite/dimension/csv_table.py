"""A finite class from a CSV file as spreadsheets save it: a row a concept, a column a point."""

import csv
import io
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from pacproof.finite.table import Table, column_names
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_text
from pacproof.runtime.limits import MAX_CONCEPTS, MAX_CSV_POINTS, require_at_most

_WORDS = {"true": "1", "false": "0", "yes": "1", "no": "0"}
_BIT = re.compile(r"([01])([.,]0*)?(e[+-]?0+)?")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?")
_HEADINGS_OF_NAMES = {"", "id", "index", "name", "concept", "hypothesis"}


@dataclass(frozen=True)
class _Row:
    number: int
    cells: list[str]  # without the empty ones at the end


def read_table(path: Path, header: bool | None = None) -> Table:
    """Unless `header` says so, the cells tell whether the first row names the points."""
    try:
        return _table(_rows(read_text(path), path), path, header)
    except InputError as error:
        raise InputError(error.message, error.span or Span(str(path))) from None


def _rows(text: str, path: Path) -> list[_Row]:
    last_lines = text.rstrip().rsplit("\n", 20)[-20:]
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in last_lines))
    if not any(delimiter in line for line in last_lines) and _BIT.match(last_lines[-1].strip()):
        delimiter = " "
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith("# "):
                rows.append(_Row(reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}", Span(str(path), reader.line_num)) from None
    return rows


def _table(rows: list[_Row], path: Path, header: bool | None) -> Table:
    heading, body = _heading_and_body(rows, header)
    if not body:
        raise InputError("no concepts: the file needs rows of zeros and ones")
    model = heading or body[0]
    first, width = _first_point(heading, body), len(model.cells)
    require_at_most(MAX_CSV_POINTS, width - first, "the number of columns")
    require_at_most(MAX_CONCEPTS, len(body), "the number of rows")
    concepts = set()
    for row in body:
        if len(row.cells) != width:
            cause = f"this row has {len(row.cells)} cell{'s' * (len(row.cells) > 1)}, "
            cause += f"but row {model.number} has {width}"
            raise _error(path, row, min(len(row.cells), width), cause)
        bits = [_bit(cell) for cell in row.cells[first:]]
        if "" in bits:
            column = first + bits.index("")
            found = repr(row.cells[column][:40]) if row.cells[column] else "an empty cell"
            advice = "; if this row names the points, add --header" if row is model else ""
            raise _error(path, row, column, f"{found} is not 0 or 1{advice}")
        concepts.add(int("".join(reversed(bits)), 2))
    names = heading.cells[first:] if heading else column_names(width - first)
    return Table(path.name, tuple(names), tuple(sorted(concepts)))


def _heading_and_body(rows: list[_Row], header: bool | None) -> tuple[_Row | None, list[_Row]]:
    """Titles are dropped: rows of text at the top that are narrower than the table."""
    widest = max((len(row.cells) for row in rows[-3:]), default=0)
    start = 0
    while start + 1 < len(rows) and _is_title(rows[start], rows[start + 1], widest):
        start += 1
    if rows and (_names_points(rows[start]) if header is None else header):
        return rows[start], rows[start + 1 :]
    return None, rows[start:]


def _is_title(row: _Row, below: _Row, width: int) -> bool:
    filled = list(filter(None, row.cells))
    if any(_bit(cell) or _NUMBER.fullmatch(cell) for cell in filled[:1]) or any(map(_bit, filled)):
        return False
    if not any(map(_bit, below.cells)) and not all(map(_NUMBER.fullmatch, below.cells)):
        return len(filled) < max(width, 2)
    return len(filled) == 1 < width and len(row.cells) < width


def _names_points(row: _Row) -> bool:
    """Names, or rising numbers such as 0, 1, 2, 3. A row of bits with one slip in it is neither."""
    cells = row.cells[1:] if row.cells[0].lower() in _HEADINGS_OF_NAMES and row.cells[1:] else row.cells
    others = [cell for cell in cells if not _bit(cell)]
    if not all(map(_NUMBER.fullmatch, cells)):
        return len(others) == len(cells)
    numbers = [float(cell) for cell in cells]
    if len(others) == len(cells):
        return len(set(numbers)) == len(numbers) > 1
    slips = len(others) + (len(cells) < len(row.cells))
    return slips > 1 and all(a < b for a, b in pairwise(numbers))


def _first_point(heading: _Row | None, body: list[_Row]) -> int:
    """The index of the first column of labels, after an empty margin and the concepts' names."""
    rows = [heading, *body] if heading else body
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    firsts = [row.cells[margin] for row in body]
    if len(body[0].cells) == margin + 1:
        return margin
    if heading and heading.cells[margin].lower() in _HEADINGS_OF_NAMES:
        return margin + (len(set(firsts)) == len(firsts))
    return margin + (len(set(firsts)) > 1 and not any(_bit(x) or _NUMBER.fullmatch(x) for x in firsts))


@lru_cache(maxsize=256)
def _bit(cell: str) -> str:
    """The digit that the cell stands for, or nothing."""
    spelled = _BIT.fullmatch(cell.lower())
    return spelled[1] if spelled else _WORDS.get(cell.lower(), "")


def _error(path: Path, row: _Row, column: int, cause: str) -> InputError:
    return InputError(f"row {row.number}, column {column + 1}: {cause}", Span(str(path), row.number))
