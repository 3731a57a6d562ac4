"""Set phrases whose meaning is a formula of its own, such as "the event that ..."."""

import re
from collections.abc import Callable
from functools import cache

from pacproof.papers.context.prose.lexicon import UNIT_INTERVAL
from pacproof.papers.math.api import parse_formula
from pacproof.papers.math.syntax import (
    DOTS,
    Expr,
    Listing,
    Number,
    Operation,
    Property,
    Relation,
    Says,
    Sub,
    Symbol,
    rebuilt,
)
from pacproof.papers.tex.tokens import tokenize

# From the subject and the formulas at the pattern's marks, to what is said, if anything.
_Meaning = Callable[[Expr, list[Expr | None]], Expr | None]


@cache
def _template(text: str) -> Expr:
    return parse_formula(list(tokenize(text, "")))


def _filled(node: Expr, value: Expr) -> Expr:
    return value if node == Symbol("x") else rebuilt(node, lambda part: _filled(part, value))


def _event(subject: Expr, values: list[Expr | None]) -> Expr | None:
    return values[0] and Says(Property.EVENT, subject, (values[0],))


def _indicator(subject: Expr, values: list[Expr | None]) -> Expr | None:
    return values[0] and Relation((subject, _filled(_template(r"\mathbb{1}[x]"), values[0])), ("=",))


def _equals(subject: Expr, values: list[Expr | None]) -> Expr | None:
    return values[0] and Relation((subject, values[0]), ("=",))


def _sum(subject: Expr, values: list[Expr | None]) -> Expr | None:
    return _equals(subject, [Operation("+", values[0].items)]) if isinstance(values[0], Listing) else None


def _mean(subject: Expr, values: list[Expr | None]) -> Expr | None:
    match values[0]:
        case Listing((Sub(_, Number("1")), *middle, Sub(_, count)) as terms) if DOTS in middle:
            return _equals(subject, [Operation(r"\frac", (Operation("+", terms), count))])
    return None


def _average(subject: Expr, values: list[Expr | None]) -> Expr | None:
    count, interval, mean = values
    count = count.sides[0] if isinstance(count, Relation) else count
    return count and mean and Says(Property.AVERAGE, subject, (count, interval or UNIT_INTERVAL, mean))


_IDIOMS: dict[str, _Meaning] = {
    r"(?:the )?(?:[a-z]+ )?event (?:that |where )?(S\d+)(?: holds)?": _event,
    r"(?:the |an )?indicator(?: random)?(?: variable)? (?:of |for )?"
    r"(?:the event )?(?:that )?(S\d+)": _indicator,
    r"(?:the (?:quantity|ratio|term|expression|sum|difference|product|set|vector|matrix)"
    r"|shorthand for) (T\d+)": _equals,
    r"(?:the )?sum of (T\d+)": _sum,
    r"(?:the )?(?:empirical |sample )?(?:average|mean) of (T\d+)": _mean,
    r"(?:the |an )?(?:empirical |sample )?(?:average|mean) of ([TS]\d+) iid (?:[a-z]+ ){0,3}?"
    r"(?:indicators |bits |(?:in|with values in|bounded in) (T\d+) )"
    r"(?:with|of) (?:mean|expectation) (T\d+)": _average,
}


def read_idiom(words: str, subject: Expr, formula: Callable[[str], Expr | None]) -> Expr | None:
    """What the words say of the subject, if they are one of these phrases as a whole."""
    for pattern, meaning in _IDIOMS.items():
        if found := re.fullmatch(pattern, words):
            values = [formula(mark) if mark else None for mark in found.groups()]
            return (
                meaning(subject, values) if sum(map(bool, values)) == sum(map(bool, found.groups())) else None
            )
    return None
