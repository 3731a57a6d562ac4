r"""What `E_t` is conditioned on, where a paper says so, and what is known before a round."""

from collections.abc import Sequence

from pacproof.papers.math.binders import conclusion
from pacproof.papers.math.reading.randomness import conditioned, is_moment, is_round
from pacproof.papers.math.reading.templates import PLACE, filled
from pacproof.papers.math.syntax import (
    GIVEN,
    Bracket,
    Expr,
    Operation,
    Operator,
    Property,
    Relation,
    Says,
    Sub,
    Symbol,
    operands,
    rebuilt,
    replaced,
    walk,
)

PAST = Symbol(r"\mathrm{past}")  # with the subscript t, all that has happened before round t
_KNOWN = Symbol(r"\mathscr{F}")


def with_past(formulas: Sequence[Expr]) -> list[Expr]:
    """If any formula says what the past is, or speaks of it, each `E_t` shows its condition."""
    for number, formula in enumerate(formulas):
        if number and (found := _convention(formula)):
            index, given = found
            rest = [_explicit(each, index, given) for each in formulas]
            rest[number] = (
                Says(Property.FILTRATION, given) if isinstance(given, Sub) else Says(Property.RANDOM, given)
            )
            return [_before(each, rest) for each in rest]
    if PAST not in walk(*formulas):
        return list(formulas)
    index = Symbol("t")
    rest = [_explicit(each, index, Sub(_KNOWN, index)) for each in formulas]
    return [_before(each, rest) for each in rest]


def _convention(formula: Expr) -> tuple[Symbol, Expr] | None:
    r"""The t and the F_t of `E_t[\cdot] = E[\cdot | F_t]`."""
    match conclusion(formula):
        case Relation((Operator(name, _, Symbol() as index) as short, Operator(other, body, None)), (_,)):
            averaged, given = conditioned(body)
            if name == other and is_moment(short) and averaged == PLACE and len(given) == 1:
                return index, given[0]
    return None


def _explicit(node: Expr, index: Symbol, given: Expr) -> Expr:
    node = rebuilt(node, lambda part: _explicit(part, index, given))
    if isinstance(node, Operator) and is_moment(node) and node.below and is_round(node.below):
        averaged, others = conditioned(node.body)
        if not others and node.above is None:
            whole = Operation(GIVEN, (averaged, replaced(given, index, node.below)))
            return Operator(node.name, Bracket("[", whole, "]"))
    return node


def _before(node: Expr, formulas: Sequence[Expr]) -> Expr:
    """Authors call the past F_t or F_{t-1}. It is the earlier of those that are conditioned on."""
    if not (
        isinstance(node, Says)
        and node.details
        and isinstance(past := node.details[0], Sub)
        and past.base == PAST
    ):
        return rebuilt(node, lambda part: _before(part, formulas))
    moments = [each for each in walk(*formulas) if isinstance(each, Operator) and is_moment(each)]
    given = [part for each in moments for part in conditioned(each.body)[1] if isinstance(part, Sub)]
    if len({part.base for part in given}) != 1:
        return node
    is_late = any(operands(part.index, "+")[1:] == operands(filled("A - 1", PAST), "+")[1:] for part in given)
    known = Sub(given[0].base, filled("A - 1", past.index) if is_late else past.index)
    return Says(node.property, node.subject, (known,))
