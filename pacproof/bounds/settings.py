"""Values for parameters, as typed: `eps=0.1`, a list `eps=0.1,0.05`, or a range `d=1..10`."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from pacproof.language.formulas import parse_term
from pacproof.language.names import canonical
from pacproof.logic.term import Term, num
from pacproof.logic.values import value
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_BOUND_ROWS

Number: TypeAlias = int | float | Fraction | str

_RANGE = re.compile(r"(?P<first>.+?)\.\.(?P<last>[^:]+)(:(?P<times>[x×*])?(?P<step>.+))?")
_LIST_COMMA = re.compile(r",(?![^()]*\))")
_COMMA_IN_A_NUMBER = re.compile(r"0,\d+|\d+,0\d+|\d{1,3}(,\d{3})+")


def constant(name: str, number: Number) -> Term:
    """A number or a formula without variables. A float counts as the decimal that it prints as."""
    term = parse_term(str(number), where=name)
    if term.free:
        raise InputError(f"{name} needs a number, not {number}")
    try:
        exact = value(term)
    except ArithmeticError as error:
        raise InputError(f"{name} needs a number, but {error}") from None
    return num(exact) if isinstance(exact, Fraction) else term


def rational(name: str, number: Number) -> Fraction:
    if (term := constant(name, number)).op != "num":
        raise InputError(f"{name} needs a decimal or a fraction, not {number}")
    return term.value


def read_settings(arguments: Iterable[str]) -> list[dict[str, Term]]:
    """Every combination of the values, with the last key varying fastest."""
    columns: dict[str, list[Term]] = {}
    for argument in arguments:
        key, _, text = (part.strip() for part in argument.partition("="))
        if not key or not text:
            raise InputError(f"{argument!r} is not a setting: write key=value, with no spaces")
        if canonical(key) in columns:
            raise InputError(f"{key} is set twice; for several values write {key}=A,B")
        columns[canonical(key)] = _values(key, text)
    _limit_rows(math.prod(map(len, columns.values())))
    return [dict(zip(columns, row, strict=True)) for row in product(*columns.values())]


def _values(key: str, text: str) -> list[Term]:
    if _COMMA_IN_A_NUMBER.fullmatch(text):
        raise InputError(
            f"{key}={text} could be one number or a list: write a number with a decimal point and "
            "no commas, or end the list with a comma"
        )
    if span := _RANGE.fullmatch(text):
        return list(map(num, _range(key, span)))
    return [constant(key, part) for part in _LIST_COMMA.split(text.removesuffix(","))]


def _range(key: str, span: re.Match[str]) -> list[Fraction]:
    first, last, step = (rational(key, span[part] or 1) for part in ("first", "last", "step"))
    if not span["step"] and (first.denominator, last.denominator) != (1, 1):
        raise InputError(f"the range of {key} needs a step: add :0.01 to add it, or :x10 to multiply")
    if last < first or not (step > 1 and first > 0 if span["times"] else step > 0):
        raise InputError(f"the range {key}={span[0]} must rise from its first value to its last")
    values = []
    while first <= last:
        values.append(first)
        _limit_rows(len(values))
        first = first * step if span["times"] else first + step
    return values


def _limit_rows(count: int) -> None:
    if count > MAX_BOUND_ROWS:
        raise InputError(f"the table has more rows than the limit of {MAX_BOUND_ROWS:,}")
