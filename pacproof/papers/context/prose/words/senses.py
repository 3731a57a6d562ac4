"""What the words of the lexicon say of a subject, given the values that stand among them."""

from collections.abc import Callable
from typing import TypeAlias

from pacproof.papers.context.names import indices, is_name, replaced
from pacproof.papers.math.api import PAST, filled, for_each, head, letters, members, of_each
from pacproof.papers.math.reading.notation import is_capital
from pacproof.papers.math.syntax import (
    DOTS,
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Operator,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    items,
)
from pacproof.papers.math.syntax import Property as P

Values: TypeAlias = tuple[Expr, ...]
# None if the words cannot be read of this subject.
Meaning: TypeAlias = Callable[[Expr, Values], list[Expr] | None]

ZERO, ONE = Number("0"), Number("1")
UNIT_INTERVAL = Bracket("[", Listing((ZERO, ONE)), "]")
_COUNTERS = frozenset("bdijklmnprstBDHKMNT")
_PARAMETERS = {*"dijkmnstHKLNT", r"\delta", r"\varepsilon", r"\eta", r"\lambda", r"\alpha", r"\gamma"}


def says(*properties: P, values: Values = ()) -> Meaning:
    """The last of the properties takes the values."""
    return lambda subject, found: [
        Says(each, subject, (values or found) if each is properties[-1] else ()) for each in properties
    ]


def states(*templates: str) -> Meaning:
    return lambda subject, values: [of_each(template, subject, *values) for template in templates]


def both(*meanings: Meaning) -> Meaning:
    def meaning(subject: Expr, values: Values) -> list[Expr] | None:
        said = [each(subject, values) for each in meanings]
        return None if None in said else [formula for part in said for formula in part or ()]

    return meaning


def just(property: P) -> Meaning:
    """Whatever the values are."""
    return lambda subject, _: [Says(property, subject)]


def compares(sign: str, bound: Expr | None = None) -> Meaning:
    return lambda subject, values: [Relation((subject, bound or values[0]), (sign,))]


def between(sign: str) -> Meaning:
    return lambda subject, values: [Relation((values[0], subject, values[1]), (sign, sign))]


def matrix_if_capital(subject: Expr, _: Values) -> list[Expr]:
    return [Says(P.MATRIX, subject)] * all(is_name(x) and is_capital(head(x) or "") for x in items(subject))


def of_pair(template: str) -> Meaning:
    def meaning(subject: Expr, values: Values) -> list[Expr] | None:
        pair = items(subject)
        return [filled(template, *pair)] if len(pair) == 2 and DOTS not in pair else None

    return meaning


def counts(subject: Expr, values: Values) -> list[Expr]:
    """ "Iteration t" is a whole number, and "the iteration $x_{t+1} = ...$" is not."""
    is_counter = all(isinstance(item, Symbol) and item.letter in _COUNTERS for item in items(subject))
    return [Says(P.INTEGER, subject)] * is_counter


def two_valued(subject: Expr, values: Values) -> list[Expr]:
    return [Says(P.VALUES_IN, subject, (Bracket(r"\{", Listing(values), r"\}"),))]


def two_point(subject: Expr, values: Values) -> list[Expr]:
    """The values are the first outcome, its probability and the other outcome."""
    first, chance, second = values
    if (first, second) == (ONE, ZERO):
        return [Says(P.BERNOULLI, subject, (chance,))]
    return [
        Says(P.RANDOM, subject),
        *two_valued(subject, (first, second)),
        of_each(r"\Pr[F = A] = B", subject, first, chance),
    ]


def equally_likely(subject: Expr, values: Values) -> list[Expr]:
    first = values[0]
    is_signed = isinstance(first, Operation) and first.sign == r"\pm" and len(first.operands) == 1
    if is_signed and isinstance(first, Operation):
        values = (Operation("-", first.operands), *first.operands)
    whole = values[0] if len(values) == 1 else Bracket(r"\{", Listing(values), r"\}")
    return [Says(P.UNIFORM, subject, (whole,))]


def member(subject: Expr, values: Values) -> list[Expr] | None:
    """In "linear in x", x is no set."""
    name = (head(values[0]) or "X").replace(r"\mathbf", "").strip("\\{")
    is_set = not name[0].islower() or name.startswith("math")
    return [Relation((subject, values[0]), (r"\in",))] if is_set else None


def interval(subject: Expr, values: Values) -> list[Expr] | None:
    is_interval = isinstance(values[0], Bracket) and len(items(values[0].inside)) == 2
    return member(subject, values) if is_interval else None


def optimum_at(property: P) -> Meaning:
    return lambda subject, values: [Says(property, values[-1], (subject, *values[:-1]))]


