"""What a proof over the reals would take for granted, where the paper says otherwise.

Each is added to the claim as a part that nothing proves, so the step is unknown and says what it needs.
"""

from collections.abc import Iterator

from pacproof.logic.term import Term
from pacproof.logic.types import function
from pacproof.papers.math.binders import head, letters
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.syntax import INFINITY, Bracket, Expr, Operation, Relation, items, walk


def provisos(cx: Context, claim: Expr, term: Term) -> Iterator[Term]:
    if any(sort == function("matrix", "real") for _, sort in cx.names.coercions & term.free):
        yield cx.names.unknown((r"\text{each operand is a real number}",), [], "bool")
    if not (cancelled := _cancelled(claim)):
        return
    for letter in sorted(cancelled & _maybe_infinite(cx)):
        yield cx.names.unknown((rf"{letter} \text{{ is finite}}",), [], "bool")


def _cancelled(claim: Expr) -> frozenset[str]:
    """The letters that are subtracted, divided by, or said to be strictly smaller."""
    parts: list[Expr] = []
    for node in walk(claim):
        match node:
            case Operation("-", (part,)) | Operation("/" | r"\frac", (_, part)):
                parts.append(part)
            case Relation((part, _), ("<",)) | Relation((_, part), (">",)):
                parts.append(part)
    return frozenset().union(*map(letters, parts))


def _maybe_infinite(cx: Context) -> set[str | None]:
    extended: set[str | None] = set()
    bounded: set[str | None] = set()
    for node in walk(*cx.setting.formulas[1:]):
        match node:
            case Relation((left, space), (r"\in",)):
                (extended if _holds_infinity(space) else bounded).update(map(head, items(left)))
            case Relation(sides, signs):
                below = (side for side, sign in zip(sides, signs, strict=False) if sign == "<")
                bounded.update(head(name) for side in below for name in items(side))
    return extended - bounded


def _holds_infinity(space: Expr) -> bool:
    match space:
        case Bracket(_, inside, "]" | r"\}"):
            return items(inside)[-1:] == (INFINITY,)
        case Operation(r"\cup", parts):
            return any(map(_holds_infinity, parts))
    return (head(space) or "").startswith(r"\bar{\mathbb{R}}")
