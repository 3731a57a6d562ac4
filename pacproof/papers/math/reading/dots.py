"""Sums, products and lists that are written with dots: the general term, and its first and last index."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import prod

from pacproof.papers.math.binders import free_symbols, head, is_name, letters
from pacproof.papers.math.syntax import (
    DOTS,
    INFINITY,
    Bracket,
    Expr,
    Juxtaposed,
    Number,
    Operation,
    Operator,
    Relation,
    Sub,
    Sup,
    Symbol,
    children,
    operands,
    rebuilt,
    replaced,
    unbracketed,
    unsigned,
)

_ONE = Number("1")
_HOLE = Symbol("")
_MOST_DIGITS = 20
_MOST_SHOWN = 12  # terms before the dots


@dataclass(frozen=True)
class Run:
    """`term` for `index` from `first` to `last`. It stands for the items from `start` up to `end`."""

    term: Expr
    index: Symbol
    first: Expr
    last: Expr
    start: int
    end: int

    def next_term(self) -> Expr:
        def moved(node: Expr, *, is_tight: bool) -> Expr:
            if node == self.index:
                return Bracket("(", _moved(node, 1), ")") if is_tight else _moved(node, 1)
            return rebuilt(node, lambda part: moved(part, is_tight=not isinstance(node, Sub | Bracket)))

        return moved(self.term, is_tight=True)

    def under(self, operator: str) -> Expr:
        return Operator(operator, self.term, Relation((self.index, self.first), ("=",)), self.last)


def _split(node: Expr) -> tuple[tuple[Expr, ...], int]:
    """The summands that are no whole numbers, and the total of those that are."""
    others, offset = [], 0
    for term in operands(unbracketed(node), "+"):
        if isinstance(number := unsigned(term), Number) and number.text.isdigit():
            offset += int(number.text) * (1 if number is term else -1)
        else:
            others.append(term)
    return tuple(others), offset


def _moved(node: Expr, by: int) -> Expr:
    others, offset = _split(node)
    size = Number(str(abs(offset + by)))
    terms = (*others, size if offset + by >= 0 else Operation("-", (size,)))
    terms = others if others and offset + by == 0 else terms
    return terms[0] if len(terms) == 1 else Operation("+", terms)


def _difference(first: Expr, second: Expr) -> int | None:
    (others, offset), (same, later) = _split(first), _split(second)
    return later - offset if others == same else None


def _falls(first: Expr, last: Expr) -> bool:
    """Letters are taken to be large, so a run falls from n to 1, and from n to n - k."""
    if (difference := _difference(first, last)) is not None:
        return difference < 0
    before, after = _split(first)[0], _split(last)[0]
    gained = [term for term in after if term not in before and unsigned(term) is term]
    return not gained and not any(term not in after and unsigned(term) is not term for term in before)


def _is_count(node: Expr) -> bool:
    others, _ = _split(node)
    return all(is_name(unsigned(term)) for term in others)


def _shape(
    first: Expr, last: Expr, pairs: list[tuple[Expr, Expr]], *, is_script: bool = False
) -> Expr | None:
    """The last term with a hole wherever the first differs from it. The differing parts go to `pairs`."""
    if first == last:
        return last
    ends = unbracketed(first), unbracketed(last)
    is_same_family = all(isinstance(end, Sub) for end in ends) and head(ends[0]) == head(ends[1])
    is_moved = any(isinstance(unbracketed(n), Operation) and _split(n)[0] for n in (first, last))
    if (
        not is_same_family
        and (is_script or (_is_count(first) and _is_count(last)))
        and not (is_moved and len(children(first)) == len(children(last)) and not is_script)
    ):
        pairs.append((unbracketed(first), unbracketed(last)))
        return Bracket("(", _HOLE, ")") if isinstance(last, Bracket) else _HOLE
    if isinstance(last, Sup) and not isinstance(first, Sup) and first in (last.base, _ONE):
        first = Sup(last.base, _ONE if first == last.base else Number("0"))
    if isinstance(last, Operation) and last.sign in (r"\frac", "/") and first == last.operands[0]:
        first = Operation(last.sign, (first, _ONE))
    if rebuilt(first, lambda _: _HOLE) != rebuilt(last, lambda _: _HOLE) or not children(last):
        return None
    shapes = {}
    for number, (a, b) in enumerate(zip(children(first), children(last), strict=True)):
        is_index = isinstance(last, Sub | Sup) and number == 1 and not isinstance(b, Operator)
        is_whole = is_index and (not children(b) or _is_count(b) or not children(a))
        if (shape := _shape(a, b, pairs, is_script=is_whole)) is None:
            return None
        shapes[id(b)] = shape
    return rebuilt(last, lambda child: shapes[id(child)])


def _filled(shape: Expr, values: list[Expr]) -> Expr:
    def fill(node: Expr, *, is_tight: bool) -> Expr:
        if node is _HOLE:
            value = values.pop(0)
            return Bracket("(", value, ")") if is_tight and isinstance(value, Operation) else value
        script = children(node)[1] if isinstance(node, Sub | Sup) else None
        return rebuilt(node, lambda c: fill(c, is_tight=c is not script and not isinstance(node, Bracket)))

    return fill(shape, is_tight=True)


def _position(item: Expr, last: Expr, shape: Expr, pairs: list[tuple[Expr, Expr]]) -> int | None:
    """How many places the item stands after the one that gave the pairs, if it has the same shape."""
    own: list[tuple[Expr, Expr]] = []
    found = _shape(item, last, own)
    if found is None or unbracketed(found) != unbracketed(shape) or len(own) != len(pairs):
        return None
    steps = {_difference(a, b) for (a, _), (b, _) in zip(pairs, own, strict=True)}
    return steps.pop() if len(steps) == 1 else None


def find_run(parts: Sequence[Expr]) -> Run | None:
    """The run that the first dots stand in, if the terms around them leave no doubt of it."""
    at = next((n for n, part in enumerate(parts) if unsigned(part) == DOTS), 0)
    return (_run_of_values(parts, at) or _run_of_shapes(parts, at) or _geometric(parts, at)) if at else None


def _fresh_index(parts: Sequence[Expr]) -> Symbol:
    taken = frozenset().union(*map(letters, parts))
    return Symbol(next(letter for letter in (*"ijklrsuv", r"\mathit{i}") if letter not in taken))


def _value(node: Expr, count: int | None = None) -> Fraction | None:
    """Of small arithmetic, in which any letter is the count."""
    if isinstance(node, Number):
        return Fraction(node.text) if len(node.text) < _MOST_DIGITS else None
    if isinstance(node, Symbol):
        return None if count is None else Fraction(count)
    values = [value for child in children(node) if (value := _value(child, count)) is not None]
    if len(values) < len(children(node)) or any(len(str(value)) > _MOST_DIGITS for value in values):
        return None
    match node, values:
        case Bracket("("), [inside]:
            return inside
        case Operation("+"), _:
            return sum(values, Fraction(0))
        case Operation("-"), [inside]:
            return -inside
        case Juxtaposed() | Operation(r"\cdot" | r"\times"), _:
            return prod(values, start=Fraction(1))
        case Operation("/" | r"\frac"), [top, bottom] if bottom:
            return top / bottom
        case Sup(), [base, power] if base and power.denominator == 1 and abs(power) < _MOST_DIGITS:
            return base**power.numerator
    return None


def _run_of_values(parts: Sequence[Expr], at: int) -> Run | None:
    r"""`1 + 3 + \dots + (2n - 1)`: the last term is the general one, if it gives all the numbers before."""
    if at < 2 or at + 1 == len(parts) or len(names := free_symbols(last := parts[at + 1])) != 1:
        return None
    (count,), shown = names, [_value(part) for part in parts[: min(at, _MOST_SHOWN)]]
    if None in shown or _is_count(last) or len(set(shown)) < len(shown):
        return None
    for first in range(4):
        if shown == [_value(last, first + place) for place in range(at)]:
            index = _fresh_index(parts)
            return Run(replaced(last, count, index), index, Number(str(first)), count, 0, at + 2)
    return None


def _geometric(parts: Sequence[Expr], at: int) -> Run | None:
    r"""`1 + 1/2 + 1/4 + \dots`."""
    shown = [value for part in parts[:at] if (value := _value(part))]
    ratios = {later / value for value, later in pairwise(shown)}
    if not 3 <= len(shown) == at == len(parts) - 1 or len(ratios) > 1 or not 0 < (ratio := ratios.pop()) < 1:
        return None
    index, base = _fresh_index(parts), Operation("/", tuple(Number(str(n)) for n in ratio.as_integer_ratio()))
    term = Operation(r"\cdot", (parts[0], Sup(Bracket("(", base, ")"), index)))
    return Run(term, index, Number("0"), INFINITY, 0, at + 1)


def _run_of_shapes(parts: Sequence[Expr], at: int) -> Run | None:
    is_endless = at == len(parts) - 1
    if at < 1 + is_endless:
        return None
    known = at - 1 - is_endless
    last, pairs = parts[known + 1 + (not is_endless)], list[tuple[Expr, Expr]]()
    shape = _shape(parts[known], last, pairs)
    if shape is None or not pairs:
        return None
    (low, high), start = pairs[0], known
    offsets = [_difference(low, a) for a, _ in pairs]
    if None in offsets or offsets != [_difference(high, b) for _, b in pairs]:
        return None
    falls = _falls(low, high)
    step = -1 if falls else 1
    while start and (position := _position(parts[start - 1], last, shape, pairs)) is not None:
        if position != (start - 1 - known) * step:
            return None
        start -= 1
    if (
        start
        and _is_count(parts[start - 1])
        and not letters(parts[start - 1])
        and unbracketed(shape) is _HOLE
    ):
        return None
    if is_endless and (falls or _difference(low, high) != 1):
        return None
    end, extra = at + 1 + (not is_endless), 0
    while end < len(parts) and _continues(parts[known], parts[end], shape, high, (extra + 1) * step):
        end, extra = end + 1, extra + 1
    index = _fresh_index(parts[start:end])
    term = _filled(shape, [_moved(index, offset or 0) for offset in offsets])
    ends = _moved(low, (start - known) * step), INFINITY if is_endless else _moved(high, extra * step)
    return Run(term, index, ends[falls], ends[not falls], start, end)


def _continues(first: Expr, item: Expr, shape: Expr, high: Expr, places: int) -> bool:
    pairs: list[tuple[Expr, Expr]] = []
    found = _shape(first, item, pairs)
    is_alike = found is not None and unbracketed(found) == unbracketed(shape)
    return is_alike and bool(pairs) and _difference(high, pairs[0][1]) == places
