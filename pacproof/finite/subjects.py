"""Reading what a user asks about: a class by name, a file or a formula, and eps and delta."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from pacproof.classes.catalog import parse_name
from pacproof.classes.exact.conditions import formula_encoding
from pacproof.finite.dimension.csv_table import read_table
from pacproof.finite.dimension.own_class import OwnClass
from pacproof.finite.dimension.search import Subject
from pacproof.finite.grids import named_class
from pacproof.language.formulas import parse_term
from pacproof.runtime.errors import InputError
from pacproof.runtime.user_code import anchored

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


def read_subject(
    text: str | Path,
    *,
    point: Sequence[str] = (),
    givens: Sequence[str] = (),
    integers: Sequence[str] = (),
    header: bool | None = None,
    base: Path = Path(),
) -> Subject:
    """With `point` it is a formula. A path, or text with a table's suffix, is a file found from `base`."""
    if point:
        return formula_encoding(str(text), point, givens, integers)
    if givens or integers:
        raise InputError("givens and integers belong to a formula, which needs --point")
    if isinstance(text, str) and ":" in text and not text.lower().endswith(_TABLE_SUFFIXES):
        return OwnClass(text, anchored(text, base))
    if str(text).lower().endswith((".xlsx", ".xls", ".ods")):
        raise InputError(f"{text} is a workbook; save the sheet as CSV")
    if isinstance(text, Path) or text.lower().endswith(_TABLE_SUFFIXES) or text.startswith(("/", "./")):
        return read_table(base / text, header)
    return named_class(*parse_name(text))


def probability(name: str, given: Fraction | float | str) -> Fraction:
    """A number such as 0.1 or "1/3", taken as it is written."""
    term = parse_term(str(given), where=name)
    if term.op != "num" or not 0 < term.value < 1:
        raise InputError(f"{name} must be a decimal or a fraction between 0 and 1, not {given}")
    return term.value
