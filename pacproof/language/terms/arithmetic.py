"""Numbers, and the signs + - * / ^, whose meaning depends on the types of what they join."""

from __future__ import annotations

import unicodedata
from functools import reduce
from typing import TYPE_CHECKING

from lark import Token

from pacproof.language.parsing import Node
from pacproof.language.sizes import exact_number
from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.types import NUMBERS, Sort, dist, kind_of

if TYPE_CHECKING:
    from pacproof.language.terms.reader import Reader

_ADD: dict[Sort, str] = {"vector": "vector_add", "matrix": "matrix_add"}
_SCALE: dict[Sort, str] = {"vector": "scale", "matrix": "matrix_scale"}
_MATRIX_TIMES: dict[Sort, str] = {"vector": "act", "matrix": "matrix_product"}


def number(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    term = _literal(reader, node.children[0], node.children[0])
    if term is t.ZERO and wanted in _SCALE:
        return build.ZERO_VECTOR if wanted == "vector" else build.matrix_scale(0, build.IDENTITY)
    return term


def _literal(reader: Reader, text: str, token: Token) -> Term:
    before = reader.source.text[max(0, (token.start_pos or 0) - 2) : token.start_pos]
    if before[:1].isdigit() and before[1:] == "," and text[0] == "0" and text[1:2].isdigit():
        raise reader.source.error("this looks like a decimal comma; write decimals with a point", token)
    try:
        return t.num(exact_number(text))
    except ValueError as error:
        raise reader.source.error(str(error), token) from None


def _operand(reader: Reader, node: Node) -> Term:
    """A number, a vector or a matrix."""
    term = reader.term(node)
    return term if term.sort in _SCALE else reader.fitted(term, "real", node)


def _signed(operator: Node, term: Term) -> Term:
    if operator.children[0] == "+":
        return term
    return -term if term.sort in NUMBERS else t.apply(_SCALE[term.sort], -1, term)


def sign(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    return _signed(node.children[0], _operand(reader, node.children[1]))


def addition(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    nodes = node.children[::2]
    terms = [reader.term(part) for part in nodes]
    sort: Sort = next((term.sort for term in terms if term.sort in _ADD), "real")
    first, *rest = (reader.fitted(term, sort, part) for term, part in zip(terms, nodes, strict=True))
    rest = list(map(_signed, node.children[1::2], rest))
    if sort == "real":
        return t.add(first, *rest)
    return reduce(lambda a, b: reader.checked(t.apply(_ADD[sort], a, b), node), rest, first)


def product(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    factors = [_operand(reader, node.children[0])]  # numbers, or else one vector or matrix
    for operator, part in zip(node.children[1::2], node.children[2::2], strict=True):
        divides = operator.children[0] in "/÷∕"
        right = reader.number(part) if divides else _operand(reader, part)
        if not divides and right.sort in NUMBERS and factors[0].sort in NUMBERS:
            factors.append(right)
            continue
        left = t.mul(*factors) if len(factors) > 1 else factors[0]
        if left.sort in NUMBERS:
            whole = left / right if divides else t.apply(_SCALE[right.sort], left, right)
        elif right.sort in NUMBERS:
            whole = t.apply(_SCALE[left.sort], 1 / right if divides else right, left)
        elif left.sort == "matrix":
            whole = t.apply(_MATRIX_TIMES[right.sort], left, right)
        else:
            cause = f"{right} has type {right.sort}, and real is needed after a vector"
            raise reader.source.error(f"{cause}; write inner(u, v) or outer(u, v)", part)
        factors = [reader.checked(whole, part)]
    return t.mul(*factors) if len(factors) > 1 else factors[0]


def power(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    below, above = node.children
    base = reader.term(below)
    if node.data == "superscript":
        exponent = _literal(reader, unicodedata.normalize("NFKC", above), above)
    else:
        exponent = reader.number(above)
    if reader.inference and wanted and kind_of(wanted) == "dist":
        reader.inference.refine([(base.sort, dist(reader.inference.unknown()))])
    if kind_of(base.sort) == "dist":
        return build.iid(base, exponent)
    if base.sort == "matrix" and exponent is t.num(-1):
        return build.inverse(base)
    return reader.fitted(base, "real", below) ** exponent
