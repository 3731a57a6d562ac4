"""The cells of a CSV file, as spreadsheets, pandas and R save it."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_bytes

TRUTH_WORDS = {"true": 1, "false": 0, "yes": 1, "no": 0}
TRUTH_LETTERS = {"t": 1, "f": 0, "y": 1, "n": 0}
HEADINGS_OF_ROW_NAMES = {"", "id", "index", "name", "unnamed: 0", "#"}

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
# Where several could be the delimiter, the first is: commas may be decimal, and spaces may be padding.
_DELIMITERS = ["\t", ";", "|", ",", " "]


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]  # without the empty ones at the end


def read_rows(path: Path) -> tuple[list[Row], str]:
    """The rows that are not empty, and the delimiter."""
    readings = from_bytes(read_bytes(path), cp_isolation=_ENCODINGS, threshold=1)
    # In a table of numbers there is too little text for the library's ranking to prefer valid UTF-8.
    decoded = next((one for one in readings if one.encoding == "utf_8"), readings.best())
    if decoded is None:
        raise InputError("the file is not text; save it as CSV in UTF-8", Span(str(path)))
    lines = io.StringIO(str(decoded).removeprefix("\ufeff"), newline=None).readlines()
    # Titles come first, so the last rows show the table's own delimiter.
    sample = "".join([line.strip("\n ") for line in lines if line.strip() and line[0] != "#"][-2:])
    sniffer = csv.Sniffer()
    sniffer.preferred = _DELIMITERS
    try:
        delimiter = sniffer.sniff(sample[:2000], "".join(_DELIMITERS)).delimiter
    except csv.Error:  # one column
        delimiter = ","
    reader, rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), []
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            rows += [Row(reader.line_num, cells)] if cells else []
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}", Span(str(path), reader.line_num)) from None
    return rows, delimiter
