"""Sums, products and lists that are written with dots: the general term, and its first and last index."""

from collections.abc import Sequence
from dataclasses import dataclass

from pacproof.papers.math.binders import is_name, letters
from pacproof.papers.math.syntax import (
    DOTS,
    INFINITY,
    Bracket,
    Expr,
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
    unbracketed,
    unsigned,
)

_ONE = Number("1")
_HOLE = Symbol("")


@dataclass(frozen=True)
class Run:
    """`term` for `index` from `first` to `last`. It stands for the items from `start` up to `end`."""

    term: Expr
    index: Symbol
    first: Expr
    last: Expr
    start: int
    end: int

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


def _is_count(node: Expr) -> bool:
    others, _ = _split(node)
    return all(is_name(unsigned(term)) for term in others)


def _shape(
    first: Expr, last: Expr, pairs: list[tuple[Expr, Expr]], *, is_script: bool = False
) -> Expr | None:
    """The last term with a hole wherever the first differs from it. The differing parts go to `pairs`."""
    if first == last:
        return last
    is_same_family = isinstance(first, Sub) and isinstance(last, Sub) and first.base == last.base
    is_moved = any(isinstance(unbracketed(n), Operation) and _split(n)[0] for n in (first, last))
    if (
        not is_same_family
        and (is_script or (_is_count(first) and _is_count(last)))
        and not (is_moved and len(children(first)) == len(children(last)) and not is_script)
    ):
        pairs.append((unbracketed(first), unbracketed(last)))
        return Bracket("(", _HOLE, ")") if isinstance(last, Bracket) and is_script else _HOLE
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
    if _shape(item, last, own) != shape or len(own) != len(pairs):
        return None
    steps = {_difference(a, b) for (a, _), (b, _) in zip(pairs, own, strict=True)}
    return steps.pop() if len(steps) == 1 else None


def find_run(parts: Sequence[Expr]) -> Run | None:
    """The run that the first dots stand in, if the terms around them leave no doubt of it."""
    at = next((n for n, part in enumerate(parts) if unsigned(part) == DOTS), 0)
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
    falls = (_difference(low, high) or 0) < 0 or bool(_split(low)[0] and not _split(high)[0])
    step = -1 if falls else 1
    while start and (position := _position(parts[start - 1], last, shape, pairs)) is not None:
        if position != (start - 1 - known) * step:
            return None
        start -= 1
    if start and _is_count(parts[start - 1]) and not letters(parts[start - 1]) and shape is _HOLE:
        return None
    if is_endless and (falls or _difference(low, high) != 1):
        return None
    end, extra = at + 1 + (not is_endless), 0
    while end < len(parts) and _continues(parts[known], parts[end], shape, high, (extra + 1) * step):
        end, extra = end + 1, extra + 1
    taken = frozenset().union(*map(letters, parts))
    index = Symbol(next(letter for letter in (*"ijklrsuv", r"\iota") if letter not in taken))
    term = _filled(shape, [_moved(index, offset or 0) for offset in offsets])
    ends = _moved(low, (start - known) * step), INFINITY if is_endless else _moved(high, extra * step)
    return Run(term, index, ends[falls], ends[not falls], start, end)


def _continues(first: Expr, item: Expr, shape: Expr, high: Expr, places: int) -> bool:
    pairs: list[tuple[Expr, Expr]] = []
    return _shape(first, item, pairs) == shape and bool(pairs) and _difference(high, pairs[0][1]) == places
