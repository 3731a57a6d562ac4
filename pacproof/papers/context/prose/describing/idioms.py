"""Set phrases whose meaning is a formula of its own, such as "the average of ..."."""

import re
from collections.abc import Callable

from pacproof.papers.context.prose.words.senses import UNIT_INTERVAL
from pacproof.papers.math.api import filled, is_name, is_statement, letters
from pacproof.papers.math.syntax import (
    DOTS,
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Property,
    Relation,
    Says,
    Sub,
    children,
    conjunction,
)

# From the subject and the formulas at the pattern's marks, to what is said, if anything.
_Meaning = Callable[[Expr, list[Expr | None]], Expr | None]


def _event(subject: Expr, values: list[Expr | None]) -> Expr | None:
    is_event = isinstance(values[0], Bracket) and is_statement(values[0].inside)
    return _equals(subject, values) if is_event else None


def _named(subject: Expr, values: list[Expr | None]) -> Expr | None:
    """In "m is the mean E[X]" the noun only says what the term is."""
    return None if values[0] is None or is_name(values[0]) else _equals(subject, values)


def _equals(subject: Expr, values: list[Expr | None]) -> Expr | None:
    return values[0] and Relation((subject, values[0]), ("=",))


def _sum(subject: Expr, values: list[Expr | None]) -> Expr | None:
    return _equals(subject, [Operation("+", values[0].items)]) if isinstance(values[0], Listing) else None


def _mean(subject: Expr, values: list[Expr | None]) -> Expr | None:
    match values[0]:
        case Listing((Sub(_, Number("1")), *middle, Sub(_, count)) as terms) if DOTS in middle:
            return _equals(subject, [Operation(r"\frac", (Operation("+", terms), count))])
    return None


def _harmonic(subject: Expr, _: list[Expr | None]) -> Expr | None:
    is_own = isinstance(subject, Sub) and "j" not in letters(subject)
    return filled(r"A = \sum_{j=1}^{B} \frac{1}{j}", subject, children(subject)[1]) if is_own else None


def _average(subject: Expr, values: list[Expr | None]) -> Expr | None:
    count, interval, mean = values
    count = count.sides[0] if isinstance(count, Relation) else count
    return count and mean and Says(Property.AVERAGE, subject, (count, interval or UNIT_INTERVAL, mean))


def _total(subject: Expr, values: list[Expr | None]) -> Expr | None:
    average = _average(subject, values)
    if not isinstance(average, Says):
        return None
    share = Operation(r"\frac", (subject, average.details[0]))
    return conjunction(Says(Property.RANDOM, subject), Says(average.property, share, average.details))


_SUCCESSES = r"(?:heads|successes|ones) (?:in|among)"
_TRIALS = (
    r"([TS]\d+) (?:iid|independent) (?:[a-z]+ ){0,3}?(?:indicators |bits |bernoulli (?:[a-z]+ ){1,2}"
    r"|(?:coin )?(?:flips|tosses) (?:of a coin )?|(?:in|with values in|bounded in|taking values in) (T\d+) )"
    r"(?:with|of) (?:common )?(?:mean|expectation|bias|parameter) (T\d+)"
)
_IDIOMS: dict[str, _Meaning] = {
    r"(?:the )?(?:[a-z]+ )?event (T\d+)": _event,
    r"the (?:[a-z]+ )?(?:mean|average|error|risk|gap|probability|distance|norm|variance|value|constant"
    r"|maximum|minimum|supremum|integral|expectation|gradient|point|number|vector|matrix) (T\d+)": _named,
    r"(?:the (?:quantity|ratio|term|expression|sum|difference|product|set|vector|matrix)"
    r"|shorthand for) (T\d+)": _equals,
    r"(?:the )?sum of (T\d+)": _sum,
    r"the (?:(?:T\d+|[a-z])[ -]?th )?harmonic number": _harmonic,
    r"(?:the )?(?:empirical |sample )?(?:average|mean) of (T\d+)": _mean,
    rf"(?:the |an )?(?:(?:empirical |sample )?(?:average|mean) of|(?:fraction|frequency) of {_SUCCESSES})"
    rf" {_TRIALS}": _average,
    rf"(?:the |a )?(?:sum of|number of {_SUCCESSES}) {_TRIALS}": _total,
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
