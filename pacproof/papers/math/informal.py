"""Formulas that state nothing exact."""

import re

from pacproof.papers.math.binders import is_statement
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Juxtaposed,
    Operation,
    Operator,
    Quantified,
    Relation,
    Sub,
    Sup,
    Symbol,
    children,
    factors_of,
    operands,
    unsigned,
    walk,
)
from pacproof.papers.math.vocabulary import CONNECTIVES, INFORMAL_RELATIONS

_BIG_O = ("O", r"\mathcal{O}", r"\mathrm{O}", r"\mathscr{O}", "o", r"\mathrm{o}")
_ORDERS = {*_BIG_O, *(rf"\tilde{{{o}}}" for o in (*_BIG_O, r"\Omega", r"\Theta")), r"\mathcal{\tilde{O}}"}
_ORDERS |= {rf"\{mark}{{{o}}}" for o in _BIG_O for mark in ("underline", "bar", "hat")}
_ORDERS |= {r"\mathrm{poly}", r"\mathrm{polylog}"}
_UNNAMED = re.compile(r"\\math(rm|it|sf)\{([Cc]onst(ant)?|cst|[hl]\.o\.t|o\.t)\.?\}")
_ALSO_FUNCTIONS = (r"\Omega", r"\Theta", r"\omega")


def informality(formula: Expr, *, is_assumed: bool = False) -> str:
    """Why the formula is no claim that could be checked, or nothing if it is one.

    What `is_assumed` may also declare a function or a distribution.
    """
    if not is_statement(formula):
        return "it compares nothing"
    if is_asymptotic(formula):
        return "it is an asymptotic statement"
    if isinstance(formula, Relation):
        loose = [
            sign
            for sign in formula.signs
            if sign in INFORMAL_RELATIONS - ({r"\sim"} if is_assumed else set())
        ]
        return f"{loose[0]} is not a comparison" if loose else ""
    if isinstance(formula, Quantified):
        return informality(formula.body, is_assumed=is_assumed)
    if isinstance(formula, Operation) and formula.sign in CONNECTIVES:
        parts = filter(is_statement, children(formula))
        return next(filter(None, (informality(part, is_assumed=is_assumed) for part in parts)), "")
    declares = isinstance(formula, Operation) and formula.sign == ":"
    return "it declares a function" if declares and not is_assumed else ""


def is_asymptotic(formula: Expr) -> bool:
    """O(n) is no function of n: two of them do not cancel."""
    for node in walk(formula):
        if isinstance(node, Symbol) and _UNNAMED.fullmatch(node.letter):
            return True
        if isinstance(node, Juxtaposed):
            if any(
                _order(name, after) in _ORDERS
                for name, after in zip(node.factors, node.factors[1:], strict=False)
            ):
                return True
        elif isinstance(node, Relation) and any(map(_is_lower_order, operands(node.sides[-1], "+"))):
            return True
    return False


def _order(name: Expr, after: Expr) -> str:
    name = name.base if isinstance(name, Sub) and not isinstance(name.index, Operation) else name
    is_applied = isinstance(after, Bracket) and after.opener in ("(", "[")
    return name.letter.removesuffix("^{*}") if isinstance(name, Symbol) and is_applied else ""


def _is_lower_order(term: Expr) -> bool:
    r"""\Omega is also a usual name for a regulariser, whose argument is no rate."""
    match factors_of(unsigned(term)):
        case (Symbol(letter), Bracket("(", inside)) if letter in _ALSO_FUNCTIONS:
            if isinstance(inside, Symbol):
                return letter != r"\omega" and inside.name in "nTNdmk"
            is_rate = any(isinstance(part, Operator | Sup) for part in walk(inside))
            return (
                is_rate
                or (letter != r"\omega" and not isinstance(inside, Sub | Operation))
                or (isinstance(inside, Operation) and inside.sign in ("/", r"\frac", r"\sqrt"))
            )
    return False
