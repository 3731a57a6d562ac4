"""How far a sum or a supremum reaches: over the later summands that use its variable, and no further."""

from dataclasses import replace

from pacproof.papers.math.binders import free_symbols, mentions, operator_variables
from pacproof.papers.math.syntax import (
    DIFFERENTIAL,
    EXPECTATION,
    Bracket,
    Expr,
    Juxtaposed,
    Operation,
    Operator,
    Relation,
    operands,
    rebuilt,
)
from pacproof.papers.math.vocabulary import BIG_OPERATORS, TIMES


def with_reach(node: Expr, outside: frozenset[Expr] = frozenset()) -> Expr:
    """`outside` holds the letters that have a meaning of their own here, and so say nothing of the reach."""
    if isinstance(node, Relation) and any(map(_has_open_end, node.sides)):
        free = [free_symbols(_gathered(operands(side, "+"), outside)) for side in node.sides]
        everywhere = outside.union(*free)
        return Relation(tuple(with_reach(side, everywhere) for side in node.sides), node.signs)
    if isinstance(node, Operation) and node.sign == "+":
        node = _gathered(node.operands, outside)
    return rebuilt(node, lambda part: with_reach(part, outside))


def _has_open_end(side: Expr) -> bool:
    return any(_trailing_variables(term) for term in operands(side, "+")[:-1])


def _gathered(terms: tuple[Expr, ...], outside: frozenset[Expr]) -> Expr:
    kept, position = [], 0
    while position < len(terms):
        term, last = terms[position], position
        if bound := tuple(name for name in _trailing_variables(term) if name not in outside):
            for later in range(position + 1, len(terms)):
                if mentions(terms[later], bound):
                    last = later
                elif set(_trailing_variables(terms[later])) & set(bound):
                    break
        kept.append(_extended(term, terms[position + 1 : last + 1], outside) if last > position else term)
        position = last + 1
    return kept[0] if len(kept) == 1 else Operation("+", tuple(kept))


def _last_part(node: Expr) -> Expr | None:
    match node:
        case Juxtaposed(parts):
            return parts[-1]
        case Operation(sign, parts) if sign in TIMES or sign == "-":
            return parts[-1]
        case Operator(name, body) if name in BIG_OPERATORS and operands(body, DIFFERENTIAL) == (body,):
            return body
        case Operator(name, body) if name == EXPECTATION and not isinstance(body, Bracket):
            return body
    return None


def _trailing_variables(node: Expr) -> tuple[Expr, ...]:
    """Those bound by the operators that are still open at the end of the term."""
    last = _last_part(node)
    if last is None:
        return ()
    own = operator_variables(node) if isinstance(node, Operator) else ()
    return *own, *_trailing_variables(last)


def _extended(node: Expr, more: tuple[Expr, ...], outside: frozenset[Expr]) -> Expr:
    """The outermost open operator whose variable is used takes the summands, and may pass some on."""
    match node:
        case Operator(_, body):
            if any(mentions(term, operator_variables(node)) for term in more):
                return replace(node, body=_gathered((body, *more), outside))
            return replace(node, body=_extended(body, more, outside))
        case Juxtaposed(parts):
            return Juxtaposed((*parts[:-1], _extended(parts[-1], more, outside)))
        case Operation(sign, parts):
            return Operation(sign, (*parts[:-1], _extended(parts[-1], more, outside)))
    return node