def sums_to(subject: Expr, values: Values) -> list[Expr] | None:
    is_list = isinstance(subject, Listing)
    return [Relation((Operation("+", items(subject)), values[0]), ("=",))] if is_list else None


def lipschitz(subject: Expr, values: Values) -> list[Expr]:
    if isinstance(subject, Operator) and subject.name == r"\nabla":
        return [Says(P.SMOOTH, subject.body, values)]
    return [Says(P.LIPSCHITZ, subject, values)]


def subgaussian(subject: Expr, values: Values) -> list[Expr]:
    """A parameter that is written as a square is the variance proxy."""
    scale = values[0]
    is_square = isinstance(scale, Sup) and scale.exponent == Number("2")
    return [Says(P.SUBGAUSSIAN, subject, (scale.base if is_square and isinstance(scale, Sup) else scale,))]


def has_proxy(subject: Expr, values: Values) -> list[Expr]:
    is_square = isinstance(values[0], Sup) and values[0].exponent == Number("2")
    return subgaussian(subject, values if is_square else (filled(r"\sqrt{A}", values[0]),))


def unbiased(subject: Expr, values: Values) -> list[Expr] | None:
    """An estimate of something at an iterate is unbiased only given the past."""
    return (
        None
        if indices(values[0]) - indices(subject) or _has_iterate(values[0])
        else [Says(P.HAS_MEAN, subject, values)]
    )


def _has_iterate(value: Expr) -> bool:
    return not is_name(value) and any(name.endswith("_") for name in letters(value))


def independent_of(subject: Expr, values: Values) -> list[Expr] | None:
    """A constant that is "independent of n" does not vary with n, and neither is random."""
    is_parameter = all(isinstance(item, Symbol) and item.letter in _PARAMETERS for item in items(values[0]))
    is_parameter &= not (head(subject) in tuple("MUVWXYZ") and head(values[0]) in tuple("HLN"))
    return None if is_parameter or head(subject) in ("c", "C") else [Says(P.INDEPENDENT_OF, subject, values)]


def known_before(subject: Expr, values: Values) -> list[Expr] | None:
    """With no round named, it is that of the subject's own index."""
    term = members(subject)[0][0]
    time = values[0] if values else items(term.index)[0] if isinstance(term, Sub) else None
    return [Says(P.MEASURABLE, subject, (Sub(PAST, time),))] if isinstance(time, Symbol) else None


def spectrum(subject: Expr, values: Values) -> list[Expr] | None:
    ends = items(values[0].inside) if isinstance(values[0], Bracket) else values
    template = r"\forall x : A \cdot \|x\|^2 \le x^\top F x \le B \cdot \|x\|^2"
    return [of_each(template, subject, *ends)] if len(ends) == 2 else None


def bounds(sign: str) -> Meaning:
    return lambda subject, values: [of_each(f"F {sign} A", values[0], subject)]


def probabilities(subject: Expr, values: Values) -> list[Expr] | None:
    """`p_1, ..., p_K`, or the coordinates of a vector over some indices."""
    if isinstance(subject, Listing) and DOTS in subject.items:
        return [Says(P.NONNEGATIVE, subject), *(sums_to(subject, (ONE,)) or ())]
    return [Says(P.DISTRIBUTION, subject, values)] if values else None


def alike(subject: Expr, values: Values) -> list[Expr] | None:
    """Two things have one distribution."""
    pair = (*items(subject), *values)
    return [Says(P.COPIES_OF, pair[0], pair[1:])] if len(pair) == 2 and DOTS not in pair else None


def symmetric(subject: Expr, values: Values) -> list[Expr] | None:
    return alike(subject, (Operation("-", (subject,)),))


def martingale(sign: str, *, of_differences: bool = False) -> Meaning:
    """The values are the filtration. Differences start at their own first index."""

    def meaning(subject: Expr, values: Values) -> list[Expr] | None:
        (term, index, condition), *others = members(subject)
        known, time, _ = members(values[0])[0]
        index = index or (term.index if isinstance(term, Sub) and isinstance(term.index, Symbol) else None)
        time = time or (known.index if isinstance(known, Sub) and isinstance(known.index, Symbol) else None)
        if others or index is None or time is None or not isinstance(term, Sub) or not isinstance(known, Sub):
            return None
        if of_differences:
            before = Sub(known.base, filled("A - 1", index))
            said = filled(r"\mathbb{E}[A \mid B] = 0", term, before)
        else:
            following = Sub(term.base, filled("A + 1", index))
            said = filled(
                rf"\mathbb{{E}}[A \mid B] {sign} C", following, replaced(known, {time: index}), term
            )
        return [Says(P.ADAPTED, subject, values), for_each(index, condition, said)]

    return meaning
